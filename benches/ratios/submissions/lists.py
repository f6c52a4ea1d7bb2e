SIZE = int(input())
board = []
for _ in range(SIZE):
    board.append(input().split())

MOVES = {}
waiting = []
for r in range(SIZE):
    for c in range(SIZE):
        if board[r][c] == "1":
            MOVES[r, c] = 0
            waiting.append((r, c))
        elif board[r][c] == "2":
            king = (r, c)

for r, c in waiting:
    for a, b in [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]:
        square = (r + a, c + b)
        if 0 <= min(square) and max(square) < SIZE and square not in MOVES:
            MOVES[square] = MOVES[r, c] + 1
            waiting.append(square)

print(MOVES.get(king, -1))

from collections import deque

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def fewest_moves(board: list[list[int]]) -> int:
    SIZE = len(board)
    waiting = deque((r, c, 0) for r in range(SIZE) for c in range(SIZE) if board[r][c] == 1)
    while waiting:
        row, column, MOVES = waiting.popleft()
        for down, right in JUMPS:
            r, c = row + down, column + right
            if 0 <= r < SIZE and 0 <= c < SIZE and board[r][c] != 1:
                if board[r][c] == 2:
                    return MOVES + 1
                board[r][c] = 1
                waiting.append((r, c, MOVES + 1))
    return -1


print(fewest_moves([[int(cell) for cell in input().split()] for _ in range(int(input()))]))

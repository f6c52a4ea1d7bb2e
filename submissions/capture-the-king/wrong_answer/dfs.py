# Searches depth first, so the first path that it finds is seldom the shortest.
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def solve(n, board):
    stack = [(r, c, 0) for r in range(n) for c in range(n) if board[r][c] == "1"]
    while stack:
        row, column, moves = stack.pop()
        for down, right in JUMPS:
            r, c = row + down, column + right
            if 0 <= r < n and 0 <= c < n:
                if board[r][c] == "2":
                    return moves + 1
                if board[r][c] == "0":
                    board[r][c] = "seen"
                    stack.append((r, c, moves + 1))
    return -1


size = int(input())
print(solve(size, [input().split() for _ in range(size)]))

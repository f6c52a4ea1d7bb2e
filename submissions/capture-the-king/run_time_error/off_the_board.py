# Tests the top and left edges but not the bottom and right ones, so an index goes out of range.
from collections import deque

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def solve(n, board):
    queue = deque((r, c, 0) for r in range(n) for c in range(n) if board[r][c] == "1")
    while queue:
        row, column, moves = queue.popleft()
        for down, right in JUMPS:
            r, c = row + down, column + right
            if r < 0 or c < 0:
                continue
            cell = board[r][c]
            if cell == "2":
                return moves + 1
            if cell == "0":
                board[r][c] = "seen"
                queue.append((r, c, moves + 1))
    return -1


size = int(input())
print(solve(size, [input().split() for _ in range(size)]))

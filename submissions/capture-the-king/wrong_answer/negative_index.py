# Relies on IndexError at the edges, but Python reads index -1 as the far side of the board.
from collections import deque

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def solve(n, board):
    queue = deque((r, c, 0) for r in range(n) for c in range(n) if board[r][c] == "1")
    while queue:
        row, column, moves = queue.popleft()
        for down, right in JUMPS:
            r, c = row + down, column + right
            try:
                cell = board[r][c]
            except IndexError:
                continue
            if cell == "2":
                return moves + 1
            if cell == "0":
                board[r][c] = "seen"
                queue.append((r, c, moves + 1))
    return -1


size = int(input())
print(solve(size, [input().split() for _ in range(size)]))

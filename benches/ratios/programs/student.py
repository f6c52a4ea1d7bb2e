"""A typical right solution: a queue from the standard library."""

from collections import deque

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def fewest_moves(board: list[list[int]]) -> int:
    size = len(board)
    waiting = deque((r, c, 0) for r in range(size) for c in range(size) if board[r][c] == 1)
    while waiting:
        row, column, moves = waiting.popleft()
        for down, right in JUMPS:
            r, c = row + down, column + right
            if 0 <= r < size and 0 <= c < size and board[r][c] != 1:
                if board[r][c] == 2:
                    return moves + 1
                board[r][c] = 1
                waiting.append((r, c, moves + 1))
    return -1


print(fewest_moves([[int(cell) for cell in input().split()] for _ in range(int(input()))]))

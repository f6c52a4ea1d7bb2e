class Solution:
    def solve(self, board):
        n = len(board)
        start = next((r, c) for r in range(n) for c in range(n) if board[r][c] == 1)
        queue = deque([(*start, 0)])
        while queue:
            r, c, steps = queue.popleft()
            for dr, dc in ((2, 1), (2, -1), (-2, 1), (-2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2)):
                y, x = r + dr, c + dc
                if 0 <= y < n and 0 <= x < n and board[y][x] != 1:
                    if board[y][x] == 2:
                        return steps + 1
                    board[y][x] = 1
                    queue.append((y, x, steps + 1))
        return -1

class Solution:
    def solve(self, board):
        level = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == 2]
        inside = range(len(board))
        depth = 0
        while level:
            depth += 1
            previous, level = level, []
            for a, b in ((1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)):
                for r, c in previous:
                    if r + a in inside and c + b in inside:
                        cell = board[r + a][c + b]
                        if cell == 1:
                            return depth
                        if cell == 0:
                            board[r + a][c + b] = 2
                            level.append((r + a, c + b))
        return 0

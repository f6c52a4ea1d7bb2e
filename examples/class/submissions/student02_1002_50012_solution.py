class Solution:
    def solve(self, board: List[List[int]]) -> int:
        n = len(board)
        queue = deque((r, c, 0) for r in range(n) for c in range(n) if board[r][c] == 1)
        print("knights:", len(queue))
        while queue:
            r, c, moves = queue.popleft()
            for dr, dc in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]:
                nr, nc = r + dr, c + dc
                if 0 <= nr < n and 0 <= nc < n and board[nr][nc] != 1:
                    if board[nr][nc] == 2:
                        return moves + 1
                    board[nr][nc] = 1
                    queue.append((nr, nc, moves + 1))
        return -1

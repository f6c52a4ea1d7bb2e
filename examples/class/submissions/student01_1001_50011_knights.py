from collections import deque

n = int(input())
board = [input().split() for _ in range(n)]
queue = deque((r, c, 0) for r in range(n) for c in range(n) if board[r][c] == "2")
answer = -1
while queue and answer < 0:
    r, c, d = queue.popleft()
    for dr, dc in ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)):
        y, x = r + dr, c + dc
        if 0 <= y < n and 0 <= x < n:
            if board[y][x] == "1":
                answer = d + 1
            elif board[y][x] == "0":
                board[y][x] = "seen"
                queue.append((y, x, d + 1))
print(answer)

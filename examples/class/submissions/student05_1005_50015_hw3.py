def solve(board):
    n = len(board)
    level = [(r, c) for r in range(n) for c in range(n) if board[r][c] == 1]
    moves = 0
    while level:
        moves += 1
        reached = []
        for r, c in level:
            for y, x in ((r+1, c+2), (r+2, c+1), (r-1, c+2), (r-2, c+1), (r+1, c-2), (r+2, c-1), (r-1, c-2), (r-2, c-1)):
                if 0 <= y < n and 0 <= x < n and board[y][x] != 1:
                    if board[y][x] == 2:
                        return moves
                    board[y][x] = 1
                    reached.append((y, x))
        level = reached
    return 0

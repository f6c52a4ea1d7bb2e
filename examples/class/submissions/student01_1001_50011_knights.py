def fewest_moves(n, rows):
    width = n + 2
    padding = ["x"] * (2 * width + 2)
    squares = padding + [square for row in rows for square in row + ["x", "x"]] + padding
    steps = [sign * step for sign in (1, -1) for step in (width - 2, width + 2, 2 * width - 1, 2 * width + 1)]
    queue = [(squares.index("2"), 0)]
    for at, moves in queue:
        for step in steps:
            if squares[at + step] == "0":
                squares[at + step] = "x"
                queue.append((at + step, moves + 1))
            elif squares[at + step] == "1":
                return moves + 1
    return -1


n = int(input())
print(fewest_moves(n, [input().split() for _ in range(n)]))

# Searches from the king a level at a time. A wall two squares thick saves testing for the edges.
def solve(rows):
    width = len(rows) + 2
    wall = ["#"] * (2 * width + 2)
    cells = wall + [cell for row in rows for cell in row + ["#", "#"]] + wall
    jumps = [down * width + right for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]
    level, moves = [cells.index("2")], 0
    while level:
        moves += 1
        landed = []
        for jump in jumps:
            for square in level:
                cell = cells[square + jump]
                if cell == "0":
                    cells[square + jump] = "#"
                    landed.append(square + jump)
                elif cell == "1":
                    return moves
        level = landed
    return -1


print(solve([input().split() for _ in range(int(input()))]))

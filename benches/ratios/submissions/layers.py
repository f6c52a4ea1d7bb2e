import sys


def main():
    SIZE, *cells = map(int, sys.stdin.read().split())
    layer = {divmod(cells.index(2), SIZE)}
    seen, MOVES = set(layer), 0
    while layer:
        if any(cells[r * SIZE + c] == 1 for r, c in layer):
            return MOVES
        around = {(r + a, c + b) for r, c in layer for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2}
        layer = {(r, c) for r, c in around if 0 <= r < SIZE and 0 <= c < SIZE} - seen
        seen |= layer
        MOVES += 1
    return -1


if __name__ == "__main__":
    print(main())

/* Moves are reversible, so this searches breadth first from the king and stops at the first knight. */
#include <stdio.h>

enum { LARGEST = 500 };
static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static char cells[LARGEST * LARGEST];
static int moves[LARGEST * LARGEST], queue[LARGEST * LARGEST];

int main(void) {
    int size, head = 0, tail = 0;
    if (scanf("%d", &size) != 1) return 1;
    for (int square = 0; square < size * size; square++) {
        if (scanf(" %c", &cells[square]) != 1) return 1;
        moves[square] = cells[square] == '2' ? 0 : -1;
        if (cells[square] == '2') queue[tail++] = square;
    }
    while (head < tail && cells[queue[head]] != '1') {
        int from = queue[head++];
        for (int jump = 0; jump < 8; jump++) {
            int row = from / size + DOWN[jump], column = from % size + RIGHT[jump];
            if (row < 0 || row >= size || column < 0 || column >= size || moves[row * size + column] != -1) continue;
            moves[row * size + column] = moves[from] + 1;
            queue[tail++] = row * size + column;
        }
    }
    printf("%d\n", head < tail ? moves[queue[head]] : -1);
    return 0;
}

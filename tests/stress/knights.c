/* Capture the King, with a fault for each macro that a test defines before this text. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef MISSING
#define MISSING -1
#endif
#ifndef ANSWER
#define ANSWER moves
#endif

static const int down[8] = {-2, -2, -1, -1, 1, 1, 2, 2}, right[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static int reached[500 * 500], queue[500 * 500];

int main(void) {
    int n, king = 0, knights = 0, last = 0;
    if (scanf("%d", &n) != 1) return 2;
    for (int square = 0; square < n * n; square++) {
        int cell = getchar_unlocked();
        while (cell != EOF && cell < '0') cell = getchar_unlocked();
        if (cell == '2') king = square;
#ifdef FIRST_ONLY
        if (knights > 0) continue;
#endif
        if (cell == '1') reached[queue[last++] = square] = 1, knights++;
    }
    for (int next = 0; next < last && !reached[king]; next++) {
        for (int move = 0; move < 8; move++) {
            int row = queue[next] / n + down[move], column = queue[next] % n + right[move];
#ifdef WRAP
            row = (row + n) % n, column = (column + n) % n;
#endif
            if (move == MISSING || row < 0 || row >= n || column < 0 || column >= n) continue;
            if (!reached[row * n + column]) reached[queue[last++] = row * n + column] = reached[queue[next]] + 1;
        }
    }
    int moves = reached[king] - 1;
    (void)knights;
    printf("%d\n", (int)(ANSWER));
    return 0;
}

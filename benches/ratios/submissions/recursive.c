#include <stdio.h>
#include <limits.h>

int SIZE, board[500][500], MOVES[500][500];

void visit(int r, int c, int depth) {
    if (r < 0 || c < 0 || r >= SIZE || c >= SIZE || MOVES[r][c] <= depth) return;
    MOVES[r][c] = depth;
    for (int a = -1; a <= 1; a += 2) {
        for (int b = -2; b <= 2; b += 4) {
            visit(r + a, c + b, depth + 1);
            visit(r + b, c + a, depth + 1);
        }
    }
}

int main(void) {
    int best = INT_MAX, king = 0;
    if (scanf("%d", &SIZE) != 1) return 1;
    for (int i = 0; i < SIZE * SIZE; i++) {
        scanf("%d", &board[i / SIZE][i % SIZE]);
        MOVES[i / SIZE][i % SIZE] = 40;
        if (board[i / SIZE][i % SIZE] == 2) king = i;
    }
    visit(king / SIZE, king % SIZE, 0);
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            if (board[r][c] == 1 && MOVES[r][c] < 40 && MOVES[r][c] < best) best = MOVES[r][c];
    printf("%d\n", best == INT_MAX ? -1 : best);
    return 0;
}

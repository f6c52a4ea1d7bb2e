#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define LARGEST 500

int SIZE, board[LARGEST][LARGEST], MOVES[LARGEST][LARGEST];

bool mark(int r, int c, int round) {
    if (r < 0 || r >= SIZE || c < 0 || c >= SIZE || MOVES[r][c] != 0) return false;
    MOVES[r][c] = round;
    return true;
}

bool spread(int round) {
    bool changed = false;
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            if (MOVES[r][c] == round)
                for (int a = -2; a <= 2; a++)
                    for (int b = -2; b <= 2; b++)
                        if (a * a + b * b == 5 && mark(r + a, c + b, round + 1)) changed = true;
    return changed;
}

int main() {
    int king_row = 0, king_column = 0;
    scanf("%d", &SIZE);
    for (int r = 0; r < SIZE; r++) {
        memset(MOVES[r], 0, sizeof(int) * SIZE);
        for (int c = 0; c < SIZE; c++) {
            scanf("%d", &board[r][c]);
            if (board[r][c] == 1) MOVES[r][c] = 1;
            if (board[r][c] == 2) king_row = r, king_column = c;
        }
    }
    for (int round = 1; spread(round); round++) {}
    printf("%d\n", MOVES[king_row][king_column] - 1);
}

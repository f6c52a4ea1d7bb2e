#include <stdio.h>
#include <stdlib.h>

struct square { int row, column; };

static const int down[] = {1, 2, 2, 1, -1, -2, -2, -1};
static const int across[] = {2, 1, -1, -2, -2, -1, 1, 2};

int main(void) {
    int SIZE, head = 0, tail = 0, king = 0;
    scanf("%d", &SIZE);
    int *MOVES = malloc(sizeof(int) * SIZE * SIZE);
    struct square *waiting = malloc(sizeof(struct square) * SIZE * SIZE);
    for (int i = 0; i < SIZE * SIZE; i++) {
        int cell;
        scanf("%d", &cell);
        MOVES[i] = cell == 1 ? 0 : -1;
        if (cell == 1) waiting[tail++] = (struct square){i / SIZE, i % SIZE};
        if (cell == 2) king = i;
    }
    while (head < tail) {
        struct square from = waiting[head++];
        for (int k = 0; k < 8; k++) {
            int r = from.row + down[k], c = from.column + across[k];
            if (r < 0 || c < 0 || r >= SIZE || c >= SIZE || MOVES[r * SIZE + c] >= 0) continue;
            MOVES[r * SIZE + c] = MOVES[from.row * SIZE + from.column] + 1;
            waiting[tail++] = (struct square){r, c};
        }
    }
    printf("%d\n", MOVES[king]);
    free(MOVES);
    free(waiting);
    return 0;
}

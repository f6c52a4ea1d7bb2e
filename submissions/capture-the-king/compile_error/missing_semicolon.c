// A semicolon is missing after the call of printf.
#include <stdio.h>

enum { MAX = 500 };
static const int DR[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int DC[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static int moves[MAX * MAX], queue[MAX * MAX];

int main(void) {
    int n, king = 0, head = 0, tail = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int square = 0; square < n * n; square++) {
        char cell;
        if (scanf(" %c", &cell) != 1) return 1;
        moves[square] = cell == '1' ? 0 : -1;
        if (cell == '1') queue[tail++] = square;
        if (cell == '2') king = square;
    }
    while (head < tail) {
        int from = queue[head++];
        for (int i = 0; i < 8; i++) {
            int r = from / n + DR[i], c = from % n + DC[i];
            if (r < 0 || r >= n || c < 0 || c >= n || moves[r * n + c] != -1) continue;
            moves[r * n + c] = moves[from] + 1;
            queue[tail++] = r * n + c;
        }
    }
    printf("%d\n", moves[king])
    return 0;
}

// Runs a whole search for each knight. The answers are right, but a crowded board takes minutes.
#include <stdio.h>
#include <string.h>

enum { MAX = 500 };
static const int DR[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int DC[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static char cells[MAX * MAX];
static int moves[MAX * MAX], queue[MAX * MAX];

static int search(int n, int knight) {
    int head = 0, tail = 0;
    memset(moves, 0, sizeof(int) * n * n);
    queue[tail++] = knight;
    while (head < tail) {
        int from = queue[head++];
        if (cells[from] == '2') return moves[from];
        for (int i = 0; i < 8; i++) {
            int r = from / n + DR[i], c = from % n + DC[i];
            if (r < 0 || r >= n || c < 0 || c >= n || cells[r * n + c] == '1' || moves[r * n + c]) continue;
            moves[r * n + c] = moves[from] + 1;
            queue[tail++] = r * n + c;
        }
    }
    return -1;
}

int main(void) {
    int n, best = -1;
    if (scanf("%d", &n) != 1) return 1;
    for (int square = 0; square < n * n; square++) {
        if (scanf(" %c", &cells[square]) != 1) return 1;
    }
    for (int square = 0; square < n * n; square++) {
        int found = cells[square] == '1' ? search(n, square) : -1;
        if (found != -1 && (best == -1 || found < best)) best = found;
    }
    printf("%d\n", best);
    return 0;
}

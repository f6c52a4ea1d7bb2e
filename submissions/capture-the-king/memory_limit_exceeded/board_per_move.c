// Keeps a new copy of the board for every move: 335 copies of two megabytes on the longest path.
#include <stdio.h>
#include <string.h>

enum { MAX = 500, MOST_MOVES = 334 };
static const int DR[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int DC[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static long long boards[MOST_MOVES + 1][MAX * MAX];
static int queue[MAX * MAX];

int main(void) {
    int n, king = 0, head = 0, tail = 0, moves = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int square = 0; square < n * n; square++) {
        if (scanf("%lld", &boards[0][square]) != 1) return 1;
        if (boards[0][square] == 1) queue[tail++] = square;
        if (boards[0][square] == 2) king = square;
    }
    while (head < tail && boards[moves][king] == 2) {
        long long *board = memcpy(boards[moves + 1], boards[moves], sizeof(long long) * n * n);
        moves++;
        for (int end = tail; head < end; head++) {
            for (int i = 0; i < 8; i++) {
                int r = queue[head] / n + DR[i], c = queue[head] % n + DC[i];
                if (r < 0 || r >= n || c < 0 || c >= n || board[r * n + c] == 1) continue;
                board[r * n + c] = 1;
                queue[tail++] = r * n + c;
            }
        }
    }
    printf("%d\n", boards[moves][king] == 2 ? -1 : moves);
    return 0;
}

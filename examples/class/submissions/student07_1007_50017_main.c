#include <stdio.h>
#include "moves.h"

int dist[500][500], rows[250000], cols[250000];

int main(void) {
    int n, kr = 0, kc = 0, size = 0;
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int cell;
            scanf("%d", &cell);
            dist[r][c] = cell == 1 ? 0 : -1;
            if (cell == 2) kr = r, kc = c;
            if (cell == 1 && size == 0) rows[0] = r, cols[0] = c, size = 1;
        }
    for (int i = 0; i < size; i++)
        for (int m = 0; m < 8; m++) {
            int r = rows[i] + DR[m], c = cols[i] + DC[m];
            if (r < 0 || c < 0 || r >= n || c >= n || dist[r][c] >= 0) continue;
            dist[r][c] = dist[rows[i]][cols[i]] + 1;
            rows[size] = r;
            cols[size++] = c;
        }
    printf("%d\n", dist[kr][kc]);
}

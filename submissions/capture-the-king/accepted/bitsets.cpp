// Keeps each row as a bitset, and moves every knight in every direction at once.
#include <bitset>
#include <iostream>
#include <vector>

using Row = std::bitset<500>;

int main() {
    std::ios::sync_with_stdio(false);
    int n, kingRow = 0, kingColumn = 0;
    std::cin >> n;
    std::vector<Row> reached(n);
    Row onBoard;
    for (int r = 0; r < n; r++) {
        onBoard.set(r);
        for (int c = 0; c < n; c++) {
            char cell;
            std::cin >> cell;
            reached[r][c] = cell == '1';
            if (cell == '2') kingRow = r, kingColumn = c;
        }
    }
    int moves = 0;
    for (; !reached[kingRow][kingColumn]; moves++) {
        std::vector<Row> next = reached;
        for (int r = 0; r < n; r++) {
            for (int down : {-2, -1, 1, 2}) {
                if (r + down < 0 || r + down >= n) continue;
                int across = down * down == 1 ? 2 : 1;
                next[r + down] |= (reached[r] << across | reached[r] >> across) & onBoard;
            }
        }
        if (next == reached) {
            moves = -1;
            break;
        }
        reached = next;
    }
    std::cout << moves << '\n';
}

#include <iostream>
using namespace std;

const int LARGEST = 500;
int MOVES[LARGEST][LARGEST], rows[LARGEST * LARGEST], columns[LARGEST * LARGEST];

int main() {
    int SIZE, count = 0, kingRow = 0, kingColumn = 0;
    cin >> SIZE;
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            int cell;
            cin >> cell;
            MOVES[r][c] = cell == 1 ? 0 : -1;
            if (cell == 1) rows[count] = r, columns[count++] = c;
            if (cell == 2) kingRow = r, kingColumn = c;
        }
    }
    int down[8] = {1, 2, 2, 1, -1, -2, -2, -1}, across[8] = {2, 1, -1, -2, -2, -1, 1, 2};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < 8; k++) {
            int r = rows[i] + down[k], c = columns[i] + across[k];
            if (r >= 0 && c >= 0 && r < SIZE && c < SIZE && MOVES[r][c] < 0) {
                MOVES[r][c] = MOVES[rows[i]][columns[i]] + 1;
                rows[count] = r, columns[count++] = c;
            }
        }
    }
    cout << MOVES[kingRow][kingColumn] << endl;
    return 0;
}

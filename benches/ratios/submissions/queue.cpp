#include <iostream>
#include <vector>
#include <queue>
using namespace std;

int main() {
    int SIZE;
    cin >> SIZE;
    vector<vector<int>> MOVES(SIZE, vector<int>(SIZE, -1));
    queue<pair<int, int>> waiting;
    pair<int, int> king;
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            int cell;
            cin >> cell;
            if (cell == 1) MOVES[row][column] = 0, waiting.push({row, column});
            if (cell == 2) king = {row, column};
        }
    }
    const int down[] = {1, 2, 2, 1, -1, -2, -2, -1}, right[] = {2, 1, -1, -2, -2, -1, 1, 2};
    for (; !waiting.empty(); waiting.pop()) {
        const auto [row, column] = waiting.front();
        for (int jump = 0; jump < 8; jump++) {
            const int to_row = row + down[jump], to_column = column + right[jump];
            if (min(to_row, to_column) < 0 || max(to_row, to_column) >= SIZE || MOVES[to_row][to_column] >= 0) continue;
            MOVES[to_row][to_column] = MOVES[row][column] + 1;
            waiting.push({to_row, to_column});
        }
    }
    cout << MOVES[king.first][king.second] << "\n";
}

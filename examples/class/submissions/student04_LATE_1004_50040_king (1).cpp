class Solution {
public:
    int solve(vector<vector<int>>& board) {
        int n = board.size();
        queue<array<int, 3>> todo;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (board[r][c] == 2) todo.push({r, c, 0});
        for (; !todo.empty(); todo.pop()) {
            auto [r, c, moves] = todo.front();
            for (int dr : {-2, -1, 1, 2})
                for (int dc : {-2, -1, 1, 2}) {
                    int y = r + dr, x = c + dc;
                    if (abs(dr) == abs(dc) || y < 0 || x < 0 || y >= n || x >= n) continue;
                    if (board[y][x] == 1) return moves + 1;
                    if (board[y][x] == 0) {
                        board[y][x] = 2;
                        todo.push({y, x, moves + 1});
                    }
                }
        }
        return -1;
    }
};

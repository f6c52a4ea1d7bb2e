class Solution {
    private static final int[][] JUMPS = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};

    public int solve(int[][] board) {
        int n = board.length;
        Deque<int[]> queue = new ArrayDeque<>();
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (board[r][c] == 1) queue.add(new int[] {r, c, 0});
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            for (int[] jump : JUMPS) {
                int r = at[0] + jump[0], c = at[1] + jump[1];
                if (r < 0 || c < 0 || r >= n || c >= n || board[r][c] == 1) continue;
                if (board[r][c] == 2) return at[2] + 1;
                board[r][c] = 1;
                queue.add(new int[] {r, c, at[2] + 1});
            }
        }
        return -1;
    }
}

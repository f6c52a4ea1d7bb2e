import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Scanner;

public class Main {
    static final int[][] JUMPS = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int SIZE = in.nextInt(), kingRow = 0, kingColumn = 0;
        int[][] MOVES = new int[SIZE][SIZE];
        Queue<int[]> waiting = new ArrayDeque<>();
        for (int r = 0; r < SIZE; r++) {
            for (int c = 0; c < SIZE; c++) {
                int cell = in.nextInt();
                MOVES[r][c] = cell == 1 ? 0 : -1;
                if (cell == 1) waiting.add(new int[] {r, c});
                if (cell == 2) { kingRow = r; kingColumn = c; }
            }
        }
        while (!waiting.isEmpty()) {
            int[] from = waiting.remove();
            for (int[] jump : JUMPS) {
                int r = from[0] + jump[0], c = from[1] + jump[1];
                if (r < 0 || c < 0 || r >= SIZE || c >= SIZE || MOVES[r][c] >= 0) continue;
                MOVES[r][c] = MOVES[from[0]][from[1]] + 1;
                waiting.add(new int[] {r, c});
            }
        }
        System.out.println(MOVES[kingRow][kingColumn]);
    }
}

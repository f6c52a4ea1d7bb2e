// One breadth-first search that starts from all the knights at once.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Knights {
    static final int[][] JUMPS = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        int[] moves = new int[n * n];
        int[] queue = new int[n * n];
        int king = 0;
        int tail = 0;
        for (int r = 0; r < n; r++) {
            String line = in.readLine();
            for (int c = 0; c < n; c++) {
                char cell = line.charAt(2 * c);
                moves[r * n + c] = cell == '1' ? 0 : -1;
                if (cell == '1') queue[tail++] = r * n + c;
                if (cell == '2') king = r * n + c;
            }
        }
        for (int head = 0; head < tail; head++) {
            int from = queue[head];
            for (int[] jump : JUMPS) {
                int r = from / n + jump[0];
                int c = from % n + jump[1];
                if (r < 0 || r >= n || c < 0 || c >= n || moves[r * n + c] != -1) continue;
                moves[r * n + c] = moves[from] + 1;
                queue[tail++] = r * n + c;
            }
        }
        System.out.println(moves[king]);
    }
}

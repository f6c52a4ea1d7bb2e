import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.LinkedList;

public class Main {
    static class Step {
        final int row, column, MOVES;

        Step(int row, int column, int MOVES) {
            this.row = row;
            this.column = column;
            this.MOVES = MOVES;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int SIZE = Integer.parseInt(reader.readLine().trim()), answer = -1;
        String[][] board = new String[SIZE][];
        LinkedList<Step> steps = new LinkedList<>();
        for (int r = 0; r < SIZE; r++) {
            board[r] = reader.readLine().trim().split(" ");
            for (int c = 0; c < SIZE; c++) if (board[r][c].equals("2")) steps.add(new Step(r, c, 0));
        }
        while (answer < 0 && !steps.isEmpty()) {
            Step step = steps.poll();
            int r = step.row, c = step.column;
            if (r < 0 || c < 0 || r >= SIZE || c >= SIZE || board[r][c] == null) continue;
            if (board[r][c].equals("1")) answer = step.MOVES;
            board[r][c] = null;
            for (int a = -2; a <= 2; a++)
                for (int b = -2; b <= 2; b++)
                    if (Math.abs(a * b) == 2) steps.add(new Step(r + a, c + b, step.MOVES + 1));
        }
        System.out.println("" + answer);
    }
}

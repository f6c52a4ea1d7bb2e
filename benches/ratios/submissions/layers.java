import java.util.*;

public class Main {
    static int fewest(int SIZE, List<Integer> cells) {
        Set<Integer> seen = new HashSet<>();
        List<Integer> layer = List.of(cells.indexOf(2));
        for (int MOVES = 0; !layer.isEmpty(); MOVES++) {
            if (layer.stream().anyMatch(square -> cells.get(square) == 1)) return MOVES;
            List<Integer> next = new ArrayList<>();
            for (int square : layer) {
                for (int a = -2; a <= 2; a++) {
                    for (int b = -2; b <= 2; b++) {
                        int r = square / SIZE + a, c = square % SIZE + b;
                        boolean isInside = Math.min(r, c) >= 0 && Math.max(r, c) < SIZE;
                        if (a * a + b * b == 5 && isInside && seen.add(r * SIZE + c)) next.add(r * SIZE + c);
                    }
                }
            }
            layer = next;
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int SIZE = scanner.nextInt();
        List<Integer> cells = new ArrayList<>();
        while (scanner.hasNextInt()) cells.add(scanner.nextInt());
        System.out.printf("%d%n", fewest(SIZE, cells));
    }
}

import java.nio.file.Files;
import java.nio.file.Path;

/** Does what its input names, within its heap, and prints "done". */
public class Actor {
    static int recurse(int depth) {
        return depth == 0 ? 0 : recurse(depth - 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        String act = Files.readString(Path.of("/dev/stdin")).trim();
        byte[][] kept = new byte[600][];
        for (int i = 0; act.equals("grow") && i < kept.length; i++) kept[i] = new byte[1 << 20];
        if (act.equals("huge")) kept[0] = new byte[1500 << 20];
        if (act.equals("recurse")) recurse(200_000);
        if (act.equals("thread")) {
            Thread thread = new Thread(null, () -> recurse(1), "deep", 1 << 29);
            thread.start();
            thread.join();
        }
        if (act.equals("throw")) throw new IllegalStateException("last words");
        System.out.println("done");
    }
}

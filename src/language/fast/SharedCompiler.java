import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles one program after another, in memory. It loads none of their classes, and keeps nothing of one for the next.
 *
 * <p>Its arguments are the milliseconds that a build may take, the class path, and the compiler's options. A request is a
 * list of sources, and its answer a list of classes, which is empty if the compiler had an error or a warning. A list is a
 * count and then each item's name and contents, and each of those is a length and its bytes.
 */
final class SharedCompiler {
    private static final long LONGEST_IDLE_MILLIS = 60_000;
    private static final long WATCH_INTERVAL_MILLIS = 100;

    /** When the JVM is to end, whatever it is doing. */
    private static volatile long deadline;

    private SharedCompiler() {}

    public static void main(String[] arguments) {
        try {
            serve(Long.parseLong(arguments[0]), arguments[1], List.of(arguments).subList(2, arguments.length));
        } catch (IOException | URISyntaxException | RuntimeException | Error endOfInputOrFault) {
            // After a fault, such as running out of memory, nothing in this JVM can be trusted.
            Runtime.getRuntime().halt(0);
        }
    }

    private static void serve(long longestBuild, String classPath, List<String> options)
            throws IOException, URISyntaxException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager libraries = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<File> jars = new ArrayList<>();
        for (String jar : classPath.split(File.pathSeparator)) {
            if (!jar.isEmpty()) jars.add(new File(jar));
        }
        libraries.setLocation(StandardLocation.CLASS_PATH, jars);
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream answers = new DataOutputStream(new BufferedOutputStream(System.out));
        allow(LONGEST_IDLE_MILLIS);
        new Watchdog().start();
        while (true) {
            List<Source> sources = new ArrayList<>();
            for (int left = requests.readInt(); left > 0; left--) {
                sources.add(new Source(readText(requests), readText(requests)));
            }
            allow(longestBuild);
            Classes classes = new Classes(libraries);
            DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
            boolean isClean = compiler.getTask(Writer.nullWriter(), classes, said, options, null, sources).call();
            for (Diagnostic<?> diagnostic : said.getDiagnostics()) {
                isClean &= diagnostic.getKind() == Diagnostic.Kind.NOTE;
            }
            allow(LONGEST_IDLE_MILLIS);
            write(answers, isClean ? classes.byName : Map.of());
        }
    }

    private static String readText(DataInputStream from) throws IOException {
        byte[] bytes = new byte[from.readInt()];
        from.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static void write(DataOutputStream to, Map<String, ByteArrayOutputStream> classes) throws IOException {
        to.writeInt(classes.size());
        for (Map.Entry<String, ByteArrayOutputStream> entry : classes.entrySet()) {
            for (byte[] part : List.of(entry.getKey().getBytes(StandardCharsets.UTF_8), entry.getValue().toByteArray())) {
                to.writeInt(part.length);
                to.write(part);
            }
        }
        to.flush();
    }

    private static void allow(long millis) {
        deadline = System.nanoTime() + millis * 1_000_000;
    }

    private static final class Watchdog extends Thread {
        @Override
        public void run() {
            try {
                while (System.nanoTime() - deadline < 0) Thread.sleep(WATCH_INTERVAL_MILLIS);
            } catch (InterruptedException unexpected) {
                // A JVM that nothing watches must not go on.
            }
            Runtime.getRuntime().halt(0);
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String name, String text) throws URISyntaxException {
            super(new URI("memory", "", "/" + name, null), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    /** Catches what one build writes. The compiler never finds it again, not even for the same program. */
    private static final class Classes extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> byName = new LinkedHashMap<>();

        Classes(JavaFileManager libraries) {
            super(libraries);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    byName.put(name, bytes);
                    return bytes;
                }
            };
        }
    }
}

package adjudge_driver_;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * What the adapters for JUnit share: the request, and the file of records that answers it.
 * An adapter takes the test classes as arguments, and the ids of the tests to run on stdin. With none, it runs all.
 */
final class Records {
    private static final int LONGEST_TEXT = 8000;
    private static final com.sun.management.OperatingSystemMXBean SYSTEM =
            (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

    final List<String> wanted = new ArrayList<>();
    private final FileOutputStream file = new FileOutputStream(".adjudge-tests");

    Records() throws IOException {
        for (String id : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
            if (!id.isEmpty()) {
                wanted.add(id);
            }
        }
    }

    /** The fields are keys and values in turn. */
    synchronized void write(String event, String... fields) {
        StringBuilder text = new StringBuilder("event=" + event + "\0cpu=" + SYSTEM.getProcessCpuTime() / 1e9 + "\0");
        for (int index = 0; index < fields.length; index += 2) {
            String value = fields[index + 1].replace("\0", "");
            text.append(fields[index]).append('=').append(value, 0, Math.min(value.length(), LONGEST_TEXT)).append('\0');
        }
        try {
            file.write(text.append('\0').toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Records the failure of a test, or with an empty id, of what sets tests up. */
    void fail(String id, Throwable error) {
        String kind = error.getClass().getName();
        boolean isTimeout = kind.endsWith(".TestTimedOutException") || kind.endsWith(".TimeoutException");
        boolean isAssertion = error instanceof AssertionError;
        String event = id.isEmpty() ? "problem" : isTimeout ? "timeout" : isAssertion ? "failed" : "error";
        String message = (isAssertion || isTimeout) && error.getMessage() != null ? error.getMessage() : error.toString();
        StringBuilder trace = new StringBuilder();
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < 8; depth++, cause = cause.getCause()) {
            StringBuilder own = new StringBuilder();
            for (StackTraceElement frame : cause.getStackTrace()) {
                // A student's LinkedList.java must not be taken for the JDK's.
                if (frame.getModuleName() == null && !frame.getClassName().startsWith("org.junit.")) {
                    own.append(frame.getFileName()).append(':').append(frame.getLineNumber()).append('\n');
                }
            }
            trace.insert(0, own);
        }
        write(event, "id", id, "message", message, "trace", trace.toString());
        if (isTimeout && !wanted.isEmpty()) {
            // The test's thread is still running, and would take its time from later tests.
            Runtime.getRuntime().halt(0);
        }
    }

    /** Waits for no thread that a test has left. */
    void finish() {
        write("done");
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    static String withoutPackage(String className) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    }
}

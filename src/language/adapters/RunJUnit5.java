package adjudge_driver_;

import java.util.HashMap;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests with the JUnit Platform. See {@link Records}. */
public final class RunJUnit5 implements TestExecutionListener {
    private final Records records;
    /** By id, for what has started: its name, and its class. */
    private final Map<String, String[]> known = new HashMap<>();

    private RunJUnit5(Records records) {
        this.records = records;
    }

    public static void main(String[] classes) throws Exception {
        Records records = new Records();
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        // Time is measured for the whole process, so tests must run one at a time.
        request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        for (String id : records.wanted) {
            request.selectors(DiscoverySelectors.selectUniqueId(id));
        }
        for (String name : records.wanted.isEmpty() ? classes : new String[0]) {
            request.selectors(DiscoverySelectors.selectClass(name));
        }
        LauncherFactory.create().execute(request.build(), new RunJUnit5(records));
        records.finish();
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String id = test.getUniqueId();
        String[] parent = known.get(test.getParentId().orElse(""));
        TestSource source = test.getSource().orElse(null);
        if (parent != null) {
            // One run of a parameterized, repeated or dynamic test, whose id ends with its number.
            String number = id.substring(id.lastIndexOf('#') + 1).replace("]", "");
            known.put(id, new String[] {parent[0] + "[" + number + "]", parent[1]});
        } else if (source instanceof MethodSource) {
            MethodSource method = (MethodSource) source;
            String name = Records.withoutPackage(method.getClassName()) + "." + method.getMethodName();
            known.put(id, new String[] {name, method.getClassName()});
        }
        if (test.isTest()) {
            String[] own = known.getOrDefault(id, new String[] {test.getDisplayName(), ""});
            records.write("start", "id", id, "name", own[0], "file", own[1]);
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String id = test.isTest() ? test.getUniqueId() : "";
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            records.fail(id, result.getThrowable().orElseGet(AssertionError::new));
        } else if (test.isTest()) {
            records.write(result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? "passed" : "skipped", "id", id);
        }
    }
}

package adjudge_driver_;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests with JUnit 4. See {@link Records}. */
public final class RunJUnit4 extends RunListener {
    private final Records records;
    private String testClass = "";
    private boolean isRunning;
    private boolean hasOutcome;

    private RunJUnit4(Records records) {
        this.records = records;
    }

    public static void main(String[] classes) throws Exception {
        Records records = new Records();
        RunJUnit4 adapter = new RunJUnit4(records);
        for (String name : classes) {
            Class<?> tests = Class.forName(name, false, RunJUnit4.class.getClassLoader());
            boolean isWanted = records.wanted.isEmpty();
            for (String id : records.wanted) {
                isWanted |= id.startsWith(name + " ");
            }
            if (isWanted && hasTests(tests)) {
                adapter.run(tests);
            }
        }
        records.finish();
    }

    /** A file of tests may have helpers too. */
    private static boolean hasTests(Class<?> type) {
        boolean hasTests = type.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(type);
        for (Class<?> own = type; own != null; own = own.getSuperclass()) {
            for (Method method : own.getDeclaredMethods()) {
                hasTests |= method.isAnnotationPresent(Test.class);
            }
        }
        return hasTests && !Modifier.isAbstract(type.getModifiers());
    }

    private void run(Class<?> tests) {
        testClass = tests.getName();
        Set<String> wanted = new HashSet<>(records.wanted);
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(Request.aClass(tests).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                boolean isWanted = wanted.isEmpty() || wanted.contains(idOf(test));
                for (Description child : test.getChildren()) {
                    isWanted |= shouldRun(child);
                }
                return isWanted;
            }

            @Override
            public String describe() {
                return "the tests that were asked for";
            }
        }));
    }

    private String idOf(Description test) {
        return testClass + " " + test.getDisplayName().replace('\n', ' ');
    }

    /** JUnit reports a class that it cannot run as a failed test of this name. */
    private static boolean isReal(Description test) {
        return test.isTest() && !"initializationError".equals(test.getMethodName());
    }

    @Override
    public void testStarted(Description test) {
        isRunning = isReal(test);
        hasOutcome = false;
        if (isRunning) {
            String name = Records.withoutPackage(test.getClassName()) + "." + test.getMethodName();
            records.write("start", "id", idOf(test), "name", name, "file", testClass);
        }
    }

    @Override
    public void testFailure(Failure failure) {
        if (!isRunning || !hasOutcome) {
            records.fail(isRunning ? idOf(failure.getDescription()) : "", failure.getException());
        }
        hasOutcome = true;
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        end("skipped", failure.getDescription());
    }

    @Override
    public void testFinished(Description test) {
        end("passed", test);
        isRunning = false;
    }

    private void end(String event, Description test) {
        if (isRunning && !hasOutcome) {
            records.write(event, "id", idOf(test));
        }
        hasOutcome = true;
    }
}

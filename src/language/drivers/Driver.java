package adjudge_driver_;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a method's arguments or a class's calls, makes the calls and prints the results as JSON. An instance is one
 * method or constructor. Usage: CLASS ROUTINE...
 */
public final class Driver {
    private static final int MOST_FLUSHED_CALLS = 1000;
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final StringBuilder ANSWER = new StringBuilder();

    private final String label;
    private final String name;
    private final String[] result;
    private final List<String[]> shapes = new ArrayList<>();
    /** Looked up at the first call, so that a missing method fails only the cases that need it. */
    private Executable target;
    private Type[] types;

    private Driver(String description) {
        String[] words = description.split(" ");
        label = words[0];
        name = words[1];
        result = words[2].split(":");
        for (int index = 3; index < words.length; index++) {
            shapes.add(words[index].split(":"));
        }
    }

    public static void main(String[] args) throws Throwable {
        System.setOut(System.err);
        Input input = new Input();
        Class<?> owner = Class.forName(args[0]);
        try {
            if (args.length > 2) {
                makeCalls(owner, args, input);
            } else {
                new Driver(args[1]).callFunction(owner, input);
            }
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
        ANSWER.append('\n');
        flush();
    }

    private static void flush() throws IOException {
        STDOUT.write(ANSWER.toString().getBytes(StandardCharsets.UTF_8));
        ANSWER.setLength(0);
    }

    private void callFunction(Class<?> owner, Input input) throws ReflectiveOperationException {
        Object[] values = readArguments(owner, false, input);
        Object object = Modifier.isStatic(target.getModifiers()) ? null : Nodes.create(owner);
        Object returned = ((Method) target).invoke(object, values);
        boolean isInPlace = result[0].equals("void");
        String[] shape = isInPlace ? shapes.get(0) : result;
        showAs(isInPlace ? values[0] : returned, shape[0], Integer.parseInt(shape[1]));
    }

    private static void makeCalls(Class<?> owner, String[] args, Input input)
            throws IOException, ReflectiveOperationException {
        Map<String, Driver> routines = new HashMap<>();
        for (int index = 1; index < args.length; index++) {
            Driver routine = new Driver(args[index]);
            routines.put(routine.label, routine);
        }
        long count = input.readInteger();
        Object object = null;
        for (long number = 0; number < count; number++) {
            ANSWER.append(number > 0 ? ',' : '[');
            // What has been printed tells the judge which call crashed.
            if (count <= MOST_FLUSHED_CALLS) {
                flush();
            }
            Driver routine = routines.get(input.readWord());
            Object[] values = routine.readArguments(owner, number == 0, input);
            if (number == 0) {
                object = Nodes.create((Constructor<?>) routine.target, values);
            }
            Object returned = number == 0 ? null : ((Method) routine.target).invoke(object, values);
            showAs(returned, routine.result[0], Integer.parseInt(routine.result[1]));
        }
        ANSWER.append(']');
    }

    private Object[] readArguments(Class<?> owner, boolean isConstructor, Input input)
            throws ReflectiveOperationException {
        for (Class<?> place = owner; target == null; place = isConstructor ? null : place.getSuperclass()) {
            if (place == null) {
                throw new NoSuchMethodException(name + " is missing, or does not take the problem's arguments");
            }
            choose(isConstructor ? place.getDeclaredConstructors() : place.getDeclaredMethods());
        }
        Object[] values = new Object[types.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = input.read(types[index], shapes.get(index));
        }
        return values;
    }

    /** Of the overloads whose types have the right shape, a public one comes first. */
    private void choose(Executable[] candidates) {
        for (Executable candidate : candidates) {
            Type[] own = Nodes.ownParameters(candidate);
            boolean isNamed = candidate instanceof Constructor || candidate.getName().equals(name);
            boolean fits = isNamed && own.length == shapes.size() && !candidate.isSynthetic();
            for (int index = 0; fits && index < own.length; index++) {
                fits = Input.fits(own[index], shapes.get(index));
            }
            if (fits && (target == null || rank(candidate).compareTo(rank(target)) < 0)) {
                candidate.setAccessible(true);
                target = candidate;
                types = own;
            }
        }
    }

    private static String rank(Executable candidate) {
        return (Modifier.isPublic(candidate.getModifiers()) ? "a" : "b") + candidate;
    }

    private static void showAs(Object value, String leaf, int depth) throws ReflectiveOperationException {
        show(leaf.equals("void") ? null : Nodes.hasNodes(leaf) ? plain(value, leaf, depth) : value, ANSWER);
    }

    /** The value with each list or tree in level order. */
    private static Object plain(Object value, String leaf, int depth) throws ReflectiveOperationException {
        if (depth == 0) {
            return value == null ? List.of() : new Nodes(value.getClass(), leaf).levelOrder(value);
        }
        Object items = value instanceof Object[] ? Arrays.asList((Object[]) value) : value;
        if (!(items instanceof Iterable)) {
            return null;
        }
        List<Object> all = new ArrayList<>();
        for (Object item : (Iterable<?>) items) {
            all.add(plain(item, leaf, depth - 1));
        }
        return all;
    }

    private static void show(Object value, StringBuilder out) {
        if (value instanceof Iterable) {
            String separator = "";
            out.append('[');
            for (Object item : (Iterable<?>) value) {
                show(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                show(Array.get(value, index), out.append(index > 0 ? "," : ""));
            }
            out.append(']');
        } else if (value instanceof Number) {
            out.append(Double.isFinite(((Number) value).doubleValue()) ? value : null);
        } else if (value == null || value instanceof Boolean) {
            out.append(value);
        } else {
            out.append('"');
            for (char unit : value.toString().toCharArray()) {
                if (unit < ' ') {
                    out.append(unit < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(unit));
                } else {
                    out.append(unit == '"' || unit == '\\' ? "\\" : "").append(unit);
                }
            }
            out.append('"');
        }
    }
}

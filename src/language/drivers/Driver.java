package adjudge_driver_;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads a method's arguments, calls it and prints its result as JSON. Usage: CLASS METHOD SHAPE... */
public final class Driver {
    private final byte[] input;
    private int at;

    private Driver() throws IOException {
        input = System.in.readAllBytes();
    }

    public static void main(String[] args) throws Throwable {
        System.setOut(System.err);
        Driver driver = new Driver();
        Class<?> owner = Class.forName(args[0]);
        Method method = find(owner, args);
        Object[] values = new Object[args.length - 2];
        for (int index = 0; index < values.length; index++) {
            String[] shape = args[index + 2].split(":");
            Type type = method.getGenericParameterTypes()[index];
            values[index] = driver.read(type, shape[0], Integer.parseInt(shape[1]), shape[2].equals("square"), -1);
        }
        StringBuilder answer = new StringBuilder();
        try {
            method.setAccessible(true);
            show(method.invoke(Modifier.isStatic(method.getModifiers()) ? null : create(owner), values), answer);
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
        try (FileOutputStream out = new FileOutputStream(FileDescriptor.out)) {
            out.write(answer.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Object create(Class<?> owner) throws ReflectiveOperationException {
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Class<?> outer = owner.getEnclosingClass();
        Constructor<?> constructor = isInner ? owner.getDeclaredConstructor(outer) : owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    /** Of the overloads whose types have the right shape, a public one comes first. */
    private static Method find(Class<?> owner, String[] args) throws NoSuchMethodException {
        Method best = null;
        for (Method method : owner.getDeclaredMethods()) {
            Type[] types = method.getGenericParameterTypes();
            boolean fits = method.getName().equals(args[1]) && types.length == args.length - 2 && !method.isBridge();
            for (int index = 0; fits && index < types.length; index++) {
                fits = fits(types[index], args[index + 2].split(":"));
            }
            if (fits && (best == null || rank(method).compareTo(rank(best)) < 0)) {
                best = method;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException(args[1] + " does not take the problem's arguments");
        }
        return best;
    }

    private static String rank(Method method) {
        return (Modifier.isPublic(method.getModifiers()) ? "a" : "b") + method;
    }

    private static boolean fits(Type outermost, String[] shape) {
        Type type = outermost;
        for (int depth = Integer.parseInt(shape[1]); depth > 0 && type != null; depth--) {
            type = itemOf(type);
        }
        boolean isText = type == String.class || type == char.class || type == Character.class || type == char[].class;
        return type != null && (shape[0].equals("string") ? isText : !isText && itemOf(type) == null);
    }

    private static Type itemOf(Type type) {
        if (type instanceof ParameterizedType) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        return type instanceof Class ? ((Class<?>) type).getComponentType() : null;
    }

    /** {@code side} is the length of a square's rows, or negative where each array states its own. */
    private Object read(Type type, String leaf, int depth, boolean isSquare, int side) throws ReflectiveOperationException {
        if (depth == 0) {
            return readLeaf(type, leaf);
        }
        int length = side < 0 ? (int) readInteger() : side;
        Type item = itemOf(type);
        if (item == int.class) {
            int[] numbers = new int[length];
            for (int index = 0; index < length; index++) {
                numbers[index] = (int) readInteger();
            }
            return numbers;
        }
        List<Object> items = new ArrayList<>(length);
        while (items.size() < length) {
            items.add(read(item, leaf, depth - 1, false, isSquare ? length : -1));
        }
        if (type instanceof Class) {
            Object array = Array.newInstance((Class<?>) item, length);
            for (int index = 0; index < length; index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        Class<?> raw = (Class<?>) ((ParameterizedType) type).getRawType();
        return raw.isInstance(items) ? items : raw.getConstructor(java.util.Collection.class).newInstance(items);
    }

    private Object readLeaf(Type type, String leaf) {
        if (leaf.equals("string")) {
            int length = (int) readInteger();
            String text = new String(input, at, length, StandardCharsets.UTF_8);
            at += length;
            return type == String.class ? text : type == char[].class ? text.toCharArray() : (Object) text.charAt(0);
        }
        if (leaf.equals("bool")) {
            return readWord().equals("true");
        }
        if (type == double.class || type == Double.class) {
            return Double.valueOf(readWord());
        }
        if (type == float.class || type == Float.class) {
            return Float.valueOf(readWord());
        }
        long number = readInteger();
        if (type == long.class || type == Long.class) {
            return number;
        }
        if (type == short.class || type == Short.class) {
            return (short) number;
        }
        return type == byte.class || type == Byte.class ? (Object) (byte) number : (Object) (int) number;
    }

    /** Also passes the one byte after the number. */
    private long readInteger() {
        skipSpace();
        boolean isNegative = input[at] == '-';
        long size = 0;
        for (at += isNegative ? 1 : 0; at < input.length && input[at] > ' '; at++) {
            size = size * 10 + input[at] - '0';
        }
        at++;
        return isNegative ? -size : size;
    }

    private String readWord() {
        skipSpace();
        int start = at;
        while (at < input.length && input[at] > ' ') {
            at++;
        }
        return new String(input, start, at - start, StandardCharsets.ISO_8859_1);
    }

    private void skipSpace() {
        while (input[at] <= ' ') {
            at++;
        }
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

package adjudge_driver_;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads values from stdin, as the types that the student's parameters have. A shape is a leaf, a depth and a form. */
final class Input {
    private final byte[] input;
    private int at;

    Input() throws IOException {
        input = System.in.readAllBytes();
    }

    static boolean fits(Type outermost, String[] shape) {
        Type type = outermost;
        for (int depth = Integer.parseInt(shape[1]); depth > 0 && type != null; depth--) {
            type = itemOf(type);
        }
        if (Nodes.hasNodes(shape[0])) {
            return type != null && Nodes.field(Nodes.classOf(type), "val") != null;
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

    Object read(Type type, String[] shape) throws ReflectiveOperationException {
        return read(type, shape[0], Integer.parseInt(shape[1]), shape[2].equals("square"), -1);
    }

    /** {@code side} is the length of a square's rows, or negative where each array states its own. */
    private Object read(Type type, String leaf, int depth, boolean isSquare, int side)
            throws ReflectiveOperationException {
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
            Object array = Array.newInstance(Nodes.classOf(item), length);
            for (int index = 0; index < length; index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        Class<?> raw = (Class<?>) ((ParameterizedType) type).getRawType();
        return raw.isInstance(items) ? items : raw.getConstructor(java.util.Collection.class).newInstance(items);
    }

    private Object readLeaf(Type type, String leaf) throws ReflectiveOperationException {
        if (Nodes.hasNodes(leaf)) {
            Integer[] values = new Integer[(int) readInteger()];
            for (int index = 0; index < values.length; index++) {
                String word = readWord();
                values[index] = word.equals("null") ? null : Integer.valueOf(word);
            }
            return new Nodes(Nodes.classOf(type), leaf).build(values);
        }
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
    long readInteger() {
        skipSpace();
        boolean isNegative = input[at] == '-';
        long size = 0;
        for (at += isNegative ? 1 : 0; at < input.length && input[at] > ' '; at++) {
            size = size * 10 + input[at] - '0';
        }
        at++;
        return isNegative ? -size : size;
    }

    String readWord() {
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
}

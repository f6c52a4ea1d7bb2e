package adjudge_driver_;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes objects of the student's classes, and makes and reads nodes of any class. A list is a tree whose nodes have one
 * link, so both are in level order.
 */
final class Nodes {
    private static final int MOST_NODES = 1_000_000;

    private final Class<?> type;
    private final Field val;
    private final Field[] links;

    Nodes(Class<?> type, String leaf) {
        this.type = type;
        val = field(type, "val");
        boolean isList = leaf.equals("list");
        links = isList ? new Field[] {field(type, "next")} : new Field[] {field(type, "left"), field(type, "right")};
    }

    static boolean hasNodes(String leaf) {
        return leaf.equals("list") || leaf.equals("tree");
    }

    static Class<?> classOf(Type type) {
        Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        return raw instanceof Class ? (Class<?>) raw : Object.class;
    }

    /** Null if there is none. */
    static Field field(Class<?> type, String name) {
        for (Class<?> place = type; place != null; place = place.getSuperclass()) {
            for (Field field : place.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    return field;
                }
            }
        }
        return null;
    }

    private static boolean needsOuterObject(Executable routine) {
        Class<?> owner = routine.getDeclaringClass();
        return routine instanceof Constructor && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
    }

    /** Without the outer object that the constructor of an inner class takes first. */
    static Type[] ownParameters(Executable routine) {
        Type[] all = routine.getGenericParameterTypes();
        int count = routine.getParameterCount() - (needsOuterObject(routine) ? 1 : 0);
        return Arrays.copyOfRange(all, all.length - count, all.length);
    }

    static Object create(Class<?> owner) throws ReflectiveOperationException {
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (ownParameters(constructor).length == 0) {
                return create(constructor, new Object[0]);
            }
        }
        throw new NoSuchMethodException(owner.getName() + " has no constructor without parameters");
    }

    static Object create(Constructor<?> constructor, Object[] values) throws ReflectiveOperationException {
        constructor.setAccessible(true);
        if (!needsOuterObject(constructor)) {
            return constructor.newInstance(values);
        }
        List<Object> all = new ArrayList<>(Arrays.asList(values));
        all.add(0, create(constructor.getDeclaringClass().getEnclosingClass()));
        return constructor.newInstance(all.toArray());
    }

    /** Uses the constructor that has the fewest parameters, with zeros and nulls, and then sets the fields. */
    Object build(Integer[] values) throws ReflectiveOperationException {
        Constructor<?> plainest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (plainest == null || cost(constructor) < cost(plainest)) {
                plainest = constructor;
            }
        }
        Type[] types = ownParameters(plainest);
        Object[] blanks = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            blanks[index] = Array.get(Array.newInstance(classOf(types[index]), 1), 0);
        }
        Object[] nodes = new Object[values.length];
        for (int index = 0; index < values.length; index++) {
            if (values[index] != null) {
                nodes[index] = create(plainest, blanks);
                val.set(nodes[index], values[index]);
            }
        }
        int child = 1;
        for (Object node : nodes) {
            for (int link = 0; node != null && link < links.length; link++) {
                links[link].set(node, child < nodes.length ? nodes[child++] : null);
            }
        }
        return nodes.length > 0 ? nodes[0] : null;
    }

    /** A constructor that copies a node or an array would fail on a null, so a number is the better parameter. */
    private static int cost(Constructor<?> constructor) {
        Type[] types = ownParameters(constructor);
        boolean isPlain = types.length == 0 || classOf(types[0]).isPrimitive() || types[0] == Integer.class;
        return types.length + (isPlain ? 0 : 256);
    }

    /** A list of values and nulls, or a word for why there is none. */
    Object levelOrder(Object root) throws ReflectiveOperationException {
        if (val == null || Arrays.asList(links).contains(null)) {
            return "no node";
        }
        List<Object> places = new ArrayList<>(List.of(root));
        int count = 0;
        int end = 0;
        for (int index = 0; index < places.size(); index++) {
            Object node = places.get(index);
            if (node == null) {
                continue;
            }
            if (++count > MOST_NODES) {
                return "endless";
            }
            for (Field link : links) {
                places.add(link.get(node));
            }
            // A value of null must not pass for a missing node.
            Object value = val.get(node);
            places.set(index, value == null ? "null" : value);
            end = index + 1;
        }
        return places.subList(0, end);
    }
}

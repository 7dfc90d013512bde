// Runs solution.java as the judge would. It has a package of its own, so no name can collide.
package snl;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Comparator;

public final class Driver {
    /** The judge's pair, which a solution's own class of that name hides. */
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        Method method = find();
        method.setAccessible(true);
        answers.println("\n" + arguments[0] + " ready");
        BufferedReader boards = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = boards.readLine()) != null; ) {
            int[][] board = Arrays.stream(line.substring(2, line.length() - 2).split("\\],\\["))
                .map(row -> Arrays.stream(row.split(",")).mapToInt(Integer::parseInt).toArray())
                .toArray(int[][]::new);
            try {
                Object answer = method.invoke(fresh(method.getDeclaringClass()), (Object) board);
                answers.println("\n" + arguments[0] + " " + answer);
            } catch (InvocationTargetException failure) {
                System.err.println(failure.getCause());
                Arrays.stream(failure.getCause().getStackTrace())
                    .filter(frame -> "solution.java".equals(frame.getFileName()))
                    .limit(8)
                    .forEach(frame -> System.err.println("    at " + frame));
                System.exit(1);
            }
        }
    }

    /** A new instance, inside a new outer one if the class is an inner class. */
    private static Object fresh(Class<?> type) throws ReflectiveOperationException {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getDeclaringClass();
        Constructor<?> constructor = inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(fresh(outer)) : constructor.newInstance();
    }

    /** The method, in Solution or else in any other class. */
    private static Method find() throws ClassNotFoundException {
        String[] files = new File(".").list((folder, name) -> name.endsWith(".class"));
        Arrays.sort(files, Comparator.comparing((String name) -> !name.equals("Solution.class")).thenComparing(name -> name));
        for (String file : files) {
            Class<?> type = Class.forName(file.replace(".class", ""), false, Driver.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                boolean takesBoard = Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[][].class});
                if (takesBoard && method.getName().equals("snakesAndLadders")) {
                    return method;
                }
            }
        }
        System.err.println("no class has snakesAndLadders(int[][] board)");
        System.exit(1);
        return null;
    }
}

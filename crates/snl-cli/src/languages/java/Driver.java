// Runs a Java solution as the judge would. It has a package of its own, so no name can collide.
package snl;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;

final class Driver {
    private static final List<String> NAMES = Arrays.asList("snakesAndLadders", "snakes_and_ladders", "SnakesAndLadders");

    public static void main(String[] arguments) throws Exception {
        BufferedReader boards = new BufferedReader(new FileReader(arguments[0]));
        PrintStream answers = new PrintStream(new FileOutputStream(arguments[1]), true);
        PrintStream errors = System.err;
        Method method = find();
        if (method == null) {
            answers.println("missing");
            return;
        }
        method.setAccessible(true);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        answers.println("ready");
        for (String line; (line = boards.readLine()) != null; ) {
            try {
                Object answer = method.invoke(isStatic ? null : fresh(method.getDeclaringClass()), (Object) parse(line));
                System.out.flush();
                answers.println(answer);
            } catch (InvocationTargetException | ExceptionInInitializerError failure) {
                System.out.flush();
                errors.print("Exception in thread \"main\" ");
                failure.getCause().printStackTrace(errors);
                System.exit(1);
            }
        }
    }

    private static int[][] parse(String line) {
        StringTokenizer words = new StringTokenizer(line);
        int side = Integer.parseInt(words.nextToken());
        int[][] board = new int[side][side];
        for (int[] row : board) {
            for (int column = 0; column < side; column++) {
                row[column] = Integer.parseInt(words.nextToken());
            }
        }
        return board;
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
        List<String> files = new ArrayList<>(Arrays.asList(new File("classes").list()));
        files.sort(null);
        if (files.remove("Solution.class")) {
            files.add(0, "Solution.class");
        }
        for (String file : files) {
            if (!file.endsWith(".class")) {
                continue;
            }
            Class<?> type = Class.forName(file.replace(".class", ""), false, Driver.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                boolean takesBoard = Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[][].class});
                if (takesBoard && NAMES.contains(method.getName()) && !Modifier.isAbstract(method.getModifiers())) {
                    return method;
                }
            }
        }
        return null;
    }
}

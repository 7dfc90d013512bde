// Runs a Java solution as the judge would. It has a package of its own, so no name can collide.
package snl;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringTokenizer;

final class Driver {
    /** Its arguments are the method's names, a digit for each of its parameters, and two pipes. */
    public static void main(String[] arguments) throws Exception {
        BufferedReader boards = new BufferedReader(new FileReader(arguments[2]));
        PrintStream answers = new PrintStream(new FileOutputStream(arguments[3]), true);
        PrintStream errors = System.err;
        List<String> names = Arrays.asList(arguments[0].split(","));
        Class<?> owner = classes().stream().filter(type -> find(type, names, arguments[1]) != null).findFirst().orElse(null);
        if (owner == null) {
            answers.println("missing");
            return;
        }
        Method method = find(owner, names, arguments[1]);
        method.setAccessible(true);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        if (!isStatic && !canBeConstructed(owner)) {
            answers.println("needs-arguments");
            return;
        }
        answers.println("ready");
        for (String line; (line = boards.readLine()) != null; ) {
            try {
                StringTokenizer numbers = new StringTokenizer(line);
                List<Object> values = new ArrayList<>();
                for (Type type : method.getGenericParameterTypes()) {
                    values.add(read(type, numbers));
                }
                Object answer = method.invoke(isStatic ? null : fresh(owner), values.toArray());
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

    /** What an array or a list holds, or null for any other type. */
    private static Type itemOf(Type type) {
        if (type instanceof Class) {
            return ((Class<?>) type).getComponentType();
        } else if (type instanceof ParameterizedType) {
            ParameterizedType list = (ParameterizedType) type;
            return ((Class<?>) list.getRawType()).isAssignableFrom(ArrayList.class) ? list.getActualTypeArguments()[0] : null;
        }
        return null;
    }

    /** For each parameter, how many arrays or lists deep its integers are. */
    private static String depths(Method method) {
        StringBuilder depths = new StringBuilder();
        for (Type type : method.getGenericParameterTypes()) {
            int depth = 0;
            for (; itemOf(type) != null; type = itemOf(type)) {
                depth++;
            }
            depths.append(type == int.class || type == Integer.class ? depth : -1);
        }
        return depths.toString();
    }

    private static Object read(Type type, StringTokenizer numbers) {
        int number = Integer.parseInt(numbers.nextToken());
        Type item = itemOf(type);
        if (item == null) {
            return number;
        }
        Object array = Array.newInstance(type instanceof Class ? (Class<?>) item : Object.class, number);
        for (int index = 0; index < number; index++) {
            Array.set(array, index, read(item, numbers));
        }
        return type instanceof Class ? array : new ArrayList<>(Arrays.asList((Object[]) array));
    }

    private static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** The one that is written with no parameters. That of an inner class takes an outer instance all the same. */
    private static Constructor<?> constructorOf(Class<?> type) throws NoSuchMethodException {
        return isInner(type) ? type.getDeclaredConstructor(type.getDeclaringClass()) : type.getDeclaredConstructor();
    }

    private static boolean canBeConstructed(Class<?> type) {
        try {
            constructorOf(type);
        } catch (NoSuchMethodException absent) {
            return false;
        }
        return !isInner(type) || canBeConstructed(type.getDeclaringClass());
    }

    /** A new instance, inside a new outer one if the class is an inner class. */
    private static Object fresh(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = constructorOf(type);
        constructor.setAccessible(true);
        return isInner(type) ? constructor.newInstance(fresh(type.getDeclaringClass())) : constructor.newInstance();
    }

    /**
     * The user's classes, likeliest first: those of the file itself, since another solution may have been built with it.
     * Among those, Solution, and then any that no other extends.
     */
    private static List<Class<?>> classes() throws IOException, ClassNotFoundException {
        List<Class<?>> all = new ArrayList<>();
        List<Class<?>> own = new ArrayList<>();
        String ownPackage = System.getProperty("snl.package");
        String prefix = ownPackage.isEmpty() ? "" : ownPackage + ".";
        File folder = new File(System.getProperty("java.class.path"), ownPackage.replace('.', '/'));
        for (File file : folder.listFiles((parent, name) -> name.endsWith(".class"))) {
            Class<?> type = Class.forName(prefix + file.getName().replace(".class", ""), false, Driver.class.getClassLoader());
            all.add(type);
            // A class file has the name of its source in it.
            if (new String(Files.readAllBytes(file.toPath()), "ISO-8859-1").contains("snl_solution.java")) {
                own.add(type);
            }
        }
        all.sort(Comparator.comparing((Class<?> type) -> !own.contains(type))
            .thenComparing(type -> !type.getName().equals("Solution"))
            .thenComparing(type -> own.stream().anyMatch(other -> other.getSuperclass() == type))
            .thenComparing(Class::getName));
        return all;
    }

    /** The method that can be called on this class, which may inherit it. */
    private static Method find(Class<?> type, List<String> names, String depths) {
        for (Class<?> declarer = type; declarer != null; declarer = declarer.getSuperclass()) {
            for (Method method : declarer.getDeclaredMethods()) {
                boolean canBeCalled = Modifier.isStatic(method.getModifiers()) || !Modifier.isAbstract(type.getModifiers());
                if (canBeCalled && names.contains(method.getName()) && depths(method).equals(depths)) {
                    return method;
                }
            }
        }
        return null;
    }
}

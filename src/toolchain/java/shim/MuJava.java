package mutagram;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Comparator;

/** MuJava's style: a test is a public method that returns a string, and passes if that is the original's. */
final class MuJava implements Framework {
    private final boolean isRecording;

    MuJava() {
        this(false);
    }

    MuJava(boolean isRecording) {
        this.isRecording = isRecording;
    }

    @Override
    public void run(Class<?> type, String only, Listener listener) throws IOException {
        Method[] methods = Modifier.isAbstract(type.getModifiers()) ? new Method[0] : type.getMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            String name = Framework.name(type.getName(), method.getName());
            if (isTest(method) && !listener.hasFailed() && listener.includes(name)
                    && (only == null || only.equals(name))) {
                listener.started(name, name);
                try {
                    compare(name, call(type, method));
                } catch (InvocationTargetException thrown) {
                    listener.failed(thrown.getCause());
                } catch (ReflectiveOperationException | LinkageError | AssertionError cause) {
                    listener.failed(cause);
                }
                listener.finished();
            }
        }
    }

    private static boolean isTest(Method method) {
        return method.getName().startsWith("test") && method.getParameterCount() == 0
                && method.getReturnType() == String.class;
    }

    /** The result in quotes, or {@code null}. Each copy of the project has another path, which must not count. */
    private static String call(Class<?> type, Method method) throws ReflectiveOperationException {
        Object instance = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        method.setAccessible(true);
        String result = (String) method.invoke(instance);
        return result == null ? "null" : '"' + result.replace(Paths.get("").toAbsolutePath().toString(), ".") + '"';
    }

    private void compare(String name, String result) throws IOException {
        Path file = Paths.get(System.getenv("MUTAGRAM_EXPECTED"), name);
        byte[] bytes = result.getBytes(StandardCharsets.UTF_8);
        if (isRecording) {
            Files.write(file, bytes);
        } else if (!Arrays.equals(bytes, Files.readAllBytes(file))) {
            String original = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            AssertionError error = new AssertionError("it returns " + result + "; the original returned " + original);
            error.setStackTrace(new StackTraceElement[0]);
            throw error;
        }
    }
}

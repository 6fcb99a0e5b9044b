package mutagram;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Defines the project's classes anew, so that no static state passes from one mutant to the next. Libraries and
 * resources come from the system's loader, and stay warm.
 */
final class ProjectLoader extends ClassLoader {
    private static final Map<String, Optional<Compiled>> FOUND = new ConcurrentHashMap<>();

    private final List<File> folders;
    private final List<Class<?>> switches = new CopyOnWriteArrayList<>();

    static {
        registerAsParallelCapable();
    }

    ProjectLoader(List<File> folders) {
        super(getSystemClassLoader());
        this.folders = folders;
    }

    /** Makes later loaders read the class files again. */
    static void forget() {
        FOUND.clear();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Optional<Compiled> own = FOUND.computeIfAbsent(name, this::find);
        if (!own.isPresent()) {
            return getParent().loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> type = findLoadedClass(name);
            if (type == null) {
                Compiled compiled = own.get();
                type = defineClass(name, compiled.bytes, 0, compiled.bytes.length,
                        new ProtectionDomain(compiled.origin, null, this, null));
                if (name.contains("MutagramSwitches")) {
                    switches.add(type);
                }
            }
            return type;
        }
    }

    /** Calls a method of the run time in every switched file that has been used. */
    void tellSwitches(String method) {
        try {
            for (Class<?> type : switches) {
                Method call = type.getDeclaredMethod(method);
                call.setAccessible(true);
                call.invoke(null);
            }
        } catch (ReflectiveOperationException | LinkageError unusable) {
            // A class whose start was cut short by a stack overflow has nothing to reload or stop.
        }
    }

    private Optional<Compiled> find(String name) {
        for (File folder : folders) {
            File file = new File(folder, name.replace('.', '/') + ".class");
            if (file.isFile()) {
                try {
                    CodeSource origin = new CodeSource(folder.toURI().toURL(), (Certificate[]) null);
                    return Optional.of(new Compiled(Files.readAllBytes(file.toPath()), origin));
                } catch (IOException error) {
                    throw new UncheckedIOException(error);
                }
            }
        }
        return Optional.empty();
    }

    private static final class Compiled {
        private final byte[] bytes;
        private final CodeSource origin;

        Compiled(byte[] bytes, CodeSource origin) {
            this.bytes = bytes;
            this.origin = origin;
        }
    }
}

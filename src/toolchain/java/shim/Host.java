package mutagram;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;

/** The warm JVM: it runs one module's tests again and again, each time with fresh project classes. */
public final class Host {
    /** More idle threads than this, left by earlier tests, are worth a new JVM. */
    private static final int MOST_THREADS = 200;

    private final Channel channel = new Channel();
    private final List<File> folders = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Map<String, Long> budgets = new HashMap<>();
    private final ThreadGroup threads = new ThreadGroup("main");
    private final Locale locale = Locale.getDefault();
    private final TimeZone zone = TimeZone.getDefault();
    private final Control control;
    private final String frameworkName;
    private final Set<String> foreignPackages = new HashSet<>();
    private Framework framework;
    private boolean isReloading;

    private Host(Control control, String frameworkName) {
        this.control = control;
        this.frameworkName = frameworkName;
    }

    /** The arguments are the control file and the framework's class. */
    public static void main(String[] arguments) throws Exception {
        System.setProperty("mutagram.host", "true");
        Host host = new Host(new Control(arguments[0]), arguments[1]);
        for (String[] request = host.channel.receive(); request != null; request = host.channel.receive()) {
            host.answer(request[0], Arrays.asList(request).subList(1, request.length));
        }
        Runtime.getRuntime().halt(0);
    }

    private void answer(String request, List<String> fields) throws Exception {
        switch (request) {
            case "property":
                System.setProperty(fields.get(0), fields.get(1));
                break;
            case "folder":
                folders.add(new File(fields.get(0)));
                break;
            case "names":
                names.addAll(fields);
                break;
            case "budget":
                budgets.merge(fields.get(0), Long.valueOf(fields.get(1)), Math::max);
                break;
            case "forget":
                isReloading = true;
                ProjectLoader.forget();
                break;
            default:
                boolean hasLeaked = run(fields, request.equals("probe"));
                if (isReloading && hasStrayed()) {
                    control.stray();
                }
                channel.send("done", isSpoilt(), hasLeaked);
        }
    }

    /** Says whether the tests left the JVM's settings changed. They are put back. */
    private boolean run(List<String> addresses, boolean isProbe) throws Exception {
        Properties properties = (Properties) System.getProperties().clone();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(silent());
        System.setErr(silent());
        if (framework == null) {
            framework = (Framework) Class.forName(frameworkName).getDeclaredConstructor().newInstance();
        }
        ProjectLoader loader = new ProjectLoader(folders);
        Trial trial = new Trial(channel, control, loader, names, isProbe ? null : budgets);
        // A thread of its own leaves no thread-local state and no interrupt behind.
        Thread thread = new Thread(threads, () -> {
            for (int next = 0; next < addresses.size() && !trial.hasFailed(); next++) {
                trial.run(framework, addresses.get(next));
            }
        }, "main");
        thread.setContextClassLoader(loader);
        thread.setUncaughtExceptionHandler((ended, cause) -> trial.failed(cause));
        thread.start();
        thread.join();
        loader.tellSwitches("stop");
        boolean hasLeaked = !properties.equals(System.getProperties()) || !locale.equals(Locale.getDefault())
                || !zone.equals(TimeZone.getDefault());
        System.setProperties(properties);
        Locale.setDefault(locale);
        TimeZone.setDefault(zone);
        Thread.setDefaultUncaughtExceptionHandler(null);
        return hasLeaked;
    }

    /** Whether the system's loader has defined one of the project's packages, whose classes then stay as they are. */
    private boolean hasStrayed() {
        for (Package defined : Package.getPackages()) {
            if (foreignPackages.add(defined.getName())) {
                for (File folder : folders) {
                    String[] classes = new File(folder, defined.getName().replace('.', '/'))
                            .list((parent, name) -> name.endsWith(".class"));
                    if (classes != null && classes.length > 0) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Whether a test left a thread running, which would slow or disturb later mutants. */
    private boolean isSpoilt() throws InterruptedException {
        Thread[] left = new Thread[MOST_THREADS];
        int count = threads.enumerate(left);
        for (int index = 0; index < count; index++) {
            if (left[index].getState() == Thread.State.RUNNABLE) {
                left[index].join(20);
                if (left[index].getState() == Thread.State.RUNNABLE) {
                    return true;
                }
            }
        }
        return count == MOST_THREADS;
    }

    private static PrintStream silent() {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int value) {
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
            }
        });
    }
}

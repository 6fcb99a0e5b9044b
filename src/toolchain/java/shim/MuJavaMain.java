package mutagram;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Runs MuJava-style tests once, up to the first failure. */
public final class MuJavaMain implements Framework.Listener {
    private final Channel channel = new Channel();
    private boolean isRepeating;
    private boolean failed;

    private MuJavaMain() {
    }

    /** The arguments are classes, or {@code Class#method}; then {@code --record} for the unmutated program. */
    public static void main(String[] arguments) {
        List<String> chosen = new ArrayList<>(Arrays.asList(arguments));
        boolean isRecording = chosen.remove("--record");
        MuJavaMain main = new MuJavaMain();
        main.run(new MuJava(isRecording), chosen, ClassLoader.getSystemClassLoader());
        if (isRecording) {
            // A string that varies by itself, as an object's address does, would kill every mutant.
            main.isRepeating = true;
            main.run(new MuJava(), chosen, new ProjectLoader(Collections.singletonList(new File(".mujava/classes"))));
        }
        // A thread that a test left must not keep the JVM alive.
        System.exit(main.failed ? 1 : 0);
    }

    private void run(Framework framework, List<String> chosen, ClassLoader loader) {
        for (String name : chosen) {
            try {
                framework.run(loader.loadClass(name.split("#")[0]), name.contains("#") ? name : null, this);
            } catch (Exception | LinkageError cause) {
                started(name, name);
                failed(cause);
            }
        }
    }

    @Override
    public boolean includes(String name) {
        return true;
    }

    @Override
    public void started(String key, String name) {
        channel.send("started", name);
    }

    @Override
    public void finished() {
        if (!failed) {
            channel.send("passed");
        }
    }

    @Override
    public void failed(Throwable cause) {
        failed = true;
        channel.send("failed", (isRepeating ? "Its result varies from run to run. " : "") + Trial.describe(cause));
    }

    @Override
    public boolean hasFailed() {
        return failed;
    }
}

package mutagram;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;

/** One run of tests in one fresh class loader, up to the first failure. */
final class Trial implements Framework.Listener {
    private static final int LONGEST_MESSAGE = 2000;

    private final Channel channel;
    private final Control control;
    private final ProjectLoader loader;
    private final Set<String> names;
    /** Steps for each class and test; null while reach is being recorded. */
    private final Map<String, Long> budgets;

    private String type = "";
    private String key = "";
    private String name = "";
    private long since = System.nanoTime();
    private boolean failed;

    Trial(Channel channel, Control control, ProjectLoader loader, Set<String> names, Map<String, Long> budgets) {
        this.channel = channel;
        this.control = control;
        this.loader = loader;
        this.names = names;
        this.budgets = budgets;
    }

    /** The address is a class, or a class and a test's key with a space between. */
    void run(Framework framework, String address) {
        int space = address.indexOf(' ');
        type = space < 0 ? address : address.substring(0, space);
        enter("", "");
        try {
            framework.run(loader.loadClass(type), space < 0 ? null : address.substring(space + 1), this);
        } catch (Exception | Error cause) {
            failed(cause);
        }
        finished();
    }

    @Override
    public boolean includes(String test) {
        return names.contains(test);
    }

    @Override
    public synchronized void started(String startedKey, String startedName) {
        leave();
        enter(startedKey, startedName);
    }

    @Override
    public synchronized void finished() {
        if (control.isExhausted()) {
            failed(new Error("step budget"));
        }
        if (failed) {
            // JUnit 5 cannot be told to stop, but the tests that are left then end at their first step.
            loader.tellSwitches("stop");
        }
        leave();
        key = "";
        name = "";
    }

    @Override
    public synchronized void failed(Throwable cause) {
        if (!failed) {
            failed = true;
            channel.send("failed", describe(cause));
        }
    }

    @Override
    public synchronized boolean hasFailed() {
        return failed;
    }

    private String address() {
        return key.isEmpty() ? type : type + " " + key;
    }

    private void enter(String enteredKey, String enteredName) {
        key = enteredKey;
        name = enteredName;
        if (!failed) {
            channel.send("started", address());
            control.allow(budgets == null ? Control.UNLIMITED : budgets.getOrDefault(address(), Control.UNLIMITED));
        }
    }

    /** What ran between a class's tests is reported for the class, and so counts for all of them. */
    private void leave() {
        if (budgets == null && !failed) {
            long cost = System.nanoTime() - since;
            channel.send("probed", address(), name, cost, control.stepsTaken(), control.takeReach());
            control.allow(Control.UNLIMITED);
            loader.tellSwitches("reload");
            since = System.nanoTime();
        }
    }

    static String describe(Throwable cause) {
        StringWriter text = new StringWriter();
        PrintWriter lines = new PrintWriter(text);
        try {
            String message = cause.toString();
            lines.println(message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
        } catch (RuntimeException | Error mutated) {
            lines.println(cause.getClass().getName());
        }
        // The frames below the test's own are JUnit's.
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (frame.getClassName().contains(".reflect.") || text.getBuffer().length() > LONGEST_MESSAGE * 2) {
                break;
            }
            lines.println("    at " + frame.getClassName() + "." + frame.getMethodName() + ":" + frame.getLineNumber());
        }
        return text.toString();
    }
}

package mutagram;

import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;

/** JUnit 4, which runs JUnit 3's tests too. */
final class Junit4 implements Framework {
    @Override
    public void run(Class<?> type, String only, Listener listener) {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new RunListener() {
            @Override
            public void testStarted(Description test) {
                listener.started(name(test), name(test));
            }

            @Override
            public void testFinished(Description test) {
                listener.finished();
                if (listener.hasFailed()) {
                    notifier.pleaseStop();
                }
            }

            @Override
            public void testFailure(Failure failure) {
                listener.failed(failure.getException());
            }
        });
        Runner runner = Request.aClass(type).getRunner();
        try {
            filter(only, listener).apply(runner);
            runner.run(notifier);
        } catch (NoTestsRemainException | StoppedByUserException ended) {
            // Neither is a failure: the listener has heard of any that there was.
        }
    }

    private static Filter filter(String only, Listener listener) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                if (!test.isTest()) {
                    return test.getChildren().stream().anyMatch(this::shouldRun);
                }
                // A class that cannot be set up is a test with this name, and must not be hidden.
                String name = name(test);
                return name.endsWith("#initializationError")
                        || (only == null ? listener.includes(name) : only.equals(name));
            }

            @Override
            public String describe() {
                return "the chosen tests";
            }
        };
    }

    /** Read from {@code method(Class)}, since JUnit 4.0 to 4.5 have no getters for the parts. */
    private static String name(Description test) {
        String shown = test.getDisplayName();
        int open = shown.lastIndexOf('(');
        return open < 0 ? shown : Framework.name(shown.substring(open + 1, shown.length() - 1), shown);
    }
}

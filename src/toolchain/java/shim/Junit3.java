package mutagram;

import java.lang.reflect.Method;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestResult;
import junit.framework.TestSuite;

/** JUnit 3, which has no filters: a test that is not wanted is passed over when its turn comes. */
final class Junit3 implements Framework {
    @Override
    public void run(Class<?> type, String only, Listener listener) throws Exception {
        suite(type).run(new TestResult() {
            @Override
            protected void run(TestCase test) {
                String name = Framework.name(test.getClass().getName(), String.valueOf(test.getName()));
                if (listener.hasFailed() || !listener.includes(name) || only != null && !only.equals(name)) {
                    return;
                }
                listener.started(name, name);
                super.run(test);
                listener.finished();
            }

            @Override
            public synchronized void addError(Test test, Throwable cause) {
                listener.failed(cause);
            }

            @Override
            public synchronized void addFailure(Test test, junit.framework.AssertionFailedError cause) {
                listener.failed(cause);
            }
        });
    }

    private static Test suite(Class<?> type) throws ReflectiveOperationException {
        for (Method method : type.getMethods()) {
            if (method.getName().equals("suite") && method.getParameterCount() == 0) {
                return (Test) method.invoke(null);
            }
        }
        return new TestSuite(type.asSubclass(TestCase.class));
    }
}

package mutagram;

import java.util.Optional;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The JUnit Platform, with whatever engines the project has. A test is the outermost node that is a method. */
final class Junit5 implements Framework {
    private final Launcher launcher = LauncherFactory.create();

    @Override
    public void run(Class<?> type, String only, Listener listener) {
        PostDiscoveryFilter included =
                test -> FilterResult.includedIf(name(test.getSource()).map(listener::includes).orElse(true));
        TestExecutionListener forwarder = new TestExecutionListener() {
            private TestIdentifier running;

            @Override
            public void executionStarted(TestIdentifier test) {
                Optional<String> name = name(test.getSource());
                if (running == null && (name.isPresent() || test.isTest())) {
                    running = test;
                    listener.started(test.getUniqueId(), name.orElse(test.getDisplayName()));
                }
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                    listener.failed(result.getThrowable().orElseGet(AssertionError::new));
                }
                if (test.equals(running)) {
                    running = null;
                    listener.finished();
                }
            }
        };
        launcher.execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(only == null
                        ? DiscoverySelectors.selectClass(type)
                        : DiscoverySelectors.selectUniqueId(only))
                .filters(included)
                // Reach is told apart by time, so tests take turns.
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .build(), forwarder);
    }

    private static Optional<String> name(Optional<TestSource> source) {
        return source.filter(MethodSource.class::isInstance).map(MethodSource.class::cast)
                .map(method -> Framework.name(method.getClassName(), method.getMethodName()));
    }
}

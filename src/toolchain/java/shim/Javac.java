package mutagram;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The compiler, kept warm. It reports only errors. */
public final class Javac {
    private Javac() {
    }

    /** Each request is the options, then {@code --}, then the files. */
    public static void main(String[] arguments) throws IOException {
        Channel channel = new Channel();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        // A file manager keeps its jars open and indexed.
        Map<List<String>, StandardJavaFileManager> managers = new HashMap<>();
        for (String[] request = channel.receive(); request != null; request = channel.receive()) {
            List<String> fields = Arrays.asList(request);
            List<String> options = fields.subList(0, fields.indexOf("--"));
            StandardJavaFileManager files =
                    managers.computeIfAbsent(options, key -> compiler.getStandardFileManager(null, null, null));
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            boolean passed = compiler.getTask(new StringWriter(), files, found, options, null,
                    files.getJavaFileObjectsFromStrings(fields.subList(options.size() + 1, fields.size()))).call();
            for (Diagnostic<? extends JavaFileObject> diagnostic : found.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    String path = diagnostic.getSource() == null ? "" : diagnostic.getSource().getName();
                    channel.send("error", path, diagnostic.getLineNumber(), diagnostic.getMessage(Locale.ROOT));
                }
            }
            channel.send("done", passed);
        }
    }
}

package mutagram;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one file at a time against the project's classes, and reports only the errors. */
public final class Screen {
    private Screen() {
    }

    /** The argument is the class path. Each request is a file's path and its text in base64. */
    public static void main(String[] arguments) throws IOException {
        Channel channel = new Channel();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavaFileManager files = withoutOutput(compiler.getStandardFileManager(null, null, null));
        List<String> options = Arrays.asList("-classpath", arguments[0], "-sourcepath", "", "-proc:none", "-nowarn",
                "-g:none", "-Xmaxerrs", "10000");
        for (String[] request = channel.receive(); request != null; request = channel.receive()) {
            String text = new String(Base64.getDecoder().decode(request[1]), StandardCharsets.UTF_8);
            URI path = Paths.get(request[0]).toUri();
            JavaFileObject source = new SimpleJavaFileObject(path, JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                    return text;
                }
            };
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            compiler.getTask(new StringWriter(), files, found, options, null, Collections.singleton(source)).call();
            for (Diagnostic<? extends JavaFileObject> diagnostic : found.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    channel.send("error", diagnostic.getLineNumber(), diagnostic.getMessage(Locale.ROOT));
                }
            }
            channel.send("done");
        }
    }

    private static JavaFileManager withoutOutput(JavaFileManager files) {
        return new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                    FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("discarded:///class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream();
                    }
                };
            }
        };
    }
}

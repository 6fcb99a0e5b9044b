package mutagram;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Lines of tab-separated fields, to and from mutagram. */
final class Channel {
    private final BufferedReader input =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    private final FileOutputStream output = new FileOutputStream(FileDescriptor.out);

    /** Null when mutagram has gone. */
    String[] receive() throws IOException {
        String line = input.readLine();
        return line == null ? null : line.split("\t", -1);
    }

    /** A line break inside a field is sent as U+0002. */
    synchronized void send(Object... fields) {
        StringBuilder line = new StringBuilder("\u0001mutagram ");
        for (Object field : fields) {
            line.append(String.valueOf(field).replace('\t', ' ').replace('\n', '\u0002')).append('\t');
        }
        line.setCharAt(line.length() - 1, '\n');
        try {
            output.write(line.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}

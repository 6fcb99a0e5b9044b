package mutagram;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** The host's side of the control file; control.rs gives its layout. */
final class Control {
    static final long UNLIMITED = 1L << 62;

    private static final int EXHAUSTED = 8;
    private static final int STRAYED = 9;
    private static final int HEADER = 16;
    private static final byte OFF = 0;
    private static final byte PROBE = 2;

    private final ByteBuffer bytes;

    Control(String path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            bytes = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
            bytes.order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    void allow(long steps) {
        bytes.putLong(0, steps);
    }

    long stepsTaken() {
        return UNLIMITED - bytes.getLong(0);
    }

    boolean isExhausted() {
        return bytes.get(EXHAUSTED) != 0;
    }

    void stray() {
        bytes.put(STRAYED, (byte) 1);
    }

    /** The numbers of the switches reached since the last call, which then wait to be reached again. */
    String takeReach() {
        StringBuilder reached = new StringBuilder();
        for (int at = HEADER; at < bytes.limit(); at++) {
            if (bytes.get(at) == OFF) {
                reached.append(at - HEADER).append(' ');
                bytes.put(at, PROBE);
            }
        }
        return reached.toString();
    }
}

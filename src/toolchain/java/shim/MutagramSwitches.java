/**
 * The run time that is appended to each switched file; control.rs gives the layout of the file that it talks through.
 * It is Java 5, and names every class in full because the project may have a {@code String} of its own.
 */
final class MutagramSwitches {
    private static final int FIRST = 0;
    private static final int COUNT = 0;
    private static final java.lang.String PATH = "switches";

    private static final int EXHAUSTED = 8;
    private static final int STRAYED = 9;
    private static final int HEADER = 16;
    private static final byte OFF = 0;
    private static final byte PROBE = 2;
    private static final byte HIT = 3;
    private static final int LARGEST_PORTION = 1 << 18;

    private static final byte[] STATES = new byte[COUNT];
    private static final java.io.RandomAccessFile FILE;
    /** Steps are taken from the file in growing portions. */
    private static int portion = 1;
    private static int steps;
    private static boolean stopped;

    static {
        try {
            // The variable wins because a path inside a jar cannot be changed when a workspace is copied.
            java.lang.String path = java.lang.System.getenv("MUTAGRAM_SWITCHES");
            FILE = new java.io.RandomAccessFile(path == null ? PATH : path, "rw");
            if (java.lang.System.getProperty("mutagram.host") != null
                    && MutagramSwitches.class.getClassLoader() == java.lang.ClassLoader.getSystemClassLoader()) {
                write(STRAYED, 1);
            }
            reload();
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }

    private MutagramSwitches() {
    }

    static boolean on(int number) {
        return STATES[number - FIRST] != OFF && (STATES[number - FIRST] == HIT || reach(number));
    }

    static void step() {
        if (--steps < 0) {
            refill();
        }
    }

    static boolean discard(boolean value) {
        return true;
    }

    static boolean discard(double value) {
        return true;
    }

    static boolean discard(java.lang.Object value) {
        return true;
    }

    /** A warm JVM calls this between tests while it records reach. */
    static synchronized void reload() throws java.io.IOException {
        FILE.seek(HEADER + FIRST);
        FILE.readFully(STATES);
    }

    /** A warm JVM calls this when it is done with the class, which ends any thread that is still in it. */
    static synchronized void stop() throws java.io.IOException {
        stopped = true;
        steps = 0;
        FILE.close();
    }

    private static synchronized boolean reach(int number) {
        byte state = STATES[number - FIRST] == PROBE || STATES[number - FIRST] == OFF ? OFF : HIT;
        try {
            write(HEADER + number, state);
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
        STATES[number - FIRST] = state;
        return state == HIT;
    }

    private static synchronized void refill() {
        try {
            byte[] bytes = new byte[8];
            java.nio.ByteBuffer left = java.nio.ByteBuffer.wrap(bytes).order(java.nio.ByteOrder.LITTLE_ENDIAN);
            if (!stopped) {
                FILE.seek(0);
                FILE.readFully(bytes);
                if (left.getLong(0) > 0) {
                    portion = java.lang.Math.min(portion * 4, LARGEST_PORTION);
                    left.putLong(0, left.getLong(0) - portion);
                    FILE.seek(0);
                    FILE.write(bytes);
                    steps = portion;
                    return;
                }
                write(EXHAUSTED, 1);
            }
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
        // Every later step throws too, in case a test catches this.
        stopped = true;
        steps = 0;
        throw new java.lang.Error("step budget");
    }

    private static void write(int at, int value) throws java.io.IOException {
        FILE.seek(at);
        FILE.write(value);
    }
}

import java.io.IOException;
import java.util.function.IntUnaryOperator;

/** Code in which a careless switch would change the program, or not compile. */
final class Awkward {
    private static final int LIMIT = 1 + 2;

    private final int start;

    Awkward(int start) {
        this.start = start + 1;
    }

    static String typed(char letter, Integer boxed, boolean flag) {
        byte small = 1 + 1;
        Object chosen = flag ? letter : 60 + 5;
        return "" + (letter + 1) + chosen + small + boxed;
    }

    int flow(int n) {
        int total = start;
        outer:
        for (int i = 0; i < n; i++) {
            while (true) {
                if (++total > LIMIT) {
                    continue outer;
                }
            }
        }
        try {
            check(total);
        } catch (IOException refused) {
            return -1;
        }
        return total;
    }

    static int modern(Object value, int n) {
        if (!(value instanceof String text)) {
            return 0;
        }
        IntUnaryOperator scaled = other -> other * n;
        return switch (text.length()) {
            case 1 -> scaled.applyAsInt(3);
            default -> n - 1;
        };
    }

    private static void check(int total) throws IOException {
        if (total > 9) {
            throw new IOException();
        }
    }
}

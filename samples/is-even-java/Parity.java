final class Parity {
    private Parity() {
    }

    static boolean isEven(int number) {
        int i = number;
        if (i < 0) {
            i = 0 - i;
        }
        return i == i / 2 * 2;
    }
}

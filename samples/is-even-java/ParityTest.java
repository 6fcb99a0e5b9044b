final class ParityTest {
    private ParityTest() {
    }

    public static void main(String[] arguments) {
        if (!Parity.isEven(-4)) {
            throw new AssertionError("-4 is even");
        }
    }
}

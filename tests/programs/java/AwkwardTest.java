final class AwkwardTest {
    private AwkwardTest() {
    }

    public static void main(String[] arguments) {
        System.out.println(Awkward.typed('a', null, false) + " " + Awkward.typed('a', 1, true));
        System.out.println(new Awkward(0).flow(2) + " " + new Awkward(9).flow(1));
        System.out.println(Awkward.modern("a", 2) + " " + Awkward.modern("ab", 2) + " " + Awkward.modern(1, 2));
    }
}

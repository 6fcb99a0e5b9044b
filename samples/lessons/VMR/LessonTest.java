public class LessonTest {
    /** An even number has the same half in both overloads. */
    public String testWeak() {
        return "" + new Half().of(4);
    }

    /** Only the overload for whole numbers rounds down. The other one is needed to compile this. */
    public String testStrong() {
        return new Half().of(5) + " " + new Half().of(5.0);
    }
}

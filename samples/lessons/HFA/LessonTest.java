public class LessonTest {
    /** An empty account has no interest, whichever field is read. */
    public String testWeak() {
        return "" + new Savings().interest();
    }

    /** The parent writes the field, and the subclass reads it. */
    public String testStrong() {
        Savings savings = new Savings();
        savings.deposit(50);
        return "" + savings.interest();
    }
}

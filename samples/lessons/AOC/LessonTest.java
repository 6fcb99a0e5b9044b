public class LessonTest {
    /** Equal arguments can be exchanged unseen. */
    public String testWeak() {
        return "" + new Account().after(5, 5);
    }

    /** Different ones cannot. */
    public String testStrong() {
        return "" + new Account().after(5, 2);
    }
}

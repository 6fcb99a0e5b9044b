public class LessonTest {
    /** Nothing is thrown. */
    public String testWeak() {
        return "" + new Share().each(6, 2);
    }

    /** The handler runs. */
    public String testStrong() {
        return "" + new Share().each(6, 0);
    }
}

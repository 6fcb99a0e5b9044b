public class LessonTest {
    /** With one school, a shared field looks like its own. */
    public String testWeak() {
        return "" + new School().enrol();
    }

    /** A second school must start from nothing. */
    public String testStrong() {
        new School().enrol();
        return "" + new School().enrol();
    }
}

public class LessonTest {
    /** In a square room, both shapes fill it. */
    public String testWeak() {
        return "" + new Tiles().largestIn(3, 3);
    }

    /** In a long room, they differ. */
    public String testStrong() {
        return "" + new Tiles().largestIn(3, 5);
    }
}

public class LessonTest {
    /** Both overloads give the same short label. */
    public String testWeak() {
        return new Label().ofTile(false);
    }

    /** The long label shows which overload the declared type picked. */
    public String testStrong() {
        return new Label().ofTile(true);
    }
}

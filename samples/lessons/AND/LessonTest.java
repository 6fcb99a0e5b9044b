public class LessonTest {
    /** The code ends where its middle does. */
    public String testWeak() {
        return new Code().middle("abc");
    }

    /** Here the end matters. */
    public String testStrong() {
        return new Code().middle("abcd");
    }
}

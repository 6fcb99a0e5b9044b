public class LessonTest {
    /** It uses only the subclass's field. */
    public String testWeak() {
        ErrorCounter counter = new ErrorCounter();
        counter.fail();
        return "" + counter.errors();
    }

    /** It uses both, and sees that they are two. */
    public String testStrong() {
        ErrorCounter counter = new ErrorCounter();
        counter.tick();
        counter.fail();
        return counter.ticks() + " " + counter.errors();
    }
}

public class LessonTest {
    /** Code in the same package can call all but a private method. */
    public String testWeak() {
        return new Player().play();
    }

    /** A framework that looks the method up by its name finds only a public one. */
    public String testStrong() throws ReflectiveOperationException {
        return (String) Player.class.getMethod("play").invoke(new Player());
    }
}

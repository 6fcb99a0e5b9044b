public class LessonTest {
    /** Nothing is thrown. */
    public String testWeak() {
        return "" + new Share().each(6, new String[2]);
    }

    /** One exception must be handled, and another must pass through. */
    public String testStrong() {
        String handled = "" + new Share().each(6, new String[0]);
        try {
            return handled + new Share().each(6, null);
        } catch (NullPointerException expected) {
            return handled + " refused";
        }
    }
}

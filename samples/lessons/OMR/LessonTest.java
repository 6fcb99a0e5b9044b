public class LessonTest {
    /** For two zones, a day ticket costs what any ticket does. */
    public String testWeak() {
        return "" + new DayTicket().price(2);
    }

    /** For five, the cap applies. */
    public String testStrong() {
        return "" + new DayTicket().price(5);
    }
}

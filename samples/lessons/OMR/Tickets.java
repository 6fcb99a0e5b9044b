class Ticket {
    int price(int zones) {
        return 2 * zones;
    }
}

class DayTicket extends Ticket {
    @Override
    int price(int zones) {
        return Math.min(2 * zones, 6);
    }
}

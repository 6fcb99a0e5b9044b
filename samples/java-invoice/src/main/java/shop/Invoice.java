package shop;

import java.util.ArrayList;
import java.util.List;

/** Prices are in cents. */
public final class Invoice {
    private static final int BULK_QUANTITY = 10;
    private static final long FREE_SHIPPING = 5000;
    private static final long SHIPPING = 495;

    private final List<Long> lines = new ArrayList<>();

    /** Ten or more of an article cost a tenth less. */
    public void add(long price, int quantity) {
        if (price < 0 || quantity <= 0) {
            throw new IllegalArgumentException("a price is not negative, and a quantity is positive");
        }
        long amount = price * quantity;
        if (quantity >= BULK_QUANTITY) {
            amount -= amount / 10;
        }
        lines.add(amount);
    }

    public long total() {
        long goods = 0;
        for (long line : lines) {
            goods += line;
        }
        return lines.isEmpty() || goods >= FREE_SHIPPING ? goods : goods + SHIPPING;
    }
}

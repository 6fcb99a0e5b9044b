package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No order costs exactly the amount at which shipping is free: mutagram shows it. */
class InvoiceTest {
    private final Invoice invoice = new Invoice();

    @ParameterizedTest
    @CsvSource({"0, 1, 495", "100, 9, 1395", "100, 10, 1395", "6000, 1, 6000"})
    void totals(long price, int quantity, long total) {
        invoice.add(price, quantity);
        assertEquals(total, invoice.total());
    }

    @Test
    void nothingCostsNothing() {
        assertEquals(0, invoice.total());
    }

    @Test
    void refusesNoArticles() {
        assertThrows(IllegalArgumentException.class, () -> invoice.add(100, 0));
    }
}

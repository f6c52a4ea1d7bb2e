import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FractionTest {
    @ParameterizedTest
    @CsvSource({"1, 2, 1/2", "6, 8, 3/4"})
    void lowestTerms(int numerator, int denominator, String shown) {
        assertEquals(shown, new Fraction(numerator, denominator).toString());
    }

    @Test
    void sum() {
        assertEquals("5/6", new Fraction(1, 2).plus(new Fraction(1, 3)).toString());
    }

    @Test
    void zeroDenominator() {
        assertThrows(ArithmeticException.class, () -> new Fraction(1, 0));
    }
}

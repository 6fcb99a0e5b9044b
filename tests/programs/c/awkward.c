/* Code in which a careless switch would change the program, or not compile. */
#include <stddef.h>
#include <string.h>

#include "awkward.h"

#define TWO 1 + 1
#define SHOWN(expression) #expression
#define TWICE(statement) statement; statement
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

static const int table[2 * 2] = {1 + 1, 3, 5, 7};

int loose(int n) {
    return n * TWO * n;
}

size_t shown(int n) {
    /* cppcheck-suppress sizeofCalculation */
    return strlen(SHOWN(n < 1)) + sizeof(n + 1L) + (size_t)LARGER(n, 2);
}

int labels(int n) {
    int total = 0;
again:
    switch (n) {
    case 1 + 1:
        total += table[1];
        break;
    default:
        total -= 1;
    }
    if (n-- > 2)
        goto again;
    if (n > 5)
        TWICE(total++);
    return total;
}

long widths(unsigned small, long large) {
    long mixed = small + large; /* a comment
                                   of two lines */
    double half = large > 0 ? (double)mixed / 2 : -0.5;
    unsigned i;
    for (i = 0; i < small; i++) {
#ifdef _WIN32
        mixed -= 1;
#else
        mixed ^= i << 1;
#endif
    }
    return mixed + (long)half;
}

int counted(const char *text) {
    static int calls = 0;
    if (text != NULL && *text)
        calls += text[0] & 1;
    return calls;
}

#include <string.h>

int add(int a, int b);

/* Two times two is four too. */
static int weak(void) {
    return add(2, 2) == 4;
}

/* No other operator gives eleven. */
static int strong(void) {
    return add(5, 6) == 11;
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

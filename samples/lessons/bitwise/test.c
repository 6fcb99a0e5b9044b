#include <string.h>

unsigned without(unsigned flags, unsigned mask);

/* An empty mask clears nothing. */
static int weak(void) {
    return without(6, 0) == 6;
}

/* Some bits are in both, and some in only one. */
static int strong(void) {
    return without(6, 3) == 4;
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

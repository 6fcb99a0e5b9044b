#include <string.h>

int deposit(int balance, int amount);

/* Adding nothing is like taking nothing. */
static int weak(void) {
    return deposit(7, 0) == 7;
}

/* An amount that matters. */
static int strong(void) {
    return deposit(7, 3) == 10;
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

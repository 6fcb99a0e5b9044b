#include <string.h>

int fare(int is_child, int reduced, int full);

/* Only one branch is taken. */
static int weak(void) {
    return fare(1, 2, 5) == 2;
}

/* Both are. */
static int strong(void) {
    return fare(1, 2, 5) == 2 && fare(0, 2, 5) == 5;
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

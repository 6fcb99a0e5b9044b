#include <string.h>

int is_adult(int age);

/* Far from the boundary. */
static int weak(void) {
    return is_adult(40) && !is_adult(5);
}

/* Below it, on it and above it. */
static int strong(void) {
    return !is_adult(17) && is_adult(18) && is_adult(19);
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

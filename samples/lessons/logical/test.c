#include <string.h>

int is_rising(int x, int y, int z);

/* Both parts hold, or neither. */
static int weak(void) {
    return is_rising(1, 2, 3) && !is_rising(3, 2, 1);
}

/* Here one part holds alone. */
static int strong(void) {
    return is_rising(1, 2, 3) && !is_rising(1, 3, 2);
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

#include <string.h>

int take_ticket(int *next);

/* It never looks at the counter. */
static int weak(void) {
    return take_ticket(&(int){4}) == 4;
}

/* The counter must go up, after it is read. */
static int strong(void) {
    int next = 4;
    return take_ticket(&next) == 4 && next == 5;
}

int main(int count, char **words) {
    return !(count > 1 && strcmp(words[1], "strong") == 0 ? strong() : weak());
}

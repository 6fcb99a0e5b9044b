#include <stdio.h>

#include "awkward.h"

int main(void) {
    int first = counted("a");
    int second = counted(NULL);
    printf("%d %d %d %d\n", loose(3), (int)shown(3), labels(3), labels(2));
    printf("%ld %ld\n", widths(3, 10), widths(0, -4));
    printf("%d %d %d %d\n", first, second, counted(""), doubled(4));
    return 0;
}

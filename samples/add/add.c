#include <stdio.h>
#include <stdlib.h>

static int add(int a, int b) {
    return a + b;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    printf("%d\n", add(atoi(argv[1]), atoi(argv[2])));
    return 0;
}

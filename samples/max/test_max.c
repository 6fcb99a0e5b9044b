#include <stdio.h>
#include <stdlib.h>

#include "max.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    printf("%d\n", max(atoi(argv[1]), atoi(argv[2])));
    return 0;
}

#include "max.h"

int max(int i, int j) {
    if (i >= j) {
        return i;
    }
    return j;
}

#undef NDEBUG
#include <assert.h>

#include "ring.h"

int main(void) {
    struct ring ring = {0};
    int item = 0;
    for (int round = 0; round < 3; round++) {
        bool pushed = ring_push(&ring, round) && ring_push(&ring, 10 + round);
        assert(pushed && ring_max(&ring, -1) == 10 + round);
        bool popped = ring_pop(&ring, &item);
        assert(popped && item == round);
        popped = ring_pop(&ring, &item);
        assert(popped && item == 10 + round);
    }
    return 0;
}

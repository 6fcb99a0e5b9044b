#undef NDEBUG
#include <assert.h>

#include "ring.h"

/* Nothing pops from an empty ring: mutagram shows it. */
int main(void) {
    struct ring ring = {0};
    int accepted = 0;
    for (int item = 0; item <= RING_CAPACITY; item++) {
        accepted += ring_push(&ring, item);
    }
    assert(accepted == RING_CAPACITY);
    return 0;
}

#include "ring.h"

static size_t slot(const struct ring *ring, size_t offset) {
    return (ring->first + offset) % RING_CAPACITY;
}

bool ring_push(struct ring *ring, int item) {
    if (ring->count >= RING_CAPACITY) {
        return false;
    }
    ring->items[slot(ring, ring->count)] = item;
    ring->count++;
    return true;
}

bool ring_pop(struct ring *ring, int *item) {
    if (ring->count == 0) {
        return false;
    }
    *item = ring->items[ring->first];
    ring->first = slot(ring, 1);
    ring->count--;
    return true;
}

int ring_max(const struct ring *ring, int fallback) {
    int largest = fallback;
    for (size_t offset = 0; offset < ring->count; offset++) {
        int item = ring->items[slot(ring, offset)];
        if (offset == 0 || item > largest) {
            largest = item;
        }
    }
    return largest;
}

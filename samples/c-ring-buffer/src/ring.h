#ifndef RING_H
#define RING_H

#include <stdbool.h>
#include <stddef.h>

enum { RING_CAPACITY = 4 };

/* A queue of fixed size. All zeroes is an empty one. */
struct ring {
    int items[RING_CAPACITY];
    size_t first;
    size_t count;
};

bool ring_push(struct ring *ring, int item);
bool ring_pop(struct ring *ring, int *item);
/* The largest item, or `fallback` if there is none. */
int ring_max(const struct ring *ring, int fallback);

#endif

#ifndef AWKWARD_H
#define AWKWARD_H

#include <stddef.h>

int loose(int n);
size_t shown(int n);
int labels(int n);
long widths(unsigned small, long large);
int counted(const char *text);

static __inline__ int doubled(int n) {
    return n + n;
}

#endif

unsigned without(unsigned flags, unsigned mask) {
    return flags & ~mask;
}

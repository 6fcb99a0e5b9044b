int fare(int is_child, int reduced, int full) {
    return is_child ? reduced : full;
}

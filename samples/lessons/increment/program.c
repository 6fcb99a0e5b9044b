int take_ticket(int *next) {
    int issued = *next;
    int ticket = issued++;
    *next = issued;
    return ticket;
}

class Account {
    int after(int balance, int cost) {
        return Math.subtractExact(balance, cost);
    }
}

int deposit(int balance, int amount) {
    balance += amount;
    return balance;
}

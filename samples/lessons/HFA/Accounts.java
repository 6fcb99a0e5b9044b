class Account {
    protected int balance;

    void deposit(int amount) {
        balance += amount;
    }
}

class Savings extends Account {
    int interest() {
        return balance / 10;
    }
}

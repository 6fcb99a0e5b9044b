class Counter {
    protected int count;

    void tick() {
        count++;
    }

    int ticks() {
        return count;
    }
}

class ErrorCounter extends Counter {
    protected int count;

    void fail() {
        count++;
    }

    int errors() {
        return count;
    }
}

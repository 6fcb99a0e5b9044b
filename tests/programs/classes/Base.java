class Base {
    protected int hidden = 1;
    protected int shared = 2;
    protected String log = "";

    Base() {
    }

    Base(int shared) {
        this.shared = shared;
    }

    String name() {
        return "base";
    }

    String greet() {
        return "I am " + name();
    }

    void start() {
        log += "base";
    }
}

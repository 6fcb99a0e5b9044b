class Derived extends Base {
    protected int hidden = 10;

    Derived() {
    }

    Derived(int shared) {
        super(shared);
    }

    @Override
    String name() {
        return "derived";
    }

    @Override
    void start() {
        log += "before ";
        super.start();
    }

    String both() {
        return hidden + " " + super.hidden + " " + shared;
    }
}

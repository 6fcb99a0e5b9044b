class Client {
    String types(Derived parameter, Object any) {
        Derived local = new Derived();
        return local.hidden + " " + parameter.hidden + " " + ((Base) local).hidden + " " + ((Derived) any).hidden;
    }

    String made() {
        Base base = new Base();
        return base.name();
    }

    boolean assigns(Point first, Point second) {
        Point chosen;
        chosen = first;
        return chosen == first;
    }

    boolean same(String one, String other) {
        return one.equals(other);
    }

    String show(int number) {
        return "int " + number;
    }

    String show(long number) {
        return "long " + number;
    }

    String show(int first, int second) {
        return first + ":" + second;
    }

    String shown() {
        return show(1) + show(2, 3) + Point.LIMIT;
    }

    int share(int whole, int parts) {
        try {
            return whole / parts;
        } catch (ArithmeticException none) {
            return -1;
        }
    }
}

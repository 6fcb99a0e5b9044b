class Point implements Cloneable {
    static final int LIMIT = 3;
    private static int made;
    private int x = 1;
    private int y;

    Point() {
        y = ++made;
    }

    int getX() {
        return x;
    }

    int getY() {
        return y;
    }

    void setX(int x) {
        this.x = x;
    }

    void setY(int value) {
        y = value;
    }

    public String where() {
        return x + "," + y;
    }

    @Override
    public Point clone() {
        Point copy = new Point();
        copy.setX(getX() + 6);
        return copy;
    }
}

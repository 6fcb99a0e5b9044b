class School {
    private int pupils;

    int enrol() {
        return ++pupils;
    }
}

class Half {
    double of(int number) {
        return number / 2;
    }

    double of(double number) {
        return number / 2;
    }
}

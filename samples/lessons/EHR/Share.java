class Share {
    int each(int sweets, int children) {
        try {
            return sweets / children;
        } catch (ArithmeticException nobody) {
            return 0;
        }
    }
}

class Share {
    int each(int sweets, String[] children) {
        try {
            return sweets / children.length;
        } catch (ArithmeticException nobody) {
            return 0;
        }
    }
}

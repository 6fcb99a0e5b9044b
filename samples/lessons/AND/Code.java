class Code {
    String middle(String code) {
        return code.substring(1, 3);
    }
}

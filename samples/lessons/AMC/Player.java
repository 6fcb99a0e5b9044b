class Player {
    public String play() {
        return "playing";
    }
}

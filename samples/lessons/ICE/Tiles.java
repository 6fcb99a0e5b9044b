class Rectangle {
    int area(int width, int height) {
        return width * height;
    }
}

class Square extends Rectangle {
    @Override
    int area(int width, int height) {
        int side = Math.min(width, height);
        return side * side;
    }
}

class Tiles {
    int largestIn(int width, int height) {
        Rectangle tile = new Square();
        return tile.area(width, height);
    }
}

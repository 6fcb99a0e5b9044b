class Rectangle {
}

class Square extends Rectangle {
}

class Label {
    String of(Rectangle shape, boolean isLong) {
        return isLong ? "a rectangle" : "shape";
    }

    String of(Square shape, boolean isLong) {
        return isLong ? "a square" : "shape";
    }

    String ofTile(boolean isLong) {
        Square tile = new Square();
        return of(tile, isLong);
    }
}

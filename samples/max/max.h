int max(int i, int j);

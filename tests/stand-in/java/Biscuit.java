/** Snake food lying on a square. */
public class Biscuit {
    int square;
    public Biscuit(int square) { this.square = square; }
    public String toString() { return "" + square; }
}

/** Gets you 10 further after a ladder. */
public class BigStick {
    static final int BOOST = 10;
    int square;
    public BigStick(int square) { this.square = square; }
    public String toString() { return "" + square; }
}

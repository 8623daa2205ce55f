/** A ladder. You go up it. */
public class Ladder {
    private int foot, top;
    public Ladder(int foot, int top) { this.foot = foot; this.top = top; }
    public int getFoot() { return foot; }
    public int getTop() { return top; }
    public String toString() { return foot + "->" + top; }
}

/** A snake. You go down it. */
public class Snake {
    private int head, tail;
    public Snake(int head, int tail) { this.head = head; this.tail = tail; }
    public int getHead() { return head; }
    public int getTail() { return tail; }
    public String toString() { return head + "->" + tail; }
}

/** One person playing. */
public class Player {
    String name;
    int square = 1, biscuits, sticks;
    public Player(String name) { this.name = name; }
    public String status() {
        return "[" + name + "] square [" + square + "], biscuits [" + biscuits + "], big sticks [" + sticks + "]";
    }
}

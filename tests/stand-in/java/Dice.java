import java.util.*;

/** Random dice, or a list of rolls if you give it one. */
public class Dice {
    private Queue<Integer> rolls;
    public Dice(Queue<Integer> rolls) { this.rolls = rolls; }
    public boolean hasRoll() { return rolls == null || !rolls.isEmpty(); }
    public int roll() {
        if (rolls != null) return rolls.remove();
        System.out.print("Press Enter to roll...");
        Scanner sc = new Scanner(System.in);
        sc.nextLine();
        return (int) (Math.random() * 6) + 1;
    }
}

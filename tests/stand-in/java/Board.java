import java.util.*;

/** Remembers where everything is. */
public class Board {
    Map<Integer, Snake> snakes = new TreeMap<>();
    Map<Integer, Ladder> ladders = new TreeMap<>();
    Map<Integer, Biscuit> biscuits = new TreeMap<>();
    Map<Integer, BigStick> sticks = new TreeMap<>();

    // every square is used only once so there cant be loops
    void randomise(int s, int l, int items) {
        List<Integer> free = new ArrayList<>();
        for (int i = 2; i < 100; i++) free.add(i);
        Collections.shuffle(free);
        for (int i = 0; i < s + l; i++) {
            int a = free.remove(0), b = free.remove(0);
            int hi = Math.max(a, b), lo = Math.min(a, b);
            if (i < s) snakes.put(hi, new Snake(hi, lo));
            else ladders.put(lo, new Ladder(lo, hi));
        }
        for (int i = 0; i < items; i++) {
            int a = free.remove(0), b = free.remove(0);
            biscuits.put(a, new Biscuit(a));
            sticks.put(b, new BigStick(b));
        }
    }

    void print() {
        show("snakes", snakes.values());
        show("ladders", ladders.values());
        show("biscuits", biscuits.values());
        show("big sticks", sticks.values());
    }

    private void show(String what, Collection<?> things) {
        String s = things.toString();
        System.out.println("Board " + what + ": " + (things.isEmpty() ? "none" : s.substring(1, s.length() - 1)));
    }
}

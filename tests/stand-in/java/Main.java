import java.util.*;

public class Main {
    static String askText(String q) {
        System.out.print(q);
        Scanner sc = new Scanner(System.in);
        return sc.nextLine();
    }

    static int askNumber(String q) {
        System.out.print(q);
        Scanner sc = new Scanner(System.in);
        return sc.nextInt();
    }

    public static void main(String[] args) {
        Board b = new Board();
        List<Player> ps = new ArrayList<>();
        Queue<Integer> rolls = null;
        if (args.length > 0 && args[0].equals("replay")) {
            Scanner in = new Scanner(System.in);
            for (int n = in.nextInt(); n > 0; n--) { int h = in.nextInt(); b.snakes.put(h, new Snake(h, in.nextInt())); }
            for (int n = in.nextInt(); n > 0; n--) { int f = in.nextInt(); b.ladders.put(f, new Ladder(f, in.nextInt())); }
            int count = in.nextInt();
            in.nextLine();
            for (int i = 0; i < count; i++) ps.add(new Player(in.nextLine()));
            for (int n = in.nextInt(); n > 0; n--) { int s = in.nextInt(); b.biscuits.put(s, new Biscuit(s)); }
            for (int n = in.nextInt(); n > 0; n--) { int s = in.nextInt(); b.sticks.put(s, new BigStick(s)); }
            for (Player p : ps) { p.square = in.nextInt(); p.biscuits = in.nextInt(); p.sticks = in.nextInt(); }
            rolls = new LinkedList<>();
            for (int n = in.nextInt(); n > 0; n--) rolls.add(in.nextInt());
        } else {
            System.out.println("=== WELCOME TO SNAKES AND LADDERS ===");
            int count = askNumber("Enter number of players (1-4): ");
            for (int i = 1; i <= count; i++) ps.add(new Player(askText("Player " + i + ", enter your name: ")));
            String d = askText("Choose easy, medium or hard: ");
            int s = askNumber("Number of snakes: ");
            int l = askNumber("Number of ladders: ");
            b.randomise(s, l, d.equals("easy") ? 3 : d.equals("medium") ? 2 : 1);
            b.print();
        }
        new Game(b, ps, new Dice(rolls)).play();
    }
}

import java.util.*;

/** Runs the game and has all the rules. */
public class Game {
    static final String[] PLACES = {"1st", "2nd", "3rd", "4th"};
    Board board;
    List<Player> players;
    List<Player> done = new ArrayList<>();
    Dice dice;

    Game(Board board, List<Player> players, Dice dice) {
        this.board = board;
        this.players = players;
        this.dice = dice;
    }

    void say(Player p, String s) { System.out.println("[" + p.name + "] " + s + "."); }

    void play() {
        int turn = 0;
        while (dice.hasRoll()) {
            Player p = players.get(turn);
            int roll = dice.roll();
            move(p, roll);
            if (p.square == 100) {
                say(p, "finished [" + PLACES[done.size()] + "]");
                done.add(p);
                if (players.size() - done.size() <= 1) { results(); return; }
            } else if (roll == 6) {
                say(p, "gets another turn");
                continue;
            }
            do { turn = (turn + 1) % players.size(); } while (done.contains(players.get(turn)));
        }
        System.out.println("Game paused. [" + players.get(turn).name + "] is next.");
        for (Player p : players) System.out.println(p.status() + ".");
    }

    void move(Player p, int roll) {
        int from = p.square;
        if (from + roll <= 100) p.square += roll;
        say(p, "rolled a [" + roll + "] and moved from square [" + from + "] to [" + p.square + "]");
        if (p.square == from) { say(p, "needs exactly [" + (100 - from) + "] to finish"); return; }
        while (true) {
            Snake s = board.snakes.get(p.square);
            Ladder l = board.ladders.get(p.square);
            if (s != null && p.biscuits > 0) {
                p.biscuits--;
                say(p, "fed a biscuit to the snake on square [" + p.square + "]");
                break;
            } else if (s != null) {
                say(p, "slid down a snake from square [" + s.getHead() + "] to [" + s.getTail() + "]");
                p.square = s.getTail();
            } else if (l != null) {
                say(p, "climbed a ladder from square [" + l.getFoot() + "] to [" + l.getTop() + "]");
                p.square = l.getTop();
                if (p.sticks > 0 && p.square + BigStick.BOOST <= 100) {
                    p.sticks--;
                    p.square += BigStick.BOOST;
                    say(p, "used a big stick to climb from square [" + l.getTop() + "] to [" + p.square + "]");
                }
            } else break;
        }
        if (board.biscuits.remove(p.square) != null) { p.biscuits++; say(p, "picked up a biscuit on square [" + p.square + "]"); }
        if (board.sticks.remove(p.square) != null) { p.sticks++; say(p, "picked up a big stick on square [" + p.square + "]"); }
        if (p.square == 1 || p.square == 100) return;
        for (Player o : players) {
            if (o != p && o.square == p.square) {
                say(p, "sent [" + o.name + "] back from square [" + o.square + "] to [1]");
                o.square = 1;
            }
        }
    }

    void results() {
        for (Player p : players) if (!done.contains(p)) done.add(p);
        System.out.println("Game over. [" + done.get(0).name + "] wins.");
        for (int i = 0; i < done.size(); i++) {
            Player p = done.get(i);
            System.out.println("[" + PLACES[i] + "] " + p.status() + ", extra points [" + (p.biscuits + p.sticks) + "].");
        }
    }
}

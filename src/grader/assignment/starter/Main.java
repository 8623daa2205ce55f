// Snakes and Ladders. HANDOUT.md says what to write; the input is already read for you.

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
{% if yaml %}
import java.util.regex.Matcher;
import java.util.regex.Pattern;
{% endif %}

class Snake {}

class Ladder {}

{% if items %}
class Biscuit {}

class BigStick {}

{% endif %}
class Board {}

class Player {}

class Dice {}

class Game {
    private final Setup setup;
{% if scripted %}

    Game(Setup setup) {
        this.setup = setup;
    }
{% endif %}
{% if full %}
    private final Dice dice;

    Game(Setup setup, Dice dice) {
        this.setup = setup;
        this.dice = dice;
    }
{% endif %}

    void play() {
        // Your work starts here.
    }
}

/** The input, as lists of numbers and names. */
class Setup {
    final List<int[]> snakes = new ArrayList<>(); // head, tail
    final List<int[]> ladders = new ArrayList<>(); // foot, top
    final List<String> names = new ArrayList<>();
    final List<Integer> biscuits = new ArrayList<>(); // squares
    final List<Integer> sticks = new ArrayList<>(); // squares
    final List<int[]> starts = new ArrayList<>(); // square, biscuits, sticks for each player
    final List<Integer> rolls = new ArrayList<>();

{% if full %}
    Setup() {}

{% endif %}
{% if plain %}
    Setup(Scanner in) {
        for (int n = in.nextInt(); n > 0; n--) snakes.add(new int[] {in.nextInt(), in.nextInt()});
        for (int n = in.nextInt(); n > 0; n--) ladders.add(new int[] {in.nextInt(), in.nextInt()});
        int players = in.nextInt();
        in.nextLine();
        for (int n = players; n > 0; n--) names.add(in.nextLine());
        for (int n = in.nextInt(); n > 0; n--) biscuits.add(in.nextInt());
        for (int n = in.nextInt(); n > 0; n--) sticks.add(in.nextInt());
        for (int n = players; n > 0; n--) {
            starts.add(new int[] {in.nextInt(), in.nextInt(), in.nextInt()});
        }
        for (int n = in.nextInt(); n > 0; n--) rolls.add(in.nextInt());
    }
{% endif %}
{% if yaml %}
    Setup(Scanner in) {
        String text = in.useDelimiter("\\z").next();
        pairs(numbers(text, "snakes"), snakes);
        pairs(numbers(text, "ladders"), ladders);
        biscuits.addAll(numbers(text, "biscuits"));
        sticks.addAll(numbers(text, "sticks"));
        rolls.addAll(numbers(text, "rolls"));
        String player = "name: \"(.*)\".*square: (\\d+), biscuits: (\\d+), sticks: (\\d+)";
        for (Matcher found = Pattern.compile(player).matcher(text); found.find(); ) {
            names.add(found.group(1));
            int[] start = new int[3];
            for (int i = 0; i < 3; i++) start[i] = Integer.parseInt(found.group(2 + i));
            starts.add(start);
        }
    }

    private static List<Integer> numbers(String text, String key) {
        String inside = text.split("\n" + key + ": ")[1].split("[\\]}]")[0];
        List<Integer> numbers = new ArrayList<>();
        for (Matcher found = Pattern.compile("\\d+").matcher(inside); found.find(); ) {
            numbers.add(Integer.parseInt(found.group()));
        }
        return numbers;
    }

    private static void pairs(List<Integer> numbers, List<int[]> pairs) {
        for (int i = 0; i < numbers.size(); i += 2) {
            pairs.add(new int[] {numbers.get(i), numbers.get(i + 1)});
        }
    }
{% endif %}
}

public class Main {
    public static void main(String[] args) {
{% if scripted %}
        new Game(new Setup(new Scanner(System.in))).play();
{% endif %}
{% if full %}
        Scanner in = new Scanner(System.in);
        if (args.length == 1 && args[0].equals("replay")) {
            Setup setup = new Setup(in);
            new Game(setup, new Dice()).play(); // These dice must give setup.rolls, in order.
        } else {
            Setup setup = new Setup(); // Ask the questions, fill this in, and list the board.
            new Game(setup, new Dice()).play(); // These dice must be random.
        }
{% endif %}
    }
}

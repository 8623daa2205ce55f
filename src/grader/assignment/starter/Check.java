// Runs your program on every test in the folder `tests`. Start it from beside that folder.

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
{% if full %}
import java.util.regex.Matcher;
import java.util.regex.Pattern;
{% endif %}

public class Check {
    static String[] lines(File file) throws IOException {
        String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
        text = text.replaceAll("\\e\\[[0-9;?]*[A-Za-z]", "").replaceAll("(?m)[ \t]+$", "");
        return text.split("\r?\n");
    }

    /** What is wrong on one test, or null. */
    static String fault(List<String> command, File test, File output) throws Exception {
        ProcessBuilder program = new ProcessBuilder(command).redirectInput(test);
        Process run = program.redirectOutput(output).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        if (!run.waitFor(10, TimeUnit.SECONDS)) {
            run.destroyForcibly().waitFor();
            return "It took over 10 seconds.";
        }
        if (run.exitValue() != 0) return "It exited with status " + run.exitValue() + ".";
        String[] wanted = lines(new File(test.getPath().replaceAll("in$", "out")));
        String[] said = lines(output);
        for (int at = 0; at < Math.max(wanted.length, said.length); at++) {
            String right = at < wanted.length ? wanted[at] : "(no more lines)";
            String yours = at < said.length ? said[at] : "(no more lines)";
            String line = "Line " + (at + 1);
            if (!right.equals(yours)) {
                return line + " should be: " + right + "\n  " + line + " is:        " + yours;
            }
        }
        return null;
    }

{% if full %}
    static final String[] LABELS = {"snakes", "ladders"{{ ', "biscuits", "big sticks"' if items else "" }}};
    /** The answers for each live game, and how many things each line of its board must list. */
    static final String[] ANSWERS = {
{% for game in live_games %}
        "{{ game.answers }}",
{% endfor %}
    };
    static final int[][] COUNTS = {
{% for game in live_games %}
        { {{- game.snakes }}, {{ game.ladders }}, {{ game.items }}, {{ game.items -}} },
{% endfor %}
    };

    /** What is wrong with the board that a live game lists, or null. */
    static String boardFault(String text, int[] counts) {
        List<Integer> used = new ArrayList<>();
        for (int kind = 0; kind < LABELS.length; kind++) {
            String label = "`Board " + LABELS[kind] + ":`", listed = null;
            String pattern = "board\\W*" + LABELS[kind].replace(" ", "\\W*") + "((?:(?!board).)*)";
            for (Matcher line = Pattern.compile(pattern).matcher(text.toLowerCase()); line.find(); ) {
                listed = line.group(1);
            }
            if (listed == null) return "There is no line " + label + ".";
            List<Integer> numbers = new ArrayList<>();
            for (Matcher number = Pattern.compile("\\d{1,9}").matcher(listed); number.find(); ) {
                numbers.add(Integer.valueOf(number.group()));
            }
            int size = kind < 2 ? 2 : 1;
            if (numbers.size() != size * counts[kind]) return label + " must list " + counts[kind] + ", and has" + listed;
            for (int at = 0; at < numbers.size(); at += size) {
                int start = numbers.get(at), end = numbers.get(at + size - 1);
                boolean isUpsideDown = (kind == 0 && start <= end) || (kind == 1 && start >= end);
                if (isUpsideDown || used.contains(start) || start < 1 || start >= {{ last }} || end < 1 || end > {{ last }}) {
                    return label + " breaks a rule of the board at square " + start + ".";
                }
                used.add(start);
            }
        }
        return null;
    }

    /** What is wrong in one live game, or null. The answers are typed at once, and then many Enters. */
    static String liveFault(List<String> command, String answers, int[] counts, File output) throws Exception {
        File input = new File(output.getPath() + ".in");
        input.deleteOnExit();
        Files.write(input.toPath(), (answers.replace(' ', '\n') + "\n".repeat(1000000)).getBytes(StandardCharsets.UTF_8));
        Process run = new ProcessBuilder(command).redirectInput(input).redirectOutput(output).redirectErrorStream(true).start();
        if (!run.waitFor(10, TimeUnit.SECONDS)) {
            run.destroyForcibly().waitFor();
            return "It took over 10 seconds.";
        }
        if (run.exitValue() != 0) return "It exited with status " + run.exitValue() + ".";
        String text = String.join("\n", lines(output));
        if (!Pattern.compile("Jane\\W* rolled").matcher(text).find() || !text.contains("Game over")) {
            return "It must print Jane's move lines, and then `Game over`.";
        }
        return boardFault(text, counts);
    }

    /** Whether any live game works, if `first` is typed before the answers. */
    static boolean plays(List<String> command, String first, File output) throws Exception {
        for (int game = 0; game < ANSWERS.length; game++) {
            if (liveFault(command, first + ANSWERS[game], COUNTS[game], output) == null) return true;
        }
        return false;
    }

    /** Returns how many passed. */
    static int checkLiveGames(List<String> command, File output) throws Exception {
        // A welcome screen may wait for Enter first.
        String first = !plays(command, "", output) && plays(command, " ", output) ? " " : "";
        int passed = 0;
        for (int game = 0; game < ANSWERS.length; game++) {
            String found = liveFault(command, first + ANSWERS[game], COUNTS[game], output);
            if (found == null) passed++;
            String name = "live game, with the answers " + ANSWERS[game].replace(" ", " / ");
            System.out.println(found == null ? "ok   " + name : "FAIL " + name + "\n  " + found);
        }
        return passed;
    }

{% endif %}
    public static void main(String[] arguments) throws Exception {
        File[] tests = new File("tests").listFiles((folder, name) -> name.endsWith(".in"));
        if (arguments.length == 0 || tests == null) {
            System.err.println("Beside `tests`, give your command, as in: java Check.java java -cp out Main");
            System.exit(1);
        }
        List<String> command = new ArrayList<>(Arrays.asList(arguments));
{% if full %}
        command.add("replay");
{% endif %}
        File output = new File(System.getProperty("java.io.tmpdir"), "check-" + System.nanoTime());
        output.deleteOnExit();
        Arrays.sort(tests);
        int passed = 0;
        for (File test : tests) {
            String name = test.getName().replaceAll(".in$", ""), found;
            try {
                found = fault(command, test, output);
            } catch (IOException error) {
                System.err.println(error.getMessage());
                System.exit(1);
                return;
            }
            if (found == null) passed++;
            System.out.println(found == null ? "ok   " + name : "FAIL " + name + "\n  " + found);
        }
        int total = tests.length;
{% if full %}
        passed += checkLiveGames(Arrays.asList(arguments), output);
        total += ANSWERS.length;
{% endif %}
        System.out.println(passed + " of " + total + " passed");
        System.exit(passed == total ? 0 : 1);
    }
}

// Checks your program, topic by topic. Start it from beside the folder `tests`.

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Check {
    static final List<String> PLACES = List.of("first", "second", "third", "fourth");
    static final Pattern MOVE_LINE =
        Pattern.compile("@(\\d)[^@]*?roll(?:ed|s)\\D*(\\d{1,9})(?:.*?from\\D*(\\d{1,9})(?:.*?to\\D*(\\d{1,9}))?)?");
    static final String STAYS = "\\b(not|cannot|cant|unable|stay|remain)|n't";
    /** Stands for a number that a line does not give. */
    static final int UNKNOWN = -1;

    /** Where the roll and the two squares are, in move lines that have the program's own words. */
    static final Map<String, List<Integer>> shapes = new HashMap<>();
    /** For each topic, a fault or null for each of its tests. */
    static final Map<String, List<String>> found = new HashMap<>();

    /** `crash` says why the program did not exit well, or is null. */
    record Run(List<String> lines, List<String> errors, String crash) {}

    /** `line` is an index. */
    record Move(int line, int player, int roll, int start, int end) {
        List<Integer> facts() {
            return List.of(player, roll, start, end);
        }
    }

    static List<String> lines(File file) throws IOException {
        String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8);
        return text.replaceAll("\\e\\[[0-9;?]*[A-Za-z]", "").stripTrailing().lines().map(String::stripTrailing).toList();
    }

    static File temporary(String name) {
        File file = new File(System.getProperty("java.io.tmpdir"), "check-" + ProcessHandle.current().pid() + name);
        file.deleteOnExit();
        return file;
    }

    static Run run(List<String> command, String typed) throws Exception {
        File input = temporary(".in"), output = temporary(".out"), errors = temporary(".err");
        Files.writeString(input.toPath(), typed);
        Process program = new ProcessBuilder(command).redirectInput(input).redirectOutput(output).redirectError(errors).start();
        boolean hasEnded = program.waitFor(10, TimeUnit.SECONDS);
        int status = hasEnded ? program.exitValue() : program.destroyForcibly().waitFor();
        List<String> said = lines(errors);
        String crash = "It exited with status " + status + ".";
        for (String line : said.subList(Math.max(0, said.size() - 5), said.size())) crash += "\n  " + line;
        return new Run(lines(output), said, !hasEnded ? "It took over 10 seconds." : status == 0 ? null : crash);
    }

    static List<String> findAll(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
    }

    static boolean has(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).find();
    }

    /** The numbers in `text`, apart from those that stand for names. */
    static List<Integer> numbers(String text) {
        return findAll("(?<![@\\d])\\d{1,9}", text).stream().map(Integer::valueOf).toList();
    }

    /** The line in lower case, with `@0` for the first name, `@1` for the second, and so on. */
    static String withSeats(String line, List<String> names) {
        line = line.toLowerCase(Locale.ROOT).replace('@', ' ');
        for (String name : names.stream().sorted(Comparator.comparing(it -> -it.length())).toList()) {
            line = line.replaceAll(Pattern.quote(name.toLowerCase(Locale.ROOT)) + "(?![a-z])", "@" + names.indexOf(name) + " ");
        }
        return line;
    }

    /** A line's shape (its words from the first name on), that name's seat, and the numbers after it. */
    record OwnWords(String shape, int seat, List<Integer> said) {
        static OwnWords of(String line) {
            line = line.substring(line.indexOf('@'));
            String shape = String.join(" ", findAll("[a-z]+|@|#", line.replace('#', ' ').replaceAll("\\d+", "#")));
            return new OwnWords(shape, line.charAt(1) - '0', numbers(line));
        }

        Move read(int line, List<Integer> at) {
            return new Move(line, seat, said.get(at.get(0)), said.get(at.get(1)), said.get(at.get(2)));
        }
    }

    static List<Move> readMoves(List<String> output, List<String> names) {
        List<Move> moves = new ArrayList<>();
        for (int at = 0; at < output.size(); at++) {
            String line = withSeats(output.get(at), names);
            Matcher usual = MOVE_LINE.matcher(line);
            if (usual.find() && (usual.group(4) != null || has(STAYS, line.substring(usual.start())))) {
                int[] parts = new int[5];
                for (int part = 1; part < 5; part++) {
                    parts[part] = usual.group(part) == null ? UNKNOWN : Integer.parseInt(usual.group(part));
                }
                moves.add(new Move(at, parts[1], parts[2], parts[3], parts[4]));
            } else if (line.contains("@")) {
                OwnWords words = OwnWords.of(line);
                if (shapes.containsKey(words.shape)) moves.add(words.read(at, shapes.get(words.shape)));
            }
        }
        return moves;
    }

    /** One test, and what the program printed for it. */
    static class Test {
        final String name;
        final List<String> right, names = new ArrayList<>();
        final List<Move> moves;
        final Run run;
        int closing;

        Test(List<String> command, File input) throws Exception {
            name = input.getName().replaceAll("\\.in$", "");
            right = lines(new File("tests", name + ".out"));
            while (!right.get(closing).startsWith("Game ")) closing++;
            for (String line : right.subList(closing + 1, right.size())) {
                names.add(findAll("[^\\[\\]]+(?=\\] square)", line).get(0));
            }
            moves = readMoves(right, names);
            run = run(command, Files.readString(input.toPath()).replace("\r", ""));
        }

        /** Shows the right line and the program's line, given their indexes. */
        String difference(int wanted, int yours) {
            String line = "Line " + (yours + 1), none = "(no more lines)";
            return line + " should be: " + (wanted < right.size() ? right.get(wanted) : none)
                + "\n  " + line + " is:        " + (yours < run.lines.size() ? run.lines.get(yours) : none);
        }

        /** Where the piece is after its snakes and ladders. A move line may end with this square. */
        int restingSquare(Move move) {
            int square = move.end;
            for (int at = move.line + 1; at < closing && !right.get(at).contains("] rolled a ["); at++) {
                List<Integer> squares = numbers(right.get(at));
                if (has("\\] (slid|climbed|used) ", right.get(at))) square = squares.get(squares.size() - 1);
            }
            return square;
        }

        String wrongMove() {
            List<Move> said = readMoves(run.lines, names);
            for (int at = 0; at < Math.max(moves.size(), said.size()); at++) {
                if (at == said.size()) return either(run.crash, "This move is missing: " + right.get(moves.get(at).line));
                Move yours = said.get(at);
                if (at == moves.size()) return "Line " + (yours.line + 1) + " is one move too many: " + run.lines.get(yours.line);
                Move wanted = moves.get(at);
                int start = yours.start == UNKNOWN ? wanted.start : yours.start;
                int end = yours.end == UNKNOWN ? start : yours.end;
                boolean hasRightEnd = end == wanted.end || end == restingSquare(wanted);
                if (yours.player != wanted.player || yours.roll != wanted.roll || start != wanted.start || !hasRightEnd) {
                    return difference(wanted.line, yours.line);
                }
            }
            return null;
        }

        Set<String> seats(String line) {
            return new HashSet<>(findAll("@\\d", withSeats(line, names)));
        }

        List<Integer> values(String line) {
            line = withSeats(line, names);
            List<Integer> values = new ArrayList<>(numbers(line));
            for (String word : findAll("[a-z]+", line)) {
                if (PLACES.contains(word)) values.add(PLACES.indexOf(word) + 1);
            }
            Collections.sort(values);
            return values;
        }

        String wrongResult() {
            List<Move> said = readMoves(run.lines, names);
            int at = said.isEmpty() ? 0 : said.get(said.size() - 1).line + 1;
            for (String line : right.subList(closing, right.size())) {
                boolean isFound = false;
                while (!isFound && at < run.lines.size()) {
                    String yours = run.lines.get(at++);
                    isFound = seats(yours).equals(seats(line)) && (values(line).isEmpty() || values(yours).equals(values(line)));
                }
                if (!isFound) return "No closing line has the name and numbers of: " + line;
            }
            return null;
        }

        String wrongWording() {
            // The lines that a crash cuts off cost `results`, and not `wording`.
            int length = run.crash != null ? run.lines.size() : Math.max(right.size(), run.lines.size());
            for (int at = 0; at < length; at++) {
                if (at >= right.size() || at >= run.lines.size() || !right.get(at).equals(run.lines.get(at))) return difference(at, at);
            }
            return null;
        }
    }

    static String either(String first, String second) {
        return first != null ? first : second;
    }

    static void add(String topic, String where, String fault) {
        found.computeIfAbsent(topic, it -> new ArrayList<>()).add(fault == null ? null : where + fault);
    }

    /** Finds move lines in other words: they have the right name, and the right numbers in order. */
    static void learnShapes(List<Test> tests) {
        Map<String, Integer> printed = new HashMap<>();
        Map<String, Map<List<Integer>, Integer>> matched = new HashMap<>();
        for (Test test : tests) {
            List<String> output = test.run.lines.subList(0, Math.min(200, test.run.lines.size()));
            Set<List<Integer>> unread = new HashSet<>();
            test.moves.forEach(move -> unread.add(move.facts()));
            readMoves(output, test.names).forEach(move -> unread.remove(move.facts()));
            for (String text : output) {
                String line = withSeats(text, test.names);
                if (!line.contains("@") || !readMoves(List.of(text), test.names).isEmpty()) continue;
                OwnWords words = OwnWords.of(line);
                printed.merge(words.shape, 1, Integer::sum);
                int count = Math.min(words.said.size(), 8);
                for (int roll = 0; roll < count; roll++) {
                    for (int start = roll + 1; start < count; start++) {
                        for (int end = start + 1; end < count; end++) {
                            List<Integer> positions = List.of(roll, start, end);
                            if (!unread.contains(words.read(0, positions).facts())) continue;
                            matched.computeIfAbsent(words.shape, it -> new LinkedHashMap<>()).merge(positions, 1, Integer::sum);
                        }
                    }
                }
            }
        }
        // Another line can have a move's numbers by chance, so a shape must match several moves.
        matched.forEach((shape, counts) -> {
            var best = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
            if (best.getValue() >= Math.max(2, (int) Math.sqrt(printed.get(shape)))) shapes.put(shape, best.getKey());
        });
    }

    static List<String> fixedWords(List<String> lines) {
        return lines.stream().map(line -> line.replaceAll("\\[[^\\]]*\\]", "[]")).toList();
    }

    static void checkTests(List<Test> tests, Set<String> topics) {
        boolean hasWrongRule = tests.stream().anyMatch(test -> test.wrongMove() != null);
        Set<String> rightWords = new HashSet<>();
        for (Test test : tests) rightWords.addAll(fixedWords(test.right));
        for (Test test : tests) {
            String topic = topics.stream().filter(it -> test.name.startsWith(it.replace(' ', '-'))).findFirst().orElse("");
            String where = "tests/" + test.name + ".in\n  ", wrongMove = test.wrongMove();
            if (topic.equals("results")) {
                String wrongResult = test.wrongResult();
                add(topic, where, either(test.run.crash, wrongResult == null ? null : either(wrongMove, wrongResult)));
            } else {
                add(topic, where, wrongMove);
                if (test.run.crash != null && wrongMove == null) add("results", where, test.run.crash);
            }
            // A wrong rule can add or remove lines that are worded well. That is not charged twice.
            boolean isExcused = hasWrongRule && rightWords.containsAll(fixedWords(test.run.lines));
            if (wrongMove == null) add("wording", where, isExcused ? null : test.wrongWording());
        }
        if (!found.containsKey("wording")) add("wording", "", "It earns nothing until some test has the right moves.");
    }

{% if full %}
    static final List<String> LABELS = List.of("snakes", "ladders", "biscuits", "big sticks");
    /** The answers for each live game, and how many things each line of its board must list. */
    static final String[] ANSWERS = {
{% for game in live_games %}
        "{{ game.answers }}",
{% endfor %}
    };
    static final int[][] COUNTS = {
{% for game in live_games %}
        { {{- game.snakes }}, {{ game.ladders }}{{ ", " ~ game.items ~ ", " ~ game.items if items else "" -}} },
{% endfor %}
    };
    static final int LAST_SQUARE = {{ last }}, FACES = {{ faces }};
    static final boolean TWO_DICE = {{ "true" if two_dice else "false" }}, ADDS_SIXES = {{ "true" if adds_sixes else "false" }};
    /** In this many rolls, a fair die misses a face less than once in a billion times. */
    static final int ENOUGH_ROLLS = 25 * FACES;

    static boolean hasOtherWords(String text) {
        return !List.of("none from to at square snake ladder biscuit big stick".split(" ")).containsAll(findAll("[a-z]+", text));
    }

    /** The numbers of a list, apart from those that count its entries, as in `Snakes (1): 99->59`. */
    static List<Integer> squaresIn(String text, int size, int count) {
        List<Integer> found = new ArrayList<>(numbers(text));
        boolean isNumbered = found.size() == (size + 1) * count;
        for (int at = 0; isNumbered && at < count; at++) isNumbered = found.get(at * (size + 1)) == at + 1;
        for (int at = 0; isNumbered && at < count; at++) found.remove(at * size);
        int rest = found.size() - 1;
        if (found.isEmpty() || found.size() == size * count) return found;
        if (found.get(0) * size == rest) return found.subList(1, rest + 1);
        return found.get(rest) * size == rest ? found.subList(0, rest) : found;
    }

    /** Adds the entries on the lines `below`, unless the label's own line has them all. */
    static String continued(String text, List<String> below, int size, int count) {
        if (count > 0 && !text.strip().endsWith(":") && squaresIn(text, size, count).size() == size * count) return text;
        for (String line : below) {
            int added = numbers(line).size();
            if (added == 0 || hasOtherWords(line) || (added != size && numbers(text).size() + added > size * count + Math.max(count, 1))) break;
            text += " " + line;
        }
        return text;
    }

    /** The squares after each label, or null. Titles and prompts are skipped, and the last best list counts. */
    static List<List<Integer>> findLists(String text, int[] counts) {
        List<List<Integer>> best = new ArrayList<>(Collections.nCopies(counts.length, null));
        boolean[][] ranks = new boolean[counts.length][0];
        Pattern labels = Pattern.compile("(board[^a-z0-9]*)?(?:(snakes)|(ladders)|(biscuits)|((?:big[^a-z0-9]*)?sticks))");
        String plain = text.toLowerCase(Locale.ROOT).replace('@', ' ').replaceAll("snakes (and|&) ladders", "title");
        List<String> lines = List.of(plain.split("\n"));
        for (int row = 0; row < lines.size(); row++) {
            String line = lines.get(row);
            List<MatchResult> all = labels.matcher(line).results().toList();
            for (int at = 0; at < all.size(); at++) {
                MatchResult label = all.get(at);
                int kind = 0;
                while (label.group(kind + 2) == null) kind++;
                if (kind >= counts.length) continue;
                int size = kind < 2 ? 2 : 1, count = counts[kind];
                String before = line.substring(at == 0 ? 0 : all.get(at - 1).end(), label.start());
                String after = at + 1 < all.size()
                    ? line.substring(label.end(), all.get(at + 1).start())
                    : continued(line.substring(label.end()), lines.subList(row + 1, lines.size()), size, count);
                List<Integer> squares = squaresIn(after, size, count);
                String start = after.replaceFirst("\\d.*", ""), end = after.replaceFirst("^.*\\d", "");
                boolean hasBoard = label.group(1) != null, hasWords = hasOtherWords(after);
                boolean isPrompt = (start + end).contains("?")
                    || (!squares.isEmpty() && (end.contains(":") || (end.contains(">") && !after.contains("<"))));
                boolean fits = squares.isEmpty()
                    ? after.contains("none") || (hasBoard && !hasWords)
                    : !squares.contains(0) && squares.size() % size == 0;
                boolean followsAWord = !hasBoard && has("[a-z0-9]\\s*$", before);
                boolean inSentence = followsAWord || (hasWords && !after.startsWith(":"));
                boolean isTotalOrBonus = squares.size() == 1 && (squares.get(0) == count || after.contains("+"));
                boolean[] rank = {fits, hasBoard, squares.size() == size * count, !isTotalOrBonus, !hasWords, !followsAWord};
                if (!isPrompt && (fits || hasBoard || !inSentence) && Arrays.compare(rank, ranks[kind]) >= 0) {
                    ranks[kind] = rank;
                    best.set(kind, squares);
                }
            }
        }
        return best;
    }

    /** One live game. The answers are typed at once, and then many Enters. */
    static class LiveRun {
        final String where;
        final int[] counts;
        final Run run;
        final List<Move> moves;
        final List<List<Integer>> lists;

        LiveRun(List<String> command, String first, int game) throws Exception {
            List<String> answers = List.of(ANSWERS[game].split(" "));
            where = "the answers " + String.join(" / ", answers) + "\n  ";
            counts = COUNTS[game];
            run = run(command, first + String.join("\n", answers) + "\n".repeat(100000));
            moves = readMoves(run.lines, answers.subList(1, answers.size() - 3));
            List<String> before = run.lines.subList(0, moves.isEmpty() ? run.lines.size() : moves.get(0).line);
            lists = findLists(String.join("\n", before) + "\n" + String.join("\n", run.errors), counts);
        }

        String boardFault() {
            Set<Integer> used = new HashSet<>();
            for (int kind = 0; kind < counts.length; kind++) {
                String label = "`Board " + LABELS.get(kind) + ":`";
                List<Integer> listed = lists.get(kind);
                if (listed == null) return either(moves.isEmpty() ? run.crash : null, "There is no line " + label + " before the first move.");
                int size = kind < 2 ? 2 : 1;
                if (listed.size() != size * counts[kind]) return label + " must list " + counts[kind] + ", and has these numbers: " + listed;
                for (int at = 0; at < listed.size(); at += size) {
                    int start = listed.get(at), end = listed.get(at + size - 1);
                    boolean isUpsideDown = (kind == 0 && start <= end) || (kind == 1 && start >= end);
                    if (isUpsideDown || !used.add(start) || start < 1 || start >= LAST_SQUARE || end < 1 || end > LAST_SQUARE) {
                        return label + " breaks a rule of the board at square " + start + ".";
                    }
                }
            }
            return null;
        }

        String gameFault() {
            if (lists.contains(null)) return moves.isEmpty() ? null : "Its moves cannot be checked, because the board is not listed.";
            if (run.crash != null || moves.isEmpty()) return either(run.crash, "It printed no move line.");
            List<String> ending = run.lines.subList(moves.get(moves.size() - 1).line, run.lines.size());
            if (numbers(String.join("\n", ending)).contains(LAST_SQUARE)) return null;
            return "It stopped before the game was over. No closing line has square " + LAST_SQUARE + ".";
        }

        /** The faces that were rolled. UNKNOWN stands for a throw whose faces cannot be read. */
        List<Integer> rolls() {
            List<Integer> rolls = new ArrayList<>();
            for (Move move : moves) {
                if (TWO_DICE) {
                    List<Integer> threw = numbers(move.line == 0 ? "" : run.lines.get(move.line - 1));
                    threw = threw.subList(Math.max(0, threw.size() - 2), threw.size());
                    rolls.addAll(threw.size() == 2 && threw.get(0) + threw.get(1) == move.roll ? threw : List.of(UNKNOWN));
                } else if (ADDS_SIXES && FACES >= 6 && (move.roll == 0 || move.roll > FACES)) {
                    rolls.add(6); // Only a throw with a 6 can have such a total.
                } else {
                    rolls.add(move.roll);
                }
            }
            return rolls;
        }
    }

    static List<LiveRun> playAll(List<String> command, String first) throws Exception {
        List<LiveRun> games = new ArrayList<>();
        for (int game = 0; game < ANSWERS.length; game++) games.add(new LiveRun(command, first, game));
        return games;
    }

    static LiveRun playLater(List<String> command, String first, List<LiveRun> games) throws Exception {
        Thread.sleep(1100); // A program that seeds from the clock repeats itself within a second.
        games.add(new LiveRun(command, first, ANSWERS.length - 1));
        return games.get(games.size() - 1);
    }

    static void checkLiveGames(List<String> command) throws Exception {
        String first = "";
        List<LiveRun> games = playAll(command, first);
        if (games.stream().allMatch(game -> game.moves.isEmpty())) {
            if (new LiveRun(command, "\n", 0).moves.isEmpty()) {
                String advice = "No move was printed. Ask only the handout's questions, in its order.";
                add("live game", games.get(0).where, (advice + "\n  " + either(games.get(0).run.crash, "")).strip());
                return;
            }
            first = "\n"; // A welcome screen may wait for Enter.
            games = playAll(command, first);
        }
        int count = games.stream().mapToInt(game -> game.rolls().size()).max().orElse(0);
        List<List<Integer>> board = games.get(games.size() - 1).lists;
        boolean isSameBoard = !board.contains(null)
            && playLater(command, first, games).lists.equals(board) && playLater(command, first, games).lists.equals(board);
        List<Integer> rolls = new ArrayList<>(), faces = new ArrayList<>();
        for (LiveRun game : games) rolls.addAll(game.rolls());
        for (int face = 1; face <= FACES; face++) faces.add(face);
        while (!rolls.containsAll(faces) && !rolls.contains(UNKNOWN) && count < ENOUGH_ROLLS && games.size() < 20) {
            List<Integer> more = playLater(command, first, games).rolls();
            rolls.addAll(more);
            count += more.size();
        }

        for (LiveRun game : games) {
            add("board", game.where, game.boardFault());
            add("live game", game.where, game.gameFault());
        }
        if (isSameBoard) add("board", "", "The board is the same in every game.");
        List<Integer> missing = faces.stream().filter(face -> !rolls.contains(face)).toList();
        List<Integer> impossible = rolls.stream().filter(roll -> roll != UNKNOWN && !faces.contains(roll)).sorted().toList();
        if (!impossible.isEmpty()) {
            add("dice", "", "Your die rolled a " + impossible.get(0) + ". Its faces must be 1 to " + FACES + ".");
        } else if (missing.isEmpty()) {
            add("dice", "", null);
        } else if (count >= ENOUGH_ROLLS && !rolls.contains(UNKNOWN)) {
            add("dice", "", "Your die has no " + missing.get(0) + ": it never came in " + rolls.size() + " rolls.");
        }
    }

{% endif %}
    /** Each topic's marks, from `assignment.yaml`. */
    static Map<String, BigDecimal> readMarks() throws IOException {
        Map<String, BigDecimal> marks = new LinkedHashMap<>();
        String table = findAll("(?m)^marks:.*\n( .*\n?)*", String.join("\n", lines(new File("assignment.yaml")))).get(0);
        Matcher row = Pattern.compile("(?m)^ +([a-z -]+): *([\\d.]+)").matcher(table);
        while (row.find()) marks.put(row.group(1), new BigDecimal(row.group(2)));
        return marks;
    }

    /** Prints a line for each topic. Returns whether all that were checked passed. */
    static boolean report(Map<String, BigDecimal> marks) {
        BigDecimal passed = BigDecimal.ZERO, checked = BigDecimal.ZERO;
        for (String topic : marks.keySet()) {
            if (!found.containsKey(topic)) {
                System.out.println("--   " + topic + ": not checked");
                continue;
            }
            List<String> faults = found.get(topic).stream().filter(Objects::nonNull).toList();
            String failed = "FAIL " + topic + " (worth " + marks.get(topic) + ")";
            checked = checked.add(marks.get(topic));
            if (faults.isEmpty()) {
                passed = passed.add(marks.get(topic));
                System.out.println("ok   " + topic);
            } else if (topic.equals("wording") && faults.get(0).startsWith("tests/")) {
                System.out.println(failed + ": the moves are right, but the lines are not exact, in " + faults.get(0));
            } else {
                System.out.println(failed + ", " + faults.size() + " of " + found.get(topic).size() + " failed: " + faults.get(0));
            }
        }
        System.out.println("The topics that passed are worth " + passed + " of the " + checked + " marks checked here.");
        System.out.println("A topic that fails may earn part of its marks. Marking also uses hidden tests{{ ', and checks live games more closely' if full else '' }}.");
        return passed.compareTo(checked) == 0;
    }

    public static void main(String[] arguments) throws Exception {
        File[] inputs = new File("tests").listFiles((folder, name) -> name.endsWith(".in"));
        if (arguments.length == 0 || inputs == null) {
            System.err.println("Beside `tests`, give your command, as in: java Check.java java -cp out Main");
            System.exit(1);
        }
        List<String> command = new ArrayList<>(List.of(arguments));
{% if full %}
        command.add("replay");
{% endif %}
        Arrays.sort(inputs);
        try {
            Map<String, BigDecimal> marks = readMarks();
            List<Test> tests = new ArrayList<>();
            for (File input : inputs) tests.add(new Test(command, input));
            learnShapes(tests);
            checkTests(tests, marks.keySet());
{% if full %}
            checkLiveGames(List.of(arguments));
{% endif %}
            System.exit(report(marks) ? 0 : 1);
        } catch (IOException error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
    }
}

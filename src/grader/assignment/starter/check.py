"""Checks your program, topic by topic. Give the command that starts it:

    python3 check.py python3 game.py
"""

import collections
import itertools
import math
import pathlib
import re
import subprocess
import sys
{% if full %}
import time
{% endif %}

HERE = pathlib.Path(__file__).parent
PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4}
MOVE_LINE = r"@(\d)[^@]*?roll(?:ed|s)\D*(\d+)(?:.*?from\D*(\d+)(?:.*?to\D*(\d+))?)?"
STAYS = r"\b(not|cannot|cant|unable|stay|remain)|n't"

# `crash` says why the program did not exit well, or is None.
Run = collections.namedtuple("Run", "lines errors crash")
# `line` is an index. `start` and `end` are None if the line does not give them.
Move = collections.namedtuple("Move", "line player roll start end")


def lines(data):
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", data.decode("utf-8", "replace"))
    return [line.rstrip() for line in text.rstrip().splitlines()]


def run(command, typed):
    try:
        done = subprocess.run(command, input=typed, capture_output=True, timeout=10)
    except subprocess.TimeoutExpired as stopped:
        return Run(lines(stopped.stdout or b""), lines(stopped.stderr or b""), "It took over 10 seconds.")
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error}")
    crash = "\n  ".join([f"It exited with status {done.returncode}."] + lines(done.stderr)[-5:])
    return Run(lines(done.stdout), lines(done.stderr), crash if done.returncode else None)


def numbers(text):
    """The numbers in `text`, apart from those that stand for names."""
    return [int(number) for number in re.findall(r"(?<![@\d])\d{1,9}", text)]


def with_seats(line, names):
    """The line in lower case, with `@0` for the first name, `@1` for the second, and so on."""
    line = line.lower().replace("@", " ")
    for name in sorted(names, key=len, reverse=True):
        line = re.sub(re.escape(name.lower()) + "(?![a-z])", f"@{names.index(name)} ", line)
    return line


def own_words(line):
    """A line's shape (its words from the first name on), that name's seat, and the numbers after it."""
    line = line[line.index("@"):]
    return " ".join(re.findall(r"[a-z]+|@|#", re.sub(r"\d+", "#", line.replace("#", " ")))), int(line[1]), numbers(line)


def read_moves(output, names, shapes):
    """The move lines. `shapes` says where the numbers are in lines that have the program's own words."""
    moves = []
    for at, line in enumerate(with_seats(line, names) for line in output):
        usual = re.search(MOVE_LINE, line)
        if usual and (usual[4] or re.search(STAYS, line[usual.start():])):
            moves.append(Move(at, *(part and int(part) for part in usual.groups())))
        elif "@" in line:
            shape, seat, said = own_words(line)
            if shape in shapes:
                moves.append(Move(at, seat, *(said[position] for position in shapes[shape])))
    return moves


class Test:
    """One test, and what the program printed for it."""

    def __init__(self, command, path):
        self.name = path.stem
        self.right = lines(path.with_suffix(".out").read_bytes())
        self.closing = max(at for at, line in enumerate(self.right) if line.startswith("Game "))
        self.names = [re.search(r"\[([^]]*)\] square", line)[1] for line in self.right[self.closing + 1:]]
        self.moves = read_moves(self.right, self.names, {})
        self.run = run(command, path.read_bytes().replace(b"\r", b""))

    def difference(self, right, yours):
        """Shows the right line and the program's line, given their indexes."""
        right = self.right[right] if right < len(self.right) else "(no more lines)"
        said = self.run.lines[yours] if yours < len(self.run.lines) else "(no more lines)"
        return f"Line {yours + 1} should be: {right}\n  Line {yours + 1} is:        {said}"

    def resting_square(self, move):
        """Where the piece is after its snakes and ladders. A move line may end with this square."""
        square = move.end
        for line in itertools.takewhile(lambda it: "] rolled a [" not in it, self.right[move.line + 1:]):
            if re.search(r"\] (slid|climbed|used) ", line):
                square = numbers(line)[-1]
        return square

    def wrong_move(self, shapes):
        for right, yours in itertools.zip_longest(self.moves, read_moves(self.run.lines, self.names, shapes)):
            if not yours:
                return self.run.crash or f"This move is missing: {self.right[right.line]}"
            if not right:
                return f"Line {yours.line + 1} is one move too many: {self.run.lines[yours.line]}"
            start = right.start if yours.start is None else yours.start
            end = start if yours.end is None else yours.end
            has_right_end = end in (right.end, self.resting_square(right))
            if (yours.player, yours.roll, start) != (right.player, right.roll, right.start) or not has_right_end:
                return self.difference(right.line, yours.line)

    def facts(self, line):
        line = with_seats(line, self.names)
        places = [PLACES[word] for word in re.findall("[a-z]+", line) if word in PLACES]
        return set(re.findall(r"@\d", line)), sorted(numbers(line) + places)

    def wrong_result(self, shapes):
        moves = read_moves(self.run.lines, self.names, shapes)
        printed = map(self.facts, self.run.lines[moves[-1].line + 1 if moves else 0:])
        for line in self.right[self.closing:]:
            names, values = self.facts(line)
            if not any(who == names and (said == values or not values) for who, said in printed):
                return f"No closing line has the name and numbers of: {line}"

    def wrong_wording(self):
        for at, (right, yours) in enumerate(itertools.zip_longest(self.right, self.run.lines)):
            # The lines that a crash cuts off cost `results`, and not `wording`.
            if right != yours and not (yours is None and self.run.crash):
                return self.difference(at, at)


def learn_shapes(tests):
    """Finds move lines in other words: they have the right name, and the right numbers in order."""
    printed, matched = collections.Counter(), collections.Counter()
    for test in tests:
        usual = read_moves(test.run.lines[:200], test.names, {})
        unread = {move[1:] for move in test.moves} - {move[1:] for move in usual}
        for at, line in enumerate(with_seats(line, test.names) for line in test.run.lines[:200]):
            if "@" not in line or any(move.line == at for move in usual):
                continue
            shape, seat, said = own_words(line)
            printed[shape] += 1
            for positions in itertools.combinations(range(min(len(said), 8)), 3):
                matched[shape, positions] += (seat, *(said[position] for position in positions)) in unread
    # Another line can have a move's numbers by chance, so a shape must match several moves.
    return {shape: positions for (shape, positions), count in reversed(matched.most_common())
            if count >= max(2, math.isqrt(printed[shape]))}


def fixed_words(line):
    return re.sub(r"\[[^]]*\]", "[]", line)


def check_tests(tests, topics, shapes):
    """For each topic that has tests, a list with a fault or None for each."""
    found = collections.defaultdict(list)
    has_wrong_rule = any(test.wrong_move(shapes) for test in tests)
    right_words = {fixed_words(line) for test in tests for line in test.right}
    for test in tests:
        def add(topic, fault):
            found[topic].append(fault and f"tests/{test.name}.in\n  {fault}")

        topic = next((it for it in topics if test.name.startswith(it.replace(" ", "-"))), None)
        wrong_move = test.wrong_move(shapes)
        if topic == "results":
            wrong_result = test.wrong_result(shapes)
            add(topic, test.run.crash or (wrong_result and (wrong_move or wrong_result)))
        else:
            add(topic, wrong_move)
            if test.run.crash and not wrong_move:
                add("results", test.run.crash)
        if not wrong_move:
            # A wrong rule can add or remove lines that are worded well. That is not charged twice.
            is_excused = has_wrong_rule and right_words.issuperset(map(fixed_words, test.run.lines))
            add("wording", None if is_excused else test.wrong_wording())
    found.setdefault("wording", ["It earns nothing until some test has the right moves."])
    return found


{% if full %}
LABELS = ["snakes", "ladders", "biscuits", "big sticks"]
# The answers for each live game, and how many things each line of its board must list.
LIVE_GAMES = [
{% for game in live_games %}
    ("{{ game.answers }}", [{{ game.snakes }}, {{ game.ladders }}{{ ", " ~ game.items ~ ", " ~ game.items if items else "" }}]),
{% endfor %}
]
LAST_SQUARE, FACES = {{ last }}, {{ faces }}
TWO_DICE, ADDS_SIXES = {{ "True" if two_dice else "False" }}, {{ "True" if adds_sixes else "False" }}
# In this many rolls, a fair die misses a face less than once in a billion times.
ENOUGH_ROLLS = 25 * FACES


def has_other_words(text):
    return bool(set(re.findall("[a-z]+", text)) - set("none from to at square snake ladder biscuit big stick".split()))


def squares_in(text, size, count):
    """The numbers of a list, apart from those that count its entries, as in `Snakes (1): 99->59`."""
    found = numbers(text)
    if len(found) == (size + 1) * count and found[::size + 1] == list(range(1, count + 1)):
        del found[::size + 1]
    if found and len(found) != size * count:
        for total, rest in (found[0], found[1:]), (found[-1], found[:-1]):
            if total * size == len(rest):
                return rest
    return found


def continued(text, below, size, count):
    """Adds the entries on the lines `below`, unless the label's own line has them all."""
    if count and not text.rstrip().endswith(":") and len(squares_in(text, size, count)) == size * count:
        return text
    for line in below:
        new = len(numbers(line))
        if not new or has_other_words(line) or (new != size and len(numbers(text)) + new > size * count + max(count, 1)):
            break
        text += " " + line
    return text


def find_lists(text, counts):
    """The squares after each label, or None. Titles and prompts are skipped, and the last best list counts."""
    best = [None] * len(counts)
    lines = re.sub("snakes (and|&) ladders", "title", text.lower().replace("@", " ")).split("\n")
    for at, line in enumerate(lines):
        parts = re.split(r"(board[^a-z0-9]*)?(snakes|ladders|biscuits|(?:big[^a-z0-9]*)?sticks)", line)
        for part in range(1, len(parts), 3):
            before, board, label, after = parts[part - 1:part + 3]
            kind = LABELS.index(label) if label in LABELS else 3
            if kind >= len(counts):
                continue
            size, count = 2 if kind < 2 else 1, counts[kind]
            if part + 3 == len(parts):
                after = continued(after, itertools.islice(lines, at + 1, None), size, count)
            squares, has_words = squares_in(after, size, count), has_other_words(after)
            words = re.split("[0-9]", after)
            start, end = words[0], words[-1]
            is_prompt = "?" in start + end or (squares and (":" in end or (">" in end and "<" not in after)))
            if squares:
                fits = 0 not in squares and len(squares) % size == 0
            else:
                fits = "none" in after or bool(board and not has_words)
            follows_a_word = not board and re.search(r"[a-z0-9]\s*$", before)
            in_sentence = follows_a_word or (has_words and not after.startswith(":"))
            is_total_or_bonus = len(squares) == 1 and (squares[0] == count or "+" in after)
            rank = (fits, bool(board), len(squares) == size * count, not is_total_or_bonus, not has_words, not follows_a_word)
            if not is_prompt and (fits or board or not in_sentence) and (not best[kind] or rank >= best[kind][0]):
                best[kind] = (rank, squares)
    return [found and found[1] for found in best]


class LiveRun:
    """One live game. The answers are typed at once, and then many Enters."""

    def __init__(self, command, shapes, first, answers, counts):
        self.answers, self.counts = answers.split(), counts
        self.names = self.answers[1:-3]
        self.run = run(command, (first + "\n".join(self.answers) + "\n" * 100000).encode())
        self.moves = read_moves(self.run.lines, self.names, shapes)
        before = self.run.lines[:self.moves[0].line if self.moves else None]
        self.lists = find_lists("\n".join(before + self.run.errors), counts)

    def shown(self, fault):
        return fault and f"the answers {' / '.join(self.answers)}\n  {fault}"

    def board_fault(self):
        used = set()
        for label, listed, count in zip(LABELS, self.lists, self.counts):
            if listed is None:
                return (not self.moves and self.run.crash) or f"There is no line `Board {label}:` before the first move."
            size = 2 if label in LABELS[:2] else 1
            if len(listed) != size * count:
                return f"`Board {label}:` must list {count}, and has these numbers: {listed}"
            for start, end in zip(listed[::size], listed[size - 1::size]):
                is_upside_down = {"snakes": start <= end, "ladders": start >= end}.get(label)
                if is_upside_down or start in used or not (0 < start < LAST_SQUARE and 0 < end <= LAST_SQUARE):
                    return f"`Board {label}:` breaks a rule of the board at square {start}."
                used.add(start)

    def game_fault(self):
        if None in self.lists:
            return "Its moves cannot be checked, because the board is not listed." if self.moves else None
        if self.run.crash or not self.moves:
            return self.run.crash or "It printed no move line."
        if not any(LAST_SQUARE in numbers(line) for line in self.run.lines[self.moves[-1].line:]):
            return f"It stopped before the game was over. No closing line has square {LAST_SQUARE}."

    def rolls(self):
        """The faces that were rolled. None stands for a throw whose faces cannot be read."""
        rolls = []
        for move in self.moves:
            threw = numbers(self.run.lines[move.line - 1]) if move.line else []
            if TWO_DICE:
                rolls += threw[-2:] if len(threw) >= 2 and sum(threw[-2:]) == move.roll else [None]
            elif ADDS_SIXES and FACES >= 6 and not 0 < move.roll <= FACES:
                rolls += [6]  # Only a throw with a 6 can have such a total.
            else:
                rolls += [move.roll]
        return rolls


def check_live_games(command, shapes):
    """As `check_tests`, for the topics of the live game."""
    first = ""
    games = [LiveRun(command, shapes, first, *game) for game in LIVE_GAMES]
    if not any(game.moves for game in games) and LiveRun(command, shapes, "\n", *LIVE_GAMES[0]).moves:
        first = "\n"  # A welcome screen may wait for Enter.
        games = [LiveRun(command, shapes, first, *game) for game in LIVE_GAMES]
    if not any(game.moves for game in games):
        advice = "No move was printed. Ask only the handout's questions, in its order."
        return {"live game": [games[0].shown(f"{advice}\n  {games[0].run.crash or ''}".strip())]}

    def play_later():
        time.sleep(1.1)  # A program that seeds from the clock repeats itself within a second.
        games.append(LiveRun(command, shapes, first, *LIVE_GAMES[-1]))
        return games[-1]

    count, board = max(len(game.rolls()) for game in games), games[-1].lists
    is_same_board = None not in board and all(play_later().lists == board for _ in range(2))
    rolls = [roll for game in games for roll in game.rolls()]
    faces = set(range(1, FACES + 1))
    while faces - set(rolls) and None not in rolls and count < ENOUGH_ROLLS and len(games) < 20:
        more = play_later().rolls()
        rolls, count = rolls + more, count + len(more)

    found = {"board": [game.shown(game.board_fault()) for game in games],
             "live game": [game.shown(game.game_fault()) for game in games]}
    if is_same_board:
        found["board"].append("The board is the same in every game.")
    missing, impossible = faces - set(rolls), set(rolls) - faces - {None}
    if impossible:
        found["dice"] = [f"Your die rolled a {min(impossible)}. Its faces must be 1 to {FACES}."]
    elif not missing:
        found["dice"] = [None]
    elif count >= ENOUGH_ROLLS and None not in rolls:
        found["dice"] = [f"Your die has no {min(missing)}: it never came in {len(rolls)} rolls."]
    return found


{% endif %}
def check(command):
    paths = sorted((HERE / "tests").glob("*.in"))
    if not command or not paths:
        sys.exit(__doc__)
    table = re.search(r"(?m)^marks:.*\n(( .*\n?)*)", (HERE / "assignment.yaml").read_text("utf-8"))[1]
    marks = {topic: float(mark) for topic, mark in re.findall(r"(?m)^ +([a-z -]+): *([\d.]+)", table)}
    tests = [Test(command{{ ' + ["replay"]' if full else "" }}, path) for path in paths]
    shapes = learn_shapes(tests)
    found = check_tests(tests, marks, shapes)
{% if full %}
    found.update(check_live_games(command, shapes))
{% endif %}
    passed = checked = 0
    for topic, mark in marks.items():
        if topic not in found:
            print(f"--   {topic}: not checked")
            continue
        faults = [fault for fault in found[topic] if fault]
        checked += mark
        passed += 0 if faults else mark
        if not faults:
            print(f"ok   {topic}")
        elif topic == "wording" and faults[0].startswith("tests/"):
            print(f"FAIL wording (worth {mark:g}): the moves are right, but the lines are not exact, in {faults[0]}")
        else:
            print(f"FAIL {topic} (worth {mark:g}), {len(faults)} of {len(found[topic])} failed: {faults[0]}")
    print(f"The topics that passed are worth {passed:g} of the {checked:g} marks checked here.")
    print("A topic that fails may earn part of its marks. Marking also uses hidden tests{{ ', and checks live games more closely' if full else '' }}.")
    sys.exit(passed < checked)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")
    check(sys.argv[1:])

"""Runs your program on every test in the folder `tests`. Give the command that starts it:

    python3 check.py python3 game.py
"""

import itertools
import pathlib
import re
import subprocess
import sys

ARGUMENTS = []
{% if full %}
ARGUMENTS.append("replay")
LABELS = ["snakes", "ladders"{{ ', "biscuits", "big sticks"' if items else "" }}]
# The answers for each live game, and how many things each line of its board must list.
LIVE_GAMES = [
{% for game in live_games %}
    ("{{ game.answers }}", [{{ game.snakes }}, {{ game.ladders }}, {{ game.items }}, {{ game.items }}]),
{% endfor %}
]
{% endif %}


def lines(data):
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", data.decode("utf-8", "replace"))
    return [line.rstrip() for line in text.rstrip().splitlines()]


def fault(command, test):
    """What is wrong on one test, or None."""
    try:
        sent = test.read_bytes().replace(b"\r", b"")
        run = subprocess.run(command, input=sent, capture_output=True, timeout=10)
    except subprocess.TimeoutExpired:
        return "It took over 10 seconds."
    if run.returncode != 0:
        return "\n  ".join([f"It exited with status {run.returncode}."] + lines(run.stderr)[-5:])
    wanted = lines(test.with_suffix(".out").read_bytes())
    pairs = itertools.zip_longest(wanted, lines(run.stdout), fillvalue="(no more lines)")
    for number, (right, yours) in enumerate(pairs, 1):
        if right != yours:
            return f"Line {number} should be: {right}\n  Line {number} is:        {yours}"


{% if full %}
def board_fault(text, counts):
    """What is wrong with the board that a live game lists, or None."""
    used = set()
    for label, count in zip(LABELS, counts):
        listed = re.findall(r"board\W*" + label.replace(" ", r"\W*") + r"((?:(?!board).)*)", text.lower())
        if not listed:
            return f"There is no line `Board {label}:`."
        numbers = [int(number) for number in re.findall(r"\d+", listed[-1])]
        size = 2 if label in LABELS[:2] else 1
        if len(numbers) != size * count:
            return f"`Board {label}:` must list {count}, and has: {listed[-1].strip(': ')}"
        for start, end in zip(numbers[::size], numbers[size - 1::size]):
            is_upside_down = {"snakes": start <= end, "ladders": start >= end}.get(label)
            if is_upside_down or start in used or not (0 < start < {{ last }} and 0 < end <= {{ last }}):
                return f"`Board {label}:` breaks a rule of the board at square {start}."
            used.add(start)


def live_fault(command, answers, counts):
    """What is wrong in one live game, or None. The answers are typed at once, and then many Enters."""
    try:
        typed = ("\n".join(answers) + "\n" * 1000000).encode()
        run = subprocess.run(command, input=typed, capture_output=True, timeout=10)
    except subprocess.TimeoutExpired:
        return "It took over 10 seconds."
    if run.returncode != 0:
        return "\n  ".join([f"It exited with status {run.returncode}."] + lines(run.stderr)[-5:])
    text = "\n".join(lines(run.stderr) + lines(run.stdout))
    if not re.search(r"Jane\W* rolled", text) or "Game over" not in text:
        return "It must print Jane's move lines, and then `Game over`."
    return board_fault(text, counts)


def check_live_games(command):
    """Returns how many passed."""
    def plays(first):
        return any(not live_fault(command, first + it.split(), counts) for it, counts in LIVE_GAMES)

    # A welcome screen may wait for Enter first.
    first = [""] if not plays([]) and plays([""]) else []
    passed = 0
    for answers, counts in LIVE_GAMES:
        found = live_fault(command, first + answers.split(), counts)
        passed += found is None
        name = "live game, with the answers " + answers.replace(" ", " / ")
        print(f"FAIL {name}\n  {found}" if found else f"ok   {name}")
    return passed


{% endif %}
def check(command):
    tests = sorted((pathlib.Path(__file__).parent / "tests").glob("*.in"))
    if not command or not tests:
        sys.exit(__doc__)
    passed = 0
    for test in tests:
        try:
            found = fault(command + ARGUMENTS, test)
        except OSError as error:
            sys.exit(f"Cannot run {command[0]}: {error}")
        passed += found is None
        print(f"FAIL {test.stem}\n  {found}" if found else f"ok   {test.stem}")
    total = len(tests)
{% if full %}
    passed, total = passed + check_live_games(command), total + len(LIVE_GAMES)
{% endif %}
    print(f"{passed} of {total} passed")
    sys.exit(passed < total)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")
    check(sys.argv[1:])

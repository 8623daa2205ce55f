"""Runs your program on every test in the folder `tests`. Give the command that starts it:

    python3 check.py python3 game.py
"""

import itertools
import pathlib
import re
import subprocess
import sys

ARGUMENTS = []
# @if full
ARGUMENTS.append("replay")
# @end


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
    due = lines(test.with_suffix(".out").read_bytes())
    pairs = itertools.zip_longest(due, lines(run.stdout), fillvalue="(no more lines)")
    for number, (right, yours) in enumerate(pairs, 1):
        if right != yours:
            return f"Line {number} should be: {right}\n  Line {number} is:        {yours}"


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
    print(f"{passed} of {len(tests)} passed")
    sys.exit(passed < len(tests))


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")
    check(sys.argv[1:])

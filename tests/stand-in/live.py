"""With right.py, a right answer to the full assignment. The tests replace parts of it."""
import random
import sys

import right


def rolls():
    while True:
        input("Press Enter. ")
        yield random.randint(1, 6)


def live():
    names = [input("Name? ") for _ in range(int(input("Players? ")))]
    items = {"easy": 3, "medium": 2, "hard": 1}[input("Level? ")]
    snake_count = int(input("Snakes? "))
    ladder_count = int(input("Ladders? "))
    free = random.sample(range(2, 100), 98)
    snakes = dict(sorted([free.pop(), free.pop()], reverse=True) for _ in range(snake_count))
    ladders = dict(sorted([free.pop(), free.pop()]) for _ in range(ladder_count))
    biscuits, sticks = free[:items], free[-items:]
    print("\x1b[2JBoard snakes:", snakes, "\nBoard ladders:", ladders)
    print("board biscuits", biscuits, "\nBOARD BIG-STICKS", sticks, file=sys.stderr)
    right.play(snakes, ladders, names, biscuits, sticks, [[1, 0, 0] for _ in names], rolls())


if __name__ == "__main__":
    right.replay() if sys.argv[1:] == ["replay"] else live()

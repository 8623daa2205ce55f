"""Snakes and Ladders. HANDOUT.md says what to write; the input is already read for you."""

{% if yaml %}
import re
{% endif %}
import sys


class Snake:
    pass


class Ladder:
    pass


{% if items %}
class Biscuit:
    pass


class BigStick:
    pass


{% endif %}
class Board:
    pass


class Player:
    pass


class Dice:
    pass


class Game:
{% if scripted %}
    def __init__(self, setup):
        self.setup = setup
{% endif %}
{% if full %}
    def __init__(self, setup, dice):
        self.setup = setup
        self.dice = dice
{% endif %}

    def play(self):
        pass  # Your work starts here.


class Setup:
    """The input, as lists of numbers and names."""

    def __init__(self, text=None):
        # snakes: (head, tail) pairs. ladders: (foot, top) pairs. biscuits, sticks: squares.
        # names: one for each player. starts: (square, biscuits, sticks) for each player.
{% if full %}
        if text is None:
            self.snakes, self.ladders, self.biscuits, self.sticks = [], [], [], []
            self.names, self.starts, self.rolls = [], [], []
            return
{% endif %}
{% if plain %}
        lines = iter(text.splitlines())

        def numbers():
            return tuple(int(word) for word in next(lines).split())

        def section(read_one):
            return [read_one() for _ in range(numbers()[0])]

        self.snakes = section(numbers)
        self.ladders = section(numbers)
        self.names = section(lambda: next(lines))
        self.biscuits = section(lambda: numbers()[0])
        self.sticks = section(lambda: numbers()[0])
        self.starts = [numbers() for _ in self.names]
        self.rolls = section(lambda: numbers()[0])
{% endif %}
{% if yaml %}
        def numbers(key):
{% raw %}
            inside = re.search(rf"^{key}: [\[{{]([^\]}}]*)", text, re.MULTILINE).group(1)
{% endraw %}
            return [int(digits) for digits in re.findall(r"\d+", inside)]

        def pairs(key):
            return list(zip(numbers(key)[::2], numbers(key)[1::2]))

        players = re.findall(r'name: "(.*)".*square: (\d+), biscuits: (\d+), sticks: (\d+)', text)
        self.snakes = pairs("snakes")
        self.ladders = pairs("ladders")
        self.names = [player[0] for player in players]
        self.biscuits = numbers("biscuits")
        self.sticks = numbers("sticks")
        self.starts = [tuple(map(int, player[1:])) for player in players]
        self.rolls = numbers("rolls")
{% endif %}


if __name__ == "__main__":
{% if scripted %}
    Game(Setup(sys.stdin.read())).play()
{% endif %}
{% if full %}
    if sys.argv[1:] == ["replay"]:
        setup = Setup(sys.stdin.read())
        Game(setup, Dice()).play()  # These dice must give setup.rolls, in order.
    else:
        setup = Setup()  # Ask the questions, fill this in, and list the board.
        Game(setup, Dice()).play()  # These dice must be random.
{% endif %}

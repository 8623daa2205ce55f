// Snakes and Ladders. HANDOUT.md says what to write; the input is already read for you.

#include <iostream>
{% if yaml %}
#include <sstream>
{% endif %}
#include <string>
#include <utility>
#include <vector>

// The input, as lists of numbers and names.
struct Setup {
    struct Start {
        int square, biscuits, sticks;
    };

    std::vector<std::pair<int, int>> snakes;   // head, tail
    std::vector<std::pair<int, int>> ladders;  // foot, top
    std::vector<std::string> names;
    std::vector<int> biscuits, sticks;  // squares
    std::vector<Start> starts;          // one for each player
    std::vector<int> rolls;

{% if full %}
    Setup() = default;

{% endif %}
{% if plain %}
    explicit Setup(std::istream& in) {
        for (auto* pairs : {&snakes, &ladders}) {
            pairs->resize(number(in));
            for (auto& pair : *pairs) in >> pair.first >> pair.second;
        }
        names.resize(number(in));
        for (auto& name : names) std::getline(in >> std::ws, name);
        biscuits = numbers(in);
        sticks = numbers(in);
        starts.resize(names.size());
        for (auto& start : starts) in >> start.square >> start.biscuits >> start.sticks;
        rolls = numbers(in);
    }

    static int number(std::istream& in) {
        int value = 0;
        in >> value;
        return value;
    }

    static std::vector<int> numbers(std::istream& in) {
        std::vector<int> values(number(in));
        for (int& value : values) in >> value;
        return values;
    }
{% endif %}
{% if yaml %}
    explicit Setup(std::istream& in) {
        std::string text;
        std::getline(in, text, '\0');
        for (auto list : {std::make_pair("\nsnakes:", &snakes), std::make_pair("\nladders:", &ladders)}) {
            std::vector<int> ends = numbers(text, text.find(list.first));
            for (size_t i = 0; i < ends.size(); i += 2) list.second->push_back({ends[i], ends[i + 1]});
        }
        biscuits = numbers(text, text.find("\nbiscuits:"));
        sticks = numbers(text, text.find("\nsticks:"));
        rolls = numbers(text, text.find("\nrolls:"));
        for (size_t at = 0; (at = text.find("name: \"", at)) != std::string::npos;) {
            size_t end = text.find("\", colour", at += 7);
            names.push_back(text.substr(at, end - at));
            std::vector<int> start = numbers(text, end);
            starts.push_back({start[0], start[1], start[2]});
        }
    }

    // The numbers from a position up to the next closing bracket.
    static std::vector<int> numbers(const std::string& text, size_t from) {
        std::string inside = text.substr(from, text.find_first_of("]}", from) - from);
        for (char& c : inside) c = c >= '0' && c <= '9' ? c : ' ';
        std::istringstream words(inside);
        std::vector<int> values;
        for (int value; words >> value;) values.push_back(value);
        return values;
    }
{% endif %}
};

class Snake {};

class Ladder {};

{% if items %}
class Biscuit {};

class BigStick {};

{% endif %}
class Board {};

class Player {};

class Dice {};

class Game {
public:
{% if scripted %}
    explicit Game(Setup setup) : setup(std::move(setup)) {}
{% endif %}
{% if full %}
    Game(Setup setup, Dice dice) : setup(std::move(setup)), dice(std::move(dice)) {}
{% endif %}

    void play() {
        // Your work starts here.
    }

private:
    Setup setup;
{% if full %}
    Dice dice;
{% endif %}
};

{% if scripted %}
int main() {
    Game(Setup(std::cin)).play();
}
{% endif %}
{% if full %}
int main(int count, char* arguments[]) {
    if (count == 2 && std::string(arguments[1]) == "replay") {
        Setup setup(std::cin);
        Game(setup, Dice()).play();  // These dice must give setup.rolls, in order.
    } else {
        Setup setup;                 // Ask the questions, fill this in, and list the board.
        Game(setup, Dice()).play();  // These dice must be random.
    }
}
{% endif %}

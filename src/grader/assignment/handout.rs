//! The page for students. Its rules come from the rulebook, and its examples from the tests.

use super::suite::Test;
use crate::game::{Event, Game};
use crate::grader::marks::{Feed, Scheme};
use crate::grader::mistakes::Played;
use crate::rulebook::{self, Requirement, Rule, Topic};
use crate::support::text::{listing, wrap};

pub(super) fn write(scheme: &Scheme, game: &Game, tests: &[Test]) -> String {
    // The worked example is the shortest test in which a few things happen.
    let is_eventful =
        |test: &&Test| test.output().lines().count() >= 9 && test.game.board().snakes().count() > 0;
    let example = tests
        .iter()
        .filter(is_eventful)
        .min_by_key(|test| test.output().len())
        .unwrap_or(&tests[0]);
    [
        heading(scheme),
        wrap("", "Write a program that reads a game from standard input, plays it, prints what happens to standard output, and exits with status 0. Print nothing else, and ask no questions. The folder `starter` has a beginning in Python, Java and C++."),
        rules(game, "in the input"),
        output(game, tests),
        input(scheme.feed, game),
        worked_example(example, scheme.feed),
        design(game),
        marks(scheme),
        checking(example),
    ]
    .join("\n")
}

/// The teacher's title, with nothing in it that Markdown would act on.
pub(super) fn heading(scheme: &Scheme) -> String {
    let title: String = scheme
        .title
        .chars()
        .flat_map(|c| "\\`*_[]<>#&".contains(c).then_some('\\').into_iter().chain([c]))
        .collect();
    format!("# {title}\n")
}

pub(super) fn rules(game: &Game, seats: &str) -> String {
    let (rules, last) = (game.rules(), game.board().last());
    let sentences = |rules: &[Rule]| {
        let in_force = rules.iter().filter(|rule| rule.is_in_force(game));
        in_force.map(|rule| rule.in_words(game)).collect::<Vec<_>>().join(" ")
    };
    let things = if rules.items() {
        "snake's head, ladder's foot, biscuit or big stick"
    } else {
        "snake's head or ladder's foot"
    };
    let setting = format!(
        "The board has squares 1 to {last}, and there are {} to {} players. Seat order is their order {seats}. {} A square holds at most one {things}, and square {last} holds none. Snakes and ladders never form a loop.",
        rules.players().start(),
        rules.players().end(),
        sentences(&[Rule::Start]),
    );
    let steps: String = (1..)
        .zip(rulebook::steps(game))
        .map(|(number, (name, words))| {
            wrap(&format!("{number}. "), &format!("**{name}.** {words}"))
        })
        .collect();
    let ending = wrap("", &sentences(&[Rule::Ending, Rule::Places, Rule::Points]));
    format!(
        "## Rules\n\n{}\nOne move has these steps, in this order.\n\n{steps}\n{ending}",
        wrap("", &setting)
    )
}

fn output(game: &Game, tests: &[Test]) -> String {
    let played: Vec<Played> =
        tests.iter().map(|test| Played::right(&test.game, &test.rolls)).collect();
    let mut lines: Vec<((usize, &str), &Event)> = Vec::new();
    for event in played.iter().flat_map(Played::events) {
        let when = rulebook::when_printed(event.action());
        if lines.iter().all(|(known, _)| *known != when) {
            lines.push((when, event));
        }
    }
    lines.sort_by_key(|(when, _)| *when);
    let rows: String =
        lines.iter().map(|((_, when), event)| format!("| {when} | `{event}` |\n")).collect();
    let closing = |start: &str| {
        let closings =
            played.iter().map(Played::closing).filter(|lines| lines[0].starts_with(start));
        format!("```text\n{}\n```\n", closings.max_by_key(Vec::len).unwrap_or_default().join("\n"))
    };
    [
        "## Output\n".into(),
        wrap("", "Copy these lines exactly, with their brackets and full stops. Print each as it happens. The last number of the move line is where the walk ended, before any snake or ladder. If the piece does not walk, the line gives the same square twice."),
        format!("| when | line |\n|---|---|\n{rows}"),
        wrap("", "When the game is over, leave any rolls that are left. Name the winner, and list everyone by place: 1st, 2nd, 3rd, 4th."),
        closing("Game over"),
        wrap("", &format!("The game may not be over yet. {} Those who have finished are listed too.", Requirement::PausedLines.in_words(game))),
        closing("Game paused"),
    ]
    .join("\n")
}

fn input(feed: Feed, game: &Game) -> String {
    let always_zero = if game.rules().items() {
        ""
    } else {
        " These rules have no biscuits or big sticks, so there are always none."
    };
    let layout = match feed {
        Feed::Yaml => wrap(
            "",
            "It is YAML, laid out as in the example. `rules` and `squares` are always the same. Each player has the `square`, `biscuits` and `sticks` that they begin with. `snakes` are `head: tail`, `ladders` are `foot: top`, and the other `biscuits` and `sticks` are squares. A long list of `rolls` runs over several lines.",
        ),
        Feed::Plain | Feed::Short => "\
1. The number of snakes, and then a line `head tail` for each.
2. The number of ladders, and then a line `foot top` for each.
3. The number of players, and then a line with each name.
4. The number of biscuits on the board, and then a line with each one's square.
5. The number of big sticks on the board, and then a line with each one's square.
6. A line `square biscuits sticks` for each player: how they begin.
7. The number of rolls, and then a line for each.
"
        .into(),
    };
    let about = format!(
        "The input is always valid. A name may hold spaces. Each roll is one face of a die: use them in order, and roll no dice of your own. They never end in the middle of a throw.{always_zero}"
    );
    format!("## Input\n\n{}\n{layout}", wrap("", &about))
}

fn worked_example(test: &Test, feed: Feed) -> String {
    let stem = &test.stem;
    let (input, output) = (test.input(feed), test.output());
    format!(
        "## Example\n\nThis is `tests/{stem}.in`:\n\n```text\n{input}```\n\nIt must print `tests/{stem}.out`:\n\n```text\n{output}```\n"
    )
}

pub(super) fn design(game: &Game) -> String {
    const CLASSES: [(&str, &str); 8] = [
        ("Game", "holds the board and the players, makes each move, and knows when it is over"),
        ("Board", "knows what is on each square"),
        ("Player", "has a name and a square, and whatever they hold"),
        ("Dice", "gives the next roll"),
        ("Snake", "takes a piece from its head to its tail"),
        ("Ladder", "takes a piece from its foot to its top"),
        ("Biscuit", "saves a player from one snake"),
        ("BigStick", "makes one ladder longer"),
    ];
    let classes = &CLASSES[..if game.rules().items() { 8 } else { 6 }];
    let rows: String =
        classes.iter().map(|(class, job)| format!("| `{class}` | {job} |\n")).collect();
    format!(
        "## Design\n\nBuild your program from these classes.\n\n| class | its job |\n|---|---|\n{rows}"
    )
}

pub(super) fn marks_table(scheme: &Scheme) -> String {
    let row = |&(topic, weight): &(Topic, f64)| {
        format!("| {} | {weight} | {} |\n", topic.name(scheme.rules), topic.summary())
    };
    let rows: String = scheme.marks.iter().map(row).collect();
    format!("| topic | marks | what is checked |\n|---|---|---|\n{rows}")
}

fn marks(scheme: &Scheme) -> String {
    let others = listing(
        [Topic::Results, Topic::Wording].map(|topic| format!("`{}`", topic.name(scheme.rules))),
        "and",
    );
    let method = format!(
        "There are the tests in `tests`, and hidden ones of the same kinds. A topic earns its marks if all its tests pass. Otherwise it earns half of them, times the share that passed. Apart from {others}, only the move lines count. A run that crashes or takes over 10 seconds does not pass."
    );
    format!("## Marks\n\n{}\n{}", marks_table(scheme), wrap("", &method))
}

fn checking(example: &Test) -> String {
    let stem = &example.stem;
    format!(
        "## Check your work

In this folder, this finds your program, builds it, and gives your marks on
the tests here. It names your mistakes if it can.

```sh
ladders grade .
```

To say what to run, add it after `--`, as in `ladders grade . -- java Main`.
Each test `a.yaml` has its input in `a.in`, and its right output in `a.out`.
Without `ladders`, compare one test at a time. No output means that it is right.

```sh
python3 game.py < tests/{stem}.in | diff - tests/{stem}.out
```
"
    )
}

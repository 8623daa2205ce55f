use super::*;
use crate::grader::assignment::starter_code;
use crate::grader::suite::Scheme;

fn starter() -> Vec<Source> {
    let settings =
        "title: T\nrules: assignment\nsquares: 100\nfeed: plain\nfull: true\nmarks: {design: 100}";
    starter_code(&Scheme::read(settings.as_bytes()).unwrap())
}

#[test]
fn the_untouched_starter_earns_nothing() {
    for file in starter() {
        assert_eq!(read(&[&file], &starter(), Rules::ASSIGNMENT).share(), 0.0);
    }
}

fn progress_of(name: &str, sources: &[Source], starter: &[Source]) -> Progress {
    let report = read(&Vec::from_iter(sources), starter, Rules::ASSIGNMENT);
    report.classes.iter().find(|class| class.name == name).unwrap().progress
}

#[test]
fn a_comment_beside_a_class_is_for_that_class_and_not_the_next() {
    let text = "typedef struct { int head; } Snake; // goes down\ntypedef struct { int foot; } Ladder;\nSnake a; Ladder b;";
    let source = [Source::new("a.c".into(), text)];
    let progress = ["Snake", "Ladder"].map(|name| progress_of(name, &source, &[]));
    assert_eq!(progress, [Progress::Complete, Progress::NoComment]);
}

#[test]
fn a_longer_name_counts_for_one_class_and_a_bare_name_is_no_comment() {
    let class = |name: &str, comment: &str| {
        format!(
            "/* {comment} */ class {name} {{ int x; }} class Uses{} {{ {name} it; }}\n",
            name.len()
        )
    };
    let progress = |text: String| {
        let source = [Source::new("a.java".into(), &text)];
        ["Game", "Board", "Dice"].map(|name| progress_of(name, &source, &[]))
    };
    use Progress::{Complete, NoComment, NotDeclared};
    assert_eq!(
        progress(class("GameBoard", "Squares.") + &class("DiceRoller", "The Dice class")),
        [Complete, NotDeclared, NoComment]
    );
    assert_eq!(
        progress(
            class("GameBoard", "Squares.")
                + &class("TheGame", "Turns.")
                + &class("Audience", "Claps.")
        ),
        [Complete, Complete, NotDeclared]
    );
}

#[test]
fn classes_are_thin_if_nearly_all_branches_are_outside_them_or_in_one_function() {
    let branches = |count: usize| "if (x) y();".repeat(count);
    for (first, second, outside, is_thin) in [(5, 5, 3, false), (9, 1, 0, true), (1, 0, 9, true)] {
        let text = format!(
            "class Game {{ void a() {{ {} }} void b() {{ {} }} }} class Main {{ void c(Game g) {{ {} }} }}",
            branches(first),
            branches(second),
            branches(outside)
        );
        let report = read(&[&Source::new("a.java".into(), &text)], &[], Rules::ASSIGNMENT);
        assert_eq!(report.has_thin_classes, is_thin, "{text}");
    }
}

/// The Python starter, with `classes` in place of its empty classes and `play` as its first method.
fn filled_in(classes: &str, play: &str) -> Source {
    let starter = starter().swap_remove(0);
    let indented = play.replace('\n', "\n        ");
    let text = starter.text.replace("pass  # Your work starts here.", &indented);
    Source::new(starter.path, &format!("{classes}{}", &text[text.find("class Game").unwrap()..]))
}

#[test]
fn shells_are_thin_and_a_long_method_beside_working_classes_is_not() {
    let shell = |name| format!("class {name}:\n    def __init__(self):\n        self.x = 0\n");
    let shells = ["Board", "Player", "Dice"].map(shell).concat();
    let working = "\
class Board:
    def __init__(self, setup):
        self.ends = {start: end for start, end in setup.snakes + setup.ladders}
    def end_of(self, square):
        return self.ends.get(square, square)
    def has_item(self, square):
        return square in self.items.keys()
class Player:
    def walk(self, steps):
        self.square += steps
class Dice:
    def roll(self):
        return self.rolls.pop(0) if self.rolls else None
";
    let uses = "self.all = Board(), Player()\n";
    let long = format!("{uses}{}", "if a: b()\n".repeat(20));
    let questions = format!("def ask():\n{}", "    while c: d()\n".repeat(8));
    for (classes, play, is_thin) in [
        (shells.clone(), uses, true),
        (shells.clone(), &long, true),
        (shells + &questions, &long, true),
        (working.into(), &long, false),
        (questions + working, &long, false),
        (working.into(), &long.repeat(3), true),
    ] {
        let report = read(&[&filled_in(&classes, play)], &starter(), Rules::ASSIGNMENT);
        assert_eq!(report.has_thin_classes, is_thin, "{classes}{play}");
    }
}

#[test]
fn work_in_the_method_that_the_starter_left_empty_counts() {
    let starter = starter();
    let marker = "Your work starts here.";
    for (file, work) in starter.iter().zip(["turn = 0", "int turn = 0;", "int turn = 0;"]) {
        let game = |new: &str| {
            let text = file.text.replace(marker, new);
            progress_of("Game", &[Source::new(file.path.clone(), &text)], &starter)
        };
        assert_eq!(game("I will do it later."), Progress::NoMembers);
        assert_eq!(game(&format!("{marker}\n        {work}")), Progress::NoComment);
        assert_eq!(game(&format!("Takes turns.\n        {work}")), Progress::Complete);
    }
    let apart = "class Game { void play(); };\nvoid Game::play() { turn(); }\nGame game;";
    let apart = [Source::new("a.cpp".into(), apart)];
    assert_eq!(progress_of("Game", &apart, &starter), Progress::NoComment);
}

#[test]
fn a_class_that_holds_main_may_be_used_there() {
    for (method, progress) in [("main", Progress::NoComment), ("copy", Progress::NeverUsed)] {
        let text = format!(
            "class Game {{ static void {method}(String[] all) throws Exception {{ new Game(); }} }}"
        );
        assert_eq!(progress_of("Game", &[Source::new("a.java".into(), &text)], &[]), progress);
    }
}

#[test]
fn a_comment_counts_unless_it_is_surely_code_or_an_editors() {
    let progress = |comment: &str| {
        let text = format!("{comment}\nclass Snake {{ int head; }} class B {{ Snake s; }}");
        progress_of("Snake", &[Source::new("a.java".into(), &text)], &[])
    };
    for own in [
        "/** Takes a piece down. It is created by the Board. */",
        "// Created by the Board.",
        "// Created by Board",
        "// Bites.\n// Created by Sam on 1/2/25.",
        "/** Bites.\n * Created by Sam on 1/2/25. */",
        "/** Lies on the {@link Board} */",
        "/** @brief Bites. */",
        "// Its squares are auto-generated.",
        "// Use move to change this.",
        "// It takes a piece down;",
        "// Has two squares, such as {99, 59}",
    ] {
        assert_eq!(progress(own), Progress::Complete, "{own}");
    }
    for other in [
        "/**\n * Created by sam on 1/2/25.\n */",
        "//\n// Snake.cpp\n// My Homework\n//\n// Created by Sam Lee on 1/2/25.\n//",
        "/* To change this template file, choose Tools\n * and open the template in the editor. */",
        "// private static final int HEAD;",
        "// System.out.println(\"you hit a big snake\");",
    ] {
        assert_eq!(progress(other), Progress::NoComment, "{other}");
    }
}

#[test]
fn a_class_is_read_in_every_language() {
    let starter = starter();
    for (file, text, lack) in [
        (
            "a.java",
            "/** Bites. */ @Value public final class Snake { int head; } class B { Snake s; }",
            Progress::Complete,
        ),
        (
            "a.java",
            "// Bites.\nrecord Snake(int head, int tail) {}\nclass B { Snake s; }",
            Progress::Complete,
        ),
        (
            "a.java",
            "class Jump { int to; } /* Down. */\n// Down.\nclass Snake extends Jump {} class B { Snake s; }",
            Progress::Complete,
        ),
        (
            "a.java",
            "int x; // Other.\nclass Snake { int head; } class B { Snake s; }",
            Progress::NoComment,
        ),
        (
            "a.java",
            "class Snake { Snake() { // TODO Auto-generated stub\n} } class B { Snake s; }",
            Progress::NoComment,
        ),
        (
            "a.java",
            "class Snake { Snake next; } // Snake\nclass B { String s = \"Snake\"; }",
            Progress::NeverUsed,
        ),
        (
            "a.java",
            "// class Snake { int head; }\nclass Snakes { int head; }",
            Progress::NotDeclared,
        ),
        (
            "a.py",
            "# Bites.\n@dataclass(frozen=True)\nclass snake:\n    head: int\nsnake(1)",
            Progress::Complete,
        ),
        (
            "a.py",
            "class Snake:\n    '''Bites.'''\n    def __init__(self): pass\nSnake()",
            Progress::Complete,
        ),
        ("a.py", "class Snake:\n    'Bites.'\n    head = 1\nSnake()", Progress::Complete),
        ("a.py", "class Snake:\n    head = 1  # Where it bites.\nSnake()", Progress::Complete),
        (
            "a.py",
            "class Snake:\n    head = 1\n    # def f(self):\n    # self.head += 1\n    # print('a b')\nSnake()",
            Progress::NoComment,
        ),
        (
            "a.py",
            "class Snake:\n    head = 1  # head = where it bites (from 2)\nSnake()",
            Progress::Complete,
        ),
        (
            "a.py",
            "# Bites.\nSnake = namedtuple('Snake', 'head tail')\nSnake(1, 2)",
            Progress::Complete,
        ),
        (
            "a.py",
            "class A:\n    x = 1\n    # Of A.\nclass Snake:\n    head = 1\n# Next.\nSnake()",
            Progress::NoComment,
        ),
        ("a.py", "class Snake:\n    '''Bites.'''\ndef f(): Snake()", Progress::NoMembers),
        (
            "a.cpp",
            "class Snake { public: int f(); };\n// Bites.\nint Snake::f() { return 1; }\nSnake s;",
            Progress::Complete,
        ),
        (
            "a.cpp",
            "class Snake;\nclass Snake { public: int f(); };\nint Snake::f() { return 1; }",
            Progress::NeverUsed,
        ),
        ("a.cpp", "// Bites.\nclass Snake { public: };\nSnake s;", Progress::NoMembers),
        (
            "a.cpp",
            "// Bites.\nstruct Snake { static int f(); };\nint main() { if (Snake::f()) { } }",
            Progress::Complete,
        ),
        ("a.c", "/* Bites. */\ntypedef struct { int head; } Snake;\nSnake s;", Progress::Complete),
        (
            "a.c",
            "/* Bites. */\nstruct snake { int head; };\nvoid f(struct snake *s) {}",
            Progress::Complete,
        ),
        ("a.c", "/* Bites. */\ntypedef struct snake { int head; } snake_t;", Progress::NeverUsed),
        (
            "a.rs",
            "/// Bites.\n#[derive(Clone)]\npub struct Snake(u8);\nfn f(s: Snake) {}",
            Progress::Complete,
        ),
        ("a.rs", "struct Snake;\nimpl Show for Snake { fn f(&self) {} }", Progress::NeverUsed),
        (
            "a.js",
            "// Bites.\nexport class Snake { constructor(h) { this.head = h } }\nnew Snake(1)",
            Progress::Complete,
        ),
        (
            "a.java",
            "/** @author Sam */ class Snake { int head; // f();\n } class B { Snake s; }",
            Progress::NoComment,
        ),
        (
            "a.cpp",
            "// a.cpp\n// Created by Sam.\nclass Snake { int head; };\nSnake s;",
            Progress::NoComment,
        ),
        (
            "a.cpp",
            "// Bites.\nclass Board;\nclass Snake { Board* on; };\nSnake s;",
            Progress::Complete,
        ),
        (
            "a.cpp",
            "// Of A.\nclass Snake;\nclass A { Snake* s; };\nclass Snake { int head; };",
            Progress::NoComment,
        ),
        ("a.js", "class Snake { ) } } class", Progress::NoMembers),
    ] {
        let source = [Source::new(file.into(), text)];
        assert_eq!(progress_of("Snake", &source, &starter), lack, "{text}");
    }
}

#[test]
fn broken_sources_are_read_to_their_end() {
    let starter = starter();
    for source in &starter {
        // The checkers are long, so they are cut in fewer places.
        let step = if source.path.starts_with("starter") { 7 } else { 211 };
        for (at, _) in source.text.char_indices().step_by(step) {
            let pieces = [&source.text[..at], &source.text[at..]]
                .map(|it| Source::new(source.path.clone(), it));
            assert_eq!(progress_of("Snake", &pieces, &starter).thirds(), 0);
        }
    }
}

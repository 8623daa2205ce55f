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
    report.classes.iter().find(|(class, _)| *class == name).unwrap().1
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
        for (at, _) in source.text.char_indices().step_by(7) {
            let pieces = [&source.text[..at], &source.text[at..]]
                .map(|it| Source::new(source.path.clone(), it));
            assert_eq!(progress_of("Snake", &pieces, &starter).thirds(), 0);
        }
    }
}

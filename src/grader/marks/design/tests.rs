use super::*;
use crate::grader::assignment::starter_code;
use crate::grader::marks::Feed;

fn starter() -> Vec<Source> {
    starter_code(Rules::ASSIGNMENT, Feed::Plain, true)
}

#[test]
fn the_untouched_starter_earns_nothing() {
    for file in starter().chunks(1) {
        let mut notes = Notes::default();
        mark(file, &starter(), Rules::ASSIGNMENT, &mut notes);
        assert_eq!(notes.shares, [(Topic::Design, 0.0)]);
    }
}

#[test]
fn a_class_is_read_in_every_language() {
    let starter = starter();
    for (file, text, lack) in [
        (
            "a.java",
            "/** Bites. */ @Value public final class Snake { int head; } class B { Snake s; }",
            "",
        ),
        ("a.java", "// Bites.\nrecord Snake(int head, int tail) {}\nclass B { Snake s; }", ""),
        (
            "a.java",
            "class Jump { int to; } /* Down. */\n// Down.\nclass Snake extends Jump {} class B { Snake s; }",
            "",
        ),
        (
            "a.java",
            "int x; // Other.\nclass Snake { int head; } class B { Snake s; }",
            "has no comment",
        ),
        (
            "a.java",
            "class Snake { Snake() { // TODO Auto-generated stub\n} } class B { Snake s; }",
            "has no comment",
        ),
        (
            "a.java",
            "class Snake { Snake next; } // Snake\nclass B { String s = \"Snake\"; }",
            "is never used",
        ),
        ("a.java", "// class Snake { int head; }\nclass Snakes { int head; }", "is not declared"),
        ("a.py", "# Bites.\n@dataclass(frozen=True)\nclass snake:\n    head: int\nsnake(1)", ""),
        ("a.py", "class Snake:\n    '''Bites.'''\n    def __init__(self): pass\nSnake()", ""),
        ("a.py", "class Snake:\n    head = 1  # Where it bites.\nSnake()", ""),
        (
            "a.py",
            "class Snake:\n    head = 1\n    # def f(self):\n    # self.head += 1\n    # print('a b')\nSnake()",
            "has no comment",
        ),
        ("a.py", "class Snake:\n    head = 1  # head = where it bites (from 2)\nSnake()", ""),
        ("a.py", "# Bites.\nSnake = namedtuple('Snake', 'head tail')\nSnake(1, 2)", ""),
        (
            "a.py",
            "class A:\n    x = 1\n    # Of A.\nclass Snake:\n    head = 1\n# Next.\nSnake()",
            "has no comment",
        ),
        ("a.py", "class Snake:\n    '''Bites.'''\ndef f(): Snake()", "has no field"),
        (
            "a.cpp",
            "class Snake { public: int f(); };\n// Bites.\nint Snake::f() { return 1; }\nSnake s;",
            "",
        ),
        (
            "a.cpp",
            "class Snake;\nclass Snake { public: int f(); };\nint Snake::f() { return 1; }",
            "is never used",
        ),
        ("a.cpp", "// Bites.\nclass Snake { public: };\nSnake s;", "has no field"),
        (
            "a.cpp",
            "// Bites.\nstruct Snake { static int f(); };\nint main() { if (Snake::f()) { } }",
            "",
        ),
        ("a.c", "/* Bites. */\ntypedef struct { int head; } Snake;\nSnake s;", ""),
        ("a.c", "/* Bites. */\nstruct snake { int head; };\nvoid f(struct snake *s) {}", ""),
        ("a.c", "/* Bites. */\ntypedef struct snake { int head; } snake_t;", "is never used"),
        ("a.rs", "/// Bites.\n#[derive(Clone)]\npub struct Snake(u8);\nfn f(s: Snake) {}", ""),
        ("a.rs", "struct Snake;\nimpl Show for Snake { fn f(&self) {} }", "is never used"),
        (
            "a.js",
            "// Bites.\nexport class Snake { constructor(h) { this.head = h } }\nnew Snake(1)",
            "",
        ),
        (
            "a.java",
            "/** @author Sam */ class Snake { int head; // f();\n } class B { Snake s; }",
            "has no comment",
        ),
        (
            "a.cpp",
            "// a.cpp\n// Created by Sam.\nclass Snake { int head; };\nSnake s;",
            "has no comment",
        ),
        ("a.cpp", "// Bites.\nclass Board;\nclass Snake { Board* on; };\nSnake s;", ""),
        (
            "a.cpp",
            "// Of A.\nclass Snake;\nclass A { Snake* s; };\nclass Snake { int head; };",
            "has no comment",
        ),
        ("a.js", "class Snake { ) } } class", "has no field"),
    ] {
        let source = [Source::new(file.into(), text)];
        let (_, found) = judge("Snake", &Code::read(&source), &Code::read(&starter));
        assert!(found.starts_with(lack) && found.is_empty() == lack.is_empty(), "{text}: {found}");
    }
}

#[test]
fn broken_sources_are_read_to_their_end() {
    let starter = starter();
    for source in &starter {
        for (at, _) in source.text.char_indices().step_by(7) {
            let pieces = [&source.text[..at], &source.text[at..]]
                .map(|it| Source::new(source.path.clone(), it));
            assert_eq!(judge("Snake", &Code::read(&pieces), &Code::read(&starter)).0, 0);
        }
    }
}

//! Answering by trying, and claiming only what was seen.

use crate::helpers::*;

const SCENARIO: &str = "{rules: {preset: basic, knock_back: true}, players: [Ana, Ben], squares: 40, snakes: {17: 5}, ladders: {7: 26}}";
const GAME: &str = "import random, time
JUMP = {17: 5, 7: 26}
#BEFORE
at, first = {'Ana': 0, 'Ben': 0}, [3, 3]
while True:
    for who, other in ['Ana', 'Ben'], ['Ben', 'Ana']:
        roll = first.pop() if first else random.randint(1, 6)
        if at[who] + roll <= 40:
            at[who] = JUMP.get(at[who] + roll, at[who] + roll)
        if at[who] == at[other]:
            at[other] = 0
        print(who, 'threw', roll, 'and stands on', at[who])
        #AFTER
        if at[who] == 40:
            raise SystemExit(print(who, 'wins'))
";

#[test]
#[ignore = "slow: .ci/run runs it"]
fn answers_are_tried_and_a_verdict_says_what_it_covers() {
    if !has_python() {
        return;
    }
    let cases = [
        (
            "#BEFORE",
            "input('It begins now:')",
            "1.0|marked|",
            "Not judged: the places and who is named the winner.",
        ),
        (
            "#BEFORE",
            "if input('Play? Y means yes ') != 'Y': exit()",
            "1.0|marked|",
            "`Play? Y means yes` with `Y`",
        ),
        ("#BEFORE", "{'m': 1}[input('Level? ')]", "1.0|marked|", "`Level?` with `m`"),
        ("#AFTER", "int(input('go:'))", "1.0|marked|", "`go:` with `1`"),
        (
            "#BEFORE",
            "if input('Board size: ') != '8': JUMP[3] = 9",
            "1.0|marked|",
            "`Board size:` with `8`",
        ),
        ("#AFTER", "time.sleep(0.25)", "1.0|marked|", "rolls, which may hide an uneven one."),
        (
            "#BEFORE",
            "input('Which twist?'); JUMP[3] = 9",
            "0.0|marked|",
            "`Which twist?` with `Ana`",
        ),
    ];
    let folder = Folder::new();
    for (student, (old, new, ..)) in cases.iter().enumerate() {
        // A name that comes back in a move would bear out a guess.
        let game = GAME.replace(old, new);
        let game = if new.contains("twist") {
            game.replace("Ana", "Red").replace("Ben", "Blue")
        } else {
            game
        };
        folder.write(&format!("class/{student}.py"), game);
    }
    let line = "grade a.yaml --interactive --runs 2 --timeout 3 --submissions class --keep k --format json";
    let marks = rows(&folder.write("a.yaml", SCENARIO).run(line, ""), "score status note tests");
    for (row, (_, _, start, phrase)) in marks.iter().zip(cases) {
        assert!(row.starts_with(start) && row.contains(phrase), "no {phrase}: {row}");
    }
    assert_eq!(folder.read("k/2/001-a/game-2/input.txt"), "m\n");
}

/// Grades one of the programs in `stand-in/open`, with another seed for each game.
fn open_case(name: &str, flags: &str) -> String {
    let (folder, case) = (Folder::new(), repo(&format!("tests/stand-in/open/{name}")));
    let seeded = "import os, random, sys\nopen('n', 'a').write('.')\nrandom.seed(os.path.getsize('n'))\nexec(open(sys.argv[1]).read())";
    let mut command = folder
        .write("seeded.py", seeded)
        .command(&format!("grade --interactive --jobs 1 --format json {flags}"));
    command.args([&format!("{case}.yaml"), "--", PYTHON, "seeded.py", &format!("{case}.py")]);
    rows(&finish(&mut command, ""), "score status note tests mistakes").concat()
}

#[test]
fn a_cause_is_named_only_if_it_makes_every_game_legal() {
    if !has_python() {
        return;
    }
    let row = open_case("pause-taken-for-name", "--runs 5");
    assert!(row.starts_with("0.0|marked|") && row.contains("the round were played out"), "{row}");
    assert!(!row.contains("Rule:") && row.matches("Hint:").count() <= 1, "{row}");
}

#[test]
fn a_right_program_with_a_habit_of_its_own_is_not_failed() {
    if !has_python() {
        return;
    }
    has(&open_case("item-declined", "--runs 5"), &["1.0|marked|", "to keep it.` with `2`"]);
    has(&open_case("dev-tty", "--runs 2"), &["1.0|marked|"]);
}

#[test]
fn a_die_is_seen_often_enough_to_show_that_it_is_uneven() {
    if has_python() {
        has(&open_case("uneven-die", ""), &["0.0|marked|", "were a 1"]);
    }
}

#[test]
fn a_program_in_either_sandbox_has_its_own_terminal() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("class/amy.py", include_str!("../../../stand-in/open/dev-tty.py"));
    folder.write("a.yaml", include_str!("../../../stand-in/open/dev-tty.yaml"));
    // A bubblewrap that fails leaves Landlock.
    folder.write("bin/bwrap", "");
    std::fs::set_permissions(
        folder.path("bin/bwrap"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let path = std::env::var("PATH").unwrap();
    for path in [format!("{}:{path}", folder.path("bin").display()), path] {
        let mut command = folder.command("grade a.yaml --interactive --runs 2 --submissions class");
        finish(command.env("PATH", path), "").exits(0);
    }
}

#[test]
fn the_open_assignment_catches_what_it_asks_for() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.run("assignment hw --interactive --seed 1", "").exits(0);
    let live = include_str!("../../../stand-in/live.py").replace("input(\"Press Enter. \")", "");
    let climb = "square = ladders[square]\n";
    let cases = [
        ("#", "#", ""),
        ("range(ladder_count)", "range(8)", "board"),
        ("    items =", "    names[1]\n    items =", "finishing"),
        (
            climb,
            "if square % 2: break\n                    square = ladders[square]\n",
            "snakes and ladders",
        ),
    ];
    for (student, (old, new, _)) in cases.iter().enumerate() {
        folder.write(&format!("class/{student}/live.py"), live.replace(old, new));
        let right = RIGHT_PY
            .replace("                    if piece[2] and", "                    if False and");
        folder.write(&format!("class/{student}/right.py"), right.replace(old, new));
    }
    let report =
        folder.run("grade hw --submissions class --format json -- python3 live.py", "").json(1);
    for (marks, (_, _, topic)) in report["submissions"].as_array().unwrap().iter().zip(cases) {
        let topics = marks["topics"].as_array().unwrap().iter();
        let lost = Vec::from_iter(
            topics
                .filter(|it| it["score"] != it["max_score"])
                .map(|it| it["name"].as_str().unwrap()),
        );
        assert!(
            if topic.is_empty() { lost.is_empty() } else { lost.contains(&topic) },
            "{topic}: {lost:?} {}",
            marks["note"]
        );
        has(marks["note"].as_str().unwrap(), &["--full"]);
    }
}

#[test]
fn a_game_that_our_answer_cut_short_is_not_the_one_that_is_quoted() {
    if !has_python() {
        return;
    }
    // The seed gives a game that is long enough to count as begun.
    let game = GAME
        .replace("#BEFORE", "random.seed(4)\nif not input('enter:').isdigit(): exit()")
        .replace("print(who, 'threw',", "print('threw',");
    let folder = Folder::new();
    folder.write("a.yaml", SCENARIO).write("class/amy.py", game);
    let ran =
        folder.run("grade a.yaml --interactive --runs 2 --submissions class --format json", "");
    let row = rows(&ran, "status note").concat();
    assert!(row.starts_with("needs a look|") && !row.contains("printed `enter:`"), "{row}");
    assert!(!row.contains("with `Ana`"), "{row}");
}

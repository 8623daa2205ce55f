//! `assignment --full`, `design`, and `--refresh`.

use crate::helpers::*;

fn with_full(flags: &str) -> Folder {
    let folder = Folder::new();
    match flags {
        "" => drop(folder.copy(&FULL, "hw")),
        _ => drop(folder.run(&format!("assignment hw --full --seed 1 {flags}"), "").exits(0)),
    }
    folder
}

#[test]
fn ladders_earns_full_marks_without_design() {
    let ran = with_full("").run(&format!("grade hw -- {LADDERS}"), "");
    has(ran.exits(0), &["Score: 84/84", "`design` is left out", "live game"]);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn throws_of_several_rolls_and_other_dice_are_read() {
    if !has_python() {
        return;
    }
    for flags in [
        "--rules classic --sixes sum",
        "--dice-count 2 --overshoot bounce",
        "--rules basic --die 8 --enter six",
    ] {
        let folder = with_full(&format!("{flags} --feed yaml"));
        let script = format!(
            "import subprocess, sys\nsubprocess.run([{LADDERS:?}] + (sys.argv[1:] or 'play {flags}'.split()))"
        );
        folder
            .write("game.py", script)
            .run(&format!("grade hw -- {PYTHON} -S game.py"), "")
            .exits(0);
    }
}

#[test]
fn the_smallest_board_is_asked_only_for_what_fits() {
    let handout = with_full("--squares 10").read("hw/students/HANDOUT.md");
    has(
        &handout,
        &["| easy | 1 | 1 | 1 | 1 |", "How many snakes? 1\n", "\nBoard big sticks: ", "Game over."],
    );
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn live_games_are_played_until_their_faults_show() {
    if !has_python() {
        return;
    }
    let faults = [
        ("", "", "", ""),
        ("    free =", "    import time; random.seed(int(time.time()))\n    free =", "", ""),
        ("def rolls():", "def rolls():\n    random.seed(1)", "dice", "fixed seed"),
        ("random.sample", "random.Random(1).sample", "board", "same board"),
        ("right.play(snakes", "right.play({}", "live game", "not what your own `replay` prints"),
        ("    names =", "    input('Welcome!')\n    names =", "", ""),
        ("    free =", "    assert snake_count and ladder_count\n    free =", "board", "/ 0"),
        // Its 20th game hangs, and so does every 20th game after that.
        (
            "    free =",
            "    if open('n', 'a').write('.') and len(open('n').read()) % 20 == 0: __import__('time').sleep(99)\n    free =",
            "board",
            "timed out",
        ),
    ];
    let folder = with_full("");
    for (student, (old, new, ..)) in (10..).zip(faults) {
        assert!(LIVE_PY.contains(old));
        let live = if old.is_empty() { LIVE_PY.into() } else { LIVE_PY.replace(old, new) };
        folder
            .write(&format!("class/{student}/live.py"), live)
            .write(&format!("class/{student}/right.py"), RIGHT_PY);
    }
    // These faults are in `replay` too, and must not be charged again for the live game.
    let shared_faults = [
        ("roll == 6", "False", "sixes,rules together", "another turn"),
        ("roll == 6", "roll == 6 and start < 95", "sixes,rules together", "past the last square"),
        // No known mistake is quite like this one.
        ("roll == 6", "roll == 6 and piece[0] < 95", "rules together", "differs"),
        ("rolled a", "threw a", "wording", "not worded"),
        (
            "    return close(names, pieces, done)",
            "    return close(names, pieces, done).x",
            "results",
            "moves",
        ),
        (
            "        say(f\"rolled",
            "        start == square or say(f\"rolled",
            "overshoot,rules together",
            "no move line",
        ),
    ];
    for (student, (old, new, ..)) in (10 + faults.len()..).zip(shared_faults) {
        assert!(RIGHT_PY.contains(old));
        folder
            .write(&format!("class/{student}/live.py"), LIVE_PY)
            .write(&format!("class/{student}/right.py"), RIGHT_PY.replace(old, new));
    }
    folder
        .write("class/zed/live.py", LIVE_PY.replace("== [\"replay\"]", "== 0"))
        .write("class/zed/right.py", RIGHT_PY);
    // Most of these wait for the clock or are typed slowly, so many run at once.
    // One of these counts its games in a file, so it must run in its own folder.
    let line = format!(
        "grade hw --submissions class --out out --sandbox off --jobs 8 --format json -- {PYTHON} -S live.py"
    );
    let report = folder.run(&line, "").json(1);
    let lost = |student: usize| {
        let topics = report["submissions"][student]["topics"].as_array().unwrap().iter();
        let lost = topics
            .filter(|it| it["score"] != it["max_score"])
            .map(|it| it["name"].as_str().unwrap());
        Vec::from_iter(lost.filter(|&name| name != "design")).join(",")
    };
    for (student, (_, new, topics, phrase)) in faults.into_iter().chain(shared_faults).enumerate() {
        let feedback = folder.read(&format!("out/feedback/{}.txt", student + 10));
        assert_eq!(lost(student), topics, "{new}: {feedback}");
        has(
            &Vec::from_iter(feedback.split_whitespace()).join(" "),
            &[phrase, "Snake is not declared."],
        );
    }
    has(&folder.read("out/marks.csv"), &["zed,,no,,needs a look", "run with `replay`"]);
}

#[cfg(unix)]
#[test]
#[ignore = "slow: .ci/run runs it"]
fn other_questions_cost_the_live_game_alone() {
    if !has_python() {
        return;
    }
    let menu = "    while (key := input('1. Play\\n2. Quit\\nChoose: ')) != '2':\n        key == '1' and live()";
    let menu = format!("    if sys.argv[1:]:\n        sys.exit(right.replay())\n{menu}");
    let start = r#"    right.replay() if sys.argv[1:] == ["replay"] else live()"#;
    let again = format!("{start}\n    while not sys.argv[1:] and input('Again? y/n') != 'n': pass");
    let password = "    while input('Password? ') != 'sesame': pass\n    names =";
    let others = [
        (start, menu.as_str(), "Choose: 1"),
        (start, &again, "did not exit after the game"),
        ("input(\"Name? \")", "[input('Name? '), input('Colour? ')][0]", "Colour? red"),
        ("[input(\"Level? \")]", ".__len__() + 1 - int(input('Level, 1 to 3? '))", "1 to 3? 1"),
        ("input(\"Press Enter. \")", "while input('Type r to roll: ') != 'r': pass", "roll: r"),
        ("    names =", password, "Password? sesame"),
    ];
    let folder = with_full("");
    for (student, (old, new, _)) in others.iter().enumerate() {
        assert!(LIVE_PY.contains(old));
        folder
            .write(&format!("class/{student}/live.py"), LIVE_PY.replace(old, new))
            .write(&format!("class/{student}/right.py"), RIGHT_PY);
    }
    let grade = |flags: &str| {
        let flags = format!("--out out --sandbox off --jobs 6 --format json {flags}");
        folder.run(&format!("grade hw --submissions class {flags} -- {PYTHON} -S live.py"), "")
    };
    // These have no classes, so the most that they can earn is 84.
    assert_eq!(rows(&grade("--answer password=sesame"), "status score"), ["marked|76.0"; 6]);
    for (student, (.., phrase)) in others.iter().enumerate() {
        has(&folder.read(&format!("out/feedback/{student}.txt")), &[phrase]);
    }
    assert_eq!(rows(&grade("--only 5"), "status score"), ["marked|76.0"]);
    std::fs::remove_dir_all(folder.path("out")).unwrap();
    has(&rows(&grade("--only 5"), "status note").concat(), &["needs a look", "`Password?`"]);
}

#[test]
fn work_that_is_far_from_done_is_told_what_is_not_written_yet() {
    if !has_python() {
        return;
    }
    let changes = [
        ("roll == 6", "False"),
        ("elif piece[1]:", "elif False:"),
        ("if piece[2] and", "if False and"),
        ("if square in lying", "if False"),
        ("other is not piece", "False"),
        ("len(names) - len(done) <= 1", "True"),
        ("start + roll <= 100", "start + roll < 99"),
        (
            "while square in snakes or square in ladders",
            "for _ in range(int(square in {**snakes, **ladders}) * (1 + roll % 2))",
        ),
        ("                else:\n", "                elif square in snakes:\n"),
    ];
    let program =
        changes.iter().fold(RIGHT_PY.to_owned(), |text, (old, new)| text.replace(old, new));
    let folder = with_homework("hw", "");
    folder
        .write("class/amy.py", program)
        .run("grade hw --submissions class --out out", "")
        .exits(1);
    let feedback = folder.read("out/feedback/amy.txt");
    has(&feedback.replace("\n  ", " "), &["were not written yet", "biscuits", "knock-backs"]);
    assert!(feedback.lines().count() <= 32, "{feedback}");
}

#[test]
fn design_may_be_added_to_any_assignment_and_refresh_tells_the_students() {
    let folder = with_homework("hw", "  design: 6\n");
    let settings = folder
        .read("hw/assignment.yaml")
        .replace("wording: 10", "wording: 4")
        .replace("Snakes and Ladders", "Week 3");
    let handout =
        folder.read("hw/students/HANDOUT.md").replace("## Marks", "Due on Friday.\n\n## Marks");
    folder.write("hw/assignment.yaml", settings).write("hw/students/HANDOUT.md", &handout);
    folder.write("hw/students/tests/turns-9.yaml", "players: [Al]\nsnakes: {}\nrolls: [2]");
    has(folder.run("assignment hw --refresh", "").exits(0), &["Wrote 4 files"]);
    has(
        &folder.read("hw/students/HANDOUT.md"),
        &["# Week 3\n", "Due on Friday.", "| wording | 4 |", "| design | 6 |", "two thirds"],
    );
    has(&folder.read("hw/students/assignment.yaml"), &["Week 3", "  design: 6\n"]);
    assert_eq!(folder.read("hw/students/tests/turns-9.in"), "0\n0\n1\nAl\n0\n0\n1 0 0\n1\n2\n");
    has(
        &folder.read("hw/students/tests/turns-9.out"),
        &["[Al] rolled a [2] and moved from square [1] to [3]."],
    );
    assert_eq!(folder.read("hw/replaced/1/HANDOUT.md"), handout);
    has(folder.run("assignment hw --refresh", "").exits(0), &["Wrote 0 files"]);

    if has_python() {
        let classes = "class Die:\n    '''Rolls.'''\n    faces = 6\nclass Big_Stick:\n    reach = 10\nKIT = Die, Big_Stick\n";
        folder.write("class/amy.py", format!("{classes}{RIGHT_PY}"));
        // Three thirds and two thirds of one class's 0.75.
        assert_eq!(
            rows(&folder.run("grade hw --submissions class --format json", ""), "score"),
            ["95.25"]
        );

        // Her classes do none of the work, so there is no mark until the teacher gives that topic's.
        let cell = |heading: &str| {
            folder.run("grade hw --submissions class --out out", "").exits(1);
            let table = folder.read("out/marks.csv");
            let [headings, row] = [0, 1].map(|it| table.lines().nth(it).unwrap().split(','));
            headings.zip(row).find(|it| it.0 == heading).unwrap().1.to_owned()
        };
        assert_eq!([cell("status"), cell("mark")], ["needs a look", ""]);
        let table = folder.read("out/marks.csv");
        has(&table, &["thin classes", ",4,,"]);
        folder.write("out/marks.csv", table.replacen(",4,,", ",4,2,", 1));
        assert_eq!([cell("status"), cell("mark")], ["marked", "96"]);
        has(&folder.read("out/marks.csv"), &["You gave the mark. It needed a look: Nearly all"]);
    }
}

#[test]
fn the_whole_game_is_marked_and_not_an_old_draft_that_passes_more_tests() {
    if !has_python() {
        return;
    }
    let folder = with_full("");
    let slip = RIGHT_PY.replace("gets another turn", "gets one more turn");
    let (rules, _) = slip.split_once("if __name__").unwrap();
    let game = format!("{rules}\n{}", LIVE_PY.replace("import right", "").replace("right.", ""));
    let draft = format!("{rules}replay() if sys.argv[1:] else print('Not written yet')");
    let draft = draft.replace("gets one more turn", "gets another turn");
    folder.write("class/amy/game.py", game).write("class/amy/old/game.py", draft);
    let line = "grade hw --submissions class --sandbox off --format json --keep k";
    let report = folder.run(line, "").json(1);
    has(&folder.read("k/amy/live-01/output.txt"), &["Board snakes:"]);
    let amy = &report["submissions"][0];
    has(amy["note"].as_str().unwrap(), &["Ran game.py, and not"]);
    assert_eq!(amy["flags"].to_string().matches("no live game").count(), 0, "{amy}");
}

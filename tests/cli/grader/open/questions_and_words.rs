//! Programs with their own questions, words and board.

use serde_json::{Value, json};

use crate::helpers::*;

fn grade(folder: &Folder, line: &str, mistake: &str) -> Ran {
    folder.write("seed", "1\n");
    let mut command = folder.command(&format!("grade {line} --jobs 1 -- sh"));
    finish(command.arg(repo("tests/stand-in/open.sh")).args(["seed", mistake]), "")
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn the_open_assignment_marks_each_topic_apart() {
    let folder = Folder::new();
    folder.run("assignment hw --interactive --rules basic --seed 1", "").exits(0);
    has(&folder.read("hw/students/HANDOUT.md"), &["random board", "difficulty", "`Dice`"]);
    assert!(folder.path("hw/autograder/run_autograder").exists());
    for (mistake, lost) in [
        ("none", &[][..]),
        ("bounces", &["overshoot"]),
        ("five-faces", &["dice"]),
        ("one-board", &["board"]),
        ("no-snakes", &["snakes and ladders", "board"]),
    ] {
        let ran = grade(&folder, "hw --runs 3 --format json", mistake);
        let marks = &ran.json(i32::from(!lost.is_empty()))["submissions"][0];
        let topics = marks["topics"].as_array().unwrap().iter();
        let short: Vec<&Value> = topics
            .filter(|topic| topic["score"] != topic["max_score"])
            .map(|topic| &topic["name"])
            .collect();
        assert_eq!((&marks["status"], json!(short)), (&json!("marked"), json!(lost)), "{mistake}");
    }
    let report = grade(&folder, "hw --runs 3", "one-board");
    has(&report.exits(1).replace('\n', " "), &["A game broke this rule", "the same in every game"]);
}

#[test]
fn a_slip_in_the_command_says_what_to_do() {
    let folder = Folder::new();
    folder.run("assignment hw --interactive --seed 1", "").exits(0);
    folder.write("class/amy/main.py", "");
    folder.write("class.zip", "");
    let error = |line: &str| {
        let ran = folder.run(line, "");
        ran.exits(2);
        ran.err
    };
    has(&error("grade hw class.zip"), &["put --submissions before it"]);
    has(&error("grade hw --submissions class --only amy --only ben"), &["--only takes one"]);
    std::fs::remove_file(folder.path("hw/assignment.yaml")).unwrap();
    has(&error("grade hw --submissions class"), &["assignment.yaml: it is missing"]);
}

#[test]
fn a_question_with_no_answer_is_quoted_and_can_be_given_one() {
    let folder = Folder::new();
    folder.write("a.yaml", "{rules: basic, players: [Jane, Mary Ann], snakes: 4, ladders: 3}");
    let flags = "a.yaml --interactive --own-board --runs 1";
    let report = grade(&folder, flags, "asks-more");
    has(&report.exits(1).replace('\n', " "), &["needs a look", "What is your favourite animal?"]);
    let report = grade(&folder, &format!("{flags} --answer ANIMAL=cat"), "asks-more");
    has(report.exits(0), &["Read `dice ", "as the roll and `is now on "]);
}

#[test]
fn a_bad_exit_status_does_not_hide_a_bad_die() {
    let folder = Folder::new();
    folder.write("a.yaml", "{rules: basic, players: [Jane, Ben], snakes: 4, ladders: 3}");
    folder.write("status.sh", "sh \"$@\"; exit 3");
    let flags = "a.yaml --interactive --own-board --runs 5 --format json -- sh status.sh";
    for (mistake, status, said) in [
        ("none", "needs a look", "The game is legal, but the program exited with status 3"),
        ("five-faces", "marked", "never showed a 6"),
    ] {
        folder.write("seed", "1\n");
        let mut command = folder.command(&format!("grade {flags}"));
        let ran = finish(command.arg(repo("tests/stand-in/open.sh")).args(["seed", mistake]), "");
        let marks = &ran.json(1)["submissions"][0];
        assert_eq!(marks["status"], status, "{marks}");
        has(&marks.to_string(), &[said]);
    }
}

#[test]
fn the_board_that_is_learnt_is_the_one_that_was_played() {
    let folder = Folder::new();
    folder.write("a.yaml", "{players: [Jane, Ben]}");
    let transcript = folder.run("--seed 7 --auto --players Jane,Ben", "").out;
    let reworded = transcript.replace("rolled a", "got").replace("and moved from", "\nleft");
    let verdict = folder.run("referee a.yaml --any-wording --own-board --format json", reworded);
    let verdict = verdict.json(0);
    let board = folder.run("board --seed 7 --players Jane,Ben --format json", "").json(0);
    let snakes = verdict["board"]["snakes"].as_object().unwrap();
    assert!(!snakes.is_empty() && verdict["moves"] == moves(&transcript), "{verdict}");
    assert!(snakes.iter().all(|(head, tail)| board["snakes"][head] == *tail), "{verdict} {board}");
}

#[test]
fn output_that_cannot_be_understood_is_not_blamed() {
    let folder = Folder::new();
    folder.write("a.yaml", "{rules: basic, players: [Jane], snakes: {}}");
    let verdict =
        folder.run("referee a.yaml --any-wording --format json", "Jane is on 4\nJane won");
    let verdict = verdict.json(1);
    assert_eq!([&verdict["legal"], &verdict["readable"]], [false, false]);
    assert!(!verdict["reason"].as_str().unwrap().contains("Rule"));
}

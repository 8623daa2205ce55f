//! `check.py` and `Check.java`, which students run on their own programs.

use std::process::Command;

use crate::helpers::*;

const LISTINGS: &str = include_str!("../../../listings.txt");

fn students() -> Folder {
    let folder = Folder::new();
    folder.copy(&FULL, "hw");
    folder
}

fn run(folder: &Folder, words: &[&str]) -> Ran {
    let mut command = Command::new(words[0]);
    finish(
        command.args(&words[1..]).current_dir(folder.path("hw/students")).env("PATH", &*PATH),
        "",
    )
}

/// Runs each checker on the stand-in, after each `(old, new)` edit to it. The topics that fail must
/// be `failed`, and the report must have `phrases`.
fn check(edits: &[(&str, &str)], failed: &[&str], phrases: &[&str]) {
    if !has_python() {
        return;
    }
    let folder = students();
    assert!(edits.iter().all(|(old, _)| LIVE_PY.contains(old) || RIGHT_PY.contains(old)));
    let edited =
        |text: &str| edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    folder
        .write("hw/students/live.py", edited(LIVE_PY))
        .write("hw/students/right.py", edited(RIGHT_PY));
    let checkers = [Some([PYTHON, "check.py"]), has_java().then_some(["java", "Check.java"])];
    for [language, checker] in checkers.into_iter().flatten() {
        let ran = run(&folder, &[language, checker, PYTHON, "-S", "live.py"]);
        let report = ran.exits(i32::from(!failed.is_empty()));
        let topics =
            report.lines().filter_map(|line| line.strip_prefix("FAIL ")?.split(" (").next());
        assert_eq!(Vec::from_iter(topics), failed, "{checker}: {report}");
        has(report, phrases);
    }
}

#[test]
fn a_right_program_passes_and_design_is_not_checked() {
    check(&[], &[], &["design: not checked", "worth 84 of the 84"]);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn other_words_and_prompts_cost_only_wording() {
    let edits = [
        ("rolled a", "threw a"),
        ("    right.replay() if", "    print('Number 1: ', end='')\n    right.replay() if"),
    ];
    check(&edits, &["wording"], &["the moves are right", "Line 1 should be: ", "79 of the 84"]);
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn a_wrong_rule_and_a_missing_face_fail_their_own_topics() {
    let edits = [("roll == 6", "False"), ("randint(1, 6)", "randint(1, 5)")];
    check(&edits, &["sixes", "rules together", "dice"], &["Your die has no 6"]);
}

#[test]
fn both_checkers_read_every_listing_in_the_table() {
    const PYTHON_READER: &str = "import check, sys
for case in sys.argv[1:]:
    counts, output = open(case).read().split('\\n', 1)
    print(str(check.find_lists(output, check.numbers(counts))).replace('None', 'null'))";
    const JAVA_READER: &str = "class Reader { public static void main(String[] cases) throws Exception {
        for (String file : cases) {
            var lines = Check.lines(new java.io.File(file));
            int[] counts = Check.numbers(lines.get(0)).stream().mapToInt(it -> it).toArray();
            System.out.println(Check.findLists(String.join(\"\\n\", lines.subList(1, lines.size())), counts));
        }
    } }";
    let (folder, table) = (students(), LISTINGS.replace('\r', ""));
    let (mut files, mut expected) = (Vec::new(), Vec::new());
    for (number, case) in table.split("\n\n").skip(1).enumerate() {
        let (_comment, rest) = case.split_once('\n').unwrap();
        let (output, lists) = rest.split_once("\n=>").unwrap();
        folder.write(&format!("hw/students/{number}.txt"), output);
        files.push(format!("{number}.txt"));
        let lists = lists.split('|').map(|list| match list.trim() {
            "-" => "null".to_owned(),
            numbers => format!("[{}]", numbers.replace(' ', ", ")),
        });
        expected.push(format!("[{}]", Vec::from_iter(lists).join(", ")));
    }
    let reads_all = |reader: &[&str]| {
        let words = reader.iter().copied().chain(files.iter().map(String::as_str));
        let ran = run(&folder, &Vec::from_iter(words));
        assert_eq!(Vec::from_iter(ran.exits(0).lines()), expected, "{}", reader[0]);
    };
    if has_python() {
        reads_all(&[PYTHON, "-c", PYTHON_READER]);
    }
    if has_java() {
        folder.write("hw/students/Reader.java", JAVA_READER);
        run(&folder, &["javac", "Check.java", "Reader.java"]).exits(0);
        reads_all(&["java", "-cp", ".", "Reader"]);
    }
}

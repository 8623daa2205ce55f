//! What each mistake in the rules costs, and what the student is told.

use super::recorded::{self, HOMEWORK, OTHER_HOMEWORK, assignment, lost, score};
use crate::game::{RuleOption, Rules};
use crate::grader::gradebook::all_that_a_student_sees;
use crate::grader::marks::{self, FindingKind, Marks};
use crate::grader::mistakes::{Played, catalogue};
use crate::grader::suite::{Feed, Matching, Mode, Suite, Task, TestCase};
use crate::rulebook::{Rule, Topic};
use crate::support::threads;

#[path = "../../../tests/stand-in/student.rs"]
mod student;

/// The marks of a program that prints `output` for each test.
fn marks_for(suite: &Suite, output: impl Fn(&TestCase) -> Option<String>) -> Option<Marks<'_>> {
    Some(recorded::marks(suite, &recorded::printing(suite, output)?))
}

#[test]
#[ignore = "slow: .ci/run runs it"]
fn each_mistake_is_charged_once_and_every_lost_mark_has_a_reason() {
    for (seed, suite) in
        [(1, &*HOMEWORK), (2, &*OTHER_HOMEWORK), (3, &assignment(Task::Scripted, 3))]
    {
        threads::map(threads::cores(), &catalogue(Rules::ASSIGNMENT, None), |mistake| {
            let output = |test: &TestCase| {
                Some(
                    Played::with(&test.game, test.rolls()?, &[mistake])?
                        .lines()
                        .map(|line| line + "\n")
                        .collect(),
                )
            };
            let Some(marks) = marks_for(suite, output) else { return };
            let wording = &marks.topics.last().map(|it| it.share * it.weight).unwrap();
            let least =
                if lost(&marks).iter().any(|&it| it != Topic::Wording) { 10.0 } else { 8.0 };
            let has_right_moves =
                !marks.findings.iter().any(|it| matches!(it.kind, FindingKind::WordingNotCompared));
            assert!(*wording >= least || !has_right_moves, "seed {seed}: {}", mistake.as_if);
            for topic in lost(&marks) {
                assert!(
                    marks.findings.iter().any(|it| it.topics.contains(&topic)),
                    "seed {seed}: {}",
                    mistake.as_if
                );
            }
        });
    }
}

#[test]
fn a_slip_in_one_rule_costs_its_own_topic_and_no_other() {
    let all = catalogue(Rules::ASSIGNMENT, None);
    for (words, topic) in [
        ("a big stick could not reach the last square", Topic::BigSticks),
        ("a six gave no extra turn when it would take the piece past", Topic::Sixes),
        ("a move took at most one snake or ladder", Topic::SnakesAndLadders),
    ] {
        let mistake = all.iter().find(|it| it.as_if.contains(words)).unwrap();
        let output = |test: &TestCase| {
            let played = Played::with(&test.game, test.rolls()?, &[mistake])?;
            Some(played.lines().map(|line| line + "\n").collect())
        };
        for suite in [&*HOMEWORK, &*OTHER_HOMEWORK] {
            let marks = marks_for(suite, output).unwrap();
            assert_eq!(lost(&marks), [topic, Topic::Together], "{words}");
        }
    }
}

#[test]
fn a_line_that_is_called_expected_is_in_the_right_game() {
    let (suite, all) = (&*HOMEWORK, catalogue(Rules::ASSIGNMENT, None));
    let no_items = all.iter().find(|it| it.option() == Some(RuleOption::Items(false))).unwrap();
    let mut examples = 0;
    for other in all.iter().filter(|it| it.rule == Rule::Chain) {
        let output = |test: &TestCase| {
            let played = Played::with(&test.game, test.rolls()?, &[no_items, other])?;
            Some(played.lines().map(|line| line + "\n").collect())
        };
        for finding in marks_for(suite, output).map_or(Vec::new(), |marks| marks.findings) {
            if let FindingKind::KnownMistake { changed_line: Some(line), .. } = finding.kind {
                let right = &suite.tests[finding.tests[0]].right_game.as_ref().unwrap().transcript;
                assert!(right.contains(&line.expected.unwrap_or_default()), "{}", other.as_if);
                examples += 1;
            }
        }
    }
    assert!(examples > 5);
}

#[test]
fn moves_that_cannot_be_read_need_a_look_even_if_the_closing_lines_are_right() {
    let output = |test: &TestCase| {
        Some(test.right_game.as_ref()?.transcript.replace(" and moved", ".\nThe piece moved"))
    };
    assert_eq!(marks_for(&HOMEWORK, output).unwrap().standing, marks::Standing::NeedsALook);
}

#[test]
fn a_part_whose_lines_are_printed_is_not_called_unwritten() {
    // The move line gives the far end of a snake or a ladder, even if the snake is then fed.
    let output = |test: &TestCase| {
        let board = test.game.board();
        let snakes = board.snakes().map(|it| (it.head(), it.tail()));
        let jumps = Vec::from_iter(snakes.chain(board.ladders().map(|it| (it.foot(), it.top()))));
        let line = |line: &str| {
            let ends_on =
                |it: &&(_, _)| line.contains(" rolled ") && line.ends_with(&format!("[{}].", it.0));
            match jumps.iter().find(ends_on) {
                Some((_, end)) => format!("{}[{end}].\n", &line[..line.rfind('[').unwrap()]),
                None => format!("{line}\n"),
            }
        };
        Some(test.right_game.as_ref()?.transcript.lines().map(line).collect())
    };
    let findings = marks_for(&HOMEWORK, output).unwrap().findings;
    let is_named = |it: &marks::Finding| matches!(it.kind, FindingKind::KnownMistake { .. });
    assert!(!findings.is_empty() && !findings.iter().any(is_named));
}

#[test]
fn printing_only_the_visible_answers_earns_no_topic_in_full() {
    let right = |test: &TestCase| test.right_game.as_ref().unwrap().transcript.clone();
    let on_purpose = HOMEWORK.tests.iter().find(|it| it.topic() == Some(Topic::Together)).unwrap();
    let output = |test: &TestCase| match test.is_visible() && test.path != on_purpose.path {
        true => Some(right(test)),
        false => Some(right(test).replace("to [", "to [1")),
    };
    assert!(score(&marks_for(&HOMEWORK, output).unwrap()) < 50.0);
}

#[test]
fn a_forgotten_line_break_costs_only_wording() {
    for end in ["].\n", "\n"] {
        let output =
            |test: &TestCase| Some(test.right_game.as_ref()?.transcript.replace(end, end.trim()));
        assert_eq!(lost(&marks_for(&HOMEWORK, output).unwrap()), [Topic::Wording]);
    }
}

#[test]
fn a_move_line_in_any_words_costs_one_part_of_the_wording() {
    let suite = &*HOMEWORK;
    let right = |test: &TestCase| test.right_game.as_ref().unwrap().transcript.clone();
    for words in [
        ["threw a", "and moved from square", "] to ["],
        ["würfelt", "und zieht von", "] nach ["],
        [":", ":", " "],
    ] {
        let reworded = |line: &str| match line.contains(" rolled a ") {
            true => line
                .replace("rolled a", words[0])
                .replace("and moved from square", words[1])
                .replace("] to [", words[2]),
            false => line.into(),
        };
        let marks = marks_for(suite, |test| {
            Some(right(test).lines().map(|line| reworded(line) + "\n").collect())
        })
        .unwrap();
        assert_eq!((lost(&marks), score(&marks)), (vec![Topic::Wording], 98.0), "{words:?}");
    }
}

#[test]
fn a_program_with_several_rules_unwritten_is_told_which() {
    let (suite, all) = (&*HOMEWORK, catalogue(Rules::ASSIGNMENT, None));
    let rules = [Rule::ExtraTurn, Rule::KnockBack, Rule::PickUp, Rule::Biscuit, Rule::BigStick];
    let omitted =
        rules.map(|rule| all.iter().find(|it| it.is_omission && it.rule == rule).unwrap());
    let output = |test: &TestCase| {
        Some(
            Played::with(&test.game, test.rolls()?, &omitted)?
                .lines()
                .map(|line| line + "\n")
                .collect(),
        )
    };
    let Marks { findings, topics, .. } = marks_for(suite, output).unwrap();
    let unwritten = topics.iter().filter(|it| rules.iter().any(|rule| rule.topic() == it.topic));
    assert_eq!(Vec::from_iter(unwritten.map(|it| it.share)), [0.0; 5]);
    let is_omission = |kind: &FindingKind| matches!(kind, FindingKind::KnownMistake { suspect, .. } if suspect.mistake.is_omission);
    assert!(findings.len() >= 3 && findings.iter().all(|it| is_omission(&it.kind)));
}

/// The mistakes that can be planted in the stand-in, but for the one in its own die. The catalogue shares no
/// code with the stand-in, so each checks the other.
fn planted_mistakes() -> Vec<&'static str> {
    let source = include_str!("../../../tests/stand-in/student.rs");
    let mut mistakes =
        Vec::from_iter(source.split("wrong(\"").skip(1).map(|it| it.split('"').next().unwrap()));
    mistakes.sort();
    mistakes.dedup();
    mistakes.retain(|&mistake| mistake != "never-rolls-six");
    assert!(mistakes.len() > 50);
    mistakes
}

fn marks_with<'a>(suite: &'a Suite, planted: &str) -> Marks<'a> {
    marks_for(suite, |test| Some(student::play(&test.input, vec![planted.into()]))).unwrap()
}

fn named(marks: &Marks) -> String {
    let as_if = |finding: &marks::Finding| match &finding.kind {
        FindingKind::KnownMistake { suspect, .. } => Some(String::from_iter(
            [&suspect.mistake].into_iter().chain(&suspect.alternatives).map(|it| &*it.as_if),
        )),
        _ => None,
    };
    marks.findings.iter().filter_map(as_if).collect()
}

#[test]
fn each_planted_mistake_costs_a_little_and_is_named() {
    let mut unnamed = Vec::new();
    for planted in planted_mistakes().into_iter().filter(|&it| it != "other-wording") {
        let marks = marks_with(&HOMEWORK, planted);
        assert!((60.0..=98.0).contains(&score(&marks)), "{planted}: {}", score(&marks));
        unnamed.extend(named(&marks).is_empty().then_some(planted));
    }
    assert!(unnamed.is_empty(), "{unnamed:?}");
}

#[test]
fn the_small_scenarios_catch_every_planted_mistake() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/assignment"))
        .sort_by_file_name();
    let files = files
        .into_iter()
        .map(|it| it.unwrap().into_path())
        .filter(|it| it.extension() == Some("yaml".as_ref()));
    let test = |path: std::path::PathBuf| {
        let scenario = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        TestCase::new(&scenario, &path, Feed::Plain, Mode::GivenRolls(Matching::Exact)).unwrap()
    };
    let (suite, mut unnamed) =
        (recorded::suite(Task::Scripted, files.map(test).collect(), None), Vec::new());
    for planted in planted_mistakes() {
        let marks = marks_with(&suite, planted);
        let mut failed = marks.results.iter().filter(|it| !it.outcome.has_passed());
        assert!(
            failed.any(|it| !it.test.path.parent().unwrap().ends_with("10-whole-games")),
            "{planted}"
        );
        let words = match planted {
            "biscuit-stays-on-the-board" => "a biscuit stayed on the board",
            "knocks-back-on-1" => "from the start square",
            "stick-stops-at-89" => "could not reach the last square",
            "three-sixes-end-the-turn" => "at most two extra moves",
            _ => "",
        };
        assert!(named(&marks).contains(words), "{planted}: {}", named(&marks));
        unnamed.extend(named(&marks).is_empty().then_some(planted));
    }
    assert!(unnamed.len() <= 3, "{unnamed:?}");
}

#[test]
fn an_unknown_mistake_shows_the_first_line_that_differs_and_names_no_rule() {
    // After a biscuit is fed, this program puts the piece one square back.
    let output = |test: &TestCase| {
        let right = &test.right_game.as_ref()?.transcript;
        let Some((before, after)) = right.split_once("fed a biscuit to the snake") else {
            return Some(format!("Welcome!\n{right}"));
        };
        Some(format!(
            "Welcome!\n{before}picked up a biscuit{}",
            after.replace("square [", "square [1")
        ))
    };
    let text = all_that_a_student_sees(&marks_for(&HOMEWORK, output).unwrap(), &HOMEWORK);
    let line = |start: &str| text.lines().map(str::trim).find(|it| it.starts_with(start)).unwrap();
    assert!(line("expected:").contains("fed a biscuit"), "{text}");
    assert!(line("actual:").contains("picked up a biscuit"), "{text}");
    assert!(!text.contains("this rule") && !text.contains("Rule:"), "{text}");
}

#[test]
fn a_missing_line_is_always_shown() {
    let output = |test: &TestCase| {
        let lines = test.right_game.as_ref()?.transcript.split_inclusive('\n');
        Some(
            lines
                .filter(|it| {
                    it.contains("rolled") || it.contains("biscuits [") || it.contains("Game")
                })
                .collect(),
        )
    };
    let text = all_that_a_student_sees(&marks_for(&HOMEWORK, output).unwrap(), &HOMEWORK);
    assert!(text.matches("is missing").count() > 4, "{text}");
    assert_eq!(text.matches("is missing").count(), text.matches("is missing: [").count(), "{text}");
}

#[test]
fn a_habit_that_is_harmless_by_itself_is_not_named() {
    let all = catalogue(Rules::ASSIGNMENT, None);
    let both = ["ended at the first finish", "those who did not finish were placed by seat"]
        .map(|words| all.iter().find(|it| it.as_if.contains(words)).unwrap());
    let marks_of = |mistakes| {
        let output = |test: &TestCase| {
            let played = Played::with(&test.game, test.rolls()?, mistakes)?;
            Some(played.lines().map(|line| line + "\n").collect())
        };
        marks_for(&HOMEWORK, output).unwrap()
    };
    let (alone, with_habit) = (marks_of(&both[..1]), marks_of(&both));
    assert_eq!((named(&with_habit), lost(&with_habit)), (named(&alone), lost(&alone)));
    assert!(!lost(&alone).contains(&Topic::KnockBacks), "{:?}", lost(&alone));
}

#[test]
fn a_new_test_of_one_topic_takes_no_marks_from_another() {
    // No known mistake is like this one: the move after a second six is reported wrongly.
    let output = |test: &TestCase| {
        let right = &test.right_game.as_ref()?.transcript;
        let has_two_sixes = right.matches("gets another turn").count() >= 2;
        Some(if has_two_sixes { right.replace("] to [", "] to [1") } else { right.clone() })
    };
    let mode = Mode::GivenRolls(Matching::Topic(Topic::Sixes));
    let mine = "players: [Al, Bo]\nsnakes: {}\nrolls: [6, 6, 6, 1]".parse().unwrap();
    let mine = TestCase::new(&mine, "sixes-mine.yaml".as_ref(), Feed::Plain, mode).unwrap();
    let mut tests = HOMEWORK.tests.clone();
    tests.retain(|it| {
        it.topic() != Some(Topic::Sixes)
            || output(it).as_ref() == it.right_game.as_ref().map(|it| &it.transcript)
    });
    let [before, after] = [tests.clone(), [tests, vec![mine]].concat()].map(|tests| {
        let suite = recorded::suite(Task::Scripted, tests, HOMEWORK.scheme.clone());
        let marks = marks_for(&suite, output).unwrap();
        let failed = marks.results.iter().filter(|it| !it.outcome.has_passed());
        (lost(&marks), Vec::from_iter(failed.filter_map(|it| it.test.topic())))
    });
    assert_eq!(before.0, [Topic::Together], "{before:?}");
    assert!(before.1.iter().any(|&it| it != Topic::Together));
    assert_eq!(after.0, [Topic::Sixes, Topic::Together]);
}

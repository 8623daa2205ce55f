//! The stages together, on output that is made without running a program.

use std::path::Path;
use std::sync::LazyLock;

use super::assignment::Assignment;
use super::marks::{self, FindingKind, Marks, StageResults, TopicScore};
use super::mistakes::{Played, catalogue};
use super::programs::{BuiltSubmission, Run};
use super::suite::{Feed, Matching, Mode, Scheme, Suite, Task, TestCase};
use super::trials::{Knowledge, Observations, Trials, judge};
use crate::game::Rules;
use crate::rulebook::{Rule, Topic};
use crate::support::threads;

#[path = "../../tests/stand-in/student.rs"]
mod student;

/// The default assignment with the seed 1.
static HOMEWORK: LazyLock<Suite> = LazyLock::new(|| suite(1));

fn suite(seed: u64) -> Suite {
    let (rules, feed, task) = (Rules::ASSIGNMENT, Feed::Plain, Task::Scripted);
    let files =
        Assignment { title: "T".into(), rules, squares: 100, feed, task, seed }.files().unwrap();
    let scheme = Scheme::read(files[0].1.as_bytes()).unwrap();
    let test = |(name, text): &(String, String)| {
        let mode = Mode::GivenRolls(Matching::Topic(scheme.topic_of(Path::new(name)).ok()?));
        TestCase::new(&text.parse().ok()?, Path::new(name), feed, mode).ok()
    };
    let tests = files.iter().filter(|(name, _)| name.ends_with(".yaml")).filter_map(test).collect();
    of_tests(tests, Some(scheme))
}

fn of_tests(tests: Vec<TestCase>, scheme: Option<Scheme>) -> Suite {
    Suite {
        hidden_fingerprints: Default::default(),
        visible_fingerprints: Default::default(),
        files: Vec::new(),
        tests,
        scheme,
        task: Task::Scripted,
        starter: Vec::new(),
        omits_design: false,
    }
}

/// The marks of a program that prints `output` for each test.
fn marks_for(suite: &Suite, output: impl Fn(&TestCase) -> Option<String>) -> Option<Marks<'_>> {
    let result =
        |test| Some(judge(suite.task, test, &Run::printing(output(test)?), &Knowledge::default()));
    let trials = Trials::new(suite, suite.tests.iter().map(result).collect::<Option<_>>()?);
    Some(marks::score(
        suite,
        &BuiltSubmission::default(),
        StageResults { trials: Some(trials), ..StageResults::default() },
    ))
}

fn lost(marks: &Marks) -> Vec<Topic> {
    marks.topics.iter().filter(|it| it.score < it.max_score).map(|it| it.topic).collect()
}

#[test]
fn each_mistake_is_charged_once_and_every_lost_mark_has_a_reason() {
    for (seed, suite) in [(1, &*HOMEWORK), (2, &suite(2)), (3, &suite(3))] {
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
            let TopicScore { score: wording, .. } = marks.topics.last().unwrap();
            let least =
                if lost(&marks).iter().any(|&it| it != Topic::Wording) { 10.0 } else { 8.0 };
            let has_right_moves = marks
                .results
                .iter()
                .any(|it| matches!(it.observations, Observations::RightMoves { .. }));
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
        assert_eq!((lost(&marks), marks.score), (vec![Topic::Wording], 98.0), "{words:?}");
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
    let findings = marks_for(suite, output).unwrap().findings;
    let is_omission = |kind: &FindingKind| matches!(kind, FindingKind::KnownMistake { suspect, .. } if suspect.mistake.is_omission);
    assert!(findings.len() >= 3 && findings.iter().all(|it| is_omission(&it.kind)));
}

/// The mistakes that can be planted in the stand-in, but for the one in its own die. The catalogue shares no
/// code with the stand-in, so each checks the other.
fn planted_mistakes() -> Vec<&'static str> {
    let source = include_str!("../../tests/stand-in/student.rs");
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
        assert!((60.0..=98.0).contains(&marks.score), "{planted}: {}", marks.score);
        unnamed.extend(named(&marks).is_empty().then_some(planted));
    }
    // This one counts the sixes of all the players together, which no listed mistake does.
    assert_eq!(unnamed, ["three-sixes-end-the-turn"]);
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
    let (suite, mut unnamed) = (of_tests(files.map(test).collect(), None), Vec::new());
    for planted in planted_mistakes() {
        let marks = marks_with(&suite, planted);
        let mut failed =
            suite.tests.iter().zip(&marks.results).filter(|(_, result)| !result.has_passed());
        assert!(
            failed.any(|(test, _)| !test.path.parent().unwrap().ends_with("10-whole-games")),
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

//! The stages together, on output that is made without running a program.

use std::path::Path;

use super::assignment::Assignment;
use super::marks::{self, FindingKind, Marks, StageResults, TopicScore};
use super::mistakes::{Played, catalogue};
use super::programs::{BuiltSubmission, Run};
use super::suite::{Feed, Matching, Mode, Scheme, Suite, Task, TestCase};
use super::trials::{Knowledge, Observations, Trials, judge};
use crate::game::Rules;
use crate::rulebook::{Rule, Topic};
use crate::support::threads;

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
    Suite {
        hidden_fingerprints: Default::default(),
        visible_fingerprints: Default::default(),
        files: Vec::new(),
        tests,
        scheme: Some(scheme),
        task,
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
    for seed in 1..=3 {
        let suite = suite(seed);
        threads::map(threads::cores(), &catalogue(Rules::ASSIGNMENT, None), |mistake| {
            let output = |test: &TestCase| {
                Some(
                    Played::with(&test.game, test.rolls()?, &[mistake])?
                        .lines()
                        .map(|line| line + "\n")
                        .collect(),
                )
            };
            let Some(marks) = marks_for(&suite, output) else { return };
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
    let suite = suite(1);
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
        let marks = marks_for(&suite, |test| {
            Some(right(test).lines().map(|line| reworded(line) + "\n").collect())
        })
        .unwrap();
        assert_eq!((lost(&marks), marks.score), (vec![Topic::Wording], 98.0), "{words:?}");
    }
}

#[test]
fn a_program_with_several_rules_unwritten_is_told_which() {
    let (suite, all) = (suite(1), catalogue(Rules::ASSIGNMENT, None));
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
    let findings = marks_for(&suite, output).unwrap().findings;
    let is_omission = |kind: &FindingKind| matches!(kind, FindingKind::KnownMistake { suspect, .. } if suspect.mistake.is_omission);
    assert!(findings.len() >= 3 && findings.iter().all(|it| is_omission(&it.kind)));
}

use std::path::Path;

use super::judge::judge;
use super::*;
use crate::game::Rules;
use crate::grader::assignment::Assignment;
use crate::grader::mistakes::{Played, catalogue};
use crate::grader::programs::Run;
use crate::support::threads;

fn suite(seed: u64) -> (Scheme, Vec<TestCase>) {
    let (rules, feed) = (Rules::ASSIGNMENT, Feed::Plain);
    let assignment = Assignment {
        title: "T".into(),
        rules,
        squares: 100,
        feed,
        is_interactive: false,
        is_full: false,
        seed,
    };
    let files = assignment.files().unwrap();
    let scheme = Scheme::read(files[0].1.as_bytes()).unwrap();
    let test = |(name, text): &(String, String)| {
        let mode = Mode::GivenRolls(Matching::Topic(scheme.topic_of(Path::new(name)).ok()?));
        TestCase::new(&text.parse().ok()?, Path::new(name), feed, mode).ok()
    };
    let tests = files.iter().filter(|(name, _)| name.ends_with(".yaml")).filter_map(test).collect();
    (scheme, tests)
}

#[test]
fn each_mistake_is_charged_once_and_every_lost_mark_has_a_reason() {
    for seed in 1..=3 {
        let (scheme, tests) = suite(seed);
        threads::map(threads::cores(), &catalogue(Rules::ASSIGNMENT, None), |mistake| {
            let judged = tests.iter().map(|test| {
                let played = Played::with(&test.game, test.rolls()?, &[mistake])?;
                let run = Run::printing(played.lines().map(|line| line + "\n").collect());
                Some(judge(test, &run, Default::default(), ""))
            });
            let Some(judged) = judged.collect::<Option<Vec<_>>>() else { return };
            let marks =
                Marks::new(&Default::default(), &tests, &judged, Default::default(), Some(&scheme));
            let (wording, rules) = marks.topics.split_last().unwrap();
            let is_lost = |topic: &&TopicMark| topic.score < topic.max_score;
            let least = if rules.iter().any(|it| is_lost(&it)) { 10.0 } else { 8.0 };
            let has_right_moves =
                judged.iter().any(|it| matches!(it.shown, judged::Shown::RightMoves { .. }));
            assert!(wording.score >= least || !has_right_moves, "seed {seed}: {}", mistake.as_if);
            for topic in marks.topics.iter().filter(is_lost) {
                let explains = |reason: &Reason| reason.topics.contains(&topic.name);
                assert!(marks.findings.iter().any(explains), "seed {seed}: {}", mistake.as_if);
            }
        });
    }
}

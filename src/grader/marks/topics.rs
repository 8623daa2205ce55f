//! An assignment's marks, topic by topic.

use super::stages::StageResults;
use crate::grader::mistakes::{Mistake, Played};
use crate::grader::suite::{Scheme, Suite, TestCase};
use crate::grader::trials::{
    GamesResult, KnownMistake, ScriptedResult, ScriptedResults, TestOutcome, Trials,
};
use crate::rulebook::{Requirement, Rule, Topic};

/// The topic `wording` is divided into this many equal parts. Each kind of line that is worded
/// wrongly costs one part.
const WORDING_PARTS: usize = 5;

pub(crate) struct TopicScore {
    pub(crate) topic: Topic,
    /// The fraction of the topic's marks that was earned, from 0 to 1.
    pub(crate) share: f64,
    pub(crate) weight: f64,
}

pub(super) fn scores(suite: &Suite, stages: &StageResults) -> Vec<TopicScore> {
    let Some(scheme) = &suite.scheme else { return Vec::new() };
    let score = |&(topic, weight): &(Topic, f64)| {
        let share = stages.trials().map_or(0.0, |trials| share(topic, scheme, trials, stages));
        TopicScore { topic, share, weight }
    };
    scheme.marks.iter().map(score).collect()
}

/// Rounds a mark to two decimal places. A half goes up, even if floating point has made it a little less.
pub(crate) fn hundredths(mark: f64) -> f64 {
    (mark * 100.0 + 1e-7).round() / 100.0
}

/// The share of a topic that is earned, from 0 to 1.
fn share(topic: Topic, scheme: &Scheme, trials: &Trials, stages: &StageResults) -> f64 {
    match (topic, trials) {
        (Topic::Design, _) => stages.design.as_ref().map_or(0.0, |design| design.share()),
        (_, Trials::OwnDice(all)) => open_share(topic, &all.results),
        (Topic::Wording, Trials::Scripted(trials)) => wording_share(trials),
        _ if !scheme.has_tests_of(topic) => {
            f64::from(stages.live.as_ref().is_some_and(|it| it.earns(topic)))
        }
        (_, Trials::Scripted(trials)) => {
            let results = || trials.tests.iter().zip(&trials.results);
            let its_own = || {
                let indexes =
                    (0..trials.tests.len()).filter(|&it| trials.tests[it].topic() == Some(topic));
                indexes
                    .filter(|&it| !is_charged_elsewhere(it, trials))
                    .map(|it| &trials.results[it])
            };
            // A test of another topic still passes if the program ends badly after the right moves.
            // Each such run counts as one more failed test of the topic `results`.
            let late_failures =
                results().filter(|(_, it)| topic == Topic::Results && it.late_failure.is_some());
            partial_credit(
                its_own().filter(|it| it.outcome.has_passed()).count(),
                its_own().count() + late_failures.count(),
            )
        }
    }
}

/// Whether a failed test is left out of its topic, so that one fault costs one topic.
///
/// A test of sixes may need a snake, to see whether a six still gives another turn. If the test
/// fails only because of a known mistake with snakes, then it says nothing about sixes. That mistake
/// must cost marks in its own topic. If no known mistake explains why such a test failed, we cannot
/// tell which rule is wrong, and the fault must cost marks in `Together`. In both cases, the test's
/// topic must have a test that passed.
pub(super) fn is_charged_elsewhere(index: usize, trials: &ScriptedResults) -> bool {
    let (test, result) = (&trials.tests[index], &trials.results[index]);
    let Some(topic) = test.topic().filter(|_| result.outcome.failure().is_some()) else {
        return false;
    };
    let met = Played::rules_met(&test.game, test.rolls().unwrap_or_default());
    // If a rule that the topic needs is missing altogether, the topic's own rules cannot be seen.
    let leans_on = |Mistake { rule, is_omission, .. }: &Mistake| {
        let hides_the_topic = *is_omission && topic.needs(*rule, test.game.rules());
        let is_elsewhere = ![rule.topic(), Topic::Together].contains(&topic);
        is_elsewhere && !hides_the_topic && met.iter().any(|it| it.topic() == rule.topic())
    };
    let is_of_another_topic = |known: &KnownMistake| {
        let suspects = || known.suspect.mistakes();
        let fails_in_own_topic = |&other: &usize| {
            trials.results[other].outcome.failure().is_some()
                && suspects().any(|it| trials.tests[other].topic() == Some(it.rule.topic()))
        };
        suspects().all(leans_on) && known.tests.iter().any(fails_in_own_topic)
    };
    let is_another_topic =
        |other: Topic| other != topic && met.iter().any(|it| it.topic() == other);
    let mut causes = trials.mistakes.iter().filter(|it| it.tests.contains(&index)).peekable();
    let is_charged = match causes.peek() {
        Some(_) => causes.all(is_of_another_topic),
        None => topic != Topic::Together && is_a_slip_between_rules(trials, is_another_topic),
    };
    let mut results = trials.tests.iter().zip(&trials.results);
    is_charged && results.any(|(test, it)| test.topic() == Some(topic) && it.outcome.has_passed())
}

/// Whether a test may have failed only because other rules meet in it, so that `Together` charges for it.
///
/// Each failed test must mix the rules of several topics, or be of a topic for which `may_be_the_cause`
/// is true. The program must have played each failed test to the end, and must fail a visible test of
/// `Together`. It must also pass a hidden test, which a program that only prints the visible answers
/// does not.
fn is_a_slip_between_rules(
    trials: &ScriptedResults,
    may_be_the_cause: impl Fn(Topic) -> bool,
) -> bool {
    let results = || trials.tests.iter().zip(&trials.results);
    let failed = || results().filter(|(_, it)| !it.outcome.has_passed());
    let hidden = || results().filter(|(test, _)| !test.is_visible());
    let was_played = |it: &ScriptedResult| {
        it.has_moves && it.any_failure().is_some_and(|failure| failure.bad_ending().is_none())
    };
    let fits = |test: &TestCase| {
        has_rules_of_other_topics(test) || test.topic().is_some_and(&may_be_the_cause)
    };
    failed().any(|(test, _)| test.is_visible() && test.topic() == Some(Topic::Together))
        && failed().all(|(test, it)| was_played(it) && fits(test))
        && (hidden().count() == 0 || hidden().any(|(_, it)| it.outcome.has_passed()))
}

fn has_rules_of_other_topics(test: &TestCase) -> bool {
    /// A game meets these rules just by ending.
    const AT_THE_END: [Rule; 3] = [Rule::SafeSquare, Rule::Places, Rule::Points];
    let Some(topic) = test.topic().filter(|&it| it != Topic::Together) else { return true };
    let met = Played::rules_met(&test.game, test.rolls().unwrap_or_default());
    met.iter().any(|it| !topic.needs(*it, test.game.rules()) && !AT_THE_END.contains(it))
}

/// Returns 1 (full marks) if all the tests passed. Otherwise returns half of the fraction that passed.
fn partial_credit(passed: usize, tests: usize) -> f64 {
    if passed == tests { 1.0 } else { passed as f64 / tests as f64 / 2.0 }
}

fn wording_share(trials: &ScriptedResults) -> f64 {
    let only_in_wording = trials.mistakes.iter().filter(|mistake| !fails_a_test(mistake, trials));
    let parts_left =
        WORDING_PARTS.saturating_sub(trials.wording_errors.len() + only_in_wording.count());
    if trials.has_right_moves() { parts_left as f64 / WORDING_PARTS as f64 } else { 0.0 }
}

/// Whether this mistake shows in a failed test. If not, the mistake changes only lines that are
/// marked under the topic `wording`.
pub(super) fn fails_a_test(mistake: &KnownMistake, trials: &ScriptedResults) -> bool {
    mistake.tests.iter().any(|&test| trials.results[test].outcome.failure().is_some())
}

/// The fraction of a topic that is earned in an open assignment, where every game tests every topic.
fn open_share(topic: Topic, results: &[GamesResult]) -> f64 {
    let keeps_topic = |it: &&GamesResult| {
        it.was_understood() && it.broken.keys().all(|&it| charged_for(it) != topic)
    };
    // A test that could not be judged is left out: it counts as neither a pass nor a failure.
    let counts = |it: &&GamesResult| {
        it.was_understood() || !matches!(it.outcome, TestOutcome::NotJudged(..))
    };
    partial_credit(
        results.iter().filter(keeps_topic).count(),
        results.iter().filter(counts).count().max(1),
    )
}

/// The topic that loses marks when a game of an open assignment breaks this requirement. Item rules
/// count under snakes and ladders, because on an unknown board the grader cannot tell them apart.
pub(super) fn charged_for(requirement: Requirement) -> Topic {
    match requirement {
        Requirement::Rule(rule) => match rule.topic() {
            Topic::PickUps | Topic::Biscuits | Topic::BigSticks => Topic::SnakesAndLadders,
            topic => topic,
        },
        Requirement::FairDie => Topic::Dice,
        Requirement::WholeGame => Topic::Finishing,
        Requirement::RandomBoard => Topic::Board,
        _ => Topic::Turns,
    }
}

//! Marking the open form of an assignment, in which every game counts for every topic.

use super::test_case::{Judged, Outcome};
use crate::grader::referee::Map;
use crate::rulebook::{Requirement, Rule, Topic};

/// Boards that share this many snakes and ladders, and never differ, are one board.
const FEWEST_SHARED: usize = 4;

/// The topic that loses marks by a fault. An unknown board cannot tell items from snakes and ladders.
pub(super) fn topic(requirement: Requirement) -> Topic {
    match requirement {
        Requirement::Rule(rule) => match rule.topic() {
            Topic::PickUps | Topic::Biscuits | Topic::BigSticks => Topic::SnakesAndLadders,
            topic => topic,
        },
        Requirement::FairDie => Topic::Dice,
        Requirement::RandomBoard => Topic::Board,
        _ => Topic::Turns,
    }
}

/// Whether a test's games were judged, and kept the rules of this topic.
pub(super) fn passes(judged: &Judged, wanted: Topic) -> bool {
    let was_read = matches!(judged.outcome, Outcome::Passed(_)) || !judged.broken.is_empty();
    was_read && judged.broken.keys().all(|&broken| topic(broken) != wanted)
}

/// Faults the board if it has nothing on it, or is the same in every game.
pub(super) fn check_boards(all: &mut [Judged], maps: &[Vec<Map>]) {
    let pairs = maps.iter().flat_map(|games| games.windows(2));
    let (shared, different) = pairs
        .map(|pair| pair[0].compare(&pair[1]))
        .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let met = |rule| maps.iter().flatten().any(|map| map.rules_met().contains(&rule));
    let (broken, remark): (&[Requirement], _) = match maps.iter().flatten().count() {
        0 => return,
        _ if !met(Rule::Snake) || !met(Rule::Ladder) => (
            &[Requirement::RandomBoard, Requirement::Rule(Rule::Snake)],
            "In all the games, no piece ever met a snake, or none met a ladder.",
        ),
        _ if shared >= FEWEST_SHARED && shared > 4 * different => {
            (&[Requirement::RandomBoard], "The board is the same in every game.")
        }
        _ => return,
    };
    for judged in all.iter_mut().filter(|judged| passes(judged, Topic::Wording)) {
        judged.broken.extend(broken.iter().map(|&requirement| (requirement, remark.into())));
    }
}

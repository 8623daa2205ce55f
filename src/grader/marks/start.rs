//! A program that ignores where the players begin. Nearly every test of an assignment leans on
//! that, so this one mistake would fail them all. Such a program is judged again on the games as it
//! reads them, and loses only the topics that are about the start.

use super::failure::Cause;
use super::judged::{Judged, Outcome};
use super::test_case::TestCase;
use crate::game::{Game, Player};
use crate::grader::mistakes::Played;
use crate::rulebook::Topic;
use crate::support::text::listing;

/// The tests as such a program reads them, and what came of those.
pub(super) struct Restarted {
    pub(super) tests: Vec<TestCase>,
    pub(super) judged: Vec<Judged>,
    /// Set if the games then leave some topic untested.
    pub(super) doubt: Option<String>,
}

/// `None` unless every first move that should begin elsewhere is printed from the start square.
pub(super) fn judge_again(
    tests: &[TestCase],
    judged: &[Judged],
    run: impl Fn(&[TestCase]) -> Vec<Judged>,
) -> Option<Restarted> {
    let elsewhere = |test: &TestCase| {
        test.topic().is_some() && test.game.players()[0].square() != test.game.rules().start()
    };
    let first_moves = tests.iter().zip(judged).filter(|(test, _)| elsewhere(test));
    let mut first_moves = first_moves
        .filter_map(|(test, it)| Some((test, it.printed.first()?.moves.first()?)))
        .peekable();
    first_moves.peek()?;
    if !first_moves
        .all(|(test, first)| first.from == Some(test.game.rules().start().number().into()))
    {
        return None;
    }
    let as_read = |keeps_items: bool| {
        let tests: Vec<TestCase> = tests
            .iter()
            .map(|test| test.played_from(restarted(&test.game, keeps_items)?))
            .collect::<Option<_>>()?;
        Some((run(&tests), tests, keeps_items))
    };
    let exact = |judged: &[Judged]| judged.iter().filter(|it| !it.differs()).count();
    let (mut again, as_read, keeps_items) =
        [false, true].into_iter().filter_map(as_read).max_by_key(|it| exact(&it.0))?;

    for ((test, first), again) in tests.iter().zip(judged).zip(&mut again) {
        let is_about_the_start = matches!(test.topic(), Some(Topic::Turns | Topic::Together));
        if let Some(failure) =
            first.outcome.failure().filter(|_| is_about_the_start && again.has_passed())
        {
            again.outcome = Outcome::from(Cause::IgnoresStart {
                keeps_items,
                first_seen: failure.in_words(&test.game),
            });
        }
    }
    let untested = listing(untested(&as_read), "or");
    let doubt = (!untested.is_empty()).then(|| {
        format!("It ignores where the players begin, so its games never tested {untested}.")
    });
    Some(Restarted { tests: as_read, judged: again, doubt })
}

fn restarted(game: &Game, keeps_items: bool) -> Option<Game> {
    let count = |held: usize| if keeps_items { held as u16 } else { 0 };
    let player = |old: &Player| {
        let new = Player::new(old.name(), old.colour(), game.rules().start()).ok()?;
        Some(new.holding(count(old.biscuits()), count(old.big_sticks())))
    };
    Game::new(
        game.rules(),
        game.board().clone(),
        game.players().iter().map(player).collect::<Option<_>>()?,
    )
    .ok()
}

/// The topics whose rules none of these games meets.
fn untested(tests: &[TestCase]) -> Vec<&'static str> {
    let rules_met =
        |test: &TestCase| Played::rules_met(&test.game, test.rolls().unwrap_or_default());
    let met: Vec<Topic> = tests.iter().flat_map(rules_met).map(|rule| rule.topic()).collect();
    let topics = tests
        .iter()
        .filter_map(TestCase::topic)
        .filter(|it| *it != Topic::Together && !met.contains(it));
    let topics = std::collections::BTreeSet::from_iter(topics);
    topics.into_iter().map(|topic| topic.name(tests[0].game.rules())).collect()
}

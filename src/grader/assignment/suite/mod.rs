//! Finding the tests: small games that show every known mistake, and crowded whole games for the
//! mistakes that nobody has listed.

mod case;
mod draft;
mod scope;
mod search;
mod shrink;
mod whole_games;

pub(super) use case::Test;

use crate::game::Game;
use crate::grader::mistakes;
use crate::support::threads;
use search::Search;

/// Starting a student's program is the whole cost of marking, so there are no more tests than this.
const MOST_TESTS: usize = 50;
const MOST_VISIBLE: usize = 27;

/// The visible tests and the hidden ones, for the rules and size of `bare`. The visible ones do not
/// depend on the seed, so they cannot give it away.
pub(super) fn find(bare: &Game, seed: u64) -> [Vec<Test>; 2] {
    let mut catalogue = mistakes::catalogue(bare.rules(), None);
    catalogue.retain(|mistake| mistake.rule.is_in_force(bare));
    let mut searches = threads::map(2, &[None, Some(seed)], |&seed| {
        let mut search = Search::new(bare, &catalogue, seed);
        search.cover_all();
        search
    });
    let [visible, hidden] = &mut searches[..] else { unreachable!("there are two searches") };
    visible.add_whole_games(whole_games::FEWEST);
    visible.cut_down_to(MOST_VISIBLE);

    // What the visible tests show can happen, so the hidden ones look harder for it.
    hidden.catch_up_with(&visible.plainest());
    let room = MOST_TESTS.saturating_sub(visible.count());
    hidden.add_whole_games(room.saturating_sub(hidden.count()).clamp(whole_games::FEWEST + 1, 5));
    hidden.cut_down_to(room);
    [visible, hidden].map(|search| numbered(search.tests()))
}

/// Puts the tests in the order of the topics, the shortest first, and names their files.
fn numbered(mut tests: Vec<Test>) -> Vec<Test> {
    tests.sort_by_key(|test| (test.topic, test.rolls.len()));
    for group in tests.chunk_by_mut(|a, b| a.topic == b.topic) {
        for (number, test) in (1..).zip(group) {
            test.stem =
                format!("{}-{number}", test.topic.name(test.game.rules()).replace(' ', "-"));
        }
    }
    tests
}

#[cfg(test)]
mod tests;

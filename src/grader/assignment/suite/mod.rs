//! Generates the tests: small games that reveal every known mistake, and complete games with full
//! boards to catch mistakes that are not in the catalogue.

mod case;
mod draft;
mod scope;
mod search;
mod selection;
mod shrink;
mod unmet;
mod whole_games;

pub(super) use case::Test;

use crate::game::Game;
use crate::grader::mistakes;
use crate::support::threads;
use search::Search;

/// The maximum number of tests. Each test starts the student's program again, and starting programs
/// takes most of the marking time.
const MOST_TESTS: usize = 50;
const MOST_VISIBLE: usize = 26;

/// Generates the visible tests and the hidden tests, for the rules and board size of `bare`. The
/// visible tests do not depend on `seed`, so students cannot work out the seed from them.
pub(super) fn find(bare: &Game, seed: u64) -> [Vec<Test>; 2] {
    let mut catalogue = mistakes::catalogue(bare.rules(), None);
    catalogue.retain(|mistake| mistake.rule.is_in_force(bare));
    let mut searches = threads::map(2, &[None, Some(seed)], |&seed| {
        let mut search = Search::new(bare, &catalogue, seed);
        match seed {
            None => search.find_visible(),
            Some(_) => search.find_hidden(),
        }
        search
    });
    let [visible, hidden] = &mut searches[..] else { unreachable!("there are two searches") };
    visible.add_whole_games(whole_games::FEWEST);

    // If a visible test reveals a mistake, then a test for that mistake is possible. So search for
    // longer to find a hidden test that reveals the mistake too.
    hidden.catch_up_with(&visible.found.clearest());
    visible.found.cut_down_to(MOST_VISIBLE, None);
    let room = MOST_TESTS.saturating_sub(visible.found.count());
    hidden.add_whole_games(
        room.saturating_sub(hidden.found.count()).clamp(whole_games::FEWEST + 1, 5),
    );
    hidden.found.cut_down_to(room, Some(&visible.found));
    [visible, hidden].map(|search| numbered(search.found.tests()))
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

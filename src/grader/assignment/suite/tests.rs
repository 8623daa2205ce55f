use std::sync::LazyLock;

use super::*;
use crate::game::{Board, Colour, Player, Rules};
use crate::grader::mistakes::{Mistake, Played, Shows};
use crate::rulebook::{Rule, Topic};
use crate::sample::Chance;
use crate::support::text::Keyword;

/// The catalogue's own test finds mistakes in random games. Whatever it finds, the suites must show.
#[test]
#[ignore = "slow: .ci/run runs it"]
fn what_shows_in_a_random_game_shows_in_both_suites() {
    for seed in 0..3 {
        let mut chance = Chance::new(seed);
        let (rules, squares) = (chance.rules(), [100, 12, 40][seed as usize]);
        let seat = |colour: Colour| Player::new(colour.word(), colour, rules.start()).unwrap();
        let bare =
            Game::new(rules, Board::new(squares).unwrap(), Colour::all().map(seat).collect())
                .unwrap();
        let suites = find(&bare, seed);
        assert!(suites.iter().flatten().count() <= MOST_TESTS);

        let random: Vec<(Game, Vec<u8>)> = (0..60)
            .filter_map(|_| {
                let game = chance.game_under(rules, squares);
                let mut dice = crate::game::Dice::seeded(chance.below(1000) as u64);
                (0..60).try_for_each(|_| dice.throw(rules).map(drop)).ok()?;
                Some((game, dice.rolled().to_vec()))
            })
            .collect();
        let mut checked = 0;
        for mistake in mistakes::catalogue(rules, None) {
            let in_moves = |game: &Game, rolls: &[u8]| {
                Played::right(game, rolls).shows_as(Shows::InMoves, game, rolls, &[&mistake])
            };
            if random.iter().any(|(game, rolls)| in_moves(game, rolls)) {
                let is_caught =
                    |suite: &Vec<Test>| suite.iter().any(|test| in_moves(&test.game, &test.rolls));
                assert!(suites.iter().all(is_caught), "{} under {rules:?}", mistake.as_if);
                let is_own = |test: &&Test| test.topic == mistake.rule.topic();
                let mut own = suites.iter().flatten().filter(is_own);
                assert!(
                    !mistake.rule.is_in_force(&bare) || own.any(|it| in_moves(&it.game, &it.rolls)),
                    "own topic of {} under {rules:?}",
                    mistake.as_if
                );
                checked += 1;
            }
        }
        assert!(checked > 20, "{checked}");
    }
}

/// The visible and the hidden tests of the default assignment.
static SUITES: LazyLock<[Vec<Test>; 2]> = LazyLock::new(|| {
    let rules = Rules::ASSIGNMENT;
    let seat = |colour: Colour| Player::new(colour.word(), colour, rules.start()).unwrap();
    let players = Colour::all().map(seat).collect();
    find(&Game::new(rules, Board::new(100).unwrap(), players).unwrap(), 5)
});

fn fails(test: &Test, mistake: &Mistake) -> bool {
    let Test { topic, game, rolls, .. } = test;
    Played::right(game, rolls).shows_as(selection::judged_by(*topic), game, rolls, &[mistake])
}

#[test]
fn each_known_mistake_fails_a_test_of_its_own_topic() {
    let tests = || SUITES.iter().flatten();
    let mut caught = mistakes::catalogue(Rules::ASSIGNMENT, None);
    // Only `results` is marked on the closing lines, so a mistake of another topic must change a move.
    let could_fail = |test: &Test, it: &Mistake| {
        (test.topic == Topic::Results) == (it.rule.topic() == Topic::Results)
    };
    caught.retain(|it| tests().any(|test| could_fail(test, it) && fails(test, it)));
    assert!(caught.iter().any(|it| it.as_if.contains("one player were only paused")));
    assert!(caught.len() > 170 && tests().count() <= MOST_TESTS, "{}", caught.len());
    caught.retain(|it| !tests().any(|test| test.topic == it.rule.topic() && fails(test, it)));
    assert!(caught.is_empty(), "{:#?}", Vec::from_iter(caught.iter().map(|it| &it.as_if)));
}

#[test]
fn each_topic_has_a_test_that_needs_none_of_its_special_cases() {
    let special = [Rule::Chain, Rule::StickKept, Rule::LadderToLast];
    // A game meets these just by ending.
    let at_the_end = [Rule::SafeSquare, Rule::Places, Rule::Points];
    for topic in SUITES[0].iter().map(|it| it.topic).filter(|&it| it != Topic::Together) {
        let is_plain = |test: &Test| {
            let is_basic = |it: &Rule| topic.needs(*it, Rules::ASSIGNMENT) && !special.contains(it);
            Played::rules_met(&test.game, &test.rolls)
                .iter()
                .all(|it| is_basic(it) || at_the_end.contains(it))
        };
        assert!(SUITES[0].iter().any(|test| test.topic == topic && is_plain(test)), "{topic:?}");
    }
}

/// There are more mistakes than fit easily into the tests, so check what is left after the cut.
#[test]
fn both_suites_show_every_subtle_mistake_and_keep_their_whole_games() {
    let rules = Rules::ASSIGNMENT;
    for suite in &*SUITES {
        for mistake in mistakes::catalogue(rules, None).iter().filter(|it| it.is_subtle) {
            let shows = |Test { game, rolls, .. }: &Test| {
                Played::right(game, rolls).shows(game, rolls, &[mistake]) != Shows::Nowhere
            };
            assert!(suite.iter().any(shows), "{}", mistake.as_if);
        }
        let whole_games = suite.iter().filter(|test| test.rolls.len() > 60).count();
        assert!(whole_games >= whole_games::FEWEST, "{whole_games}");
    }
}

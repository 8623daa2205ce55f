use super::*;
use crate::game::{Board, Colour, Player};
use crate::grader::mistakes::{Played, Shows};
use crate::sample::Chance;
use crate::support::text::Keyword;

/// The catalogue's own test finds mistakes in random games. Whatever it finds, the suites must show.
#[test]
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
                checked += 1;
            }
        }
        assert!(checked > 20, "{checked}");
    }
}

/// There are more mistakes than fit easily into the tests, so check what is left after the cut.
#[test]
fn both_suites_show_every_subtle_mistake_and_keep_their_whole_games() {
    let rules = crate::game::Rules::ASSIGNMENT;
    let seat = |colour: Colour| Player::new(colour.word(), colour, rules.start()).unwrap();
    let players = Colour::all().map(seat).collect();
    let bare = Game::new(rules, Board::new(100).unwrap(), players).unwrap();
    for suite in find(&bare, 5) {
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

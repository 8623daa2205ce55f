use super::leaps::Leaps;
use super::*;
use crate::game::{Dice, RuleOption};
use crate::sample::{Chance, play};

/// Makes a small random game with no items or knock-backs, so that the analysis is exact. Returns `None` if
/// the game can take very long, or if a piece can reach a square from which it can never finish.
pub(super) fn exact_game(chance: &mut Chance, squares: u8) -> Option<Game> {
    let game = chance.game(squares);
    let rules = game.rules().with(RuleOption::Items(false)).with(RuleOption::KnockBack(false));
    let game = Game::new(rules, game.board().clone(), game.players().to_vec()).unwrap();
    let analysis = Analysis::new(&game);
    (analysis.traps.is_empty() && analysis.length_distribution.len() < 3000).then_some(game)
}

/// Returns `count` games made by `exact_game`, using the seeds 0, 1, 2 and so on. Panics if the
/// first `2 * count` seeds do not give enough games.
fn exact_games(count: usize, squares: u8) -> Vec<Game> {
    let seeds = 0..2 * count as u64;
    let games: Vec<Game> =
        seeds.filter_map(|seed| exact_game(&mut Chance::new(seed), squares)).take(count).collect();
    assert_eq!(games.len(), count);
    games
}

/// Returns a copy of the game that has only the first player, on the start square.
pub(super) fn alone(game: &Game) -> Game {
    let mut first = game.players()[0].clone();
    first.move_to(game.rules().start());
    // The rules of `game` may need two or more players, but `Rules::BASIC` allows a single player.
    // So start from `Rules::BASIC`, and copy the options of `game` into it.
    let rules =
        crate::rulebook::options_of(game.rules()).into_iter().fold(Rules::BASIC, Rules::with);
    Game::new(rules, game.board().clone(), vec![first]).unwrap()
}

#[test]
fn the_solver_agrees_with_the_distribution_and_the_shortest_game_finishes() {
    for game in exact_games(250, 25) {
        let analysis = Analysis::new(&game);
        let lengths = &analysis.length_distribution;
        let moment = |power| {
            (0..).zip(lengths).map(|(n, chance)| f64::from(n).powi(power) * chance).sum::<f64>()
        };
        assert!((moment(0) - 1.0).abs() < 2e-12);
        assert!((moment(1) - analysis.expected_moves.unwrap()).abs() < 1e-7);
        assert!((moment(2) - moment(1).powi(2) - analysis.std_dev.unwrap().powi(2)).abs() < 1e-4);

        let (mut solo, mut dice) = (alone(&game), Dice::listed(analysis.shortest.unwrap()));
        let moves = std::iter::from_fn(|| solo.make_move(&mut dice).ok()).count();
        assert!(solo.is_over() && dice.listed_left() == 0);
        assert_eq!(Some(moves), lengths.iter().position(|&chance| chance > 0.0));
    }
}

#[test]
fn leaping_finds_the_same_median_and_mode_as_stepping() {
    for game in exact_games(35, 40) {
        let (chain, start, analysis) =
            (Chain::new(game.rules(), game.board()), game.rules().start(), Analysis::new(&game));
        assert_eq!(Some(Length::Exact(Leaps::new(&chain, start).median() as u64)), analysis.median);
    }
    // With no snakes or ladders, the chance of each game length rises to a single highest point and
    // then falls. So one length is clearly the most likely.
    let mut game = alone(&Chance::new(1).game(10));
    game = Game::new(Rules::BASIC, Board::new(100).unwrap(), game.players().to_vec()).unwrap();
    let chain = Chain::new(Rules::BASIC, game.board());
    let peak = Leaps::new(&chain, Square::OFF_BOARD).peak();
    assert!(peak.is_sharp);
    assert_eq!(Some(peak.length as u64), Analysis::new(&game).mode);
}

#[test]
fn win_chances_match_games_played_by_the_engine() {
    const GAMES: u64 = 3000;
    for game in exact_games(22, 12) {
        let winners: Vec<String> = (0..GAMES)
            .map(|seed| play(&game, seed, usize::MAX).1.standings()[0].name().into())
            .collect();
        for (player, chance) in game.players().iter().zip(Analysis::new(&game).win_chance) {
            let share =
                winners.iter().filter(|name| *name == player.name()).count() as f64 / GAMES as f64;
            let allowed = 4.5 * (chance * (1.0 - chance) / GAMES as f64).sqrt() + 1e-3;
            assert!((share - chance).abs() < allowed, "{share} against {chance} in {game:?}");
        }
    }
}

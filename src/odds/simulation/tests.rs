use super::*;
use crate::game::{Board, Colour, DiceCount, Die, Player, RuleOption, Rules, Sixes, Square};
use crate::odds::tests::{alone, exact_game};
use crate::odds::{Analysis, traps};
use crate::sample::Chance;

fn run(game: &Game, games: u64, seed: u64, threads: usize) -> Simulation {
    Simulation::run(game, games, seed, threads, |_| ())
}

/// Returns true if `count` is close to its expected value, `chance * games`. "Close" means that
/// luck alone can explain the difference.
fn is_near(count: u64, games: u64, chance: f64) -> bool {
    let expected = chance * games as f64;
    (count as f64 - expected).abs() <= 5.0 * (expected * (1.0 - chance)).max(0.0).sqrt() + 3.0
}

#[test]
fn with_the_same_dice_the_tables_play_the_same_game_as_the_engine() {
    let mut compared = 0;
    for seed in 0..400 {
        let start = Chance::new(seed).any_game();
        if !traps(&start).is_empty() {
            continue;
        }
        let race = Race::new(&start).unwrap();
        let throws = start.rules().every_throw();
        let most_rolls = throws.last().unwrap().faces().len();
        let ways = |rolls: usize| {
            usize::from(start.rules().die().faces()).pow((most_rolls - rolls) as u32)
        };
        let throw_of: Vec<_> =
            throws.iter().flat_map(|&throw| vec![throw; ways(throw.faces().len())]).collect();

        for share in 0..5 {
            let mut draws = LaneDraws::new(Draws::new(seed, share, race.sides()));
            let (mut drawn, mut tally) = (Vec::new(), Tally::default());
            let draw = |round: &mut [u16; race::LANES]| {
                draws.fill(round);
                // `Race` takes one random number for each of the games that it can play at once.
                // This test plays only one game, which uses the number at index 0.
                drawn.push(usize::from(round[0]));
            };
            race.play(1, draw, &mut tally);
            if tally.unfinished > 0 {
                break;
            }
            let mut game = start.clone();
            for &draw in &drawn {
                assert!(!game.is_over(), "seed {seed}");
                game.move_by(throw_of[draw]);
            }
            assert!(game.is_over(), "seed {seed}");
            assert_eq!(tally.lengths.len() - 1, drawn.len(), "seed {seed}");
            assert_eq!(tally.wins[game.seats_by_place()[0]], 1, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 1500);
}

#[test]
fn simulations_agree_with_the_analysis_where_that_is_exact() {
    const GAMES: u64 = 20_000;
    let mut compared = 0;
    for seed in 0..60 {
        let Some(game) = exact_game(&mut Chance::new(seed), [10, 30, 250][seed as usize % 3])
        else {
            continue;
        };
        let analysis = Analysis::new(&game);
        let wins = run(&game, GAMES / 4, seed, 1).wins;
        for (&wins, &chance) in wins.iter().zip(&analysis.win_chance) {
            assert!(is_near(wins, GAMES / 4, chance), "seed {seed}");
        }

        let solo = run(&alone(&game), GAMES, seed, 1);
        let error = (solo.mean_moves.unwrap() - analysis.expected_moves.unwrap()).abs();
        assert!(error <= 4.5 * solo.std_error.unwrap() + 1e-9, "seed {seed}");
        for (length, &chance) in analysis.length_distribution.iter().enumerate() {
            let count = solo.length_counts.get(length).copied().unwrap_or(0);
            assert!(
                is_near(count, GAMES, chance) && (chance > 0.0 || count == 0),
                "seed {seed}, length {length}"
            );
        }
        compared += 1;
    }
    assert!(compared > 30, "only {compared} games were compared");
}

#[test]
fn every_game_is_counted_once_on_any_number_of_threads() {
    let game = (0..)
        .filter_map(|seed| exact_game(&mut Chance::new(seed), 10))
        .find(|game| game.players().len() == 3)
        .unwrap();
    for game in [alone(&game), game] {
        for games in [1, 7, 8, 9, 64, 65, 529, 140_000] {
            let one = run(&game, games, 1, 1);
            assert_eq!(one.length_counts.iter().sum::<u64>(), games);
            assert_eq!(one.wins.iter().sum::<u64>(), games);
            assert_eq!(run(&game, games, 1, 3), one);
        }
        assert_ne!(run(&game, 1000, 1, 1).length_counts, run(&game, 1000, 2, 1).length_counts);
    }
}

#[test]
fn neighbouring_draws_are_fair_and_independent() {
    const WORDS: u64 = 1_300_000;
    let (mut draws, mut counts) = (Draws::new(1, 0, 6), [0; 1296]);
    for _ in 0..WORDS {
        counts[draws.four().iter().fold(0, |index, draw| 6 * index + draw)] += 1;
    }
    assert!(counts.iter().all(|&count| is_near(count, WORDS, 1.0 / 1296.0)));
}

#[test]
fn a_lanes_draws_are_fair_and_independent_from_round_to_round() {
    const RUNS: u64 = 20_000;
    let (mut draws, mut counts) = (LaneDraws::new(Draws::new(1, 0, 6)), [0; 1296]);
    for _ in 0..RUNS {
        let mut rounds = [[0; 64]; 4];
        rounds.iter_mut().for_each(|round| draws.fill(round));
        for lane in 0..64 {
            counts[rounds.iter().fold(0, |index, round| 6 * index + usize::from(round[lane]))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| is_near(count, 64 * RUNS, 1.0 / 1296.0)));
}

#[test]
fn draws_of_16_bits_are_fair_where_many_are_thrown_away() {
    // The 65,536 16-bit numbers cannot be shared equally among 43,691 results. Half of the results
    // would get two numbers each, and would be twice as likely as the other half. So the generator
    // must skip some numbers.
    const SIDES: u32 = 43_691;
    const ROUNDS: u64 = 2000;
    let mut numbers_for = vec![0; SIDES as usize];
    (0..1 << 16).for_each(|number: u32| numbers_for[((number * SIDES) >> 16) as usize] += 1);

    let (mut draws, mut round, mut favoured) =
        (LaneDraws::new(Draws::new(1, 0, SIDES as usize)), [0; 64], 0);
    for _ in 0..ROUNDS {
        draws.fill(&mut round);
        favoured += round.iter().filter(|&&draw| numbers_for[usize::from(draw)] == 2).count();
    }
    assert!(is_near(favoured as u64, 64 * ROUNDS, 0.5));
}

/// Makes a game with two dice, and two players who each hold `sticks` big sticks. After a first throw of 2,
/// a piece goes up a ladder and down a snake until it has used every stick, and stops on square 50. Any
/// other first throw finishes. With two-sided dice, so does any throw from square 50.
fn game_that_uses_every_stick(faces: u8, sticks: u16) -> Game {
    let mut board = Board::new(100).unwrap();
    let to_the_finish = (4..=41).chain(52..=59).chain(61..=90).map(|foot| (foot, 100));
    for (from, to) in to_the_finish.chain([(3, 50), (60, 3)]) {
        board.add_link(Square::new(from), Square::new(to)).unwrap();
    }
    let rules = Rules::CLASSIC
        .with(RuleOption::Sixes(Sixes::Normal))
        .with(RuleOption::Items(true))
        .with(RuleOption::DiceCount(DiceCount::Two))
        .with(RuleOption::Die(Die::new(faces).unwrap()));
    let players = [("Ann", Colour::Red), ("Ben", Colour::Green)]
        .map(|(name, colour)| Player::new(name, colour, rules.start()).unwrap().holding(0, sticks));
    Game::new(rules, board, players.to_vec()).unwrap()
}

#[test]
fn the_engine_plays_a_game_that_no_table_can_hold() {
    const GAMES: u64 = 4000;
    assert!(Race::new(&game_that_uses_every_stick(20, 10)).is_none());
    for (sticks, has_table) in [(126, true), (127, false)] {
        let game = game_that_uses_every_stick(2, sticks);
        assert_eq!(Race::new(&game).is_some(), has_table);
        // A player finishes on their first move in three games out of four. If neither player does,
        // Ann always finishes on her second move, which is the third move of the game.
        let result = run(&game, GAMES, 1, 1);
        let [0, one, two, three] = result.length_counts[..] else { panic!("{result:?}") };
        assert!(is_near(one, GAMES, 3.0 / 4.0) && is_near(three, GAMES, 1.0 / 16.0));
        assert_eq!(result.wins, [one + three, two]);
        assert_eq!(run(&game, GAMES, 1, 3), result);
    }
}

//! What holds under all the present options. Each single rule is tested by the files in `scenarios/`.

use super::*;
use crate::sample::Chance;

/// Copy this to test a rule of your own: set up a board, choose the rolls, and look at the result.
#[test]
fn a_ladder_lifts_a_piece() {
    let mut board = Board::new(100).unwrap();
    board.add_ladder(Ladder::new(Square::new(15), Square::new(44)).unwrap()).unwrap();
    let jane = Player::new("Jane", Colour::Red, Square::new(10)).unwrap();
    let mut game = Game::new(Rules::ASSIGNMENT, board, vec![jane]).unwrap();

    let events = game.make_move(&mut Dice::listed([5])).unwrap();

    assert_eq!(game.players()[0].square(), Square::new(44));
    assert_eq!(events[1].to_string(), "[Jane] climbed a ladder from square [15] to [44].");
}

/// Biscuits and big sticks, on the board and in hands.
fn items(game: &Game) -> (usize, usize) {
    let held = |count: fn(&Player) -> usize| game.players().iter().map(count).sum::<usize>();
    (
        game.board().biscuits().count() + held(Player::biscuits),
        game.board().big_sticks().count() + held(Player::big_sticks),
    )
}

#[test]
fn random_games_keep_the_invariants() {
    let mut finished = 0;
    for seed in 0..2000 {
        let mut game = Chance::new(seed).any_game();
        let (rules, last) = (game.rules(), game.board().last());
        let mut dice = Dice::seeded(seed);
        let mut places = Vec::new();
        for _ in 0..500 {
            let Some(seat) = game.next_player().map(|_| game.turn()) else { break };
            let before = game.clone();
            let events = game.make_move(&mut dice).unwrap();
            let count =
                |wanted: fn(&Action) -> bool| events.iter().filter(|e| wanted(e.action())).count();

            assert_ne!(before.players()[seat].square(), last, "seed {seed}: a finisher moved");
            assert_eq!(count(|a| matches!(a, Action::Moved { .. })), 1, "seed {seed}");
            let (biscuits, sticks) = items(&game);
            let fed = count(|a| matches!(a, Action::FedBiscuit { .. }));
            let used = count(|a| matches!(a, Action::UsedBigStick { .. }));
            assert_eq!(items(&before), (biscuits + fed, sticks + used), "seed {seed}");
            for (other, (old, new)) in before.players().iter().zip(game.players()).enumerate() {
                assert!((rules.start()..=last).contains(&new.square()), "seed {seed}");
                let knocked = rules.knock_back()
                    && new.square() == rules.start()
                    && (new.biscuits(), new.big_sticks()) == (old.biscuits(), old.big_sticks());
                assert!(other == seat || new == old || knocked, "seed {seed}");
            }
            if game.players()[seat].square() == last {
                places.push(game.players()[seat].name().to_owned());
            }
        }

        let standings = game.standings();
        assert_eq!(standings.len(), game.players().len(), "seed {seed}");
        assert!(game.players().iter().all(|player| standings.contains(&player)), "seed {seed}");
        assert!(
            standings.iter().zip(&places).all(|(player, name)| player.name() == name),
            "seed {seed}"
        );
        assert!(standings.is_sorted_by(|a, b| a.square() >= b.square()), "seed {seed}");
        if game.is_over() {
            assert_eq!(game.make_move(&mut dice), Err(MoveError::GameOver));
            finished += 1;
        }
    }
    assert!(finished > 1500, "only {finished} games ended");
}

fn rolls(mut dice: Dice, faces: u8, count: usize) -> Vec<u8> {
    let rules = Rules::BASIC.with(RuleOption::Die(Die::new(faces).unwrap()));
    (0..count).map(|_| dice.throw(rules).unwrap().value()).collect()
}

/// The values are from a separate implementation of PCG32, and must never change.
#[test]
fn a_seed_rolls_the_same_for_good() {
    assert_eq!(rolls(Dice::seeded(0), 6, 10), [6, 6, 3, 6, 4, 2, 3, 5, 4, 1]);
    assert_eq!(rolls(Dice::seeded(7), 6, 10), [3, 5, 5, 4, 4, 4, 4, 4, 2, 3]);
    assert_eq!(rolls(Dice::seeded(42), 6, 10), [4, 5, 5, 6, 1, 3, 1, 1, 4, 3]);
    assert_eq!(rolls(Dice::seeded(u64::MAX), 6, 10), [2, 3, 2, 4, 2, 4, 6, 2, 4, 5]);
    assert_eq!(rolls(Dice::seeded(1), 20, 10), [10, 5, 16, 8, 19, 18, 7, 20, 15, 4]);
    assert_eq!(rolls(Dice::seeded(1), 7, 10), [3, 4, 4, 2, 4, 5, 1, 1, 5, 2]);
}

#[test]
fn seeded_dice_skip_as_many_faces_as_were_listed() {
    let unbroken = rolls(Dice::seeded(5), 6, 10);
    let resumed = rolls(Dice::listed([1, 1, 1]).then_seeded(5), 6, 10);
    assert_eq!(resumed, [&[1, 1, 1], &unbroken[3..]].concat());
}

#[test]
fn dice_stop_at_the_limit_and_at_a_face_that_the_die_lacks() {
    let mut dice = Dice::seeded(1);
    assert_eq!(std::iter::from_fn(|| dice.throw(Rules::BASIC).ok()).count(), 100_000);
    assert_eq!(dice.throw(Rules::BASIC), Err(MoveError::TooManyRolls));
    assert_eq!(Dice::listed([7]).throw(Rules::BASIC), Err(MoveError::NoSuchFace(7)));
}

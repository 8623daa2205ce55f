use std::collections::HashSet;

use super::*;
use crate::game::Square;
use crate::support::text::Keyword;

/// Checks what every random board promises, whatever its counts.
fn check_shape(board: &Board, recipe: &Recipe) {
    let snakes: Vec<_> = board.snakes().map(|s| (s.head(), s.tail())).collect();
    let ladders: Vec<_> = board.ladders().map(|l| (l.foot(), l.top())).collect();
    assert_eq!((snakes.len(), ladders.len()), (recipe.snakes.into(), recipe.ladders.into()));
    assert_eq!(board.biscuits().count(), usize::from(recipe.items));
    assert_eq!(board.big_sticks().count(), usize::from(recipe.items));

    let mut used: Vec<Square> = board.biscuits().chain(board.big_sticks()).collect();
    for &(start, end) in snakes.iter().chain(&ladders) {
        assert_ne!(start.row(), end.row());
        used.extend([start, end]);
    }
    assert!(used.iter().all(|square| (2..=99).contains(&square.number())));
    assert_eq!(used.iter().collect::<HashSet<_>>().len(), used.len());
}

#[test]
fn each_difficulty_has_its_counts_and_its_par() {
    for difficulty in Difficulty::all() {
        let recipe = difficulty.recipe();
        for seed in 0..100 {
            let board = recipe.generate(seed);
            check_shape(&board, &recipe);
            let par = odds::par(&board).unwrap();
            assert!(recipe.par.contains(&par), "{difficulty:?}, seed {seed}: par {par}");
        }
    }
}

#[test]
fn extreme_counts_give_a_board_that_can_be_finished() {
    for (snakes, ladders) in [(0, 0), (0, 20), (20, 0), (1, 1), (20, 20)] {
        for difficulty in Difficulty::all() {
            let recipe = Recipe { snakes, ladders, ..difficulty.recipe() };
            let board = recipe.generate(3);
            check_shape(&board, &recipe);
            assert!(odds::par(&board).is_some());
        }
    }
}

#[test]
fn a_band_that_the_counts_make_rare_is_still_found() {
    for (difficulty, snakes, ladders) in [(Difficulty::Easy, 12, 6), (Difficulty::Hard, 4, 8)] {
        let recipe = Recipe { snakes, ladders, ..difficulty.recipe() };
        for seed in 0..10 {
            let par = odds::par(&recipe.generate(seed)).unwrap();
            assert!(recipe.par.contains(&par), "{difficulty:?}, seed {seed}: par {par}");
        }
    }
}

#[test]
fn snakes_and_ladders_start_in_every_third_of_the_board() {
    let third = |square: Square| square.number() / 34;
    for seed in 0..50 {
        let board = Difficulty::Medium.recipe().generate(seed);
        assert_eq!(board.snakes().map(|s| third(s.head())).collect::<HashSet<_>>().len(), 3);
        assert_eq!(board.ladders().map(|l| third(l.foot())).collect::<HashSet<_>>().len(), 3);
    }
}

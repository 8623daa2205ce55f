//! A cause is named only if it makes every game legal.

use super::parsed;
use crate::grader::open::{Freedom, ReadGame, explain, judge_freely};
use crate::grader::referee::{TriedCause, tests::sentences};

#[test]
fn the_most_specific_cause_that_fits_every_game_is_named() {
    let game = parsed(
        "{rules: {preset: basic, items: true}, players: [{name: Jane, square: 80, sticks: 1, biscuits: 1}, Ben], snakes: {83: 70}, ladders: {82: 90, 84: 88}}",
    );
    let cause = |games: &[&str]| {
        let texts = games.iter().map(|moves| sentences(moves));
        let read = texts.map(|text| {
            ReadGame::new(&judge_freely(&game, &text, Freedom::default()), &text, None).unwrap()
        });
        match explain(&Vec::from_iter(read)) {
            Some(TriedCause::Mistake(suspect)) => suspect.mistake.as_if,
            other => format!("{other:?}"),
        }
    };
    let refused_at_90 = "Jane 2 80 90, Ben 1 0 1, Jane 5 90 95, Ben 2 1 3, Jane 5 95 100";
    let never_used = "Jane 4 80 88, Ben 1 0 1, Jane 6 88 94, Ben 2 1 3, Jane 6 94 100";
    let overshoots = "Jane 4 80 98, Ben 1 0 1, Jane 6 98 100";
    assert_eq!(cause(&[refused_at_90]), "a big stick could not reach the last square");
    assert_eq!(cause(&[refused_at_90, never_used]), "a big stick were never used");
    assert_eq!(cause(&[overshoots]), "a roll past the last square finished");
    assert_eq!(cause(&[refused_at_90, overshoots]), "None");
    // A die that shows 0 to 5 is not one whose sixes are added up.
    assert_eq!(cause(&["Jane 0 80 80, Ben 1 0 1, Jane 2 80 100"]), "None");
}

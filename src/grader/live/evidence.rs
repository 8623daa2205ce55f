//! What the live games show about chance: the die, and whether the board is random.

use super::game::LiveGame;
use super::listed::Listed;
use super::replay::OwnReplay;
use crate::game::{RuleOption, Rules, Square};
use crate::grader::referee::{FairDie, Roll};
use crate::grader::trials::chance::{Chance, Comparable, Sample};

impl Comparable for Listed {
    fn compare(&self, other: &Self) -> (usize, usize) {
        if self == other { (1, 0) } else { (0, 1) }
    }
}

pub(super) fn chance(own: &OwnReplay, games: &[&LiveGame]) -> Chance {
    let (requests, omits_moves) = (own.requests(), own.omits_moves());
    let rolls = Vec::from_iter(games.iter().map(|game| rolls(game, omits_moves)));
    let samples = games.iter().zip(&rolls).map(|(game, rolls)| Sample {
        group: requests.iter().position(|&it| it == game.request).unwrap_or_default(),
        record: &game.record,
        rolls,
        board: game.listed.as_ref().ok(),
    });
    Chance::new(&Vec::from_iter(samples), &die(own.scheme.rules), 1)
}

/// The first face that was rolled, and that the die does not have.
pub(super) fn impossible_face(rules: Rules, games: &[&LiveGame]) -> Option<i32> {
    let mut faces = games.iter().flat_map(|game| game.throws.iter().flatten().flatten());
    let die = die(rules);
    faces.find(|&&face| die.possible(face).is_none()).copied()
}

/// The fair die to compare with. It describes a single roll and not a whole throw, so a mistake in
/// the rules of a throw is not blamed on the die.
fn die(rules: Rules) -> FairDie {
    FairDie::new(Rules::BASIC.with(RuleOption::Die(rules.die())))
}

/// The rolls of one game that are evidence about the die.
fn rolls(live: &LiveGame, omits_moves: bool) -> Vec<Roll> {
    let (rules, last) = (live.game.rules(), live.game.board().last());
    let (die, all_throws) = (&die(rules), rules.every_throw());
    let is_one_roll = !rules.adds_up_rolls();
    // If the program does not print overshoots, only its low rolls are seen near the last square.
    // That would make a fair die look unfair, so moves that start there are skipped.
    let longest_walk = all_throws.iter().map(|throw| throw.value()).max().unwrap_or_default();
    let highest_fair_start = omits_moves.then(|| last.back(longest_walk));
    let mut rolls = Vec::new();
    for (seen, faces) in live.moves.iter().zip(live.throws.iter().flatten()) {
        let from = seen.from.and_then(|from| u8::try_from(from).ok()).map(Square::new);
        if highest_fair_start.is_some_and(|highest| from.is_none_or(|from| from > highest)) {
            continue;
        }
        // If a throw can have several rolls, one roll does not decide where the piece lands. Such a
        // roll is recorded as made from the last square, from where it cannot land on a snake or a
        // ladder.
        let from = from.filter(|&from| from < last && is_one_roll).unwrap_or(last);
        rolls.extend(
            faces.iter().filter_map(|&face| Some(die.roll(&live.game, from, die.possible(face)?))),
        );
    }
    rolls
}

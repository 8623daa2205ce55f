//! Whether an illegal game is a legal one under other options, or with known mistakes.

use super::by_rolls;
use super::fault::{Fault, Hint};
use crate::game::{Game, Throw};
use crate::grader::mistakes::{self, GameWithMistakes, Mistake};
use crate::grader::reading::ObservedMove;
use crate::rulebook::Requirement;

/// A longer game is not played again with each known mistake.
const MOST_EXPLAINED_MOVES: usize = 2000;

/// A shorter game can match some mistake by chance, so that does not rule out another cause.
const FEWEST_TELLING_MOVES: usize = 5;

/// The number of the first line that a game with these mistakes would not have printed. It is
/// `usize::MAX` if the lines stop too soon, and `None` if they are just that game.
pub(crate) fn mismatch(
    game: &Game,
    mistakes: &[&Mistake],
    lines: &[ObservedMove],
    rolls: Option<&[u8]>,
) -> Option<usize> {
    let Some(version) = GameWithMistakes::new(game, mistakes) else { return Some(0) };
    let stop = by_rolls::follow(version, rolls, lines).stop?;
    Some(stop.seen.map_or(usize::MAX, |line| line.line))
}

/// The mistakes that these lines could come from.
pub(crate) fn suspects<'a>(
    game: &Game,
    lines: impl IntoIterator<Item = &'a ObservedMove>,
) -> Vec<Mistake> {
    let (mut highest, mut lists_faces) = (0, false);
    for line in lines {
        (highest, lists_faces) = (highest.max(line.value), lists_faces || line.also[0].is_some());
    }
    let throws = game.rules().every_throw();
    let adds_up = lists_faces || throws.iter().all(|throw| i32::from(throw.value()) < highest);
    // A die that shows 0 to 5 would pass for summed sixes, but it never shows a sum.
    let is_likely = |mistake: &Mistake| {
        let rules = mistake.option().map_or(game.rules(), |option| game.rules().with(option));
        let most_rolls = |throws: &[Throw]| throws.last().map(|throw| throw.faces().len());
        adds_up
            || (rules.check().is_ok() && most_rolls(&rules.every_throw()) <= most_rolls(&throws))
    };
    mistakes::catalogue(game.rules(), u8::try_from(highest).ok())
        .into_iter()
        .filter(is_likely)
        .collect()
}

/// Names other options, or else known mistakes, under which the whole game is legal. Failing both, the
/// one option that gets the furthest.
pub(crate) fn add_variation(fault: &mut Fault, game: &Game, lines: &[ObservedMove]) {
    let all = suspects(game, lines);
    let options: Vec<Mistake> =
        all.iter().filter(|mistake| mistake.option().is_some()).cloned().collect();
    let is_short = lines.len() <= MOST_EXPLAINED_MOVES;
    let mismatch = |mistakes: &[&Mistake]| mismatch(game, mistakes, lines, None);
    if let Some(explanation) = mistakes::explain(if is_short { &all } else { &options }, mismatch) {
        // What explains the whole game outweighs a guess from one line.
        if let [only] = &explanation.suspects[..]
            && let rule = only.mistake.rule
            && only.is_clear
            && only.alternatives.iter().all(|other| other.rule == rule)
            && rule.is_in_force(game)
            && !matches!(fault.rule, Requirement::Rule(guess) if guess.topic() == rule.topic())
        {
            fault.rule = rule.into();
            fault.hints.retain(|hint| !matches!(hint, Hint::Advice(_) | Hint::Guess(_)));
        }
        if !GameWithMistakes::new(game, &explanation.mistakes())
            .is_some_and(|version| version.may_be_silent())
            && lines.len() >= FEWEST_TELLING_MOVES
        {
            fault.forget_silent_moves();
        }
        let changes: Option<Vec<_>> =
            explanation.mistakes().iter().map(|mistake| mistake.option()).collect();
        let is_clear = explanation.suspects.iter().all(|suspect| suspect.is_clear);
        fault.hints.extend(
            changes.map(Hint::Variation).or(is_clear.then_some(Hint::Mistakes(explanation))),
        );
    } else if let Some(furthest) = options.iter().rev().max_by_key(|option| mismatch(&[option]))
        && mismatch(&[furthest]) > mismatch(&[])
    {
        fault.hints.extend(furthest.option().map(Hint::PartVariation));
    }
}

//! The steps of a move and the lines of a transcript, as a handout gives them.

use crate::game::{Action, Game, Item};
use crate::rulebook::Rule;
use crate::rulebook::sentences::dice_in_words;

/// Each step's name and rules. The rules that are left out are about the game as a whole, or are
/// said by another rule's sentence.
const STEPS: [(&str, &[Rule]); 7] = {
    use Rule::*;
    [
        ("Throw", &[SummedSixes, ThreeSixes]),
        ("Walk", &[Enter, Overshoot]),
        ("Snakes and ladders", &[Snake, Ladder, Chain, Biscuit, BigStick, StickKept]),
        ("Pick up", &[PickUp]),
        ("Knock back", &[KnockBack]),
        ("Finish", &[LadderToLast]),
        ("Next", &[Turns, ExtraTurn]),
    ]
};

/// The name and the words of each step. One that these rules lack keeps its place, so that the numbers
/// are always those of `Game::make_move`.
pub(crate) fn steps(game: &Game) -> Vec<(&'static str, String)> {
    let in_words = |(number, (name, rules)): (usize, (&'static str, &[Rule]))| {
        let in_force = rules.iter().filter(|rule| rule.is_in_force(game));
        let mut sentences: Vec<String> = in_force.map(|rule| rule.in_words(game)).collect();
        if number == 1 {
            sentences.insert(0, format!("Roll {}.", dice_in_words(game.rules())));
        } else if number == 2 {
            sentences.insert(0, "Walk forward by the total of the throw.".into());
            sentences.push("A piece that does not walk goes straight to step 7.".into());
        }
        match sentences.is_empty() {
            true => ("Nothing", "These rules have no such step.".into()),
            false => (name, sentences.join(" ")),
        }
    };
    (1..).zip(STEPS).map(in_words).collect()
}

/// A line's place among the others, and when it is printed.
pub(crate) fn when_printed(action: &Action) -> (usize, &'static str) {
    match action {
        Action::Threw(_) => {
            (0, "before the move line, if the throw has several rolls (all are listed)")
        }
        Action::Moved { .. } => (1, "**every move** (the move line, with the throw's value)"),
        Action::ThrewThreeSixes => (2, "three sixes, on any square, after a move line with `[0]`"),
        Action::NeedsSix | Action::NeedsDouble => {
            (3, "the piece cannot start (the move line still gives the value)")
        }
        Action::NeedsExactly { .. } => (4, "the roll is too high (the number is the squares left)"),
        Action::Bounced { .. } => (5, "a bounce (the move line ends where the bounce does)"),
        Action::Slid(_) => (6, "a snake"),
        Action::FedBiscuit { .. } => (7, "a biscuit is fed"),
        Action::Climbed(_) => (8, "a ladder"),
        Action::UsedBigStick { .. } => (9, "a big stick is used, after the ladder's line"),
        Action::PickedUp { item: Item::Biscuit(_), .. } => (10, "a biscuit is picked up"),
        Action::PickedUp { item: Item::BigStick(_), .. } => (11, "a big stick is picked up"),
        Action::SentBack { .. } => (12, "each player who is knocked back"),
        Action::Finished { .. } => (13, "a finish"),
        Action::GetsAnotherTurn => (14, "another turn, even if no roll is left"),
    }
}

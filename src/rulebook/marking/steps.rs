//! The steps of a move and the lines of a transcript, as a handout gives them.

use crate::game::{Action, DiceCount, Game, Item, Overshoot};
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
        // The sentence about using a big stick also says when it is kept.
        let is_repeated = |rule| rule == Rule::StickKept && Rule::BigStick.is_in_force(game);
        let in_force = rules.iter().filter(|&&rule| rule.is_in_force(game) && !is_repeated(rule));
        let mut sentences: Vec<String> = in_force.map(|rule| rule.in_words(game)).collect();
        if number == 1 {
            sentences.insert(0, format!("Roll {}.", dice_in_words(game.rules())));
        } else if number == 2 {
            let distance =
                if has_several_rolls(game) { "by the total" } else { "that many squares" };
            sentences.insert(0, format!("Walk forward {distance}."));
            if may_not_walk(game) {
                sentences.push("A piece that does not walk skips to step 7.".into());
            }
        }
        match sentences.is_empty() {
            true => ("Not used", "Go on to the next step.".into()),
            false => (name, sentences.join(" ")),
        }
    };
    (1..).zip(STEPS).map(in_words).collect()
}

/// Whether a throw can have more than one roll.
pub(crate) fn has_several_rolls(game: &Game) -> bool {
    game.rules().dice_count() == DiceCount::Two || Rule::SummedSixes.is_in_force(game)
}

/// Whether some throw can leave a piece where it is.
pub(crate) fn may_not_walk(game: &Game) -> bool {
    game.rules().overshoot() == Overshoot::Stay
        || Rule::Enter.is_in_force(game)
        || Rule::ThreeSixes.is_in_force(game)
}

/// A line's place among the others, and when it is printed.
pub(crate) fn when_printed(action: &Action) -> (usize, &'static str) {
    match action {
        Action::Threw(_) => (
            0,
            "before the move line, if the throw has several rolls (the move line has their total)",
        ),
        Action::Moved { .. } => (1, "**every move** (the move line)"),
        Action::ThrewThreeSixes => (2, "three sixes, on any square, after a move line with `[0]`"),
        Action::NeedsSix | Action::NeedsDouble => {
            (3, "the piece cannot start (the move line still gives the value)")
        }
        Action::NeedsExactly { .. } => {
            (4, "the roll is too high (the number is the distance to the last square)")
        }
        Action::Bounced { .. } => (5, "a bounce (the move line ends where the bounce does)"),
        Action::Slid(_) => (6, "a snake"),
        Action::FedBiscuit { .. } => (7, "a biscuit is fed"),
        Action::Climbed(_) => (8, "a ladder"),
        Action::UsedBigStick { .. } => (9, "a big stick is used, after the ladder's line"),
        Action::PickedUp { item: Item::Biscuit(_), .. } => (10, "a biscuit is picked up"),
        Action::PickedUp { item: Item::BigStick(_), .. } => (11, "a big stick is picked up"),
        Action::SentBack { .. } => (12, "each knock-back"),
        Action::Finished { .. } => (13, "a finish"),
        Action::GetsAnotherTurn => (14, "another turn, even if the input has no more rolls"),
    }
}

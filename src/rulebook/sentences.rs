//! Each rule's sentence.

use super::Rule;
use crate::game::{BigStick, DiceCount, Ends, Game, Overshoot, Rules, Square};

impl Rule {
    /// The rule as it stands in this game.
    pub(crate) fn in_words(self, game: &Game) -> String {
        let (rules, last, length) = (game.rules(), game.board().last(), BigStick::LENGTH);
        let has_two_dice = rules.dice_count() == DiceCount::Two;
        let start = match rules.start() {
            Square::OFF_BOARD => "square 0 (off the board)".to_owned(),
            square => format!("square {square}"),
        };
        let kept = if rules.items() { "They keep their items. " } else { "" };
        match self {
            Self::Start => format!("Pieces start on {start}, unless they are given another square. When the game begins, ignore anything on a piece's square."),
            Self::Turns => "Players move in seat order, skipping those who have finished.".into(),
            Self::Enter => format!("A piece on {start}, however it came there, only walks if its throw {}. It then walks the whole throw.", if has_two_dice { "is a double" } else { "begins with a 6" }),
            Self::Walk if has_two_dice => format!("Roll {}, and walk forward by their total.", dice_in_words(rules)),
            Self::Walk => format!("Roll {}, and walk forward that many squares.", dice_in_words(rules)),
            Self::SummedSixes => "A 6 is rolled again at once, and the faces are added up into one move.".into(),
            Self::ThreeSixes => "A third 6 ends the throw. Three sixes count as zero, and the piece stays where it is.".into(),
            Self::Overshoot => match rules.overshoot() {
                Overshoot::Stay => format!("If the roll would pass square {last}, the piece stays, and ignores anything on its square."),
                Overshoot::Bounce => format!("A roll that would pass square {last} walks the rest back from there, but not below square 1. The square where it ends counts as usual."),
                Overshoot::Win => format!("A roll that would pass square {last} stops there and finishes."),
            },
            Self::Snake => "On a snake's head, slide down to its tail.".into(),
            Self::Ladder => "On a ladder's foot, climb to its top.".into(),
            Self::Chain if !rules.chains() => "A move takes at most one snake or ladder. If that ends on another, the piece rests there.".into(),
            Self::Chain => "If a snake or ladder ends on another, slide or climb again. This is a chain.".into(),
            Self::PickUp => "Take the biscuit or big stick from the square where you stop. It leaves the board. You may hold any number.".into(),
            Self::Biscuit => "If you reach a snake's head and have a biscuit, you must feed one to the snake, and you stop there.".into(),
            Self::BigStick => {
                let then = match rules.chains() {
                    true => "The stick takes you past anything on the ladder's top, and you follow the rules for the new square.",
                    false => "The stick takes you past anything on the ladder's top, and you ignore any snake or ladder on the new square.",
                };
                format!("If you climb a ladder and have a big stick, you must use one to climb {length} more squares. {then} If the stick would take you past square {last}, keep it and do not use it.")
            }
            Self::StickKept => format!("A big stick that would take you past square {last} is not used, and you keep it."),
            Self::KnockBack => format!("Other players on the square where you stop go back to {start}, in seat order. {kept}They ignore anything on the start square. Nobody is knocked back from square {} or {last}.", rules.start()),
            Self::SafeSquare => format!("Nobody is knocked back from the start square or from square {last}."),
            Self::LadderToLast => format!("A piece that walks or climbs to square {last} finishes."),
            Self::ExtraTurn => format!("Every {} gives another turn, even if the piece could not move. A player who has just finished gets no more turns.", if has_two_dice { "double" } else { "6" }),
            Self::Ending => match rules.ends() {
                Ends::First => "The first to finish wins and ends the game.".into(),
                Ends::AllButOne => "The first to finish wins. The game ends when only one player has not finished. A lone player plays until they finish.".into(),
            },
            Self::Places => match rules.ends() {
                Ends::First => "The other players are placed after the winner by highest square, and then in seat order.".into(),
                Ends::AllButOne => "Players are ranked in the order of finishing, and the unfinished player is last.".into(),
            },
            Self::Points => "Each item that a player still holds is 1 extra point. Points do not affect the ranking.".into(),
        }
    }
}

/// What a person reads for the throw that gives another turn, or lets a piece start.
pub(crate) fn six_in_words(rules: Rules) -> &'static str {
    if rules.dice_count() == DiceCount::Two { "a double" } else { "a six" }
}

pub(super) fn dice_in_words(rules: Rules) -> String {
    let dice = if rules.dice_count() == DiceCount::Two { "two dice" } else { "a die" };
    format!("{dice} with faces 1 to {}", rules.die().faces())
}

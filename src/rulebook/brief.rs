//! The rules in force on one small screen, with room left for the board.

use super::Rule;
use super::sentences::six_in_words;
use crate::game::{BigStick, DiceCount, Ends, Game, Overshoot, Square};

/// At most ten lines, each shorter than 78 columns.
pub(crate) fn in_brief(game: &Game) -> Vec<String> {
    let (rules, last) = (game.rules(), game.board().last());
    let (six, faces) = (six_in_words(rules), rules.die().faces());
    let start = match rules.start() {
        Square::OFF_BOARD => "off the board".to_owned(),
        square => format!("on square {square}"),
    };
    let dice = if rules.dice_count() == DiceCount::Two { "two dice" } else { "a die" };
    let line = |rule: Rule| {
        Some(match rule {
            Rule::Start => {
                format!("Start {start}. In turn, roll {dice} of {faces} faces and walk.")
            }
            Rule::Enter => format!("Only {six} lets a piece leave the start."),
            Rule::SummedSixes => "A 6 is rolled again and added. Three sixes count as zero.".into(),
            Rule::ExtraTurn => format!("After {six}, you get another turn."),
            Rule::Overshoot => match rules.overshoot() {
                Overshoot::Stay => format!("A roll that would pass {last} does not move you."),
                Overshoot::Bounce => {
                    format!("A roll that would pass {last} bounces back from there.")
                }
                Overshoot::Win => format!("A roll that would pass {last} stops there."),
            },
            Rule::Chain if rules.chains() => {
                "Slide down snakes and climb ladders, one after another.".into()
            }
            Rule::Chain => "Slide down a snake or climb a ladder, but only one in a move.".into(),
            Rule::Biscuit => {
                "Pick up items where you rest. A biscuit feeds a snake, so you do not slide.".into()
            }
            Rule::BigStick => format!(
                "A big stick adds {} to a ladder, unless that passes {last}.",
                BigStick::LENGTH
            ),
            Rule::KnockBack => format!(
                "Resting on another player sends them back to the start, but not from {last}."
            ),
            Rule::Ending if rules.ends() == Ends::First || game.players().len() <= 2 => {
                format!("The first to reach {last} wins, and the game ends.")
            }
            Rule::Ending => {
                format!("The first to reach {last} wins. The others play on for places.")
            }
            Rule::Points => "Each item that you still hold at the end is 1 extra point.".into(),
            _ => return None,
        })
    };
    Rule::in_force(game).filter_map(line).collect()
}

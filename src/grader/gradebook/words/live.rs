//! What went wrong in a live game. These sentences say only what was seen, and guess at no cause.

use super::dice::unfairness;
use super::endings::{ending, trouble};
use super::failures::illegal;
use crate::grader::live::{
    BoardError, Disagreement, GameSample, LiveDoubt, LiveFault, Problem, Typed,
};
use crate::grader::open::answers::{AnswerGiven, AnswersGiven};
use crate::grader::programs::Ending;
use crate::grader::suite::Audience;
use crate::support::text::counted;

pub(super) fn summary(LiveFault { problem, games, out_of, .. }: &LiveFault) -> String {
    let seen = match problem {
        Problem::NeverStarts => return format!("No live game started, in {out_of} tries."),
        Problem::OtherQuestions => {
            return "The live game needs answers that the handout does not list, or needs them in another order. So we read its questions, and answered them.".into();
        }
        Problem::SameBoard => {
            return "The same answers give the same board, even a second later.".into();
        }
        Problem::UnfairDie(it) => return unfairness(it),
        Problem::ImpossibleFace { face, faces } => {
            return format!("It rolled a {face}, and the die has faces 1 to {faces}.");
        }
        Problem::FixedSeed => {
            return "Games that are over a second apart have the same rolls, as with a fixed seed."
                .into();
        }
        Problem::NoBoard(how) => format!("the program {} before it listed its board", ending(how)),
        Problem::BoardNotListed(label) => format!(
            "there was no line `Board {label}:` before the first move, so the game could not be replayed"
        ),
        Problem::WrongBoard(error) => {
            format!("the board was wrong. In one of them, {}", board_error(error))
        }
        Problem::EndsBadly { ending: Ending::Repeating(text), was_over: true } => format!(
            "the program did not exit after the game. While we pressed Enter, it printed this again and again: `{text}`"
        ),
        Problem::EndsBadly { ending: Ending::Repeating(text), .. } => format!(
            "the game did not go on. While we pressed Enter, the program printed this again and again: `{text}`"
        ),
        Problem::EndsBadly { ending: how, was_over: true } => {
            format!("the game was over, and then the program {}", ending(how))
        }
        Problem::EndsBadly { ending: how @ Ending::TimedOut { was_asleep: true, .. }, .. } => {
            format!("the program slept between moves, and {} before the game was over", ending(how))
        }
        Problem::EndsBadly { ending: how, .. } => {
            format!("the program {} before the game was over", ending(how))
        }
        Problem::NoMoves => "the program listed its board, and printed no move".into(),
        Problem::Disagrees(_) => {
            "the game was not what your own `replay` prints for its board and rolls".into()
        }
    };
    format!("In {games} of {}, {seen}.", counted(*out_of, "live game"))
}

/// Describes one live game that had this fault: what was typed, and what the program printed.
pub(super) fn example(LiveFault { problem, example, .. }: &LiveFault) -> String {
    let Some(GameSample { typed, lists, last_lines, errors }) = example else {
        return String::new();
    };
    let quoted = |heading: &str, lines: &[String]| match lines {
        [] => String::new(),
        _ => format!("\n{heading}\n  {}", lines.join("\n  ")),
    };
    let or_none = |line: &Option<String>| line.clone().unwrap_or("(no more moves)".into());
    let seen = match problem {
        Problem::Disagrees(Disagreement::Move { number, live, replay }) => {
            format!(
                "\nMove {number} differs.\n  live:   {}\n  replay: {}",
                or_none(live),
                or_none(replay)
            )
        }
        Problem::Disagrees(Disagreement::Closing(line)) => {
            format!("\nThe live game lacks this closing line of `replay`:\n  {line}")
        }
        Problem::WrongBoard(_) => {
            let line = |(label, numbers): &(&str, Vec<u32>)| format!("{label}: {numbers:?}");
            quoted(
                "The numbers that we read in its listing:",
                &Vec::from_iter(lists.iter().map(line)),
            )
        }
        Problem::OtherQuestions | Problem::EndsBadly { ending: Ending::Repeating(_), .. } => {
            String::new()
        }
        _ => {
            quoted("The last lines that it printed:", last_lines)
                + &quoted("From its standard error:", errors)
        }
    };
    what_we_typed(typed) + &seen
}

fn what_we_typed(typed: &Typed) -> String {
    /// A game may have many different prompts, so only the first answers are shown.
    const MOST_SHOWN: usize = 10;
    let or_enter = |line: &String| if line.is_empty() { "(Enter)".into() } else { line.clone() };
    match typed {
        Typed::Lines(lines) => {
            let lines = Vec::from_iter(lines.iter().map(or_enter));
            format!("We typed: {}, and then empty lines.", lines.join(" / "))
        }
        Typed::Answers(AnswersGiven(given)) => {
            let line = |it: &AnswerGiven| format!("\n  {} {}", it.question, or_enter(&it.answer));
            "Its questions, with our answers:".to_owned()
                + &String::from_iter(given.iter().take(MOST_SHOWN).map(line))
        }
    }
}

fn board_error(error: &BoardError) -> String {
    match error {
        BoardError::Invalid(error) => error.to_string(),
        BoardError::NotSquares(label) => format!(
            "`Board {label}` must list only squares of the board: two for a snake or a ladder, and one for an item"
        ),
        BoardError::SwappedCounts => "the counts of snakes and ladders are swapped".into(),
        BoardError::WrongCount { label, listed, expected } => {
            format!(
                "it has {}, and must have {expected}",
                counted(*listed, label.trim_end_matches('s'))
            )
        }
    }
}

pub(super) fn doubt(doubt: &LiveDoubt, audience: Audience) -> String {
    match doubt {
        LiveDoubt::Trouble(it) => trouble(it),
        LiveDoubt::NoGameCouldEnd => "No live game could end on the boards that it made.".into(),
        LiveDoubt::Question(question) => {
            let advice = if audience == Audience::Teacher { "; see --answer" } else { "" };
            format!("The live game asks `{question}`, which could not be answered{advice}.")
        }
        LiveDoubt::Stopped(Ending::Sleeps) => {
            "The live game sleeps between moves, so it was stopped.".into()
        }
        LiveDoubt::Stopped(how) => {
            let (seen, advice) = match how {
                Ending::TimedOut { was_asleep: true, .. } => {
                    ("It sleeps between moves, so a live game", " To mark it, raise --timeout.")
                }
                Ending::TimedOut { .. } => ("A live game", " If it is only slow, raise --timeout."),
                _ => ("Most live games did not end. One", ""),
            };
            format!("{seen} {}.{}", ending(how), if audience == Audience::Teacher { advice } else { "" })
        }
        LiveDoubt::DoubtfulDie => "Its rolls look uneven, but not enough to be sure, so `dice` could not be judged.".into(),
        LiveDoubt::UnreadableThrows => "The faces of a throw could not be read from a `threw` line, so the live game was not judged.".into(),
        LiveDoubt::TooFewRolls => "There were too few rolls to judge `dice`.".into(),
        LiveDoubt::NoReplay { games, legal, fault: first } => {
            let rules = match (games, first.as_deref()) {
                (0, _) => "It lists no valid board, so its live games could not be checked against the rules.".into(),
                (_, None) => format!("The moves in all {games} of its live games obeyed the rules."),
                (_, Some((first, game))) => {
                    let first = illegal(first, game, audience);
                    format!("The moves in {legal} of its {games} live games obeyed the rules.\nIn one that did not:\n{first}\n")
                }
            };
            format!("It plays a live game, but passes no test when it is run with `replay`. {rules}")
        }
    }
}

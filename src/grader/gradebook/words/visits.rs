//! Moves on a program's own board that no board could explain. These sentences list what the moves
//! did, and never say that a square has a snake or a ladder.

use crate::game::{BigStick, Game};
use crate::grader::referee::fault::{Contradiction, ItemsNeeded, OtherPiece};
use crate::grader::referee::visit::{Placement, Visit};
use crate::support::text::{counted, listing};

/// A list of moves is cut short at this many lines.
const MOST_LISTED: usize = 8;

/// The words that follow `Expected:`.
pub(super) fn contradiction(contradiction: &Contradiction, game: &Game) -> String {
    match contradiction {
        Contradiction::TwoEnds { visits, other_piece } => {
            format!(
                "the same end for every move that leads to square {}:{}{}",
                visits[0].square,
                list(visits, game),
                landed_on(*other_piece, game)
            )
        }
        Contradiction::TooManyJumps { goes_down, most, needed, visits } => format!(
            "no more than {}, but it would take {needed} to explain these moves:{}",
            counted(*most, if *goes_down { "snake" } else { "ladder" }),
            list(visits, game)
        ),
        Contradiction::TooManyBiscuits(items) => {
            too_many(items, "biscuit", "stopped where other moves went on")
        }
        Contradiction::TooManySticks(items) => {
            let did = format!("went {} squares further than other moves", BigStick::LENGTH);
            too_many(items, "big stick", &did)
        }
    }
}

/// Says, on a new line, that a move landed on another piece. Empty if it did not.
pub(super) fn landed_on(other_piece: Option<OtherPiece>, game: &Game) -> String {
    let Some(OtherPiece { line, seat, square }) = other_piece else { return String::new() };
    let name = game.players()[seat].name();
    format!("\nThe move at line {line} landed on another piece: {name} was on square {square}.")
}

fn too_many(ItemsNeeded { most, needed, squares }: &ItemsNeeded, item: &str, did: &str) -> String {
    let squares = listing(squares.iter().map(i32::to_string), "or");
    format!(
        "no more than {}, but {} that led to square {squares} {did}",
        counted(*most, item),
        counted(*needed, "move")
    )
}

fn list(visits: &[Visit], game: &Game) -> String {
    let lines = visits.iter().take(MOST_LISTED).map(|it| format!("\n  {}", visit(it, game)));
    let more = visits.len().saturating_sub(MOST_LISTED);
    lines.chain((more > 0).then(|| format!("\n  and {more} more"))).collect()
}

fn visit(visit: &Visit, game: &Game) -> String {
    let Visit { line, seat, roll, from, square, end, .. } = *visit;
    let from = match visit.placement {
        Some(Placement::Beginning) => format!("the start (square {from} in this scenario)"),
        Some(Placement::SentBack { line, .. }) => {
            format!("square {from} (if sent back by the move at line {line})")
        }
        Some(Placement::OwnMove { .. }) | None => format!("square {from}"),
    };
    let end = match visit.next_line {
        _ if end == square => format!("and stopped on square {end}"),
        Some(next) => {
            format!("but the next move (line {next}) starts on square {end}, not {square}")
        }
        None => format!("and went to square {end}, not {square}"),
    };
    format!("Line {line}: {} rolled {roll} from {from}, {end}.", game.players()[seat].name())
}

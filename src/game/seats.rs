//! Who may join a game: how many players, and with which names, colours and squares.

use super::{Board, Player, Rules, SetupError};
use crate::support::text::Keyword;

/// Checks that the rules are for this many players.
pub(crate) fn check_count(rules: Rules, count: usize) -> Result<(), SetupError> {
    if rules.players().contains(&count) {
        return Ok(());
    }
    let (fewest, most) = rules.players().into_inner();
    Err(SetupError::PlayerCount { count, fewest, most })
}

/// Checks that `player` can join those who are already `seated`.
pub(crate) fn check_seat(
    rules: Rules,
    board: &Board,
    seated: &[Player],
    player: &Player,
) -> Result<(), SetupError> {
    if seated.iter().any(|other| other.colour() == player.colour()) {
        return Err(SetupError::ColourTaken { colour: player.colour().word() });
    }
    // Both steps are needed for letters such as ß, whose upper case is SS.
    let without_case = |player: &Player| player.name().to_lowercase().to_uppercase();
    let name = player.name().to_owned();
    if seated.iter().any(|other| without_case(other) == without_case(player)) {
        return Err(SetupError::NameTaken { name });
    }
    let (square, lowest, highest) = (player.square(), rules.start(), board.last().back(1));
    if !(lowest..=highest).contains(&square) {
        return Err(SetupError::CannotBeginOn { name, square, lowest, highest });
    }
    Ok(())
}

//! Checking the lines printed at the end of a game. Only names, places and numbers are compared, so
//! any wording is accepted.

use super::recognise::spaced_words;
use crate::game::Game;
use crate::grader::reading::ObservedMove;

/// Returns the first expected line in `closing` that is missing from the output after the last move.
pub(crate) fn missing_closing_line<'a>(
    game: &Game,
    closing: &'a [String],
    output: &str,
    moves: &[ObservedMove],
) -> Option<&'a String> {
    let last_move = moves.last().map_or(0, |line| line.line);
    let mut printed = output.lines().skip(last_move).map(|line| facts(game, line));
    closing.iter().find(|line| {
        let (seats, numbers) = facts(game, line);
        // The first closing line has a player's name and no numbers. The program's line may add any
        // numbers.
        !printed.any(|said| said.0 == seats && (said.1 == numbers || numbers.is_empty()))
    })
}

/// Returns the seats of the players that a line names, and the line's numbers in increasing order.
/// Words such as `first` count as numbers.
pub(super) fn facts(game: &Game, line: &str) -> (Vec<usize>, Vec<u64>) {
    const PLACES: [&str; 4] = ["first", "second", "third", "fourth"];
    let (mut line, mut seats) = (spaced_words(line), Vec::new());
    let mut names: Vec<(usize, String)> =
        game.players().iter().map(|player| spaced_words(player.name())).enumerate().collect();
    names.sort_by_key(|(_, name)| std::cmp::Reverse(name.len()));
    for (seat, name) in names {
        if line.contains(&name) {
            seats.push(seat);
            line = line.replace(&name, " ");
        }
    }
    let places = line
        .split(' ')
        .filter_map(|word| Some(PLACES.iter().position(|place| *place == word)? as u64 + 1));
    let mut numbers: Vec<u64> =
        line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).chain(places).collect();
    numbers.sort();
    (seats, numbers)
}

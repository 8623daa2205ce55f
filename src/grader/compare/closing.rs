//! Judging the closing lines by their names, places and numbers, in any words.

use crate::game::Game;
use crate::grader::reading::ObservedMove;

/// The first line of `closing` that the output lacks after the last of its `moves`.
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
        // The first line names a player, and is free to say more.
        !printed.any(|said| said.0 == seats && (said.1 == numbers || numbers.is_empty()))
    })
}

/// The players that a line names, and its numbers in rising order.
fn facts(game: &Game, line: &str) -> (Vec<usize>, Vec<u64>) {
    const PLACES: [&str; 4] = ["first", "second", "third", "fourth"];
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
    };
    let (mut line, mut seats) = (words(line), Vec::new());
    let mut names: Vec<(usize, String)> =
        game.players().iter().map(|player| words(player.name())).enumerate().collect();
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

//! Shows the players as text: their pieces, names, squares and items.

use std::fmt::Display;

use console::{Alignment, Style, measure_text_width, pad_str};

use super::Look;
use super::look::ink;
use crate::game::{Colour, Game, Player, Square};
use crate::support::text::{Keyword, SCREEN_WIDTH, counted, fit, listing, ordinal, wrap};

/// Returns one character for each player, to show on their piece. Usually this is the first letter
/// of their name. If an earlier player already has that letter, the player gets another letter from
/// their own name. If no letter is available, the player gets a digit: 1 for the first player, 2
/// for the second, and so on.
pub(super) fn markers(players: &[Player], look: Look) -> Vec<char> {
    let can_be_drawn = |c: &char| {
        c.is_ascii_alphabetic()
            || (look.unicode && c.is_alphabetic() && measure_text_width(&c.to_string()) == 1)
    };
    let letters =
        |text: &str| text.to_uppercase().chars().filter(can_be_drawn).collect::<Vec<char>>();
    let initials: Vec<Option<char>> =
        players.iter().map(|player| letters(player.name()).first().copied()).collect();
    let mut markers = Vec::new();
    for ((player, initial), number) in players.iter().zip(&initials).zip('1'..) {
        let is_free = |c: &char| {
            !markers.contains(c) && (*initial == Some(*c) || !initials.contains(&Some(*c)))
        };
        // Try the first letter of each word before the other letters. For example, if `Mary Ann`
        // already has M, then `Mary Jane` gets J.
        let words =
            player.name().split_whitespace().filter_map(|word| letters(word).first().copied());
        let letter = words.chain(letters(player.name())).find(is_free);
        markers.push(letter.unwrap_or(number));
    }
    markers
}

/// Returns the text colour and the background colour of a piece.
pub(super) fn piece_colours(colour: Colour) -> (u8, u8) {
    match colour {
        Colour::Red => (231, 160),
        // This green has some blue in it, so that colour-blind people can tell it from red.
        Colour::Green => (231, 29),
        Colour::Blue => (231, 20),
        Colour::Yellow => (16, 220),
    }
}

pub(super) fn piece_style(colour: Colour) -> Style {
    let (ink, paper) = piece_colours(colour);
    Style::new().bold().color256(ink).on_color256(paper)
}

fn piece(player: &Player, marker: char, look: Look) -> String {
    look.paint(&piece_style(player.colour()), &format!("[{marker}]"))
}

/// Returns the width of the widest player name in columns, but at most `WIDEST`. A wider name is
/// shortened when it is shown.
pub(super) fn name_width(players: &[Player]) -> usize {
    const WIDEST: usize = 32;
    players.iter().map(|player| measure_text_width(player.name())).fold(0, usize::max).min(WIDEST)
}

/// Returns the player's name in their colour, exactly `width` columns wide. Spaces are added to a
/// short name, and a long name is cut.
pub(super) fn name_cell(player: &Player, width: usize, look: Look) -> String {
    look.paint(
        &ink(player.colour()),
        &pad_str(&fit(player.name(), width), width, Alignment::Left, None),
    )
}

/// Returns lines that list each player's piece, name, square and items. All the players share one
/// line if they fit. Otherwise each line shows two players. If `shows_turn` is true, the player who
/// moves next is highlighted.
pub(super) fn roster(game: &Game, shows_turn: bool, look: Look) -> Vec<String> {
    const HALF: usize = SCREEN_WIDTH / 2 - 1;
    let button = |(seat, (player, marker)): (usize, (&Player, char))| {
        let facts = format!("{}{}", square_or_place(game, seat), items(player, look));
        let label = format!(
            "{} {facts}",
            fit(player.name(), HALF - "> [X]   <".len() - measure_text_width(&facts))
        );
        let (piece, style) = (piece(player, marker, look), ink(player.colour()));
        match shows_turn && is_next(game, seat) {
            true => format!(">{piece}{}<", look.paint(&style.reverse(), &format!(" {label} "))),
            false => format!(" {piece}{} ", look.paint(&style, &format!(" {label} "))),
        }
    };
    let players = game.players().iter().zip(markers(game.players(), look));
    let buttons: Vec<String> = players.enumerate().map(button).collect();
    if measure_text_width(&buttons.concat()) < SCREEN_WIDTH {
        return vec![buttons.concat().trim_end().into()];
    }
    let line = |pair: &[String]| {
        pair.iter().map(|button| pad_str(button, HALF, Alignment::Left, None)).collect::<String>()
    };
    buttons.chunks(2).map(|pair| line(pair).trim_end().into()).collect()
}

/// Returns each player's name, square and items in brackets, as in `[>Ann 12<] [ Bob 7 ]`, where
/// Ann moves next. This text starts the prompt (the line where the user types) when no board is
/// drawn under the prompt.
pub(crate) fn buttons(game: &Game, look: Look) -> String {
    /// The number of columns for all the players together. The rest of the line is left free, so
    /// that the user can type a command.
    const WIDTH: usize = 60;
    let players = game.players();
    let button = |(seat, player): (usize, &Player)| {
        let facts = format!("{}{}", player.square(), items(player, look));
        let room =
            (WIDTH / players.len()).saturating_sub("[> <] ".len() + measure_text_width(&facts));
        let label = format!("{} {facts}", fit(player.name(), room.max(4)));
        match is_next(game, seat) {
            true => look.paint(&ink(player.colour()).reverse(), &format!("[>{label}<]")),
            false => look.paint(&ink(player.colour()), &format!("[ {label} ]")),
        }
    };
    players.iter().enumerate().map(button).collect::<Vec<_>>().join(" ")
}

/// Returns a sentence that says who moves next, or who has won. This sentence starts the prompt
/// (the line where the user types) when the board is drawn under the prompt.
pub(crate) fn next_up(game: &Game, look: Look) -> String {
    if game.is_over() {
        let winner = game.standings()[0];
        return format!("{} has won.", look.paint(&ink(winner.colour()), &fit(winner.name(), 24)));
    }
    let player = &game.players()[game.turn()];
    format!("{} is next.", look.paint(&ink(player.colour()), &fit(player.name(), 24)))
}

/// Returns a sentence for each player, which says where they are and what they hold.
pub(crate) fn holdings(game: &Game) -> String {
    let sentence = |player: &Player| {
        let held = [(player.biscuits(), "biscuit"), (player.big_sticks(), "big stick")];
        let held = held.into_iter().filter(|&(count, _)| count > 0);
        let held = listing(held.map(|(count, item)| counted(count, item)), "and");
        let with = if held.is_empty() { held } else { format!(" with {held}") };
        format!("{} is on square {}{with}.", player.name(), player.square())
    };
    wrap("", &game.players().iter().map(sentence).collect::<Vec<_>>().join(" "))
}

/// Returns the square number of the player at index `seat`, as text. If the player has finished,
/// returns their place (such as `1st`) instead.
pub(super) fn square_or_place(game: &Game, seat: usize) -> String {
    match game.seats_by_place().iter().position(|&other| other == seat) {
        Some(index) if game.has_finished(seat) => ordinal(index + 1),
        _ => game.players()[seat].square().to_string(),
    }
}

/// Returns one symbol for each item that the player holds, such as `@@` for two biscuits. If the
/// player has more than three of the same item, the symbol is shown once with a count, as in `@x4`.
pub(super) fn items(player: &Player, look: Look) -> String {
    let signs = |(count, sign): (usize, &str)| match count {
        0 => String::new(),
        1..=3 => format!(" {}", sign.repeat(count)),
        _ => format!(" {sign}x{count}"),
    };
    [(player.biscuits(), look.biscuit()), (player.big_sticks(), look.stick())].map(signs).concat()
}

/// Returns a table that shows where each player is and what they hold.
pub(crate) fn status(game: &Game, look: Look) -> String {
    let players = game.players();
    let name_width = name_width(players).max("Player".len());
    let items = |biscuits: &dyn Display, sticks: &dyn Display| match game.rules().items() {
        true => format!("  {biscuits:>8}  {sticks:>6}"),
        false => String::new(),
    };
    let mut table =
        format!("    {:name_width$}  Colour  Square{}\n", "Player", items(&"Biscuits", &"Sticks"));
    for (seat, (player, marker)) in players.iter().zip(markers(players, look)).enumerate() {
        let remark = match game.has_finished(seat) {
            true => format!("  finished {}", square_or_place(game, seat)),
            false if is_next(game, seat) => "  is next".into(),
            false => String::new(),
        };
        let square = match player.square() {
            Square::OFF_BOARD => "off".into(),
            square => square.to_string(),
        };
        table += &format!(
            "{} {}  {:6}  {square:>6}{}{remark}\n",
            piece(player, marker, look),
            name_cell(player, name_width, look),
            player.colour().word(),
            items(&player.biscuits(), &player.big_sticks()),
        );
    }
    table
}

pub(super) fn is_next(game: &Game, seat: usize) -> bool {
    !game.is_over() && game.turn() == seat
}

//! Draws the sidebar, which is the column of text beside the board. The sidebar shows each player,
//! the dice and the important events of the last move, and the pieces that are not on the board
//! yet.

use console::{Alignment, Style, measure_text_width, pad_str, truncate_str};

use super::Look;
use super::dice::throw_in_row;
use super::players::{is_next, items, markers, piece_style};
use super::podium::METALS;
use super::scene::Scene;
use crate::game::{Game, Player, Square};
use crate::support::text::{counted, ordinal};

/// The sidebar's smallest width, in columns. On a screen of 80 columns, the board needs at least 70
/// columns and the last column stays empty. That leaves 9 columns for the sidebar.
pub(super) const NARROWEST: usize = 9;
/// A sidebar of this width, in columns, is wide enough for its usual text.
pub(super) const ENOUGH: usize = 19;
pub(super) const WIDEST: usize = 30;

/// Returns the sidebar as exactly `height` lines, each `width` columns wide.
pub(super) fn sidebar(scene: &Scene, width: usize, height: usize, look: Look) -> Vec<String> {
    // Leave one empty column between the sidebar's coloured text and the board.
    let (game, inner) = (&scene.game, width - 1);
    let start = start_square(game, inner, look);
    let mut last_move = Vec::new();
    last_move.extend(scene.last_move.iter().map(|last| throw_in_row(last.throw, inner, look)));
    let banner_width = if width == NARROWEST { width } else { inner };
    last_move.push(scene.highlights().iter().flat_map(|it| it.block(banner_width, look)).collect());

    let arranged = |in_words: bool, gap: &[String]| {
        let players =
            (0..game.players().len()).map(|seat| player(game, seat, width, in_words, look));
        players.chain(last_move.clone()).collect::<Vec<_>>().join(gap)
    };
    let room = height.saturating_sub(start.len());
    let roomy = [arranged(true, &[String::new()]), arranged(true, &[])];
    let mut lines =
        roomy.into_iter().find(|lines| lines.len() <= room).unwrap_or_else(|| arranged(false, &[]));
    lines.resize(room, String::new());
    lines.extend(start);
    let fitted = |line: &String| pad_str(line, width, Alignment::Left, Some("")).into_owned();
    lines.iter().take(height).map(fitted).collect()
}

/// Returns the lines for the player at index `seat`: their name in colour, then their square and
/// items. If `in_words` is true and the words fit, items are written as words (`2 biscuits`)
/// instead of symbols.
fn player(game: &Game, seat: usize, width: usize, in_words: bool, look: Look) -> Vec<String> {
    let player = &game.players()[seat];
    let arrow = if is_next(game, seat) { '►' } else { ' ' };
    let marker = markers(game.players(), look)[seat];
    // `letter` is the text after the name, as in `Mary Jane (J)`. It tells users which piece is
    // this player's, because a small piece shows only one letter (`marker`). `letter` is empty if
    // the name starts with `marker`.
    let letter =
        if player.name().starts_with(marker) { String::new() } else { format!(" ({marker})") };
    let letter = if width > NARROWEST { letter } else { letter.trim().into() };
    let name = truncate_str(player.name(), width - 2 - letter.chars().count(), "");
    let name =
        pad_str(&format!("{arrow}{name}{letter}"), width - 1, Alignment::Left, None).into_owned();

    // `final_place` is `Some(0)` for the winner, `Some(1)` for second place, and so on. It is
    // `None` while this player is still playing.
    let final_place = game.seats_by_place().iter().position(|&other| other == seat);
    let final_place = final_place.filter(|_| game.is_over() || game.has_finished(seat));
    let place = final_place.map_or(player.square().to_string(), |place| ordinal(place + 1));
    let mut facts = vec![match final_place.is_some() {
        true if width == NARROWEST => format!(" {place}"),
        true => format!("{place} place"),
        false if width == NARROWEST => format!("on {place}"),
        false => format!("square {place}"),
    }];
    let stick = if width > NARROWEST { "big stick" } else { "stick" };
    let held = [(player.biscuits(), "biscuit"), (player.big_sticks(), stick)];
    facts
        .extend(held.into_iter().filter(|&(count, _)| count > 0).map(|(n, item)| counted(n, item)));
    if !in_words || facts.iter().any(|fact| measure_text_width(fact) > width) {
        facts = vec![place + &items(player, look)];
    }
    let one_line = facts.join(", ");
    let facts = if one_line.len() < width - 1 { vec![one_line] } else { facts };
    let indent = if width > NARROWEST { " " } else { "" };
    let mut facts: Vec<String> = facts.iter().map(|fact| format!("{indent}{fact}")).collect();
    if let Some(place) = final_place {
        let medal = Style::new().bold().color256(16).on_color256(METALS[place]);
        facts[0] = look.paint(&medal, &format!("{:1$}", facts[0], width - 1));
    }
    [look.paint(&piece_style(player.colour()), &name)].into_iter().chain(facts).collect()
}

/// Returns the lines that show the pieces that are not on the board yet (they wait on square 0).
/// Returns no lines if every piece is on the board.
fn start_square(game: &Game, width: usize, look: Look) -> Vec<String> {
    let players = game.players().iter().zip(markers(game.players(), look));
    let waiting = Vec::from_iter(players.filter(|(it, _)| it.square() == Square::OFF_BOARD));
    let Some(each) = width.checked_div(waiting.len()) else { return Vec::new() };
    let piece = |(player, marker): &(&Player, char)| {
        let name = if measure_text_width(player.name()) < each {
            player.name().into()
        } else {
            marker.to_string()
        };
        look.paint(&piece_style(player.colour()), &pad_str(&name, each, Alignment::Center, None))
    };
    vec!["0 start".into(), waiting.iter().map(piece).collect()]
}

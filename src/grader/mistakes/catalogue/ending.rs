//! Mistakes in ending the game and in its closing lines.

use std::cmp::Reverse;

use super::table::mistakes;
use crate::game::{Game, Player};
use crate::grader::mistakes::Mistake;

pub(super) fn all() -> Vec<Mistake> {
    mistakes! {
        missing Ending "play went on after the game is over, while there are rolls": PlaysOn(true),
        wrong Ending "play went on until everyone has finished":
            IsOver(|game| (0..game.players().len()).all(|seat| game.has_finished(seat))),
        wrong Ending "the round were played out after the game is over": IsOver(|game| {
            let first_racing = (0..game.players().len()).find(|&seat| !game.has_finished(seat));
            let last_finisher =
                game.standings().into_iter().rfind(|player| has_finished(game, player));
            let has_come_round =
                last_finisher.is_some_and(|player| seat(game, player) >= game.turn());
            game.is_over()
                && first_racing.is_none_or(|first| first == game.turn() && has_come_round)
        }),
        wrong Ending "a game with one player were over before it begins":
            IsOver(|game| game.is_over() || game.players().len() == 1),
        missing Places "places went by seat": Standings(|game| game.players().iter().collect()),
        wrong Places "those who finished were placed by seat": Standings(|game| {
            sorted(game, |game, player| (Reverse(player.square()), seat(game, player)))
        }),
        wrong Places "those who did not finish were placed by seat": Standings(|game| {
            sorted(game, |game, player| (!has_finished(game, player)).then(|| seat(game, player)))
        }),
        wrong Places "of two players on one square, the later seat came first": Standings(|game| {
            sorted(game, |game, player| {
                let later_first = Reverse((player.square(), seat(game, player)));
                (!has_finished(game, player)).then_some(later_first)
            })
        }),
        wrong Points "extra points decided between players on one square": Standings(|game| {
            sorted(game, |_, player| Reverse((player.square(), player.extra_points())))
        }),
        wrong Points "a big stick were worth no extra point":
            Close(|game, lines| score(game, lines, |_, player| player.biscuits())),
        wrong Points "a biscuit were worth no extra point":
            Close(|game, lines| score(game, lines, |_, player| player.big_sticks())),
        missing Points "nobody had any extra points":
            Close(|game, lines| score(game, lines, |_, _| 0)),
        wrong Points "only the winner had extra points": Close(|game, lines| {
            score(game, lines, |place, player| if place == 0 { player.extra_points() } else { 0 });
        }),
        wrong Places "a paused game did not list those who have finished": Close(|game, lines| {
            if !game.is_over() {
                let finishers =
                    || game.players().iter().filter(|player| has_finished(game, player));
                lines.retain(|line| {
                    !finishers()
                        .any(|player| line.starts_with(&format!("[{}] square", player.name())))
                });
            }
        }),
        wrong Points "only those who finish had extra points": Close(|game, lines| {
            score(game, lines, |_, player| {
                if has_finished(game, player) { player.extra_points() } else { 0 }
            });
        }),
    }
}

fn seat(game: &Game, player: &Player) -> usize {
    game.players().iter().position(|other| other == player).unwrap_or_default()
}

fn has_finished(game: &Game, player: &Player) -> bool {
    game.has_finished(seat(game, player))
}

/// The right standings, sorted again. Players with the same key stay in the right order.
fn sorted<Key: Ord>(game: &Game, key: fn(&Game, &Player) -> Key) -> Vec<&Player> {
    let mut standings = game.standings();
    standings.sort_by_key(|player| key(game, player));
    standings
}

/// Puts other extra points in the lines. `points` is given the place, from 0, and the player.
fn score(game: &Game, lines: &mut [String], points: impl Fn(usize, &Player) -> usize) {
    for (place, (line, player)) in lines.iter_mut().skip(1).zip(game.standings()).enumerate() {
        if let Some((start, _)) = line.rsplit_once(", extra points [") {
            *line = format!("{start}, extra points [{}].", points(place, player));
        }
    }
}

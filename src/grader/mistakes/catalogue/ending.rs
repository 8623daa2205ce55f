//! Mistakes in ending the game and in its closing lines.

use std::cmp::Reverse;

use super::table::mistakes;
use crate::game::{Game, Player, Sixes};
use crate::grader::mistakes::Mistake;

pub(super) fn all() -> Vec<Mistake> {
    mistakes! {
        missing Ending "play went on after the game is over, while there are rolls": PlaysOn(true),
        wrong Ending "play went on until everyone has finished":
            IsOver(|game, _| (0..game.players().len()).all(|seat| game.has_finished(seat))),
        wrong Ending "the round were played out after the game is over": IsOver(|game, memory| {
            let last = memory.last_mover.unwrap_or_default();
            let moves_again = memory.sixes > 0 && game.rules().sixes() == Sixes::Again;
            let mut still_to_move = last + usize::from(!moves_again)..game.players().len();
            game.is_over() && still_to_move.all(|seat| game.has_finished(seat))
        }),
        wrong Ending "a game with one player were over before it begins":
            IsOver(|game, _| game.is_over() || game.players().len() == 1),
        missing Places "places went by seat": Standings(|game| game.players().iter().collect()),
        wrong Places "those who finished were placed by seat":
            Standings(|game| sorted(game, |seat, player| (Reverse(player.square()), seat))),
        wrong Places "the winner were right, but those who finished were listed by seat": Close(|game, lines| {
            if game.is_over() {
                let by_seat = sorted(game, |seat, player| (Reverse(player.square()), seat));
                lines.splice(1.., game.final_lines(&by_seat, Player::extra_points).into_iter().skip(1));
            }
        }),
        wrong Places "a paused game named the player who moved last as the next":
            NamedNext(|game, memory| memory.last_mover.unwrap_or(game.turn())),
        wrong Places "a game with one player were only paused when that player finishes": Close(|game, lines| {
            if let ([alone], true) = (game.players(), game.is_over()) {
                *lines = game.paused_lines(alone);
            }
        }),
        wrong Points "each kind of item gave one extra point, however many are held":
            Points(|_, it| it.biscuits().min(1) + it.big_sticks().min(1)),
        wrong Places "those who did not finish were placed by seat":
            Standings(|game| sorted(game, |seat, _| (!game.has_finished(seat)).then_some(seat))),
        wrong Places "of two players on one square, the later seat came first": Standings(|game| {
            sorted(game, |seat, player| {
                (!game.has_finished(seat)).then_some(Reverse((player.square(), seat)))
            })
        }),
        wrong Points "extra points decided between players on one square": Standings(|game| {
            sorted(game, |_, player| Reverse((player.square(), player.extra_points())))
        }),
        subtle Points "places went by extra points":
            Standings(|game| sorted(game, |_, player| Reverse(player.extra_points()))),
        subtle Points "extra points were added to a player's square to decide the places":
            Standings(|game| sorted(game, |_, it| Reverse(it.square().index() + it.extra_points()))),
        subtle Places "the last player to finish were named as the winner": Close(|game, lines| {
            let seats = game.seats_by_place().into_iter();
            let last = seats.rev().find(|&seat| game.has_finished(seat));
            if let Some(seat) = last.filter(|_| game.is_over()) {
                lines[0] = game.final_lines(&[&game.players()[seat]], |_| 0).remove(0);
            }
        }),
        subtle Places "a paused game listed the players by place, and not by seat": Close(|game, lines| {
            if !game.is_over() && lines.len() == 1 + game.players().len() {
                let by_place = Vec::from_iter(game.seats_by_place().iter().map(|it| lines[1 + it].clone()));
                lines.splice(1.., by_place);
            }
        }),
        subtle Places "a paused game forgot an extra turn when it names the next player":
            NamedNext(|game, memory| {
                let mut game = game.clone();
                if memory.last_mover == Some(game.turn()) {
                    game.pass_turn();
                }
                game.turn()
            }),
        wrong Points "a big stick were worth no extra point": Points(|_, it| it.biscuits()),
        wrong Points "a biscuit were worth no extra point": Points(|_, it| it.big_sticks()),
        missing Points "nobody had any extra points": Points(|_, _| 0),
        wrong Points "only the winner had extra points":
            Points(|game, it| if it == game.standings()[0] { it.extra_points() } else { 0 }),
        wrong Places "a paused game did not list those who have finished": Close(|game, lines| {
            // After its first line, a paused game has one line for each seat.
            for seat in (0..game.players().len()).rev() {
                if game.has_finished(seat) && !game.is_over() {
                    lines.remove(1 + seat);
                }
            }
        }),
        wrong Points "only those who finish had extra points":
            Points(|game, it| if it.square() == game.board().last() { it.extra_points() } else { 0 }),
    }
}

/// The right standings, sorted again by a key of the seat and the player. Players with the same key
/// stay in the right order.
fn sorted<Key: Ord>(game: &Game, key: impl Fn(usize, &Player) -> Key) -> Vec<&Player> {
    let mut seats = game.seats_by_place();
    seats.sort_by_key(|&seat| key(seat, &game.players()[seat]));
    seats.into_iter().map(|seat| &game.players()[seat]).collect()
}

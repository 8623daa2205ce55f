//! Mistakes in knocking others back.

use super::table::mistakes;
use crate::game::{Action, Square};
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::{Play, hold};

pub(super) fn all() -> Vec<Mistake> {
    mistakes! {
        wrong KnockBack "it also knocked players back where the walk ends, before a snake or ladder":
            Land(|play| {
                let steps = play.steps;
                play.each(&[steps.knock_back, steps.follow, steps.pick_up, steps.knock_back]);
            }),
        wrong KnockBack "it knocked players back only where the walk ends, before a snake or ladder":
            Land(|play| {
                let steps = play.steps;
                play.each(&[steps.knock_back, steps.follow, steps.pick_up]);
            }),
        wrong KnockBack "it knocked players back before picking up": Land(|play| {
            let steps = play.steps;
            play.each(&[steps.follow, steps.knock_back, steps.pick_up]);
        }),
        wrong KnockBack "nobody were knocked back after a snake or a ladder":
            KnockBack(|play| play.knock_back_if(play.square() == play.walked().to)),
        missing SafeSquare "players were knocked back from the start square":
            KnockBack(|play| knock_also_on(play, play.game.rules().start())),
        wrong SafeSquare "players were knocked back from the last square":
            KnockBack(|play| knock_also_on(play, play.last())),
        wrong KnockBack "only one player could be knocked back at a time": KnockBack(|play| {
            let square = play.square();
            for seat in knock(play).into_iter().skip(1) {
                play.game.player_mut(seat).move_to(square);
                play.events.pop();
            }
        }),
        wrong KnockBack "players were knocked back from the last seat to the first":
            KnockBack(|play| {
                let before = play.events.len();
                play.knock_back();
                play.events[before..].reverse();
            }),
        wrong KnockBack "players were knocked back starting with the next to move":
            KnockBack(|play| {
                let (before, mover) = (play.events.len(), play.game.turn());
                let earlier_seats = knock(play).into_iter().filter(|&seat| seat < mover).count();
                play.events[before..].rotate_left(earlier_seats);
            }),
        wrong KnockBack "a player who is knocked back lost their items": KnockBack(|play| {
            then_as_each_victim(play, |play| hold(play.player_mut(), Some(0), Some(0)));
        }),
        wrong KnockBack "a ladder on the start square lifted a player who is knocked back":
            KnockBack(|play| then_as_each_victim(play, play.steps.follow)),
        wrong KnockBack "a player who is knocked back picked up an item on the start square":
            KnockBack(|play| then_as_each_victim(play, |play| play.pick_up())),
        wrong KnockBack "a knock-back missed the start square by one": KnockBack(|play| {
            let other = Square::new(1 - play.game.rules().start().number());
            send_victims_to(play, other);
        }),
        wrong KnockBack "a player who is knocked back went to the square that the mover came from":
            KnockBack(|play| send_victims_to(play, play.walked().from)),
        wrong KnockBack "a knock-back were printed, but the piece stayed": KnockBack(|play| {
            let square = play.square();
            knock(play).into_iter().for_each(|seat| play.game.player_mut(seat).move_to(square));
        }),
        wrong KnockBack "nobody were knocked back after a snake is fed":
            KnockBack(|play| play.knock_back_if(!play.has_fed())),
        subtle SafeSquare "players were knocked back from the start square and from the last square":
            KnockBack(|play| match play.square() == play.last() {
                true => knock_also_on(play, play.last()),
                false => knock_also_on(play, play.game.rules().start()),
            }),
        subtle KnockBack "of several players on a square, only the one in the last seat were knocked back":
            KnockBack(|play| knock_only(play, |play, seat| rivals(play).last() == Some(&seat))),
        subtle KnockBack "only players in an earlier seat than the mover were knocked back":
            KnockBack(|play| knock_only(play, |play, seat| seat < play.game.turn())),
        subtle KnockBack "only players in a later seat than the mover were knocked back":
            KnockBack(|play| knock_only(play, |play, seat| seat > play.game.turn())),
        subtle KnockBack "only the player in the next seat could be knocked back": KnockBack(|play| {
            knock_only(play, |play, seat| seat == (play.game.turn() + 1) % play.game.players().len());
        }),
        subtle KnockBack "a knock-back sent the mover to the start, and the other player stayed":
            KnockBack(|play| {
                let (square, start) = (play.square(), play.game.rules().start());
                for seat in knock(play) {
                    play.game.player_mut(seat).move_to(square);
                    play.player_mut().move_to(start);
                }
            }),
        subtle KnockBack "the mover took the items of a player who is knocked back": KnockBack(|play| {
            for seat in knock(play) {
                let both = [play.player(), &play.game.players()[seat]];
                let biscuits = both.iter().map(|it| it.biscuits()).sum();
                let sticks = both.iter().map(|it| it.big_sticks()).sum();
                hold(play.player_mut(), Some(biscuits), Some(sticks));
                hold(play.game.player_mut(seat), Some(0), Some(0));
            }
        }),
    }
}

/// Returns the seats of the other players who are on the same square as the moving player.
fn rivals(play: &Play) -> Vec<usize> {
    let players = play.game.players();
    let is_rival =
        |&seat: &usize| seat != play.game.turn() && players[seat].square() == play.square();
    (0..players.len()).filter(is_rival).collect()
}

/// Knocks players back by the correct rule, and returns the seats of the players who were sent back.
fn knock(play: &mut Play) -> Vec<usize> {
    let mut seats = rivals(play);
    play.knock_back();
    seats.retain(|&seat| play.game.players()[seat].square() != play.square());
    seats
}

fn send(play: &mut Play, seats: Vec<usize>, to: Square) {
    for seat in seats {
        let (rival, from) = (play.game.players()[seat].name().into(), play.square());
        play.game.player_mut(seat).move_to(to);
        play.record(Action::SentBack { rival, from, to });
    }
}

fn send_victims_to(play: &mut Play, square: Square) {
    let before = play.events.len();
    let seats = knock(play);
    play.events.truncate(before);
    send(play, seats, square);
}

/// Knocks back only the players whose seats `is_chosen` accepts.
fn knock_only(play: &mut Play, is_chosen: fn(&Play, usize) -> bool) {
    let (square, before) = (play.square(), play.events.len());
    let mut seats = knock(play);
    play.events.truncate(before);
    seats.iter().for_each(|&seat| play.game.player_mut(seat).move_to(square));
    seats.retain(|&seat| is_chosen(play, seat));
    send(play, seats, play.game.rules().start());
}

fn knock_also_on(play: &mut Play, safe: Square) {
    play.knock_back();
    if play.game.rules().knock_back() && play.square() == safe {
        send(play, rivals(play), play.game.rules().start());
    }
}

/// Knocks players back by the correct rule. Then runs `step` for each player who was sent back, as
/// if it were that player's turn.
fn then_as_each_victim(play: &mut Play, step: fn(&mut Play)) {
    let mover = play.game.turn();
    for seat in knock(play) {
        play.game.give_turn(seat);
        step(play);
    }
    play.game.give_turn(mover);
}

//! Mistakes that show only where two rules meet in one move. They come from an early `return`, an
//! `elif` in place of an `if`, steps in the wrong order, or a square that is out of date.

use super::table::mistakes;
use super::turns::{is_racing, pass_if};
use crate::game::{Action, BigStick, Ladder, Square};
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::{MOST_JUMPS, Play};

pub(super) fn all() -> Vec<Mistake> {
    [in_a_chain(), before_picking_up(), before_knocking_back(), before_the_next_move()].concat()
}

fn in_a_chain() -> Vec<Mistake> {
    mistakes! {
        subtle Chain "a move could slide down only one snake":
            Follow(|play| play.jump_while(|play| !(play.is_on_head() && play.has_slid()))),
        subtle Chain "a move could climb only one ladder":
            Follow(|play| play.jump_while(|play| !(play.is_on_foot() && play.has_climbed()))),
        subtle BigStick "a snake had no effect after a big stick":
            Ladder(|play, ladder| play.climb(ladder) && !(play.is_on_head() && is_above(play, ladder))),
        subtle BigStick "a ladder had no effect after a big stick":
            Ladder(|play, ladder| play.climb(ladder) && !(play.is_on_foot() && is_above(play, ladder))),
        subtle BigStick "a big stick were used only after the whole chain of snakes and ladders":
            Ladder(|play, ladder| {
                let is_first = !play.has_climbed();
                play.climb_up(ladder);
                if is_first {
                    if play.game.rules().chains() {
                        play.jump_while(|_| true);
                    }
                    stick_from_here(play);
                }
                !is_first
            }),
        subtle BigStick "a big stick were also used at a snake's tail": Snake(|play, snake| {
            let has_slid = play.meet(snake);
            if has_slid {
                stick_from_here(play);
            }
            has_slid
        }),
        subtle Biscuit "a snake could not be fed after a ladder":
            Feed(|play, snake| !play.has_climbed() && play.feed(snake)),
        subtle Biscuit "a snake could not be fed after a big stick":
            Feed(|play, snake| !play.has_used_a_stick() && play.feed(snake)),
        subtle Biscuit "feeding a snake later in a chain put the piece back where its walk ended":
            Feed(|play, snake| {
                let walked = play.walked().to;
                play.feed(snake).then(|| play.player_mut().move_to(walked)).is_some()
            }),
        subtle ExtraTurn "snakes and ladders had no effect after {six}": Follow(|play| {
            if !play.earns_a_turn() {
                play.jump_while(|_| true);
            }
        }),
        subtle LadderToLast "a big stick that reaches the last square did not finish": Finish(|play| {
            if !play.has_used_a_stick() && play.walked().from != play.last() {
                play.finish();
            }
        }),
    }
}

fn before_picking_up() -> Vec<Mistake> {
    mistakes! {
        subtle PickUp "nothing were picked up after a snake":
            PickUp(|play| play.pick_up_if(!play.has_slid())),
        subtle PickUp "nothing were picked up after a ladder":
            PickUp(|play| play.pick_up_if(!play.has_climbed())),
        subtle PickUp "nothing were picked up after a big stick":
            PickUp(|play| play.pick_up_if(!play.has_used_a_stick())),
        subtle PickUp "nothing were picked up after {six}":
            PickUp(|play| play.pick_up_if(!play.earns_a_turn())),
        subtle PickUp "nothing were picked up in a move that knocks a player back": Land(|play| {
            play.each(&[play.steps.follow, play.steps.knock_back]);
            if !play.has_knocked_back() {
                (play.steps.pick_up)(play);
            }
        }),
        subtle PickUp "nothing were picked up and nobody were knocked back after a snake or a ladder":
            Land(|play| rest_unless(play, |play| play.jumps() > 0)),
        subtle PickUp "nothing were picked up and nobody were knocked back after a snake":
            Land(|play| rest_unless(play, |play| play.has_slid())),
        subtle PickUp "nothing were picked up and nobody were knocked back after a ladder":
            Land(|play| rest_unless(play, |play| play.has_climbed())),
        subtle Overshoot "a piece that does not move picked up an item and knocked others back":
            Stay(|play| play.each(&[play.steps.pick_up, play.steps.knock_back])),
    }
}

fn before_knocking_back() -> Vec<Mistake> {
    mistakes! {
        subtle KnockBack "nobody were knocked back after a snake":
            KnockBack(|play| play.knock_back_if(!play.has_slid())),
        subtle KnockBack "nobody were knocked back after a ladder":
            KnockBack(|play| play.knock_back_if(!play.has_climbed())),
        subtle KnockBack "nobody were knocked back after a big stick":
            KnockBack(|play| play.knock_back_if(!play.has_used_a_stick())),
        subtle KnockBack "nobody were knocked back after an item is picked up":
            KnockBack(|play| play.knock_back_if(!play.has_picked_up())),
        subtle KnockBack "nobody were knocked back after {six}":
            KnockBack(|play| play.knock_back_if(!play.earns_a_turn())),
        subtle KnockBack "it knocked players back from the square where the walk ends, and not where the piece rests":
            KnockBack(|play| play.as_if_on(play.walked().to, |play| play.knock_back())),
        subtle KnockBack "it also knocked players back on a ladder's top, before a big stick is used":
            Stick(|play, ladder| {
                let goes_on = play.player().big_sticks() > 0
                    && BigStick.extend(ladder, play.game.board()).is_some();
                play.knock_back_if(goes_on);
                play.use_big_stick(ladder);
            }),
        subtle KnockBack "it knocked players back on every square of a chain": Follow(|play| {
            for _ in 0..MOST_JUMPS {
                play.knock_back_if(play.is_on_head() || play.is_on_foot());
                if !(play.jump() && play.game.rules().chains()) {
                    return;
                }
            }
        }),
    }
}

fn before_the_next_move() -> Vec<Mistake> {
    mistakes! {
        subtle ExtraTurn "{six} gave no extra turn after a snake or a ladder":
            Next(|play| pass_if(play, play.jumps() > 0)),
        subtle ExtraTurn "{six} gave no extra turn after a snake is fed":
            Next(|play| pass_if(play, play.has_fed())),
        subtle ExtraTurn "{six} gave no extra turn after a big stick":
            Next(|play| pass_if(play, play.has_used_a_stick())),
        subtle ExtraTurn "{six} gave no extra turn after an item is picked up":
            Next(|play| pass_if(play, play.has_picked_up())),
        subtle ExtraTurn "{six} gave no extra turn after a knock-back":
            Next(|play| pass_if(play, play.has_knocked_back())),
        subtle KnockBack "a knock-back gave an extra turn": Next(|play| {
            match is_racing(play) && play.has_knocked_back() {
                true => play.record(Action::GetsAnotherTurn),
                false => play.choose_next(),
            }
        }),
    }
}

/// Whether a big stick has taken the piece above the ladder's top.
fn is_above(play: &Play, ladder: Ladder) -> bool {
    play.square() > ladder.top()
}

/// Uses a big stick as if the piece stood on a ladder's top.
fn stick_from_here(play: &mut Play) {
    if let Ok(ladder) = Ladder::new(Square::FIRST, play.square()) {
        (play.steps.stick)(play, ladder);
    }
}

/// Follows snakes and ladders. Then picks up and knocks back, unless `returns_early` is true.
fn rest_unless(play: &mut Play, returns_early: fn(&Play) -> bool) {
    (play.steps.follow)(play);
    if !returns_early(play) {
        play.each(&[play.steps.pick_up, play.steps.knock_back]);
    }
}

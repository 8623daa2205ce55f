//! Mistakes in choosing who moves next.

use super::table::mistakes;
use crate::game::{Action, Sixes};
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::Play;

pub(super) fn all() -> Vec<Mistake> {
    mistakes! {
        wrong ExtraTurn "{six} gave no extra turn when it would take the piece past the last square":
            Next(|play| {
                let overshot = |it: &Action| matches!(it, Action::Moved { overshot: true, .. });
                pass_if(play, play.has(overshot));
            }),
        wrong ExtraTurn "{six} gave no extra turn to a piece that cannot move, or that ends where it began":
            Next(|play| pass_if(play, play.square() == play.walked().from)),
        wrong ExtraTurn "{six} gave no extra turn after a snake":
            Next(|play| pass_if(play, play.square() < play.walked().to)),
        wrong ExtraTurn "{six} gave no extra turn after a ladder":
            Next(|play| pass_if(play, play.square() > play.walked().to)),
        subtle ExtraTurn "{six} gave no extra turn after a snake, even if a ladder lifts the piece higher":
            Next(|play| pass_if(play, play.has_slid())),
        subtle ExtraTurn "{six} gave no extra turn after a ladder, even if a snake takes the piece lower":
            Next(|play| pass_if(play, play.has_climbed())),
        wrong ExtraTurn "an extra turn came from ending six squares ahead, and not from the roll": Next(|play| {
            let is_blocked = play.walked().to == play.walked().from && play.threw_six();
            let is_six_ahead = play.walked().from.ahead(6, play.last()) == Some(play.square());
            match is_blocked || is_six_ahead {
                true => again_if(play, is_racing(play)),
                false => play.game.pass_turn(),
            }
        }),
        wrong ExtraTurn "a turn had at most one extra move":
            Next(|play| pass_if(play, play.memory.sixes >= 2)),
        wrong ExtraTurn "a turn had at most two extra moves":
            Next(|play| pass_if(play, play.memory.sixes >= 3)),
        wrong ExtraTurn "{six} that lets a piece start gave no extra turn":
            Next(|play| pass_if(play, play.game.rules().needs_six_on(play.walked().from))),
        wrong ExtraTurn "{six} gave an extra turn even to a player who has finished":
            Next(|play| again_if(play, play.threw_six())),
        wrong ExtraTurn "the die's highest face also gave an extra turn": Next(|play| {
            let highest = play.game.rules().die().faces();
            again_if(play, is_racing(play) && play.throw.faces().contains(&highest));
        }),
        wrong ExtraTurn "a total of 6 on two dice also gave an extra turn":
            Next(|play| again_if(play, is_racing(play) && play.throw.value() == 6)),
        wrong Turns "a ladder gave an extra turn": Next(|play| {
            match is_racing(play) && play.has_climbed() {
                true => play.record(Action::GetsAnotherTurn),
                false => play.choose_next(),
            }
        }),
        wrong Turns "a player who cannot move rolled again": Next(|play| {
            if !play.has(|action| matches!(action, Action::NeedsExactly { .. }))
                || play.threw_six()
            {
                play.choose_next();
            }
        }),
        wrong Turns "only the first two players took turns":
            Next(|play| then_seat(play, |_, next, _| if next >= 2 { 0 } else { next })),
        wrong Ending "players who have finished kept their turns":
            Next(|play| then_seat(play, |play, _, mover| seat_after(play, mover))),
        wrong Ending "the turn could skip only one player who has finished": Next(|play| {
            then_seat(play, |play, _, mover| match seat_after(play, mover) {
                next if play.game.has_finished(next) => seat_after(play, next),
                next => next,
            });
        }),
        wrong Ending "the player after one who finishes lost their turn": Next(|play| {
            let has_finished = !is_racing(play);
            play.choose_next();
            if has_finished {
                play.game.pass_turn();
            }
        }),
        subtle ExtraTurn "{six} gave no extra turn when it is the third in a row, whoever threw the other two":
            Next(|play| {
                // Every count above three plays in the same way, so the count stops at four.
                let count = if play.threw_six() { (play.memory.counter + 1).min(4) } else { 0 };
                play.memory.counter = count;
                pass_if(play, count == 3);
            }),
        subtle ExtraTurn "the whole game had only one extra turn": Next(|play| {
            pass_if(play, play.memory.counter > 0);
            play.memory.counter |= usize::from(play.threw_six());
        }),
        subtle ExtraTurn "throwing {six} three times in a row sent the piece back to the start":
            Next(|play| {
                let is_third = play.earns_a_turn() && play.memory.sixes == 3 && is_racing(play);
                if is_third {
                    let start = play.game.rules().start();
                    play.player_mut().move_to(start);
                }
                pass_if(play, is_third);
            }),
        subtle Ending "the next player were chosen by counting all turns so far, among those who have not finished":
            Next(|play| {
                let mover = play.game.turn();
                play.choose_next();
                if play.earns_a_turn() && !play.game.has_finished(mover) {
                    return;
                }
                // 12 divides by every number of players, so the count can start again there.
                play.memory.counter = (play.memory.counter + 1) % 12;
                let racing = (0..play.game.players().len()).filter(|&it| !play.game.has_finished(it));
                if let Some(seat) = racing.cycle().nth(play.memory.counter) {
                    play.game.give_turn(seat);
                }
            }),
        subtle Ending "the turn went back to the first seat after a player finishes": Next(|play| {
            if is_racing(play) {
                return play.choose_next();
            }
            let seats = 0..play.game.players().len();
            if let Some(seat) = seats.into_iter().find(|&it| !play.game.has_finished(it)) {
                play.game.give_turn(seat);
            }
        }),
        wrong Ending "a game with one player ended after its first move": Next(|play| {
            play.choose_next();
            if play.game.players().len() == 1 && is_racing(play) {
                play.game.take_next_place();
            }
        }),
    }
}

pub(super) fn is_racing(play: &Play) -> bool {
    !play.game.has_finished(play.game.turn())
}

fn seat_after(play: &Play, seat: usize) -> usize {
    (seat + 1) % play.game.players().len()
}

pub(super) fn pass_if(play: &mut Play, passes: bool) {
    if passes { play.game.pass_turn() } else { play.choose_next() }
}

/// Gives an extra turn if `again` is true and the rules have extra turns. Otherwise chooses the
/// next player correctly.
fn again_if(play: &mut Play, again: bool) {
    match again && play.game.rules().sixes() == Sixes::Again {
        true => play.record(Action::GetsAnotherTurn),
        false => play.choose_next(),
    }
}

/// If the turn passes, gives it to the seat that `choose` returns. `choose` is given the correct next
/// seat, and then the seat that has just moved.
fn then_seat(play: &mut Play, choose: fn(&Play, usize, usize) -> usize) {
    let mover = play.game.turn();
    play.choose_next();
    if !play.has(|action| *action == Action::GetsAnotherTurn) {
        let seat = choose(play, play.game.turn(), mover);
        play.game.give_turn(seat);
    }
}

//! Mistakes in setting up, throwing and walking.

use super::table::mistakes;
use crate::game::{Action, Event, Feature, Game, Overshoot, Player, Square, Throw, Walk};
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::{Play, hold};

pub(super) fn all() -> Vec<Mistake> {
    [setting_up(), throwing(), overshooting(), printing()].concat()
}

fn setting_up() -> Vec<Mistake> {
    mistakes! {
        wrong Start "every player began on the start square, whatever the input says":
            Begin(|game| {
                let start = game.rules().start();
                change_players(game, |player| player.move_to(start));
            }),
        wrong PickUp "every player began with no items, whatever the input says":
            Begin(|game| change_players(game, |player| hold(player, Some(0), Some(0)))),
        wrong Turns "a name ended at its first space": Begin(|game| {
            change_players(game, |player| {
                let word = player.name().split(' ').next().unwrap_or_default();
                if let Ok(renamed) = Player::new(word, player.colour(), player.square()) {
                    *player =
                        renamed.holding(player.biscuits() as u16, player.big_sticks() as u16);
                }
            });
        }),
        wrong Turns "the second player moved first": Begin(Game::pass_turn),
        wrong Start "a snake or ladder took a piece from the square where it begins its move":
            Walk(|play| {
                let shown = play.events.len();
                (play.steps.follow)(play);
                play.events.truncate(shown);
                play.walk()
            }),
        wrong Snake "a snake or ladder took a piece from the square where it begins the game": Begin(|game| {
            let board = game.board().clone();
            change_players(game, |player| {
                while let Some(end) = board.at(player.square()).and_then(Feature::leads_to) {
                    player.move_to(end);
                }
            });
        }),
        wrong PickUp "the biscuits and big sticks that a player begins with were swapped":
            Begin(|game| {
                change_players(game, |it| hold(it, Some(it.big_sticks()), Some(it.biscuits())));
            }),
        subtle Start "a player who should begin on square 1 began on square 0": Begin(|game| {
            let start = game.rules().start();
            change_players(game, |player| {
                if player.square() == start {
                    player.move_to(Square::new(0));
                }
            });
        }),
    }
}

fn throwing() -> Vec<Mistake> {
    mistakes! {
        wrong ThreeSixes "three sixes counted as 18":
            Walk(|play| if play.throw.is_three_sixes() { play.walk_by(18) } else { play.walk() }),
        wrong ThreeSixes "three sixes sent the piece back to the start": Stay(|play| {
            let start = play.game.rules().start();
            if play.throw.is_three_sixes() {
                play.player_mut().move_to(start);
            }
        }),
        wrong SummedSixes "a throw ended at its second roll, even if that is a 6":
            Throw(|dice, rules| {
                let mut throw = Throw::default();
                while throw.needs_another_roll(rules) && throw.faces().len() < 2 {
                    throw.add(dice.roll(rules.die())?);
                }
                Ok(throw)
            }),
        wrong Walk "only the last roll of a throw were walked":
            Walk(|play| match *play.throw.faces() {
                [_, .., last] if !play.throw.is_three_sixes() => play.walk_by(last),
                _ => play.walk(),
            }),
        wrong Enter "{six} only put the piece on the next square, without a walk": Walk(|play| {
            if !(play.must_enter() && play.threw_six()) {
                return play.walk();
            }
            let (next, value) = (Square::new(play.square().number() + 1), play.throw.value());
            play.step_to(next, value, Walk::Fits);
            true
        }),
        wrong Enter "a piece that is back on the start square did not need {six} again":
            Walk(|play| {
                walk_freely_if(play, play.memory.has_left_the_start[play.game.turn()])
            }),
        wrong Enter "a roll of 1 also let a piece start":
            Walk(|play| walk_freely_if(play, play.throw.faces().contains(&1))),
        wrong Enter "a 6 on either die let a piece start":
            Walk(|play| walk_freely_if(play, play.throw.faces().contains(&6))),
    }
}

fn overshooting() -> Vec<Mistake> {
    mistakes! {
        wrong Overshoot "a piece could walk past the last square, and finish there": Walk(|play| {
            overshoot(play, |play, excess| {
                land(play, play.last().number().saturating_add(excess));
                if !play.game.has_finished(play.game.turn()) {
                    play.as_if_on(play.last(), |play| play.finish());
                }
                false
            })
        }),
        wrong Overshoot "a piece could walk past the last square, and never finish": Walk(|play| {
            overshoot(play, |play, _| {
                land(play, play.square().number().saturating_add(play.throw.value()))
            })
        }),
        wrong Overshoot "a roll past the last square went round to the first squares": Walk(|play| {
            overshoot(play, |play, excess| land(play, excess.min(play.last().number() - 1)))
        }),
        wrong Ending "a roll that reaches the last square exactly were too high": Walk(|play| {
            let (here, value) = (play.square(), play.throw.value());
            if value != here.steps_to(play.last()) || play.must_enter() {
                return play.walk();
            }
            play.step_to(here, value, Walk::Overshoots);
            play.record(Action::NeedsExactly { steps: value });
            false
        }),
        wrong Overshoot "the square of a piece that does not move took effect again":
            Stay(|play| (play.steps.land)(play)),
        wrong Overshoot "a snake or ladder took a piece that does not move":
            Stay(|play| (play.steps.follow)(play)),
        wrong Overshoot "a piece that does not move picked up an item": Stay(|play| play.pick_up()),
        wrong Overshoot "a piece that does not move knocked others back":
            Stay(|play| play.knock_back()),
        wrong Overshoot "a bounce went one square too far back":
            Walk(|play| bounce(play, |play, excess| play.last().back(excess + 1))),
        wrong Overshoot "a bounce went back from the piece's own square":
            Walk(|play| bounce(play, |play, excess| play.square().back(excess))),
        wrong Overshoot "a bounce could go below square 1": Walk(|play| {
            bounce(play, |play, excess| Square::new(play.last().number().saturating_sub(excess)))
        }),
        wrong Overshoot "snakes and ladders had no effect after a bounce": Follow(|play| {
            if !play.has(|action| matches!(action, Action::Bounced { .. })) {
                play.jump_while(|_| true);
            }
        }),
        wrong Overshoot "a bounce that ends where it began were no walk": Walk(|play| {
            let from = play.square();
            play.walk() && play.square() != from
        }),
    }
}

fn printing() -> Vec<Mistake> {
    mistakes! {
        wrong Enter "a piece that cannot start printed no move line":
            Silent(Some(|action| matches!(action, Action::NeedsSix | Action::NeedsDouble))),
        wrong Overshoot "a roll past the last square printed no move line":
            Silent(Some(|action| matches!(action, Action::Moved { overshot: true, .. }))),
        wrong Ending "a finishing move printed no move line":
            Silent(Some(|action| matches!(action, Action::Finished { .. }))),
        wrong Walk "a move line ended where the piece rests, and not where the walk ends":
            Print(|play| reprint(play, |from, _, rested| (from, rested))),
        wrong Walk "a move line gave the new square twice":
            Print(|play| reprint(play, |_, walked, _| (walked, walked))),
    }
}

fn change_players(game: &mut Game, change: impl Fn(&mut Player)) {
    for seat in 0..game.players().len() {
        change(game.player_mut(seat));
    }
}

/// Walks the piece. If `is_free` is true, the piece does not need a six to leave the start square.
fn walk_freely_if(play: &mut Play, is_free: bool) -> bool {
    let value = play.throw.value();
    if is_free && value > 0 { play.walk_by(value) } else { play.walk() }
}

/// Walks correctly, unless the throw would pass the last square. In that case, calls `instead` with
/// the number of steps past the last square.
fn overshoot(play: &mut Play, instead: impl FnOnce(&mut Play, u8) -> bool) -> bool {
    let excess = play.throw.value().saturating_sub(play.square().steps_to(play.last()));
    let is_held = play.must_enter() && !play.threw_six();
    if excess > 0 && !is_held { instead(play, excess) } else { play.walk() }
}

fn land(play: &mut Play, square: u8) -> bool {
    let value = play.throw.value();
    play.step_to(Square::new(square), value, Walk::Overshoots);
    true
}

/// If the rules have a bounce and the throw passes the last square, bounces the piece to the square
/// that `end` returns. `end` is given the number of steps past the last square.
fn bounce(play: &mut Play, end: fn(&Play, u8) -> Square) -> bool {
    if play.game.rules().overshoot() != Overshoot::Bounce {
        return play.walk();
    }
    overshoot(play, |play, excess| {
        let (to, last) = (end(play, excess), play.last());
        land(play, to.number());
        play.record(Action::Bounced { from: last });
        true
    })
}

/// Replaces the two squares in the move line with the result of `squares`, which is given the
/// line's `from` and `to` squares and the piece's final square.
fn reprint(play: &mut Play, squares: fn(Square, Square, Square) -> (Square, Square)) {
    let rested = play.events.iter().filter_map(Event::square_after).next_back();
    let Play { right, .. } = play;
    for event in &mut right.events {
        let mover = right.game.players().iter().find(|player| player.name() == event.player());
        if let (&Action::Moved { value, from, to, overshot }, Some(mover)) = (event.action(), mover)
        {
            let (from, to) = squares(from, to, rested.unwrap_or(to));
            *event = Event::new(mover, Action::Moved { value, from, to, overshot });
        }
    }
}

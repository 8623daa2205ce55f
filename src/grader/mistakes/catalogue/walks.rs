//! Mistakes in setting up, throwing and walking.

use super::{Mistake, Rule, Step, wrong};
use crate::game::{Action, Event, Game, Overshoot, Player, RuleOption, Rules, Square, Throw};
use crate::grader::mistakes::steps::{Play, hold};

pub(super) fn all() -> Vec<Mistake> {
    [setting_up(), throwing(), overshooting(), printing()].concat()
}

fn setting_up() -> Vec<Mistake> {
    vec![
        wrong(
            Rule::Start,
            "every player began on the start square, whatever the input says",
            Step::Begin(|game| {
                let start = game.rules().start();
                change_players(game, |player| player.move_to(start));
            }),
        ),
        wrong(
            Rule::PickUp,
            "every player began with no items, whatever the input says",
            Step::Begin(|game| {
                change_players(game, |player| hold(player, Some(0), Some(0)));
            }),
        ),
        wrong(
            Rule::Turns,
            "a name ended at its first space",
            Step::Begin(|game| {
                change_players(game, |player| {
                    let word = player.name().split(' ').next().unwrap_or_default();
                    if let Ok(renamed) = Player::new(word, player.colour(), player.square()) {
                        *player =
                            renamed.holding(player.biscuits() as u16, player.big_sticks() as u16);
                    }
                });
            }),
        ),
        wrong(Rule::Turns, "the second player moved first", Step::Begin(Game::force_pass)),
        wrong(
            Rule::Start,
            "a snake or ladder took a piece from the square where it begins its move",
            Step::Walk(|play| {
                let shown = play.events.len();
                (play.steps.follow)(play);
                play.events.truncate(shown);
                play.walk()
            }),
        ),
        wrong(
            Rule::PickUp,
            "the biscuits and big sticks that a player begins with were swapped",
            Step::Begin(|game| {
                change_players(game, |player| {
                    hold(player, Some(player.big_sticks()), Some(player.biscuits()));
                });
            }),
        ),
    ]
}

fn throwing() -> Vec<Mistake> {
    vec![
        wrong(
            Rule::ThreeSixes,
            "three sixes counted as 18",
            Step::Walk(
                |play| {
                    if play.throw.is_three_sixes() { play.walk_by(18) } else { play.walk() }
                },
            ),
        ),
        wrong(
            Rule::ThreeSixes,
            "three sixes sent the piece back to the start",
            Step::Stay(|play| {
                let start = play.game.rules().start();
                if play.throw.is_three_sixes() {
                    play.player_mut().move_to(start);
                }
            }),
        ),
        wrong(
            Rule::SummedSixes,
            "a throw ended at its second roll, even if that is a 6",
            Step::Throw(|dice, rules| {
                let one_roll = Rules::BASIC.with(RuleOption::Die(rules.die()));
                let mut throw = Throw::default();
                while throw.needs_another_roll(rules) && throw.faces().len() < 2 {
                    throw.add(dice.throw(one_roll)?.value());
                }
                Ok(throw)
            }),
        ),
        wrong(
            Rule::Walk,
            "only the last roll of a throw were walked",
            Step::Walk(|play| match *play.throw.faces() {
                [_, .., last] if !play.throw.is_three_sixes() => play.walk_by(last),
                _ => play.walk(),
            }),
        ),
        wrong(
            Rule::Enter,
            "{six} only put the piece on the next square, without a walk",
            Step::Walk(|play| {
                if !(play.must_enter() && play.threw_six()) {
                    return play.walk();
                }
                let (next, value) = (Square::new(play.square().number() + 1), play.throw.value());
                play.step_to(next, value, false);
                true
            }),
        ),
        wrong(
            Rule::Enter,
            "a piece that is back on the start square did not need {six} again",
            Step::Walk(|play| {
                let is_free = play.memory.has_left_the_start[play.game.turn()];
                walk_freely_if(play, is_free)
            }),
        ),
        wrong(
            Rule::Enter,
            "a roll of 1 also let a piece start",
            Step::Walk(|play| walk_freely_if(play, play.throw.faces().contains(&1))),
        ),
        wrong(
            Rule::Enter,
            "a 6 on either die let a piece start",
            Step::Walk(|play| walk_freely_if(play, play.throw.faces().contains(&6))),
        ),
    ]
}

fn overshooting() -> Vec<Mistake> {
    vec![
        wrong(
            Rule::Overshoot,
            "a piece could walk past the last square, and finish there",
            Step::Walk(|play| {
                overshoot(play, |play, excess| {
                    land(play, play.last().number().saturating_add(excess));
                    if !play.game.has_finished(play.game.turn()) {
                        play.as_if_on(play.last(), |play| play.finish());
                    }
                    false
                })
            }),
        ),
        wrong(
            Rule::Overshoot,
            "a piece could walk past the last square, and never finish",
            Step::Walk(|play| {
                overshoot(play, |play, _| {
                    land(play, play.square().number().saturating_add(play.throw.value()))
                })
            }),
        ),
        wrong(
            Rule::Overshoot,
            "a roll past the last square went round to the first squares",
            Step::Walk(|play| {
                overshoot(play, |play, excess| land(play, excess.min(play.last().number() - 1)))
            }),
        ),
        wrong(
            Rule::Ending,
            "a roll that reaches the last square exactly were too high",
            Step::Walk(|play| {
                let (here, value) = (play.square(), play.throw.value());
                if value != here.steps_to(play.last()) || play.must_enter() {
                    return play.walk();
                }
                play.step_to(here, value, true);
                play.record(Action::NeedsExactly { steps: value });
                false
            }),
        ),
        wrong(
            Rule::Overshoot,
            "the square of a piece that does not move took effect again",
            Step::Stay(|play| (play.steps.land)(play)),
        ),
        wrong(
            Rule::Overshoot,
            "a snake or ladder took a piece that does not move",
            Step::Stay(|play| (play.steps.follow)(play)),
        ),
        wrong(
            Rule::Overshoot,
            "a piece that does not move picked up an item",
            Step::Stay(|play| play.pick_up()),
        ),
        wrong(
            Rule::Overshoot,
            "a piece that does not move knocked others back",
            Step::Stay(|play| play.knock_back()),
        ),
        wrong(
            Rule::Overshoot,
            "a bounce went one square too far back",
            Step::Walk(|play| bounce(play, |play, excess| play.last().back(excess + 1))),
        ),
        wrong(
            Rule::Overshoot,
            "a bounce went back from the piece's own square",
            Step::Walk(|play| bounce(play, |play, excess| play.square().back(excess))),
        ),
        wrong(
            Rule::Overshoot,
            "a bounce could go below square 1",
            Step::Walk(|play| {
                bounce(play, |play, excess| {
                    Square::new(play.last().number().saturating_sub(excess))
                })
            }),
        ),
        wrong(
            Rule::Overshoot,
            "snakes and ladders had no effect after a bounce",
            Step::Follow(|play| {
                if !play.has(|action| matches!(action, Action::Bounced { .. })) {
                    play.jump_while(|_| true);
                }
            }),
        ),
        wrong(
            Rule::Overshoot,
            "a bounce that ends where it began were no walk",
            Step::Walk(|play| {
                let from = play.square();
                play.walk() && play.square() != from
            }),
        ),
    ]
}

fn printing() -> Vec<Mistake> {
    vec![
        wrong(
            Rule::Enter,
            "a piece that cannot start printed no move line",
            Step::Silent(Some(|action| matches!(action, Action::NeedsSix | Action::NeedsDouble))),
        ),
        wrong(
            Rule::Overshoot,
            "a roll past the last square printed no move line",
            Step::Silent(Some(|action| matches!(action, Action::Moved { overshot: true, .. }))),
        ),
        wrong(
            Rule::Ending,
            "a finishing move printed no move line",
            Step::Silent(Some(|action| matches!(action, Action::Finished { .. }))),
        ),
        wrong(
            Rule::Walk,
            "a move line ended where the piece rests, and not where the walk ends",
            Step::Print(|play| {
                reprint(play, |from, _, rested| (from, rested));
            }),
        ),
        wrong(
            Rule::Walk,
            "a move line gave the new square twice",
            Step::Print(|play| {
                reprint(play, |_, walked, _| (walked, walked));
            }),
        ),
    ]
}

fn change_players(game: &mut Game, change: impl Fn(&mut Player)) {
    for seat in 0..game.players().len() {
        change(game.player_mut(seat));
    }
}

/// Walks with no need to enter if `is_free`.
fn walk_freely_if(play: &mut Play, is_free: bool) -> bool {
    let value = play.throw.value();
    if is_free && value > 0 { play.walk_by(value) } else { play.walk() }
}

/// Walks rightly, but for a throw that passes the last square. `instead` is given the excess.
fn overshoot(play: &mut Play, instead: impl FnOnce(&mut Play, u8) -> bool) -> bool {
    let excess = play.throw.value().saturating_sub(play.square().steps_to(play.last()));
    let is_held = play.must_enter() && !play.threw_six();
    if excess > 0 && !is_held { instead(play, excess) } else { play.walk() }
}

fn land(play: &mut Play, square: u8) -> bool {
    let value = play.throw.value();
    play.step_to(Square::new(square), value, true);
    true
}

/// Under rules with a bounce, bounces to the square that `end` works out from the excess.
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

/// Gives the move line other squares, made from its own two and the resting place.
fn reprint(play: &mut Play, squares: fn(Square, Square, Square) -> (Square, Square)) {
    let rested = play.events.iter().filter_map(Event::square_after).next_back();
    let Play { right, .. } = play;
    for event in &mut right.events {
        let mover = right.game.players().iter().find(|player| player.name() == event.player());
        if let (&Action::Moved { value, from, to, overshot }, Some(mover)) = (event.action(), mover)
        {
            let (from, to) = squares(from, to, rested.unwrap_or(to));
            *event = Event::made_up(mover, Action::Moved { value, from, to, overshot });
        }
    }
}

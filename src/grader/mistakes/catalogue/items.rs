//! Mistakes with biscuits and big sticks.

use super::table::mistakes;
use crate::game::{Action, BigStick, Biscuit, Feature, Item, Ladder, Square};
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::{Play, hold};

pub(super) const BISCUIT: Item = Item::Biscuit(Biscuit);
pub(super) const STICK: Item = Item::BigStick(BigStick);

pub(super) fn all() -> Vec<Mistake> {
    [picking_up(), feeding(), climbing()].concat()
}

fn picking_up() -> Vec<Mistake> {
    mistakes! {
        missing PickUp "no item were ever picked up": PickUp(|_| ()),
        wrong PickUp "an item stayed on the board after it is picked up":
            PickUp(|play| pick_up_and_leave(play, &[BISCUIT, STICK])),
        wrong PickUp "a biscuit stayed on the board after it is picked up":
            PickUp(|play| pick_up_and_leave(play, &[BISCUIT])),
        wrong PickUp "a big stick stayed on the board after it is picked up":
            PickUp(|play| pick_up_and_leave(play, &[STICK])),
        subtle PickUp "a biscuit were never picked up":
            PickUp(|play| play.pick_up_if(item_here(play) != Some(BISCUIT))),
        subtle PickUp "a big stick were never picked up":
            PickUp(|play| play.pick_up_if(item_here(play) != Some(STICK))),
        wrong PickUp "nothing were picked up after a snake or a ladder":
            PickUp(|play| play.pick_up_if(play.jumps() == 0)),
        wrong PickUp "a piece picked up the items that it walks past": PickUp(|play| {
            let walk = play.walked();
            for square in (walk.from.number()..walk.to.number()).skip(1).map(Square::new) {
                play.as_if_on(square, |play| play.pick_up());
            }
            play.pick_up();
        }),
        wrong PickUp "an item on a ladder's top were picked up before a big stick is used":
            Stick(|play, ladder| {
                play.pick_up();
                play.use_big_stick(ladder);
            }),
    }
}

fn feeding() -> Vec<Mistake> {
    mistakes! {
        missing Biscuit "a biscuit were never fed to a snake": Feed(|_, _| false),
        wrong Biscuit "a player kept the biscuit that they feed to a snake": Feed(|play, snake| {
            let held = play.player().biscuits();
            play.feed(snake).then(|| hold(play.player_mut(), Some(held), None)).is_some()
        }),
        wrong Biscuit "a snake ate all of a player's biscuits": Feed(|play, snake| {
            let fed = play.feed(snake);
            hold(play.player_mut(), Some(0), None);
            fed
        }),
        wrong Biscuit "a piece slid down even after feeding the snake": Feed(|play, snake| {
            play.feed(snake);
            false
        }),
        wrong Biscuit "feeding a snake put the piece back where its move began":
            Feed(|play, snake| {
                let from = play.walked().from;
                play.feed(snake).then(|| play.player_mut().move_to(from)).is_some()
            }),
        wrong Biscuit "a snake left the board once it is fed": Feed(|play, snake| {
            play.feed(snake).then(|| play.game.board_mut().clear(snake.head())).is_some()
        }),
        wrong Biscuit "a snake later in a chain could not be fed":
            Feed(|play, snake| play.jumps() == 0 && play.feed(snake)),
        subtle Biscuit "a snake were fed again and again, and the piece slid down when no biscuit is left":
            Feed(|play, snake| {
                while play.feed(snake) {}
                false
            }),
    }
}

fn climbing() -> Vec<Mistake> {
    mistakes! {
        missing BigStick "a big stick were never used": Stick(|_, _| ()),
        wrong BigStick "a player kept the big stick that they use": Stick(|play, ladder| {
            let held = play.player().big_sticks();
            play.use_big_stick(ladder);
            hold(play.player_mut(), None, Some(held));
        }),
        wrong BigStick "a player lost all their big sticks on using one": Stick(|play, ladder| {
            if uses_stick(play, ladder) {
                hold(play.player_mut(), None, Some(0));
            }
        }),
        wrong BigStick "a player used several big sticks on one ladder": Stick(|play, ladder| {
            while Ladder::new(ladder.foot(), play.square())
                .is_ok_and(|longer| uses_stick(play, longer))
            {}
        }),
        wrong BigStick "a big stick could not reach the last square": Stick(|play, ladder| {
            let reach = BigStick.extend(ladder, play.game.board());
            stick_if(play, ladder, reach != Some(play.last()));
        }),
        missing StickKept "a big stick that would pass the last square reached it":
            Stick(|play, ladder| {
                let (from, to) = (ladder.top(), play.last());
                if !uses_stick(play, ladder) && from < to && loses_stick(play) {
                    play.player_mut().move_to(to);
                    play.record(Action::UsedBigStick { from, to });
                }
            }),
        subtle StickKept "a big stick could take a piece past the last square, and it finished there":
            Stick(|play, ladder| {
                if passes_the_last_square(play, ladder) && !play.game.has_finished(play.game.turn()) {
                    play.as_if_on(play.last(), |play| play.finish());
                }
            }),
        subtle StickKept "a big stick could take a piece past the last square, and it never finished":
            Stick(|play, ladder| {
                passes_the_last_square(play, ladder);
            }),
        subtle BigStick "a big stick were used up, but the piece stayed on the ladder's top":
            Stick(|play, ladder| {
                play.use_big_stick(ladder);
                play.player_mut().move_to(ladder.top());
            }),
        wrong StickKept "a big stick that would pass the last square were lost":
            Stick(|play, ladder| {
                if !uses_stick(play, ladder) {
                    loses_stick(play);
                }
            }),
        wrong BigStick "a snake on a ladder's top came before the big stick":
            Stick(|play, ladder| stick_if(play, ladder, !play.is_on_head())),
        wrong BigStick "a ladder on a ladder's top came before the big stick":
            Stick(|play, ladder| stick_if(play, ladder, !play.is_on_foot())),
        wrong BigStick "a big stick could not be used later in a chain":
            Stick(|play, ladder| stick_if(play, ladder, play.jumps() == 1)),
        wrong BigStick "snakes and ladders had no effect after a big stick":
            Ladder(|play, ladder| play.climb(ladder) && play.square() == ladder.top()),
        wrong BigStick "a move could use only one big stick": Stick(|play, ladder| {
            if !play.has_used_a_stick() {
                play.use_big_stick(ladder);
            }
        }),
        wrong BigStick "a snake or ladder on a ladder's top came before the big stick":
            Stick(|play, ladder| stick_if(play, ladder, !play.is_on_head() && !play.is_on_foot())),
    }
}

pub(super) fn item_here(play: &Play) -> Option<Item> {
    match play.feature() {
        Some(Feature::Item(item)) => Some(item.clone()),
        _ => None,
    }
}

/// Picks up the item correctly, and then puts it back on the board too if it is one of `kinds`.
fn pick_up_and_leave(play: &mut Play, kinds: &[Item]) {
    let board =
        item_here(play).filter(|item| kinds.contains(item)).map(|_| play.game.board().clone());
    play.pick_up();
    if let Some(board) = board {
        *play.game.board_mut() = board;
    }
}

/// Uses a big stick by the correct rule. Returns whether a big stick was used.
fn uses_stick(play: &mut Play, ladder: Ladder) -> bool {
    play.use_big_stick(ladder);
    play.square() != ladder.top()
}

/// Uses a big stick even if it does not fit. Returns whether the piece went past the last square.
fn passes_the_last_square(play: &mut Play, ladder: Ladder) -> bool {
    let passes = !uses_stick(play, ladder) && loses_stick(play);
    if passes {
        let from = ladder.top();
        let to = Square::new(from.number().saturating_add(BigStick::LENGTH));
        play.player_mut().move_to(to);
        play.record(Action::UsedBigStick { from, to });
    }
    passes
}

/// Takes a big stick from the player, and says whether they had one.
fn loses_stick(play: &mut Play) -> bool {
    let left = play.player().big_sticks().checked_sub(1);
    hold(play.player_mut(), None, left);
    left.is_some()
}

/// Uses a big stick by the correct rule, but only if `is_allowed` is true.
pub(super) fn stick_if(play: &mut Play, ladder: Ladder, is_allowed: bool) {
    if is_allowed {
        play.use_big_stick(ladder);
    }
}

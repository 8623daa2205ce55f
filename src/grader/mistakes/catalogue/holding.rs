//! Mistakes in how items are held: in one list that all the players share, in a boolean where a
//! count is needed, or in the wrong variable.

use super::items::{BISCUIT, STICK, item_here, stick_if};
use super::table::mistakes;
use crate::game::{Game, Item, Player};
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::{Holding, Play, hold};

const BOTH: &[Item] = &[BISCUIT, STICK];

pub(super) fn all() -> Vec<Mistake> {
    [shared(), one_at_a_time(), miscounted()].concat()
}

/// A shared list gets the starting items of every player. A shared number is set again for each
/// player, so it keeps the last player's value.
fn shared() -> Vec<Mistake> {
    mistakes! {
        subtle PickUp "all the players shared one store of biscuits and one of big sticks":
            HoldItems(Holding {
                at_first: |game| pool(game, BOTH),
                after_a_move: |game, mover| copy_to_all(game, mover, BOTH),
            }),
        subtle Biscuit "all the players shared one store of biscuits": HoldItems(Holding {
            at_first: |game| pool(game, &[BISCUIT]),
            after_a_move: |game, mover| copy_to_all(game, mover, &[BISCUIT]),
        }),
        subtle BigStick "all the players shared one store of big sticks": HoldItems(Holding {
            at_first: |game| pool(game, &[STICK]),
            after_a_move: |game, mover| copy_to_all(game, mover, &[STICK]),
        }),
        subtle PickUp "all the players shared their counts of items, which begin as the last player's":
            HoldItems(Holding {
                at_first: |game| copy_to_all(game, game.players().len() - 1, BOTH),
                after_a_move: |game, mover| copy_to_all(game, mover, BOTH),
            }),
        subtle Biscuit "all the players shared one count of biscuits, which begins as the last player's":
            HoldItems(Holding {
                at_first: |game| copy_to_all(game, game.players().len() - 1, &[BISCUIT]),
                after_a_move: |game, mover| copy_to_all(game, mover, &[BISCUIT]),
            }),
        subtle BigStick "all the players shared one count of big sticks, which begins as the last player's":
            HoldItems(Holding {
                at_first: |game| copy_to_all(game, game.players().len() - 1, &[STICK]),
                after_a_move: |game, mover| copy_to_all(game, mover, &[STICK]),
            }),
    }
}

fn one_at_a_time() -> Vec<Mistake> {
    mistakes! {
        wrong PickUp "a player who picks up an item then held only one of its kind":
            PickUp(|play| drop_and_pick_up(play, BOTH)),
        subtle PickUp "a player who picks up a biscuit then held only one":
            PickUp(|play| drop_and_pick_up(play, &[BISCUIT])),
        subtle PickUp "a player who picks up a big stick then held only one":
            PickUp(|play| drop_and_pick_up(play, &[STICK])),
        subtle PickUp "a player could hold only one biscuit and one big stick": HoldItems(Holding {
            at_first: |game| keep_one(game, BOTH),
            after_a_move: |game, _| keep_one(game, BOTH),
        }),
        subtle Biscuit "a player could hold only one biscuit": HoldItems(Holding {
            at_first: |game| keep_one(game, &[BISCUIT]),
            after_a_move: |game, _| keep_one(game, &[BISCUIT]),
        }),
        subtle BigStick "a player could hold only one big stick": HoldItems(Holding {
            at_first: |game| keep_one(game, &[STICK]),
            after_a_move: |game, _| keep_one(game, &[STICK]),
        }),
        subtle PickUp "a player who holds an item could not pick up another of its kind":
            PickUp(|play| refuse_a_second(play, BOTH)),
        subtle PickUp "a player who holds a biscuit could not pick up another":
            PickUp(|play| refuse_a_second(play, &[BISCUIT])),
        subtle PickUp "a player who holds a big stick could not pick up another":
            PickUp(|play| refuse_a_second(play, &[STICK])),
        subtle PickUp "a player who holds any item could not pick up another":
            PickUp(|play| play.pick_up_if(BOTH.iter().all(|kind| held(play.player(), kind) == 0))),
        subtle PickUp "a player who picks up an item lost all their other items": PickUp(|play| {
            if item_here(play).is_some() {
                hold(play.player_mut(), Some(0), Some(0));
                play.pick_up();
            }
        }),
    }
}

fn miscounted() -> Vec<Mistake> {
    mistakes! {
        subtle PickUp "an item that is picked up were not added to the player's items":
            PickUp(|play| pick_up_as(play, None)),
        subtle PickUp "a big stick that is picked up were counted as a biscuit":
            PickUp(|play| pick_up_as(play, Some(BISCUIT))),
        subtle PickUp "a biscuit that is picked up were counted as a big stick":
            PickUp(|play| pick_up_as(play, Some(STICK))),
        subtle Biscuit "a player needed two biscuits to feed one to a snake":
            Feed(|play, snake| play.player().biscuits() > 1 && play.feed(snake)),
        subtle Biscuit "a player with more than one biscuit could not feed a snake":
            Feed(|play, snake| play.player().biscuits() == 1 && play.feed(snake)),
        subtle BigStick "a player needed two big sticks to use one":
            Stick(|play, ladder| stick_if(play, ladder, play.player().big_sticks() > 1)),
        subtle BigStick "a player with more than one big stick could not use one":
            Stick(|play, ladder| stick_if(play, ladder, play.player().big_sticks() == 1)),
    }
}

fn held(player: &Player, kind: &Item) -> usize {
    match kind {
        Item::Biscuit(_) => player.biscuits(),
        Item::BigStick(_) => player.big_sticks(),
    }
}

fn set(player: &mut Player, kind: &Item, count: usize) {
    match kind {
        _ if held(player, kind) == count => {}
        Item::Biscuit(_) => hold(player, Some(count), None),
        Item::BigStick(_) => hold(player, None, Some(count)),
    }
}

/// Changes how many items of one kind every player holds. `change` is given the old number.
fn change_all(game: &mut Game, kind: &Item, change: impl Fn(usize) -> usize) {
    for seat in 0..game.players().len() {
        let player = game.player_mut(seat);
        set(player, kind, change(held(player, kind)));
    }
}

/// Gives every player as many of each kind as all the players hold together.
fn pool(game: &mut Game, kinds: &[Item]) {
    for kind in kinds {
        let total = game.players().iter().map(|player| held(player, kind)).sum();
        change_all(game, kind, |_| total);
    }
}

/// Gives every player as many of each kind as the player in `seat` holds.
fn copy_to_all(game: &mut Game, seat: usize, kinds: &[Item]) {
    for kind in kinds {
        let count = held(&game.players()[seat], kind);
        change_all(game, kind, |_| count);
    }
}

fn keep_one(game: &mut Game, kinds: &[Item]) {
    kinds.iter().for_each(|kind| change_all(game, kind, |count| count.min(1)));
}

/// Picks up the item. If it is one of `kinds`, the player first loses their others of that kind.
fn drop_and_pick_up(play: &mut Play, kinds: &[Item]) {
    if let Some(item) = item_here(play).filter(|item| kinds.contains(item)) {
        set(play.player_mut(), &item, 0);
    }
    play.pick_up();
}

/// Picks up the item, unless it is one of `kinds` and the player already has one.
fn refuse_a_second(play: &mut Play, kinds: &[Item]) {
    let is_second = |item: Item| kinds.contains(&item) && held(play.player(), &item) > 0;
    play.pick_up_if(!item_here(play).is_some_and(is_second));
}

/// Picks up the item, but adds it to the count of `kind`, or to no count.
fn pick_up_as(play: &mut Play, kind: Option<Item>) {
    let Some(item) = item_here(play) else { return };
    let before = held(play.player(), &item);
    play.pick_up();
    let player = play.player_mut();
    set(player, &item, before);
    if let Some(kind) = kind {
        set(player, &kind, held(player, &kind) + 1);
    }
}

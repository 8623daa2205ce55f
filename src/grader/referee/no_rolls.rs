//! Judging a game that prints its squares and not its rolls, on a known board.
//!
//! Every throw is tried. A square is fine if some throw leads there, or if the piece is already
//! there, since a program may print a square many times.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::rc::Rc;

use super::fault::{Expected, Fault};
use super::playing::{is_square, one_of_each_kind};
use super::told::Told;
use super::{Evidence, FairDie, Unreadable, Verdict};
use crate::game::{Event, Feature, Game, Sixes, Square, Throw};
use crate::rulebook::{Requirement, Rule};

/// No more ways than this are kept for the game to have gone.
const MOST_STATES: usize = 64;
/// A player is taken to make at most this many moves in a row between two printed squares.
const MOST_UNSEEN: usize = 4;
/// Rolls are worked out for this many moves.
const MOST_ROLLS: usize = 1000;

/// One way in which the game can have gone so far.
#[derive(Clone)]
struct State {
    game: Game,
    /// The last move: its player, and the squares that the piece touched.
    last: (usize, Vec<Square>),
    moves: usize,
    met: BTreeSet<Rule>,
    rolls: Option<Rc<Rolled>>,
}

/// A roll that was worked out, and those before it.
struct Rolled {
    from: Square,
    value: u8,
    before: Option<Rc<Rolled>>,
}

pub(super) fn judge(game: &Game, seen: &[Told], text: &str) -> Result<Verdict, Unreadable> {
    let (last, met) = ((0, Vec::new()), BTreeSet::new());
    let mut states = vec![State { game: game.clone(), last, moves: 0, met, rolls: None }];
    let throws = one_of_each_kind(game.rules().every_throw(), game.rules());
    let mut said = vec![None; game.players().len()];
    for told in seen {
        let square = told.to.unwrap_or_default();
        add_unprinted_moves(&mut states, &throws, told);
        let mut next = Vec::new();
        for state in &states {
            if state.has_been_on(told.seat, square) {
                keep(&mut next, state.clone());
            }
            if state.game.turn() == told.seat {
                for after in state.after_each(&throws) {
                    if after.has_been_on(told.seat, square) {
                        keep(&mut next, after);
                    }
                }
            }
        }
        if next.is_empty() {
            let (due, rule) = blame(&states, &throws, told, said[told.seat]).ok_or_else(|| {
                let line = told.line;
                Unreadable(format!(
                    "With no rolls, the turns could not be followed at line {line}."
                ))
            })?;
            let line = text.lines().nth(told.line - 1).unwrap_or_default();
            let fault = Fault::at(told.line, line, Expected::Fact(due), rule);
            return Ok(states[0].verdict(Some(fault)));
        }
        (states, said[told.seat]) = (next, Some(square));
    }
    if !states.iter().any(|state| state.game.is_over()) {
        add_unprinted_moves(&mut states, &throws, &Told::at(0, 0));
    }
    match states.iter().find(|state| state.game.is_over()) {
        Some(state) => Ok(state.verdict(None)),
        None => Err(Unreadable("The squares that were read stop before anybody has won.".into())),
    }
}

fn keep(states: &mut Vec<State>, new: State) {
    let is_known = |state: &State| state.game == new.game && state.last == new.last;
    if states.len() < MOST_STATES && !states.iter().any(is_known) {
        states.push(new);
    }
}

/// Adds the states after moves that need no new square: a stay, a finish, and a snake or a ladder
/// that is told of in other words.
fn add_unprinted_moves(states: &mut Vec<State>, throws: &[Throw], before: &Told) {
    let is_told = |square: &Square| before.numbers.iter().any(|told| is_square(told.1, *square));
    let mut index = 0;
    while let Some(state) = states.get(index).cloned() {
        index += 1;
        let seat = state.game.turn();
        for mut after in state.after_each(throws) {
            let path = std::mem::take(&mut after.last).1;
            let jumps = path.windows(2).any(|hop| hop[0] != hop[1]);
            if after.square(seat) == state.square(seat)
                || after.game.has_finished(seat)
                || (jumps && path.iter().any(is_told))
            {
                keep(states, after);
            }
        }
    }
}

/// What was due and by which rule, unless the square could be reached in another order of turns.
fn blame(
    states: &[State],
    throws: &[Throw],
    told: &Told,
    said: Option<i32>,
) -> Option<(String, Requirement)> {
    let (seat, square) = (told.seat, told.to?);
    if states.iter().all(|state| state.game.is_over()) {
        return Some(("no more moves, because the game is over".into(), Rule::Ending.into()));
    }
    let (game, from) = (&states[0].game, states[0].square(seat));
    let rules = game.rules();
    let leads_there = |state: &State, from: Square| {
        let mut ends = vec![state.clone()];
        ends[0].game.player_mut(seat).move_to(from);
        for _ in 0..if rules.sixes() == Sixes::Again { MOST_UNSEEN } else { 1 } {
            let mut again = Vec::new();
            for (state, &throw) in ends.iter().flat_map(|end| throws.iter().map(move |t| (end, t)))
            {
                let mut state = state.clone();
                state.game.give_turn(seat);
                let after = state.after(throw);
                if after.has_been_on(seat, square) {
                    return true;
                }
                again.extend((throw.is_six(rules) && !after.game.is_over()).then_some(after));
            }
            ends = again;
        }
        false
    };
    let mut racing = states.iter().filter(|state| !state.game.is_over());
    let may_be_knocked = rules.knock_back()
        && (is_square(square, rules.start()) || leads_there(&states[0], rules.start()));
    if may_be_knocked || racing.any(|state| leads_there(state, state.square(seat))) {
        return None;
    }
    // It may have gone on from the start of a snake or a ladder.
    let stayed = said.and_then(|said| u8::try_from(said).ok()).map(Square::new);
    let missed = stayed.filter(|&at| at != from && leads_there(&states[0], at));
    let rule = match missed.map(|at| game.board().at(at)) {
        Some(Some(Feature::Head(_))) => Rule::Snake.into(),
        Some(Some(Feature::Foot(_))) => Rule::Ladder.into(),
        _ => Requirement::PossibleMove,
    };
    let name = game.players()[seat].name();
    Some((format!("a square that {name} can reach from square {from}, not {square}"), rule))
}

impl State {
    fn square(&self, seat: usize) -> Square {
        self.game.players()[seat].square()
    }

    /// Whether the player is on this square, or has just passed over it.
    fn has_been_on(&self, seat: usize, square: i32) -> bool {
        is_square(square, self.square(seat))
            || (self.last.0 == seat && self.last.1.iter().any(|&at| is_square(square, at)))
    }

    fn after(&self, throw: Throw) -> Self {
        let (mut next, seat) = (self.clone(), self.game.turn());
        let events = next.game.move_by(throw);
        next.last = (seat, events.iter().filter_map(Event::square_after).collect());
        next.met.extend(Rule::met_in(&events, &next.game));
        next.moves += 1;
        next
    }

    /// The state after each throw. The roll is noted only where each would have led to squares of
    /// its own, so that those which are noted are a fair sample.
    fn after_each(&self, throws: &[Throw]) -> Vec<Self> {
        if self.game.is_over() {
            return Vec::new();
        }
        let (seat, last) = (self.game.turn(), self.game.board().last());
        let mut all: Vec<Self> = throws.iter().map(|&throw| self.after(throw)).collect();
        let mut touched = BTreeMap::from([(self.square(seat), None), (last, None)]);
        let is_clear = all.iter().zip(throws).all(|(after, throw)| {
            let value = Some(throw.value());
            after.last.1.iter().all(|&at| *touched.entry(at).or_insert(value) == value)
        });
        for (after, throw) in all.iter_mut().zip(throws).filter(|_| is_clear) {
            if self.moves < MOST_ROLLS {
                let (from, value, before) = (self.square(seat), throw.value(), self.rolls.clone());
                after.rolls = Some(Rc::new(Rolled { from, value, before }));
            }
        }
        all
    }

    fn verdict(&self, fault: Option<Fault>) -> Verdict {
        let die = FairDie::new(self.game.rules());
        let all = successors(self.rolls.as_deref(), |roll| roll.before.as_deref());
        let mut rolls: Vec<_> =
            all.map(|roll| die.roll(&self.game, roll.from, roll.value)).collect();
        rolls.reverse();
        let evidence = Evidence { rules: self.met.clone(), rolls, ..Evidence::default() };
        Verdict { moves: self.moves, fault, evidence }
    }
}

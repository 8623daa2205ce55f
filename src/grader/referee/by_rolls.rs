//! Following a game by the rolls that it prints, on a known board.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::fairness::{FairDie, Roll};
use super::follower::{self, Clues};
use super::verdict::Evidence;
use crate::game::{Action, Event, Game, Rules, Square, Throw};
use crate::grader::mistakes::GameWithMistakes;
use crate::grader::reading::ObservedMove;
use crate::rulebook::Rule;

/// What was wrong with a move line. `StopsEarly` is found after the last line. The other variants
/// are in the order in which each line is checked.
#[derive(Clone, Debug)]
pub(crate) enum Mismatch {
    StopsEarly,
    AfterTheEnd,
    WrongPlayer,
    /// The printed roll is wrong. Holds the expected roll if that is known, or `None` if the dice
    /// cannot give the printed value.
    WrongValue(Option<u8>),
    WrongFrom,
    /// The move should have had these events.
    WrongTo(Vec<Event>),
}

/// What was wrong, and with which move. `seen` is `None` if the moves stop too soon.
pub(crate) struct Stop<'a> {
    pub(crate) mismatch: Mismatch,
    pub(crate) seen: Option<&'a ObservedMove>,
}

/// A legal move, and the number of its line.
#[derive(Debug)]
pub(crate) struct EarlierMove {
    pub(crate) line: usize,
    pub(crate) seat: usize,
    pub(crate) events: Vec<Event>,
}

/// One possible state of the game after the output that has been read so far.
#[derive(Clone)]
pub(crate) struct State {
    version: GameWithMistakes,
    pub(crate) moves: usize,
    pub(crate) rules_met: BTreeSet<Rule>,
    pub(crate) previous: Option<Rc<EarlierMove>>,
    /// For each seat, the move that put its piece where it is.
    pub(crate) placed_by: Vec<Option<Rc<EarlierMove>>>,
}

pub(crate) struct ByRolls<'a> {
    moves: &'a [ObservedMove],
    /// The throws that the moves must use, unless the program rolls its own.
    pub(crate) script: Option<Vec<Throw>>,
    /// Every throw that the rules allow.
    pub(crate) throws: Vec<Throw>,
    die: FairDie,
    pub(crate) rolls: Vec<Roll>,
}

/// A game that was followed as far as it is legal, and its state at that point.
pub(crate) struct Followed<'a> {
    pub(crate) clues: ByRolls<'a>,
    pub(crate) state: State,
    pub(crate) stop: Option<Stop<'a>>,
}

/// Plays the game `version` and checks each of `moves` against it. If `rolls` is given, the moves
/// must use those rolls, and must stop when the rolls run out.
pub(crate) fn follow<'a>(
    version: GameWithMistakes,
    rolls: Option<&[u8]>,
    moves: &'a [ObservedMove],
) -> Followed<'a> {
    let (rules, placed_by) = (version.game().rules(), vec![None; version.game().players().len()]);
    let (script, throws) = (rolls.map(|rolls| version.throws(rolls)), rules.every_throw());
    let mut clues = ByRolls { moves, script, throws, die: FairDie::new(rules), rolls: Vec::new() };
    let start = State { version, moves: 0, rules_met: BTreeSet::new(), previous: None, placed_by };
    let (state, stop) = match follower::follow(&mut clues, start, moves) {
        Ok(mut states) => match states.iter().position(|state| clues.may_end(state)) {
            Some(done) => (states.swap_remove(done), None),
            None => {
                (states.swap_remove(0), Some(Stop { mismatch: Mismatch::StopsEarly, seen: None }))
            }
        },
        Err((state, stop)) => (state, Some(stop)),
    };
    Followed { clues, state, stop }
}

impl<'a> Clues for ByRolls<'a> {
    type State = State;
    /// The state in which the move passed the most checks, and the check that the move failed.
    type Stop = (State, Stop<'a>);
    /// This limit can only be reached if the program prints nothing for some of its moves.
    const MOST_STATES: usize = 32;

    fn is_same(&self, a: &State, b: &State) -> bool {
        a.version.is_same_as(&b.version) && (self.script.is_none() || a.moves == b.moves)
    }

    fn unprinted(&self, state: &State, _: Option<&ObservedMove>) -> Vec<State> {
        if !state.version.may_be_silent() || !self.goes_on(state) {
            return Vec::new();
        }
        let silently = |&throw: &Throw| {
            let mut next = State { moves: state.moves + 1, ..state.clone() };
            (!next.version.move_by(throw).iter().any(Event::is_move_line)).then_some(next)
        };
        self.allowed(state).iter().filter_map(silently).collect()
    }

    fn knows_the_rolls(&self) -> bool {
        self.script.is_some()
    }

    fn after(&mut self, states: &[State], index: usize) -> Result<Vec<State>, Self::Stop> {
        let seen = &self.moves[index];
        let neighbours = &self.moves[index.saturating_sub(1)..self.moves.len().min(index + 2)];
        let (mut next, mut mismatches, mut last_mover) = (Vec::new(), Vec::new(), None);
        for state in states {
            if self.is_remark(state, seen, neighbours) {
                next.push(state.clone());
                continue;
            }
            let mut its_mismatches = Vec::new();
            let throws =
                self.throws_for(state, seen).map_err(|mismatch| its_mismatches.push(mismatch));
            for throw in throws.unwrap_or_default() {
                match state.after(seen, throw) {
                    Ok(after) => {
                        next.push(after);
                        last_mover = Some((state, throw));
                    }
                    Err(mismatch) => its_mismatches.push(mismatch),
                }
            }
            let deepest = its_mismatches.into_iter().max_by_key(Mismatch::depth);
            mismatches.extend(deepest.map(|mismatch| (state, mismatch)));
        }
        if let Some((state, throw)) = last_mover {
            self.note_roll(state, state.square(seen.seat), throw);
        }
        match mismatches.into_iter().rev().max_by_key(|(_, mismatch)| mismatch.depth()) {
            Some((state, mismatch)) if next.is_empty() => {
                Err((state.clone(), Stop { mismatch, seen: Some(seen) }))
            }
            _ => Ok(next),
        }
    }
}

impl ByRolls<'_> {
    fn goes_on(&self, state: &State) -> bool {
        state.version.goes_on() && !self.allowed(state).is_empty()
    }

    fn may_end(&self, state: &State) -> bool {
        !self.goes_on(state) || (self.script.is_none() && state.version.is_over())
    }

    /// The throws that can come next.
    fn allowed(&self, state: &State) -> &[Throw] {
        self.script.as_ref().map_or(&self.throws, |script| {
            script.get(state.moves..=state.moves).unwrap_or_default()
        })
    }

    /// Records a roll for the fairness test. If the program may not print some moves near the last
    /// square, rolls made there are skipped, because the printed rolls alone would make the die
    /// look unfair.
    fn note_roll(&mut self, state: &State, from: Square, throw: Throw) {
        let steps_left = from.steps_to(state.game().board().last());
        let is_near_the_end = || self.throws.iter().any(|throw| throw.value() >= steps_left);
        let is_fair_sample = !(state.version.may_be_silent() && is_near_the_end());
        if is_fair_sample && self.rolls.len() < Evidence::MOST_ROLLS {
            self.rolls.push(self.die.roll(state.game(), from, throw.value()));
        }
    }

    /// Returns the throws that could have produced the move line `seen`, or the reason why none could.
    fn throws_for(&self, state: &State, seen: &ObservedMove) -> Result<Vec<Throw>, Mismatch> {
        if !self.goes_on(state) {
            return Err(Mismatch::AfterTheEnd);
        }
        if state.game().turn() != seen.seat {
            return Err(Mismatch::WrongPlayer);
        }
        let allowed = self.allowed(state).iter().copied();
        if let Some(listed) = allowed.clone().find(|&throw| seen.lists(throw)) {
            return Ok(vec![listed]);
        }
        // A mistake may change the value that is printed for a throw, so do not filter by value here.
        if state.version.has_wrong_step() && self.script.is_some() {
            return Ok(allowed.collect());
        }
        let mut throws: Vec<Throw> = allowed.filter(|&throw| seen.has_value_of(throw)).collect();
        if !state.version.has_wrong_step() {
            throws = one_of_each_kind(throws, state.game().rules());
        }
        let scripted = self.script.as_ref().map(|script| script[state.moves].value());
        if throws.is_empty() { Err(Mismatch::WrongValue(scripted)) } else { Ok(throws) }
    }

    /// Whether `seen` is only a remark, and not a move. A line with no `to`, such as
    /// `Jane rolled a 5 and cannot move`, is a move in some programs. In other programs it only
    /// comments on the full move line next to it, or on the whole game.
    fn is_remark(&self, state: &State, seen: &ObservedMove, neighbours: &[ObservedMove]) -> bool {
        if seen.to.is_some() || seen.is_loose {
            return false;
        }
        // If a full move line next to this line shows that the player could not walk, this line is
        // only a remark.
        let last = state.game().board().last();
        let went_nowhere = |other: &ObservedMove| {
            let end = other.from.map(|from| from.saturating_add(other.value));
            let passes_the_end = end > Some(last.number().into());
            other.seat == seen.seat && other.to.is_some() && (passes_the_end || other.value == 0)
        };
        if neighbours.iter().any(went_nowhere) {
            return true;
        }
        if seen.from.is_some() {
            return false;
        }
        let is_said = |throw: &&Throw| seen.has_value_of(**throw) || seen.lists(**throw);
        let Some(throw) = self.throws.iter().find(is_said) else { return true };
        let overshoots = throw.value() > state.square(seen.seat).steps_to(last);
        let is_their_turn = self.goes_on(state) && state.game().turn() == seen.seat;
        let twin = neighbours.iter().find(|other| {
            other.from.is_some() && (other.seat, other.value) == (seen.seat, seen.value)
        });
        match twin {
            // The neighbouring line may be a six that moved the piece, and this line a second six
            // that is too high. This line is then a real move.
            Some(twin) => {
                !(is_their_turn && overshoots) || twin.to.is_none() || twin.to == twin.from
            }
            None => !is_their_turn && !overshoots,
        }
    }
}

impl State {
    pub(crate) fn game(&self) -> &Game {
        self.version.game()
    }

    pub(crate) fn square(&self, seat: usize) -> Square {
        self.game().players()[seat].square()
    }

    /// The number of the last legal line, or 0.
    pub(crate) fn last_line(&self) -> usize {
        self.previous.as_ref().map_or(0, |earlier| earlier.line)
    }

    /// Returns the state after `throw`, or a mismatch if the line `seen` does not describe that
    /// move correctly.
    fn after(&self, seen: &ObservedMove, throw: Throw) -> Result<Self, Mismatch> {
        let mut next = self.clone();
        let events = next.version.move_by(throw);
        let printed = events.iter().find_map(|event| match *event.action() {
            Action::Moved { value, from, to, .. } => Some((value, from, to)),
            _ => None,
        });
        let (value, from, walked) = printed.ok_or(Mismatch::WrongPlayer)?;
        if seen.value != i32::from(value) && !seen.lists(throw) {
            return Err(Mismatch::WrongValue(Some(value)));
        }
        if seen.from.is_some_and(|said| !is_square(said, from)) {
            return Err(Mismatch::WrongFrom);
        }
        let to = seen.to.unwrap_or(from.number().into());
        let is_on_the_way = || {
            let mut squares = events.iter().filter_map(Event::square_after);
            // When a roll is too high, some programs print the square past the end that it would
            // have reached.
            let is_past_the_end = to > self.game().board().last().number().into();
            seen.to.is_none()
                || (is_past_the_end && to == i32::from(from.number()) + seen.value)
                || squares.any(|square| is_square(to, square))
        };
        let is_an_end = is_square(to, walked) || is_square(to, next.square(seen.seat));
        if !(is_an_end || (seen.is_loose && is_on_the_way())) {
            return Err(Mismatch::WrongTo(events));
        }

        next.moves += 1;
        next.rules_met.extend(Rule::met_in(&events, next.version.game()));
        let earlier = Rc::new(EarlierMove { line: seen.line, seat: seen.seat, events });
        for seat in 0..next.placed_by.len() {
            if seat == seen.seat || next.square(seat) != self.square(seat) {
                next.placed_by[seat] = Some(earlier.clone());
            }
        }
        next.previous = Some(earlier);
        Ok(next)
    }
}

impl Mismatch {
    /// How many checks the line passed before this mismatch was found.
    fn depth(&self) -> u8 {
        match self {
            Self::StopsEarly | Self::AfterTheEnd => 0,
            Self::WrongPlayer => 1,
            Self::WrongValue(_) => 2,
            Self::WrongFrom => 3,
            Self::WrongTo(_) => 4,
        }
    }
}

/// Removes throws that the rules treat as equal: throws with the same value that either both count
/// as a six or both do not.
pub(crate) fn one_of_each_kind(mut throws: Vec<Throw>, rules: Rules) -> Vec<Throw> {
    throws.sort_by_key(|throw| (throw.value(), throw.is_six(rules)));
    throws.dedup_by_key(|throw| (throw.value(), throw.is_six(rules)));
    throws
}

pub(crate) fn is_square(printed: i32, square: Square) -> bool {
    printed == i32::from(square.number())
}

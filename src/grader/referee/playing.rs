//! Playing along with a transcript until it ends or goes wrong.
//!
//! A line does not always say all that happened: a 6 on two dice may be a double or not. So the
//! referee keeps every state that the game could be in, and later lines rule out the wrong ones.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::move_line::MoveLine;
use super::{Evidence, FairDie, Roll};
use crate::game::{Action, Event, Game, Rules, Square, Throw};
use crate::grader::mistakes::Version;
use crate::rulebook::Rule;

/// Only a version that prints nothing for some moves can be in more states than this.
const MOST_STATES: usize = 32;

/// What was wrong with a line, in the order in which it is checked.
#[derive(Clone, Debug)]
pub(super) enum Slip {
    StopsEarly,
    AfterTheEnd,
    WrongPlayer,
    /// The die does not allow the value, or the scenario's rolls call for this other one.
    WrongValue(Option<u8>),
    WrongFrom,
    /// These events were due.
    WrongTo(Vec<Event>),
}

/// Where the referee stopped. The state is that before the line.
pub(super) struct Stop {
    pub(super) slip: Slip,
    pub(super) line: Option<MoveLine>,
    pub(super) state: State,
}

/// A legal move, and the number of its line.
#[derive(Debug)]
pub(super) struct EarlierMove {
    pub(super) line: usize,
    pub(super) seat: usize,
    pub(super) events: Vec<Event>,
}

/// One way in which the game can have gone so far.
#[derive(Clone)]
pub(super) struct State {
    version: Version,
    moves: usize,
    rules_met: BTreeSet<Rule>,
    pub(super) previous: Option<Rc<EarlierMove>>,
    /// For each seat, the move that put its piece where it is.
    pub(super) placed_by: Vec<Option<Rc<EarlierMove>>>,
}

/// A game that follows a transcript.
pub(super) struct Playing {
    /// The throws that the moves must use, unless the program rolls its own.
    pub(super) script: Option<Vec<Throw>>,
    /// Every throw that the rules allow.
    pub(super) throws: Vec<Throw>,
    die: FairDie,
    states: Vec<State>,
    rolls: Vec<Roll>,
}

impl Playing {
    pub(super) fn new(version: Version, rolls: Option<&[u8]>) -> Self {
        let (rules, seats) = (version.game().rules(), version.game().players().len());
        Self {
            script: rolls.map(|rolls| version.throws(rolls)),
            throws: rules.every_throw(),
            die: FairDie::new(rules),
            states: vec![State {
                version,
                moves: 0,
                rules_met: BTreeSet::new(),
                previous: None,
                placed_by: vec![None; seats],
            }],
            rolls: Vec::new(),
        }
    }

    pub(super) fn follow(&mut self, lines: &[MoveLine]) -> Result<(), Box<Stop>> {
        for (index, &line) in lines.iter().enumerate() {
            self.add_silent_moves();
            self.take(line, &lines[index.saturating_sub(1)..lines.len().min(index + 2)])?;
        }
        self.add_silent_moves();
        if let Some(done) = self.states.iter().position(|state| self.may_end(state)) {
            self.states.swap(0, done);
            return Ok(());
        }
        Err(Box::new(Stop {
            slip: Slip::StopsEarly,
            line: None,
            state: self.states.swap_remove(0),
        }))
    }

    /// How many legal moves there were, and what they showed.
    pub(super) fn finish(mut self, stop: Option<Box<Stop>>) -> (usize, Evidence) {
        let state = stop.map_or_else(|| self.states.swap_remove(0), |stop| stop.state);
        (state.moves, Evidence { rules: state.rules_met, rolls: self.rolls, ..Evidence::default() })
    }

    fn has_rolls(&self, state: &State) -> bool {
        self.script.as_ref().is_none_or(|script| state.moves < script.len())
    }

    fn goes_on(&self, state: &State) -> bool {
        state.version.goes_on() && self.has_rolls(state)
    }

    fn may_end(&self, state: &State) -> bool {
        !self.goes_on(state) || (self.script.is_none() && state.version.is_over())
    }

    /// The throws that can come next.
    pub(super) fn allowed(&self, state: &State) -> &[Throw] {
        self.script.as_ref().map_or(&self.throws, |script| {
            script.get(state.moves..=state.moves).unwrap_or_default()
        })
    }

    /// Takes every state past one line. If none gets there, gives the one that came nearest.
    fn take(&mut self, line: MoveLine, neighbours: &[MoveLine]) -> Result<(), Box<Stop>> {
        let (mut nearest, mut roll): (Option<Stop>, _) = (None, None);
        for state in std::mem::take(&mut self.states) {
            if self.is_remark(&state, line, neighbours) {
                self.keep(state);
                continue;
            }
            let tried = self.throws_for(&state, line).map(|throws| {
                throws.into_iter().map(|throw| (throw, state.after(line, throw))).collect()
            });
            let mut slips = Vec::new();
            for (throw, result) in tried.unwrap_or_else(|slip| vec![(Throw::default(), Err(slip))])
            {
                match result {
                    Ok(next) => {
                        // Where some rolls go unprinted, those that are left would look unfair.
                        let from = state.square(line.seat);
                        let is_near_the_end = || {
                            self.throws.iter().any(|throw| {
                                throw.value() >= from.steps_to(state.game().board().last())
                            })
                        };
                        roll = Some((from, throw.value()))
                            .filter(|_| !(state.version.may_be_silent() && is_near_the_end()));
                        self.keep(next);
                    }
                    Err(slip) => slips.push(slip),
                }
            }
            if let Some(slip) = slips.into_iter().max_by_key(Slip::depth)
                && nearest.as_ref().is_none_or(|stop| stop.slip.depth() < slip.depth())
            {
                nearest = Some(Stop { slip, line: Some(line), state });
            }
        }
        let Some(state) = self.states.first() else {
            return nearest.map(Box::new).map_or(Ok(()), Err);
        };
        if let Some((from, value)) = roll.filter(|_| self.rolls.len() < Evidence::MOST_ROLLS) {
            self.rolls.push(self.die.roll(state.game(), from, value));
        }
        Ok(())
    }

    fn keep(&mut self, state: State) {
        let is_known = |other: &State| {
            other.version.is_same_as(&state.version)
                && (self.script.is_none() || other.moves == state.moves)
        };
        if self.states.len() < MOST_STATES && !self.states.iter().any(is_known) {
            self.states.push(state);
        }
    }

    /// Adds the states after moves for which a wrong version prints no move line.
    fn add_silent_moves(&mut self) {
        let mut index = 0;
        while let Some(state) =
            self.states.get(index).filter(|state| state.version.may_be_silent()).cloned()
        {
            index += 1;
            let throws =
                if self.goes_on(&state) { self.allowed(&state).to_vec() } else { Vec::new() };
            for &throw in &throws {
                let mut next = State { moves: state.moves + 1, ..state.clone() };
                if next.version.move_by(throw).iter().any(Event::is_move_line) {
                    continue;
                }
                // With listed rolls, a silent move is certain.
                if self.script.is_some() {
                    index -= 1;
                    self.states[index] = next;
                } else {
                    self.keep(next);
                }
            }
        }
    }

    /// The throws that a line can stand for.
    fn throws_for(&self, state: &State, line: MoveLine) -> Result<Vec<Throw>, Slip> {
        if !self.goes_on(state) {
            return Err(Slip::AfterTheEnd);
        }
        if state.game().turn() != line.seat {
            return Err(Slip::WrongPlayer);
        }
        let allowed = self.allowed(state).iter().copied();
        if let Some(listed) = allowed.clone().find(|&throw| line.lists(throw)) {
            return Ok(vec![listed]);
        }
        // A wrong step may give a throw another value.
        if state.version.has_wrong_step() && self.script.is_some() {
            return Ok(allowed.collect());
        }
        let mut throws: Vec<Throw> =
            allowed.filter(|throw| line.value == i32::from(throw.value())).collect();
        if !state.version.has_wrong_step() {
            throws = one_of_each_kind(throws, state.game().rules());
        }
        match throws.is_empty() {
            true => Err(Slip::WrongValue(
                self.script.as_ref().map(|script| script[state.moves].value()),
            )),
            false => Ok(throws),
        }
    }

    /// A line with no `to`, such as `Jane rolled a 5 and cannot move`, is a move in some
    /// programs. In others it is a remark on the full move line beside it, or on the whole game.
    fn is_remark(&self, state: &State, line: MoveLine, neighbours: &[MoveLine]) -> bool {
        if line.to.is_some() || line.is_loose {
            return false;
        }
        // A program that gives a whole line to a move that goes nowhere may add anything to it.
        let last = state.game().board().last();
        let went_nowhere = |other: &MoveLine| {
            let end = other.from.map(|from| from.saturating_add(other.value));
            let passes_the_end = end > Some(last.number().into());
            other.seat == line.seat && other.to.is_some() && (passes_the_end || other.value == 0)
        };
        if neighbours.iter().any(went_nowhere) {
            return true;
        }
        if line.from.is_some() {
            return false;
        }
        let is_said =
            |throw: &&Throw| line.value == i32::from(throw.value()) || line.lists(**throw);
        let Some(throw) = self.throws.iter().find(is_said) else { return true };
        let overshoots = throw.value() > state.square(line.seat).steps_to(last);
        let is_due = self.goes_on(state) && state.game().turn() == line.seat;
        let twin = neighbours.iter().find(|other| {
            other.from.is_some() && (other.seat, other.value) == (line.seat, line.value)
        });
        match twin {
            // After a six that walked, another six may overshoot.
            Some(twin) => !(is_due && overshoots) || twin.to.is_none() || twin.to == twin.from,
            None => !is_due && !overshoots,
        }
    }
}

impl State {
    pub(super) fn game(&self) -> &Game {
        self.version.game()
    }

    pub(super) fn square(&self, seat: usize) -> Square {
        self.game().players()[seat].square()
    }

    /// The number of the last legal line, or 0.
    pub(super) fn last_line(&self) -> usize {
        self.previous.as_ref().map_or(0, |earlier| earlier.line)
    }

    /// The state after this throw, if the line tells of it truly.
    fn after(&self, line: MoveLine, throw: Throw) -> Result<Self, Slip> {
        let mut next = self.clone();
        let events = next.version.move_by(throw);
        let printed = events.iter().find_map(|event| match *event.action() {
            Action::Moved { value, from, to, .. } => Some((value, from, to)),
            _ => None,
        });
        let (value, from, walked) = printed.ok_or(Slip::WrongPlayer)?;
        if line.value != i32::from(value) && !line.lists(throw) {
            return Err(Slip::WrongValue(Some(value)));
        }
        if line.from.is_some_and(|said| !is_square(said, from)) {
            return Err(Slip::WrongFrom);
        }
        let to = line.to.unwrap_or(from.number().into());
        let is_on_the_way = || {
            let mut squares = events.iter().filter_map(Event::square_after);
            // Some print the square that an overshoot would have reached.
            line.to.is_none()
                || to == i32::from(from.number()) + line.value
                || squares.any(|square| is_square(to, square))
        };
        let is_an_end = is_square(to, walked) || is_square(to, next.square(line.seat));
        if !(is_an_end || (line.is_loose && is_on_the_way())) {
            return Err(Slip::WrongTo(events));
        }

        next.moves += 1;
        next.rules_met.extend(Rule::met_in(&events, next.version.game()));
        let earlier = Rc::new(EarlierMove { line: line.number, seat: line.seat, events });
        for seat in 0..next.placed_by.len() {
            if seat == line.seat || next.square(seat) != self.square(seat) {
                next.placed_by[seat] = Some(earlier.clone());
            }
        }
        next.previous = Some(earlier);
        Ok(next)
    }
}

impl Slip {
    /// How many checks a line had passed.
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

/// The rules tell throws apart only by their values, and by whether they count as a six.
pub(super) fn one_of_each_kind(mut throws: Vec<Throw>, rules: Rules) -> Vec<Throw> {
    throws.sort_by_key(|throw| (throw.value(), throw.is_six(rules)));
    throws.dedup_by_key(|throw| (throw.value(), throw.is_six(rules)));
    throws
}

pub(super) fn is_square(printed: i32, square: Square) -> bool {
    printed == i32::from(square.number())
}

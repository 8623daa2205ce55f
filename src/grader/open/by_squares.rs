//! Judging a game that prints its squares and not its rolls, on a known board.
//!
//! Every possible throw is tried at each move. A printed square is accepted if some throw leads there.
//! It is also accepted if the piece is already there, since a program may print a square many times.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::rc::Rc;

use crate::game::{Event, Feature, Game, Sixes, Square, Throw};
use crate::grader::reading::ObservedMove;
use crate::grader::referee::by_rolls::{is_square, one_of_each_kind};
use crate::grader::referee::fault::{Diagnosis, Expected, Fault};
use crate::grader::referee::follower::{self, Clues};
use crate::grader::referee::{Evidence, FairDie, Unreadable, Verdict};
use crate::rulebook::{Requirement, Rule};

/// We assume that a player makes at most this many moves in a row between two printed squares.
const MOST_UNSEEN: usize = 4;
/// Rolls are calculated from the squares only for this many moves at the start of a game.
const MOST_ROLLS: usize = 1000;

/// One possible state of the game after the output that has been read so far.
#[derive(Clone)]
struct State {
    game: Game,
    last: LastMove,
    moves: usize,
    met: BTreeSet<Rule>,
    rolls: Option<Rc<Rolled>>,
}

/// The player who moved last, and the squares that the piece touched.
#[derive(Clone, Default, PartialEq)]
struct LastMove {
    seat: usize,
    path: Vec<Square>,
}

/// A roll that was calculated from the squares, with a link to the previous such roll.
struct Rolled {
    from: Square,
    value: u8,
    before: Option<Rc<Rolled>>,
}

struct BySquares<'a> {
    moves: &'a [ObservedMove],
    text: &'a str,
    throws: Vec<Throw>,
}

pub(super) fn judge(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
) -> Result<Verdict, Unreadable> {
    let (last, met) = (LastMove::default(), BTreeSet::new());
    let start = State { game: game.clone(), last, moves: 0, met, rolls: None };
    let throws = one_of_each_kind(game.rules().every_throw(), game.rules());
    let states = match follower::follow(&mut BySquares { moves, text, throws }, start, moves) {
        Ok(states) => states,
        Err(verdict) => return verdict,
    };
    let whole_game = states.iter().find(|state| state.game.is_over());
    whole_game.map(|state| state.verdict(None)).ok_or(Unreadable::SquaresStopEarly)
}

impl Clues for BySquares<'_> {
    type State = State;
    type Stop = Result<Verdict, Unreadable>;
    /// Every throw is tried at every move, so more states are needed than when the rolls are printed.
    const MOST_STATES: usize = 64;

    fn is_same(&self, a: &State, b: &State) -> bool {
        a.game == b.game && a.last == b.last
    }

    /// The states after a move that may print no new square: the piece stays, it finishes, or it takes
    /// a snake or a ladder that the program reports in another sentence.
    fn unprinted(&self, state: &State, next: Option<&ObservedMove>) -> Vec<State> {
        let is_told = |at: &Square| next.is_some_and(|seen| seen.has_mention(at.number().into()));
        let mut all = state.after_each(&self.throws);
        all.retain_mut(|after| {
            let LastMove { seat, path } = std::mem::take(&mut after.last);
            let jumps = path.windows(2).any(|hop| hop[0] != hop[1]);
            after.square(seat) == state.square(seat)
                || after.game.has_finished(seat)
                || (jumps && path.iter().any(is_told))
        });
        all
    }

    fn knows_the_rolls(&self) -> bool {
        false
    }

    fn after(&mut self, states: &[State], index: usize) -> Result<Vec<State>, Self::Stop> {
        let ObservedMove { line, seat, to, .. } = self.moves[index];
        let (square, mut next) = (to.unwrap_or_default(), Vec::new());
        for state in states {
            next.extend(state.has_been_on(seat, square).then(|| state.clone()));
            if state.game.turn() == seat {
                let each = state.after_each(&self.throws).into_iter();
                next.extend(each.filter(|after| after.has_been_on(seat, square)));
            }
        }
        if !next.is_empty() {
            return Ok(next);
        }
        let said = self.moves[..index].iter().rfind(|it| it.seat == seat).and_then(|it| it.to);
        let fault = self.blame(states, seat, square, said).map(|it| it.in_text(line, self.text));
        Err(fault.map(|fault| states[0].verdict(Some(fault))).ok_or(Unreadable::TurnsLost { line }))
    }
}

impl BySquares<'_> {
    /// Explains why the player in `seat` cannot be on `square` next. `said` is the last square
    /// printed for that player. Returns `None` if a different turn order or a knock-back could
    /// explain `square`.
    fn blame(
        &self,
        states: &[State],
        seat: usize,
        square: i32,
        said: Option<i32>,
    ) -> Option<Diagnosis> {
        if states.iter().all(|state| state.game.is_over()) {
            return Some(Expected::NoMoreMoves.by(Rule::Ending));
        }
        let (game, from) = (&states[0].game, states[0].square(seat));
        let leads_there = |state: &State, from| self.can_reach(state, seat, from, square);
        let mut racing = states.iter().filter(|state| !state.game.is_over());
        let start = game.rules().start();
        let may_be_knocked = game.rules().knock_back()
            && (is_square(square, start) || leads_there(&states[0], start));
        if may_be_knocked || racing.any(|state| leads_there(state, state.square(seat))) {
            return None;
        }
        // The program may have ignored a snake or a ladder, and moved on from its head or foot.
        let stayed = said.and_then(|said| u8::try_from(said).ok()).map(Square::new);
        let missed = stayed.filter(|&at| at != from && leads_there(&states[0], at));
        let rule = match missed.and_then(|at| game.board().at(at)) {
            Some(Feature::Head(_)) => Rule::Snake.into(),
            Some(Feature::Foot(_)) => Rule::Ladder.into(),
            _ => Requirement::PossibleMove,
        };
        Some(Expected::Reachable { seat, from, shown: said, not: square }.by(rule))
    }

    /// Whether one turn, with its extra moves, could take a piece from `from` to `square`.
    fn can_reach(&self, state: &State, seat: usize, from: Square, square: i32) -> bool {
        let (rules, mut ends) = (state.game.rules(), vec![state.clone()]);
        ends[0].game.player_mut(seat).move_to(from);
        for _ in 0..if rules.sixes() == Sixes::Again { MOST_UNSEEN } else { 1 } {
            for mut end in std::mem::take(&mut ends) {
                end.game.give_turn(seat);
                for &throw in &self.throws {
                    let after = end.after(throw);
                    if after.has_been_on(seat, square) {
                        return true;
                    }
                    ends.extend((throw.is_six(rules) && !after.game.is_over()).then_some(after));
                }
            }
        }
        false
    }
}

impl State {
    fn square(&self, seat: usize) -> Square {
        self.game.players()[seat].square()
    }

    /// Whether the player is on `square`, or landed on it during the latest move, as on a ladder's
    /// foot.
    fn has_been_on(&self, seat: usize, square: i32) -> bool {
        is_square(square, self.square(seat))
            || (self.last.seat == seat && self.last.path.iter().any(|&at| is_square(square, at)))
    }

    fn after(&self, throw: Throw) -> Self {
        let (mut next, seat) = (self.clone(), self.game.turn());
        let events = next.game.move_by(throw);
        next.last =
            LastMove { seat, path: events.iter().filter_map(Event::square_after).collect() };
        next.met.extend(Rule::met_in(&events, &next.game));
        next.moves += 1;
        next
    }

    /// Returns the state after each possible throw. The roll is recorded only if the squares would
    /// identify every throw, so that the recorded rolls are an unbiased sample of the die.
    fn after_each(&self, throws: &[Throw]) -> Vec<Self> {
        if self.game.is_over() {
            return Vec::new();
        }
        let (seat, last) = (self.game.turn(), self.game.board().last());
        let mut all: Vec<Self> = throws.iter().map(|&throw| self.after(throw)).collect();
        let mut touched = BTreeMap::from([(self.square(seat), None), (last, None)]);
        let is_clear = all.iter().zip(throws).all(|(after, throw)| {
            let value = Some(throw.value());
            after.last.path.iter().all(|&at| *touched.entry(at).or_insert(value) == value)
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

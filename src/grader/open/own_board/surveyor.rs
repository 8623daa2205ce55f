//! The state that is kept while the moves of a game on an unknown board are checked.

use std::collections::BTreeSet;

use crate::game::{Game, Overshoot, Player, Throw};
use crate::grader::reading::{Limits, ObservedMove};
use crate::grader::referee::fault::{Actual, Diagnosis, Expected, Fault};
use crate::grader::referee::map::Map;
use crate::grader::referee::visit::Placement;
use crate::rulebook::{Requirement, Rule};

/// Checks the moves in order, and builds a map of the board from them.
pub(super) struct Surveyor<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: Limits,
    pub(super) throws: Vec<Throw>,
    pub(super) moves: &'a [ObservedMove],
    pub(super) lines: Vec<&'a str>,
    /// For each move, the index of the same player's next move.
    pub(super) next: Vec<Option<usize>>,
    /// For output with no `from` squares: whether the printed square is only the end of the walk. A
    /// snake or a ladder is then seen only in the player's next move.
    pub(super) prints_only_walks: bool,
    pub(super) may_hide_overshoots: bool,
    pub(super) may_hide_finishes: bool,
    pub(super) seats: Vec<Seat>,
    /// The seats that may move next.
    pub(super) next_seats: Vec<usize>,
    pub(super) is_after_a_six: bool,
    /// The line numbers of moves whose start square was not printed, but assumed from a knock-back.
    pub(super) after_knock_backs: Vec<usize>,
    pub(super) map: Map,
    pub(super) met: BTreeSet<Rule>,
    pub(super) faults: Vec<Fault>,
}

/// What is known of one player.
#[derive(Default)]
pub(super) struct Seat {
    /// The player's square, or `None` if the output does not show it.
    pub(super) square: Option<i32>,
    pub(super) may_be_knocked: bool,
    pub(super) placement: Placement,
    pub(super) moves_left: usize,
    pub(super) has_finished: bool,
    /// True if one of this player's turns had no printed move.
    pub(super) was_passed: bool,
}

impl<'a> Surveyor<'a> {
    pub(super) fn new(game: &'a Game, moves: &'a [ObservedMove], text: &'a str) -> Self {
        let seat =
            |it: &Player| Seat { square: Some(it.square().number().into()), ..Seat::default() };
        let mut seats: Vec<Seat> = game.players().iter().map(seat).collect();
        let (mut next, mut later) = (vec![None; moves.len()], vec![None; seats.len()]);
        for (index, seen) in moves.iter().enumerate().rev() {
            next[index] = later[seen.seat].replace(index);
            seats[seen.seat].moves_left += 1;
        }
        // Only a program with its own wording may leave moves unprinted.
        let (is_loose, limits) = (moves.iter().any(|seen| seen.is_loose), Limits::of(game));
        let passes_the_end =
            |it: &ObservedMove| it.from.is_some_and(|at| at + it.value > limits.last);
        let stays = game.rules().overshoot() == Overshoot::Stay;
        Self {
            game,
            limits,
            throws: game.rules().every_throw(),
            moves,
            lines: text.lines().collect(),
            next,
            prints_only_walks: false,
            may_hide_overshoots: is_loose && stays && !moves.iter().any(passes_the_end),
            may_hide_finishes: is_loose && moves.iter().all(|seen| seen.to != Some(limits.last)),
            seats,
            next_seats: vec![0],
            is_after_a_six: false,
            after_knock_backs: Vec::new(),
            map: Map::default(),
            met: BTreeSet::new(),
            faults: Vec::new(),
        }
    }

    pub(super) fn fault(
        &mut self,
        seen: &ObservedMove,
        rule: impl Into<Requirement>,
        expected: Expected,
    ) {
        self.fault_at(seen.line, expected.by(rule));
    }

    pub(super) fn fault_at(&mut self, line: usize, found: Diagnosis) {
        self.faults.push(found.at(Some(line), Actual::Line(self.lines[line - 1].into())));
    }
}

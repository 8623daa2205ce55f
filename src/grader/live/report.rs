//! What a program's live games showed.

use std::mem::discriminant;

use super::listed::BoardError;
use crate::game::Game;
use crate::grader::programs::{Ending, Trouble};
use crate::grader::referee::{Fault, Unfairness};
use crate::rulebook::Topic;

#[derive(Default)]
pub(crate) struct LiveReport {
    /// Whether any game got as far as a move.
    pub(crate) has_started: bool,
    /// One for each kind of problem.
    pub(crate) faults: Vec<LiveFault>,
    pub(crate) doubts: Vec<LiveDoubt>,
}

#[derive(Clone)]
pub(crate) struct LiveFault {
    pub(crate) problem: Problem,
    /// It came in so many `games`, `out_of` those that were played.
    pub(crate) games: usize,
    pub(crate) out_of: usize,
    /// The first such game, unless the problem shows only over many.
    pub(crate) example: Option<GameSample>,
}

/// The part of a game that feedback shows.
#[derive(Clone)]
pub(crate) struct GameSample {
    pub(crate) typed: Vec<String>,
    pub(crate) last_lines: Vec<String>,
    pub(crate) errors: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Problem {
    NeverStarts,
    /// The run ended like this with no board listed, and no move.
    NoBoard(Ending),
    /// It made moves, but listed no line with this label.
    BoardNotListed(&'static str),
    WrongBoard(BoardError),
    SameBoard,
    /// After listing its board it crashed, exited with an error, or was stopped.
    EndsBadly {
        ending: Ending,
        was_over: bool,
    },
    /// It listed its board, and exited with no move.
    NoMoves,
    Disagrees(Disagreement),
    UnfairDie(Unfairness),
    ImpossibleFace {
        face: i32,
        faces: u8,
    },
    FixedSeed,
}

/// Where a live game differs from the program's own `replay` of it.
#[derive(Clone)]
pub(crate) enum Disagreement {
    /// The move with this number, from 1. `None` is a line that is not there.
    Move { number: usize, live: Option<String>, replay: Option<String> },
    /// The live game lacks this closing line.
    Closing(String),
}

/// Why the marks for the live game cannot be trusted.
#[derive(Clone)]
pub(crate) enum LiveDoubt {
    Trouble(Trouble),
    NoGameCouldEnd,
    TimesOut,
    UnreadableThrows,
    TooFewRolls,
    /// `replay` passes no test. Of the live `games`, so many were `legal`, and `fault` is the first other.
    NoReplay {
        games: usize,
        legal: usize,
        fault: Option<Box<(Fault, Game)>>,
    },
}

impl Problem {
    /// The topics that it costs.
    pub(crate) fn topics(&self) -> &'static [Topic] {
        match self {
            Self::NeverStarts => &[Topic::Board, Topic::Dice, Topic::LiveGame],
            Self::BoardNotListed(_) => &[Topic::Board, Topic::LiveGame],
            Self::NoBoard(_) | Self::WrongBoard(_) | Self::SameBoard => &[Topic::Board],
            Self::EndsBadly { .. } | Self::NoMoves | Self::Disagrees(_) => &[Topic::LiveGame],
            Self::UnfairDie(_) | Self::ImpossibleFace { .. } | Self::FixedSeed => &[Topic::Dice],
        }
    }
}

impl LiveReport {
    pub(crate) fn earns(&self, topic: Topic) -> bool {
        self.faults.iter().all(|fault| !fault.problem.topics().contains(&topic))
    }

    pub(super) fn add(&mut self, problem: Problem, example: Option<GameSample>, out_of: usize) {
        match self.faults.iter_mut().find(|it| discriminant(&it.problem) == discriminant(&problem))
        {
            Some(known) => known.games += 1,
            None => self.faults.push(LiveFault { problem, games: 1, out_of, example }),
        }
    }
}

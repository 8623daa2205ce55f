//! What a program's live games showed.

use std::mem::discriminant;

use super::listed::BoardError;
use crate::game::Game;
use crate::grader::open::answers::AnswersGiven;
use crate::grader::programs::{Ending, Refusal, Run, Trouble};
use crate::grader::referee::{Fault, Unfairness};
use crate::rulebook::Topic;

#[derive(Default)]
pub(crate) struct LiveReport {
    /// Whether any game got as far as a move.
    pub(crate) has_started: bool,
    /// One fault for each kind of problem that was found.
    pub(crate) faults: Vec<LiveFault>,
    pub(crate) doubts: Vec<LiveDoubt>,
    /// What the sandbox refused in a game that went wrong.
    pub(crate) refusal: Option<Refusal>,
    /// Each game and each replay, with its input. They are stored only for `--keep`.
    pub(crate) runs: Vec<(String, Run)>,
}

#[derive(Clone)]
pub(crate) struct LiveFault {
    pub(crate) problem: Problem,
    /// The number of games that had this problem. `out_of` is the number of games played.
    pub(crate) games: usize,
    pub(crate) out_of: usize,
    /// The first game that had this problem. `None` if the problem shows only over many games.
    pub(crate) example: Option<GameSample>,
}

/// The part of a game that feedback shows.
#[derive(Clone)]
pub(crate) struct GameSample {
    pub(crate) typed: Typed,
    /// The labels of the board listing, with the numbers that were read after each.
    pub(crate) lists: Vec<(&'static str, Vec<u32>)>,
    pub(crate) last_lines: Vec<String>,
    pub(crate) errors: Vec<String>,
}

#[derive(Clone)]
pub(crate) enum Typed {
    /// These lines were typed by position, and then empty lines.
    Lines(Vec<String>),
    /// The questions were read, and got these answers.
    Answers(AnswersGiven),
}

#[derive(Clone)]
pub(crate) enum Problem {
    NeverStarts,
    /// The game could be played only with other answers than the handout's.
    OtherQuestions,
    /// The program listed no board and made no move. The value says how the run ended.
    NoBoard(Ending),
    /// The program made moves, but its board listing has no line with this label.
    BoardNotListed(&'static str),
    WrongBoard(BoardError),
    SameBoard,
    /// After listing its board, the program crashed, exited with an error, or was stopped.
    EndsBadly {
        ending: Ending,
        was_over: bool,
    },
    /// The program listed its board, and exited without making a move.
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
    /// The move with this `number` (counted from 1) differs. `None` means that the game has no such
    /// move.
    Move { number: usize, live: Option<String>, replay: Option<String> },
    /// The live game lacks this closing line.
    Closing(String),
}

/// Why the marks for the live game cannot be trusted.
#[derive(Clone)]
pub(crate) enum LiveDoubt {
    Trouble(Trouble),
    NoGameCouldEnd,
    /// No answer was found for this question.
    Question(String),
    /// Games were stopped like this before they were over, and the program may only be slow.
    Stopped(Ending),
    DoubtfulDie,
    UnreadableThrows,
    TooFewRolls,
    /// `replay` passes no test. `games` is the number of live games checked, and `legal` is how
    /// many obeyed the rules. `fault` comes from the first game that did not.
    NoReplay {
        games: usize,
        legal: usize,
        fault: Option<Box<(Fault, Game)>>,
    },
}

impl Problem {
    /// The topics that lose their marks because of this problem.
    pub(crate) fn topics(&self) -> &'static [Topic] {
        match self {
            Self::NeverStarts => &[Topic::Board, Topic::Dice, Topic::LiveGame],
            Self::BoardNotListed(_) => &[Topic::Board, Topic::LiveGame],
            Self::NoBoard(_) | Self::WrongBoard(_) | Self::SameBoard => &[Topic::Board],
            Self::EndsBadly { .. } | Self::OtherQuestions | Self::NoMoves | Self::Disagrees(_) => {
                &[Topic::LiveGame]
            }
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

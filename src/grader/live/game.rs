//! What one live game printed.

use super::listed::{BoardError, Listed};
use super::report::{GameSample, Typed};
use super::request::Request;
use super::typing::Typing;
use crate::game::{Dice, Game, Rules};
use crate::grader::compare;
use crate::grader::mistakes::Played;
use crate::grader::open::answers::Talk;
use crate::grader::programs::{Ending, Run};
use crate::grader::reading::{MoveFormat, ObservedMove};
use crate::grader::referee;
use crate::grader::suite::Scheme;
use crate::grader::trials::RunRecord;
use crate::scenario::Scenario;
use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// If a game is stopped after more than this many moves, the game was too long. The program did not
/// hang.
const LONG_GAME: usize = 1000;
/// Output of more than this many bytes was cut off while the program was still printing.
const LONG_OUTPUT: usize = 1 << 17;
/// Feedback shows this many of a game's last lines.
const QUOTED_LINES: usize = 3;

/// How far a game got. Two values are compared field by field, so an earlier field matters more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    pub(super) has_had_its_answers: bool,
    has_started: bool,
    goes_on: bool,
}

impl Progress {
    pub(super) const FULL: Self =
        Self { has_had_its_answers: true, has_started: true, goes_on: true };
}

/// The facts of one live game, and what can be read from its output.
pub(super) struct LiveGame {
    pub(super) request: Request,
    pub(super) typing: Typing,
    pub(super) record: RunRecord,
    /// The questions and their answers, if the questions were read.
    pub(super) talk: Talk,
    /// The runs of the program's own `replay` on this game's board and rolls, if it was needed.
    pub(super) replays: Vec<RunRecord>,
    pub(super) text: String,
    /// The board that the program listed. `Err` holds the label of a missing line, such as `snakes`.
    pub(super) listed: Result<Listed, &'static str>,
    /// Why the listed board is not a valid one. `game` is then on an empty board.
    pub(super) invalid: Option<BoardError>,
    /// The game before its first move.
    pub(super) game: Game,
    pub(super) moves: Vec<ObservedMove>,
    /// The faces rolled in each move. `None` if the faces of any move could not be parsed.
    pub(super) throws: Option<Vec<Vec<i32>>>,
}

impl LiveGame {
    pub(super) fn read(
        scheme: &Scheme,
        request: Request,
        typing: Typing,
        record: RunRecord,
        format: &MoveFormat,
    ) -> Self {
        let (rules, bare) = (scheme.rules, request.bare_game(scheme));
        let text = plain_text(&record.run.output).into_owned();
        let moves = moves_in(&bare, &text, format);
        let before = text.lines().take(moves.first().map_or(usize::MAX, |first| first.line - 1));
        let before = before.collect::<Vec<_>>().join("\n") + "\n" + &plain_text(&record.run.errors);
        let listed = Listed::find(&before, request);
        let on_its_board = listed.as_ref().ok().map(|listed| {
            request.game_on(listed.board(bare.board().clone())?, rules).map_err(BoardError::Invalid)
        });
        let (game, invalid) = match on_its_board.transpose() {
            Ok(game) => (game.unwrap_or(bare), None),
            Err(fault) => (bare, Some(fault)),
        };
        let throws = throws(rules, &moves, &text);
        let (replays, talk) = Default::default();
        Self { request, typing, record, talk, replays, text, listed, invalid, game, moves, throws }
    }

    pub(super) fn run(&self) -> &Run {
        &self.record.run
    }

    /// Whether the game started: the player whose name was typed first made at least one move.
    pub(super) fn has_started(&self) -> bool {
        self.moves.iter().any(|seen| seen.seat == 0)
    }

    /// Whether the program listed a board with the requested counts. If so, it has read all its
    /// answers, and the grader's typing cannot be the cause of a later failure.
    pub(super) fn has_had_its_answers(&self) -> bool {
        self.listed.as_ref().is_ok_and(|listed| listed.wrong_count(self.request).is_none())
    }

    /// All the faces rolled, in order. `None` if any face could not be parsed, or is not on the die.
    pub(super) fn rolls(&self) -> Option<Vec<u8>> {
        let die = self.game.rules().die();
        let face = |&face: &i32| u8::try_from(face).ok().filter(|&face| die.has_face(face));
        self.throws.as_ref()?.iter().flatten().map(face).collect()
    }

    /// Whether a correct game, played with the same rolls, would not be over yet.
    pub(super) fn is_unfinished(&self) -> bool {
        let Some(rolls) = self.rolls() else { return false };
        let (mut game, mut dice) = (self.game.clone(), Dice::listed(rolls));
        while game.make_move(&mut dice).is_ok() {}
        !game.is_over()
    }

    /// Whether the moves reached the end of the game.
    pub(super) fn was_over(&self) -> bool {
        self.has_started() && !self.is_unfinished()
    }

    /// Whether the game had a valid board on which it could end, so that its play can be judged.
    pub(super) fn is_playable(&self) -> bool {
        self.listed.is_ok() && self.invalid.is_none() && !self.could_not_end()
    }

    /// Whether the program kept refusing Enter before the game was over.
    pub(super) fn is_stuck(&self) -> bool {
        matches!(self.run().ending, Ending::Repeating(_))
            && !self.was_over()
            && !self.could_not_end()
    }

    pub(super) fn progress(&self) -> Progress {
        Progress {
            has_had_its_answers: self.has_had_its_answers(),
            has_started: self.has_started(),
            goes_on: self.has_started() && !self.is_stuck() && self.unanswered().is_none(),
        }
    }

    /// The question that we could not answer, before the game was over.
    pub(super) fn unanswered(&self) -> Option<&str> {
        match &self.run().ending {
            Ending::Unanswered(question) if !self.was_over() => Some(question),
            _ => None,
        }
    }

    /// Whether reading the questions made us type something that typing by position never does.
    pub(super) fn needed_other_answers(&self) -> bool {
        let typed = &self.run().typed;
        let after_welcome = typed.strip_prefix('\n').unwrap_or(typed);
        self.typing == Typing::ByReading
            && self.has_started()
            && !after_welcome.trim_end().lines().eq(self.request.answers())
    }

    /// Whether the output is a complete game that obeys the rules, with the right closing lines.
    pub(super) fn is_right(&self) -> bool {
        let Some(rolls) = self.rolls().filter(|_| !self.is_unfinished()) else { return false };
        let closing = Played::right(&self.game, &rolls).closing();
        referee::judge_moves(&self.game, &self.moves, &self.text, Some(&rolls)).fault.is_none()
            && compare::missing_closing_line(&self.game, &closing, &self.text, &self.moves)
                .is_none()
    }

    /// Whether the run ended badly because the game could not finish: the board is valid but can
    /// trap a piece, or the program's rolls had not finished the game after very many moves.
    pub(super) fn could_not_end(&self) -> bool {
        let is_trapped = || Scenario::new(None, self.game.clone(), None).check_for_traps().is_err();
        !self.run().ended_well()
            && self.invalid.is_none()
            && (is_trapped() || (self.moves.len() > LONG_GAME && self.is_unfinished()))
    }

    /// Whether the program was stopped in the middle of a game of usual length. This happens, for
    /// example, when it pauses between moves.
    pub(super) fn was_stopped_midway(&self) -> bool {
        self.run().was_stopped()
            && self.has_started()
            && self.invalid.is_none()
            && self.is_unfinished()
            && !self.could_not_end()
    }

    pub(super) fn sample(&self) -> GameSample {
        let mut lines = Vec::from_iter(self.text.lines().filter(|line| !line.trim().is_empty()));
        // A program that is stopped may be in the middle of a line.
        lines.pop_if(|_| self.run().was_stopped() && self.text.len() > LONG_OUTPUT);
        // A question that is asked again and again is shown once.
        lines.dedup();
        let last_lines = lines[lines.len().saturating_sub(QUOTED_LINES)..]
            .iter()
            .map(|it| quoted_line(it))
            .collect();
        GameSample {
            typed: match self.typing {
                Typing::ByPosition { .. } => Typed::Lines(self.typing.lines(self.request)),
                _ => Typed::Answers(self.talk.given.clone()),
            },
            lists: self.listed.as_ref().map(Listed::lists).unwrap_or_default(),
            last_lines,
            errors: self.run().error_lines(),
        }
    }
}

/// Parses the move lines. If two moves in a row have the same player and roll, and only one says
/// where the piece went, they describe one move. Only the fuller line is kept.
pub(super) fn moves_in(game: &Game, text: &str, format: &MoveFormat) -> Vec<ObservedMove> {
    let mut moves = format.read(game, text);
    moves.dedup_by(|later, earlier| {
        let is_same = (later.seat, later.value) == (earlier.seat, earlier.value);
        let is_one_move = is_same && later.to.is_some() != earlier.to.is_some();
        if is_one_move && later.to.is_some() {
            std::mem::swap(later, earlier);
        }
        is_one_move
    });
    moves
}

/// Parses the faces rolled in each move. A throw of several rolls lists its faces in a `threw` line
/// before the move line. Returns `None` if the faces of any move cannot be found.
fn throws(rules: Rules, moves: &[ObservedMove], text: &str) -> Option<Vec<Vec<i32>>> {
    let (lines, all) = (Vec::from_iter(text.lines()), rules.every_throw());
    let is_always_one_roll = !rules.adds_up_rolls();
    let may_be_one_roll =
        |value: i32| all[0].faces().len() == 1 && (1..=rules.die().faces().into()).contains(&value);
    let mut after = 0;
    let faces = |seen: &ObservedMove| {
        let since = &lines[std::mem::replace(&mut after, seen.line)..seen.line - 1];
        let threw = since.iter().rev().find_map(|line| {
            let line = line.to_lowercase();
            let numbers =
                line.split_once("threw")?.1.split('=').next()?.split(|c: char| !c.is_ascii_digit());
            Some(Vec::from_iter(numbers.flat_map(str::parse::<i32>))).filter(|it| !it.is_empty())
        });
        match threw {
            Some(faces) if !is_always_one_roll => Some(faces),
            _ => (is_always_one_roll || may_be_one_roll(seen.value)).then(|| vec![seen.value]),
        }
    };
    moves.iter().map(faces).collect()
}

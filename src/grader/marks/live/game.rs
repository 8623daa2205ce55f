//! One live game: what it printed, and whether the program's own `replay` agrees with it.

use super::Request;
use super::listed::Listed;
use crate::game::{Board, Game, Rules};
use crate::grader::marks::{Feed, closing};
use crate::grader::programs::Run;
use crate::grader::reading::{self, ObservedMove};
use crate::grader::referee;
use crate::rulebook::LineKind;
use crate::scenario::{Scenario, plain, write};
use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// A game that is stopped after this many moves was too long, and has not hung.
const LONG_GAME: usize = 1000;
/// This many lines are quoted from a game that went wrong at its start.
const QUOTED_LINES: usize = 6;

pub(super) struct LiveGame {
    pub(super) request: Request,
    pub(super) run: Run,
    text: String,
    /// `Err` has the label that is missing.
    pub(super) listed: Result<Listed, &'static str>,
    /// Why the listed board is not a valid one. The game is then on an empty board.
    pub(super) invalid: Option<String>,
    pub(super) game: Game,
    pub(super) moves: Vec<ObservedMove>,
    /// The faces of each move, unless some cannot be read.
    pub(super) throws: Option<Vec<Vec<i32>>>,
}

impl LiveGame {
    pub(super) fn read(request: Request, rules: Rules, empty: &Board, run: Run) -> Self {
        let text = plain_text(&run.output).into_owned();
        let bare = request.game_on(empty.clone(), rules).expect("the rules take these players");
        let moves = moves_in(&bare, &text);
        let before = text.lines().take(moves.first().map_or(usize::MAX, |first| first.line - 1));
        let before = before.collect::<Vec<_>>().join("\n") + "\n" + &plain_text(&run.errors);
        let listed = Listed::find(&before, rules.items());
        let on_its_board = listed.as_ref().ok().map(|listed| {
            request.game_on(listed.board(empty.clone())?, rules).map_err(|fault| fault.to_string())
        });
        let (game, invalid) = match on_its_board.transpose() {
            Ok(game) => (game.unwrap_or(bare), None),
            Err(fault) => (bare, Some(fault)),
        };
        let throws = throws(rules, &moves, &text);
        Self { request, run, text, listed, invalid, game, moves, throws }
    }

    /// Whether the first name that was typed ever moves.
    pub(super) fn has_started(&self) -> bool {
        self.moves.iter().any(|seen| seen.seat == 0)
    }

    /// All the faces, if a die can have them.
    pub(super) fn rolls(&self) -> Option<Vec<u8>> {
        let faces = 1..=self.game.rules().die().faces();
        let face = |&face: &i32| u8::try_from(face).ok().filter(|face| faces.contains(face));
        self.throws.as_ref()?.iter().flatten().map(face).collect()
    }

    /// Whether it is right so far, with more to come.
    pub(super) fn is_unfinished(&self) -> bool {
        let Some(rolls) = self.rolls() else { return false };
        let replay = Scenario::new(None, self.game.clone(), Some(rolls)).transcript();
        replay.is_ok_and(|text| !text.contains("Game over"))
            || self.moves.len() > crate::game::Dice::MOST_ROLLS
    }

    /// Whether a valid board kept it from ending.
    pub(super) fn is_unlucky(&self) -> bool {
        let is_trapped = || Scenario::new(None, self.game.clone(), None).check_for_traps().is_err();
        !self.run.ended_well()
            && self.invalid.is_none()
            && (is_trapped() || (self.moves.len() > LONG_GAME && self.is_unfinished()))
    }

    /// The answers, and the start of what it printed.
    pub(super) fn quoted_start(&self) -> String {
        let lines = self.text.lines().filter(|line| !line.trim().is_empty()).take(QUOTED_LINES);
        let lines = lines.map(quoted_line).chain(self.run.error_lines());
        format!(
            "{}It printed:{}",
            self.quoted_answers(),
            String::from_iter(lines.map(|it| format!("\n  {it}")))
        )
    }

    pub(super) fn quoted_answers(&self) -> String {
        format!("The answers were: {}.\n", self.request.answers().join(" / "))
    }

    /// Has `replay` play the same board and rolls, and says where the two differ.
    pub(super) fn difference(&self, feed: Feed, replay: impl Fn(String) -> Run) -> Option<String> {
        let mut rolls = self.rolls().filter(|_| self.listed.is_ok() && self.invalid.is_none())?;
        // A game that has reached its end makes no use of another throw.
        if self.is_unfinished()
            || referee::judge(&self.game, &self.text, Some(&rolls)).fault.is_some()
        {
            rolls.extend(self.game.rules().every_throw()[0].faces());
        }
        let run = replay(match feed {
            Feed::Yaml => write::yaml(&self.game, Some(&rolls)),
            _ => plain::write(&self.game, &rolls),
        });
        let text = plain_text(&run.output);
        let again = moves_in(&self.game, &text);
        let facts = |seen: &ObservedMove| (seen.seat, seen.value, seen.from, seen.to);
        let line = |text: &str, seen: &ObservedMove| {
            quoted_line(text.lines().nth(seen.line - 1).unwrap_or_default())
        };
        let differs = |&at: &usize| self.moves.get(at).map(facts) != again.get(at).map(facts);
        if let Some(at) = (0..self.moves.len().max(again.len())).find(differs) {
            let ended = || {
                if run.ended_well() {
                    "(no more moves)".into()
                } else {
                    format!("(it {})", run.ending)
                }
            };
            return Some(format!(
                "Move {} differs.\n  live:   {}\n  replay: {}",
                at + 1,
                self.moves
                    .get(at)
                    .map_or("(no more moves, but the game is not over)".into(), |it| line(
                        &self.text, it
                    )),
                again.get(at).map_or_else(ended, |it| line(&text, it)),
            ));
        }
        let is_closing = |line: &&str| !matches!(LineKind::of(line), Some(LineKind::Event(_)));
        let names_someone =
            |line: &&str| self.game.players().iter().any(|it| line.contains(it.name()));
        let after = text.lines().skip(again.last()?.line).filter(is_closing).filter(names_someone);
        let after: Vec<String> = after.map(String::from).collect();
        let missing = closing::missing_line(&self.game, &after, &self.text)?;
        Some(format!(
            "The live game lacks this closing line of `replay`:\n  {}",
            quoted_line(missing)
        ))
    }
}

/// The move lines, without remarks that repeat the roll of a full line beside them.
fn moves_in(game: &Game, text: &str) -> Vec<ObservedMove> {
    let mut moves = reading::move_lines(game, text);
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

/// A throw of several rolls has its faces in a `threw` line before the move line.
fn throws(rules: Rules, moves: &[ObservedMove], text: &str) -> Option<Vec<Vec<i32>>> {
    let (lines, all) = (Vec::from_iter(text.lines()), rules.every_throw());
    let is_always_one_roll = all.iter().all(|throw| throw.faces().len() == 1);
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

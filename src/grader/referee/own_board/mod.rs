//! Judging a game on a board that the program made, and that nobody has seen.
//!
//! The engine plays each walk on an empty board. Where the piece then rests is taken from the
//! program, and noted. A game is illegal only where no board could explain those notes. After a
//! fault the program's word is taken, so that one mistake does not hide the rest.

mod map;
mod moves;
mod turns;

use std::collections::{BTreeSet, HashMap};

pub(crate) use map::{Bounds, Map, SeenBoard};

use super::any_wording::Style;
use super::fault::{Expected, Fault};
use super::told::Told;
use super::{Evidence, FairDie, highest_throw};
use crate::game::{Game, Overshoot, Square, Throw};
use crate::rulebook::{Requirement, Rule};

/// After this many faults, no more are looked for.
const MOST_FAULTS: usize = 40;
/// In a game of this many moves, every resting place may be unknown, as a last move's often is.
const SHORT_GAME: usize = 16;

/// What a game on an unknown board has shown.
pub(super) struct Survey {
    /// In the order of the lines.
    pub(super) faults: Vec<Fault>,
    pub(super) evidence: Evidence,
    /// Why the game cannot be called legal, even if it has no fault.
    pub(super) doubt: Option<&'static str>,
}

struct Follower<'a> {
    game: &'a Game,
    moves: &'a [Told],
    text: Vec<&'a str>,
    throws: Vec<Throw>,
    highest: i32,
    /// For each move, the index of the same player's next.
    next: Vec<Option<usize>>,
    /// Without `from`: whether a jump shows in the next walk, and not in the square printed.
    prints_only_walks: bool,
    /// Whether an overshoot, and a finish, may go unprinted.
    may_be_silent: [bool; 2],
    /// `None` where the output does not say.
    squares: Vec<Option<i32>>,
    may_be_knocked: Vec<bool>,
    moves_left: Vec<usize>,
    finished: Vec<bool>,
    /// Whose turn has gone by with no move printed.
    was_passed: Vec<bool>,
    /// The seats that may move next, and whether that depends on a six.
    due: (Vec<usize>, bool),
    map: Map,
    met: BTreeSet<Rule>,
    faults: Vec<Fault>,
}

/// `style` is that of a program with its own wording, whose moves may go unprinted.
pub(super) fn survey(
    game: &Game,
    moves: &[Told],
    text: &str,
    bounds: Bounds,
    style: Option<Style>,
) -> Survey {
    let is_unclear = style != Some(Style::Drawn)
        && moves.iter().all(|told| told.from.is_none())
        && !prints_resting_places(moves);
    let follow = |way| Follower::new(game, moves, text, way, style.is_some()).follow(bounds);
    // The wrong way makes nonsense of the board, even where it excuses some other fault.
    let misfit = |survey: &Survey| {
        let nonsense = survey.evidence.map.contradictions(game, bounds).len();
        (!survey.faults.is_empty(), nonsense)
    };
    match is_unclear {
        true => std::cmp::min_by_key(follow(false), follow(true), misfit),
        false => follow(false),
    }
}

/// Whether the moves whose square does not add up often name the square that would. That one is
/// then the start of a snake or a ladder, and the square that is printed is its end.
fn prints_resting_places(moves: &[Told]) -> bool {
    let (mut squares, mut odd, mut named) = (HashMap::new(), 0, 0);
    for told in moves {
        let before = squares.insert(told.seat, told.to).flatten();
        let walked = before.map(|square| square + told.value);
        if walked.is_some() && told.to.is_some() && walked != told.to {
            odd += 1;
            named += usize::from(told.numbers.iter().any(|number| Some(number.1) == walked));
        }
    }
    named > 1 && 3 * named >= odd
}

impl<'a> Follower<'a> {
    fn new(
        game: &'a Game,
        moves: &'a [Told],
        text: &'a str,
        prints_only_walks: bool,
        is_loose: bool,
    ) -> Self {
        let (seats, last) = (game.players().len(), i32::from(game.board().last().number()));
        let (mut next, mut later, mut moves_left) =
            (vec![None; moves.len()], vec![None; seats], vec![0; seats]);
        for (index, told) in moves.iter().enumerate().rev() {
            next[index] = later[told.seat].replace(index);
            moves_left[told.seat] += 1;
        }
        let prints_overshoots =
            moves.iter().any(|told| told.from.is_some_and(|from| from + told.value > last));
        let prints_finishes = moves.iter().any(|told| told.to == Some(last));
        Self {
            game,
            moves,
            text: text.lines().collect(),
            throws: game.rules().every_throw(),
            highest: highest_throw(game),
            next,
            prints_only_walks,
            may_be_silent: [
                is_loose && !prints_overshoots && game.rules().overshoot() == Overshoot::Stay,
                is_loose && !prints_finishes,
            ],
            squares: game
                .players()
                .iter()
                .map(|player| Some(player.square().number().into()))
                .collect(),
            may_be_knocked: vec![false; seats],
            moves_left,
            finished: vec![false; seats],
            was_passed: vec![false; seats],
            due: (vec![0], false),
            map: Map::default(),
            met: BTreeSet::new(),
            faults: Vec::new(),
        }
    }

    fn follow(mut self, bounds: Bounds) -> Survey {
        let (die, mut rolls, mut plays_on) = (FairDie::new(self.game.rules()), Vec::new(), false);
        let mut lost = 0;
        for (index, told) in self.moves.iter().enumerate() {
            if self.is_over() {
                self.fault(told, Rule::Ending, "no more moves, because the game is over".into());
                plays_on = true;
            }
            if plays_on || self.faults.len() >= MOST_FAULTS {
                break;
            }
            self.check_turn(told);
            // Near the end some rolls may go unprinted, and those that are left would look unfair.
            let is_fair_sample = !self.may_be_silent.contains(&true)
                || self.squares[told.seat]
                    .is_some_and(|square| square + self.highest < self.last());
            let value = u8::try_from(told.value)
                .ok()
                .filter(|&value| die.chance(value) > 0.0 && is_fair_sample);
            rolls.extend(
                value
                    .filter(|_| rolls.len() < Evidence::MOST_ROLLS)
                    .map(|value| die.roll(self.game, Square::FIRST, value)),
            );
            self.make(index);
            lost += usize::from(self.squares[told.seat].is_none());
        }
        let ends_in_doubt = !plays_on && self.faults.len() < MOST_FAULTS && self.check_ending();
        let doubt = if 2 * lost > self.moves.len() + SHORT_GAME {
            Some("For most moves, the output does not show where the piece came to rest.")
        } else {
            ends_in_doubt.then_some(
                "Too few players are seen to finish, but an unprinted ladder may have taken them to the end.",
            )
        };
        for (line, rule, due) in self.map.contradictions(self.game, bounds) {
            self.faults.push(Fault::at(line, self.text[line - 1], Expected::Fact(due), rule));
        }
        self.faults.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
        self.met.extend(self.map.rules_met());
        Survey {
            faults: self.faults,
            evidence: Evidence { rules: self.met, rolls, map: self.map },
            doubt,
        }
    }

    fn fault(&mut self, told: &Told, rule: impl Into<Requirement>, due: String) {
        self.faults.push(Fault::at(
            told.line,
            self.text[told.line - 1],
            Expected::Fact(due),
            rule.into(),
        ));
    }

    fn name(&self, seat: usize) -> &'a str {
        self.game.players()[seat].name()
    }

    fn start(&self) -> i32 {
        self.game.rules().start().number().into()
    }

    fn last(&self) -> i32 {
        self.game.board().last().number().into()
    }
}

//! Judging a game on a board that the program made, and that the grader does not know.
//!
//! Our game engine plays each walk on an empty board. The square where the piece finally stops is read
//! from the output and recorded. A game is illegal only if no board could explain those records. After
//! a fault, judging continues from the program's square, so that later faults are found too.

mod contradictions;
mod moves;
mod resting_place;
mod surveyor;
mod turns;

use std::collections::HashMap;

pub(crate) use contradictions::Bounds;

use crate::game::{Game, Square};
use crate::grader::open::any_wording::Style;
use crate::grader::reading::{ObservedMove, Share};
use crate::grader::referee::fault::Fault;
use crate::grader::referee::{Evidence, FairDie, Unreadable};
use crate::rulebook::Requirement;
use contradictions::contradictions;
use surveyor::Surveyor;

/// Judging stops after this many faults.
const MOST_FAULTS: usize = 40;
/// In a game of up to this many moves, it is acceptable if no move's final square is known. The
/// final square of a player's last move is often unknown.
const SHORT_GAME: usize = 16;
/// A program that prints where pieces end up also prints the start square of at least this share of its
/// snakes and ladders. Matches by chance are rarer than that.
const NAMED_JUMPS: Share = Share(1, 3);

/// The result of judging one game on an unknown board.
pub(super) struct Survey {
    /// The faults, sorted by line number.
    pub(super) faults: Vec<Fault>,
    pub(super) evidence: Evidence,
    /// Why the game cannot be called legal, even if it has no fault.
    pub(super) doubt: Option<Unreadable>,
}

/// Judges `moves` on an unknown board. `style` says how the moves were printed if the program has
/// its own wording, and is `None` for standard move lines.
pub(super) fn survey(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
    bounds: Bounds,
    style: Option<Style>,
) -> Survey {
    let is_unclear = style != Some(Style::Drawn)
        && moves.iter().all(|seen| seen.from.is_none())
        && !prints_resting_places(moves);
    let survey = |prints_only_walks| {
        run(Surveyor { prints_only_walks, ..Surveyor::new(game, moves, text) }, bounds)
    };
    // Prefer a survey with no faults, and then the one with fewer contradictions on the board.
    let misfit = |survey: &Survey| {
        let nonsense = contradictions(&survey.evidence.map, game, bounds).len();
        (!survey.faults.is_empty(), nonsense)
    };
    match is_unclear {
        true => std::cmp::min_by_key(survey(false), survey(true), misfit),
        false => survey(false),
    }
}

/// Whether the program prints each move's final square, after any snake or ladder. The sign is that
/// moves whose square is not the old square plus the roll often mention that sum too, because the
/// sum is where the snake or ladder starts.
fn prints_resting_places(moves: &[ObservedMove]) -> bool {
    let (mut squares, mut odd, mut named) = (HashMap::new(), 0, 0);
    for seen in moves {
        let before = squares.insert(seen.seat, seen.to).flatten();
        let walked = before.map(|square| square + seen.value);
        if walked.is_some() && seen.to.is_some() && walked != seen.to {
            odd += 1;
            named += usize::from(walked.is_some_and(|walked| seen.has_mention(walked)));
        }
    }
    named > 1 && NAMED_JUMPS.is_reached(named, odd)
}

fn run(mut surveyor: Surveyor, bounds: Bounds) -> Survey {
    let Surveyor { game, moves, limits, .. } = surveyor;
    let prints_all = !surveyor.may_hide_overshoots && !surveyor.may_hide_finishes;
    let (die, mut rolls, mut plays_on, mut lost) = (FairDie::new(game.rules()), vec![], false, 0);
    for (index, seen) in moves.iter().enumerate() {
        if surveyor.is_over() {
            surveyor.fault_at(seen.line, surveyor.end_of_the_game(index));
            plays_on = true;
        }
        if plays_on || surveyor.faults.len() >= MOST_FAULTS {
            break;
        }
        surveyor.check_turn(seen);
        // Near the last square, a program may not print some rolls. The printed rolls would then
        // make the die look unfair, so they are not recorded.
        let is_far = surveyor.seats[seen.seat].square.is_some_and(|at| !limits.can_finish_from(at));
        if (prints_all || is_far) && rolls.len() < Evidence::MOST_ROLLS {
            rolls.extend(die.possible(seen.value).map(|it| die.roll(game, Square::FIRST, it)));
        }
        surveyor.make(index);
        lost += usize::from(surveyor.seats[seen.seat].square.is_none());
    }
    let ends_in_doubt = !plays_on && surveyor.faults.len() < MOST_FAULTS && surveyor.check_ending();
    let doubt = if Share::HALF.is_exceeded(lost, moves.len() + SHORT_GAME) {
        Some(Unreadable::RestingPlacesUnknown)
    } else {
        ends_in_doubt.then_some(Unreadable::FinishesNotSeen)
    };
    for (line, mut found) in contradictions(&surveyor.map, game, bounds) {
        // If the program missed a knock-back, every later walk of that piece may look like a snake
        // or a ladder. So do not blame a specific rule.
        if surveyor.after_knock_backs.iter().any(|&it| it <= line) {
            found.rule = Requirement::PossibleMove;
        }
        surveyor.fault_at(line, found);
    }
    let Surveyor { mut faults, met: mut rules, map, .. } = surveyor;
    faults.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
    rules.extend(map.rules_met());
    Survey { faults, evidence: Evidence { rules, rolls, map }, doubt }
}

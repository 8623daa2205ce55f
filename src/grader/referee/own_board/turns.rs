//! Whose turn it is on an unknown board, and when the game is over.

use super::Follower;
use crate::grader::referee::fault::{Expected, Fault};
use crate::grader::referee::told::Told;
use crate::rulebook::Rule;

/// A finish by a ladder is looked for in this many lines from the roll.
const FINISH_LINES: usize = 8;

impl Follower<'_> {
    pub(super) fn check_turn(&mut self, told: &Told) {
        let (due, after_six) = self.due.clone();
        let seats = self.squares.len();
        let passed_over = |first: usize| {
            (first..first + seats)
                .map(move |seat| seat % seats)
                .take_while(|&seat| seat != told.seat)
        };
        let may_be_passed = |seat: usize| {
            let would_go_on = self.finishers() + 1 < self.game.finishes_needed();
            self.finished[seat]
                || (would_go_on && self.may_have_finished(seat))
                || self.may_stay_silently(seat)
        };
        match due.iter().find(|&&first| passed_over(first).all(may_be_passed)) {
            _ if self.finished[told.seat] => self.fault(
                told,
                Rule::Ending,
                format!("no move by {}, who has finished", self.name(told.seat)),
            ),
            Some(&first) => {
                for seat in passed_over(first).collect::<Vec<_>>() {
                    // Someone who moves no more has finished, if the lines bear that out and it
                    // would not have ended the game.
                    self.was_passed[seat] = true;
                    self.finished[seat] |= self.finishers() + 1 < self.game.finishes_needed()
                        && self.may_have_finished(seat)
                        && !self.may_stay_silently(seat)
                        && self.shows_a_finish(seat);
                }
            }
            None => {
                let seat = passed_over(due[0]).find(|&seat| !self.finished[seat]).unwrap_or(due[0]);
                let rule = if after_six { Rule::ExtraTurn } else { Rule::Turns };
                self.fault(told, rule, format!("a move by {}", self.name(seat)));
            }
        }
    }

    /// Gives whether the ending is in doubt.
    pub(super) fn check_ending(&mut self) -> bool {
        let racing: Vec<usize> =
            (0..self.squares.len()).filter(|&seat| !self.finished[seat]).collect();
        let Some(last_move) = self.moves.last().filter(|_| !self.is_over()) else { return false };
        let says_last = last_move.numbers.iter().any(|number| number.1 == self.last());
        let had_a_finisher = racing.len() < self.squares.len() || says_last;
        // A program that tells of all its ladders would have told of one in the last round.
        let tells_its_jumps = self.tells_its_jumps();
        for &seat in &racing {
            let is_racing =
                seat != last_move.seat && !self.was_passed[seat] && !self.shows_a_finish(seat);
            self.finished[seat] = self.may_have_finished(seat) && !(tells_its_jumps && is_racing);
        }
        if self.is_over() {
            let shown = racing
                .iter()
                .filter(|&&seat| self.finished[seat] && self.shows_a_finish(seat))
                .count();
            return self.squares.len() - racing.len() + shown < self.game.finishes_needed();
        }
        let is_doubtful = self.may_be_silent[1] && !had_a_finisher;
        if !is_doubtful {
            let expected = Expected::Fact("more moves, because the game is not over".into());
            self.faults.push(Fault::at_end(last_move.line, expected, Rule::Ending.into()));
        }
        is_doubtful
    }

    fn may_have_finished(&self, seat: usize) -> bool {
        let could = |square: i32| {
            self.may_be_silent[1]
                && (square + self.highest >= self.last()
                    || self.map.leads_to_from_near(square, self.highest, self.last()))
        };
        let has_moved = self.moves.len() > 40 || self.moves.iter().any(|told| told.seat == seat);
        self.moves_left[seat] == 0 && has_moved && self.squares[seat].is_none_or(could)
    }

    fn may_stay_silently(&self, seat: usize) -> bool {
        self.may_be_silent[0]
            && self.squares[seat].is_none_or(|square| square + self.highest > self.last())
    }

    pub(super) fn is_over(&self) -> bool {
        self.finishers() >= self.game.finishes_needed()
    }

    fn finishers(&self) -> usize {
        self.finished.iter().filter(|&&has| has).count()
    }

    /// Whether each move that began on another square than the last one printed had that square
    /// named in between. There must be some of those.
    fn tells_its_jumps(&self) -> bool {
        let pairs = self.moves.iter().zip(&self.next);
        let mut jumps = pairs
            .filter_map(|(told, next)| Some((told, self.moves[(*next)?].from?)))
            .filter(|(told, rest)| *rest > self.start() && told.to.is_some_and(|to| to != *rest))
            .peekable();
        jumps.peek().is_some()
            && jumps.all(|(told, rest)| told.numbers.iter().any(|number| number.1 == rest))
    }

    /// Whether the lines of a player's last move name the last square, or it is so near that an
    /// unprinted move could get there.
    fn shows_a_finish(&self, seat: usize) -> bool {
        let Some(index) = self.moves.iter().rposition(|told| told.seat == seat) else {
            return false;
        };
        let (told, last) = (&self.moves[index], self.last().to_string());
        let lines = self.moves.get(index + 1).map_or(FINISH_LINES, |next| next.line - told.line);
        let mut numbers = self.text[told.line - 1..]
            .iter()
            .take(lines.min(FINISH_LINES))
            .flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
        let is_near = |square: i32| self.may_be_silent[1] && square + self.highest >= self.last();
        self.squares[seat].is_some()
            || told.to.or(told.from).is_some_and(is_near)
            || told.numbers.iter().any(|number| number.1 < self.last() && is_near(number.1))
            || numbers.any(|number| number == last)
    }
}

//! Whose turn it is on an unknown board, and when the game is over.

use super::surveyor::Surveyor;
use crate::grader::reading::ObservedMove;
use crate::grader::referee::fault::{Actual, Diagnosis, Expected};
use crate::rulebook::Rule;

/// To see whether a ladder took a piece to the last square, search this many lines from the roll.
const FINISH_LINES: usize = 8;
/// In a game with more moves than this, a player who has no printed move cannot still be waiting
/// for a first turn.
const MOST_OPENING_MOVES: usize = 40;

impl Surveyor<'_> {
    pub(super) fn check_turn(&mut self, seen: &ObservedMove) {
        let seats = self.seats.len();
        let passed_over = |first: usize| {
            let round = (first..first + seats).map(move |seat| seat % seats);
            round.take_while(|&seat| seat != seen.seat)
        };
        let may_be_passed = |seat: usize| {
            self.seats[seat].has_finished
                || self.may_have_left(seat)
                || self.may_stay_silently(seat)
        };
        let first = self.next_seats.iter().find(|&&first| passed_over(first).all(may_be_passed));
        if self.seats[seen.seat].has_finished {
            self.fault(seen, Rule::Ending, Expected::NoMoveBy(seen.seat));
        } else if let Some(&first) = first {
            for seat in passed_over(first) {
                // A skipped player with no later moves is marked as finished, if the output
                // supports that.
                self.seats[seat].was_passed = true;
                self.seats[seat].has_finished |= self.may_have_left(seat)
                    && !self.may_stay_silently(seat)
                    && self.shows_a_finish(seat);
            }
        } else {
            let racing =
                passed_over(self.next_seats[0]).find(|&seat| !self.seats[seat].has_finished);
            let rule = if self.is_after_a_six { Rule::ExtraTurn } else { Rule::Turns };
            let expected = Expected::TurnOf(racing.unwrap_or(self.next_seats[0]));
            self.fault(seen, rule, expected);
        }
    }

    /// What is wrong with the move at `index`, which comes after the game is over.
    pub(super) fn end_of_the_game(&self, index: usize) -> Diagnosis {
        let last = self.moves[..index].last();
        let finish = last.filter(|it| self.seats[it.seat].square == Some(self.limits.last));
        let ended_by = |it: &ObservedMove| Expected::EndOfGame {
            seat: it.seat,
            line: it.line,
            events: Vec::new(),
        };
        finish.map_or(Expected::NoMoreMoves, ended_by).by(Rule::Ending)
    }

    /// Records a fault if the moves stop too early. Returns true if it is unclear
    /// whether the game ended.
    pub(super) fn check_ending(&mut self) -> bool {
        let racing: Vec<usize> =
            (0..self.seats.len()).filter(|&seat| !self.seats[seat].has_finished).collect();
        let Some(last_move) = self.moves.last().filter(|_| !self.is_over()) else { return false };
        let says_last = last_move.has_mention(self.limits.last);
        let had_a_finisher = racing.len() < self.seats.len() || says_last;
        // If the program prints every snake and ladder, it would also have printed a ladder that
        // took a player to the last square in the final round.
        let tells_its_jumps = self.tells_its_jumps();
        for &seat in &racing {
            let is_racing = seat != last_move.seat
                && !self.seats[seat].was_passed
                && !self.shows_a_finish(seat);
            self.seats[seat].has_finished =
                self.may_have_finished(seat) && !(tells_its_jumps && is_racing);
        }
        if self.is_over() {
            let is_shown =
                |&&seat: &&usize| self.seats[seat].has_finished && self.shows_a_finish(seat);
            let shown = racing.iter().filter(is_shown).count();
            return self.seats.len() - racing.len() + shown < self.game.finishes_needed();
        }
        let is_doubtful = self.may_hide_finishes && !had_a_finisher;
        if !is_doubtful {
            let found = Expected::MoreMoves.by(Rule::Ending);
            self.faults.push(found.at(None, Actual::End { after: last_move.line }));
        }
        is_doubtful
    }

    /// Whether a player may have finished without ending the game.
    fn may_have_left(&self, seat: usize) -> bool {
        self.finishers() + 1 < self.game.finishes_needed() && self.may_have_finished(seat)
    }

    fn may_have_finished(&self, seat: usize) -> bool {
        let could = |square: i32| {
            let reach = square + 1..=square + self.limits.highest_throw;
            let mut ladders = self.map.jumps().filter(|jump| jump.to == self.limits.last);
            self.may_hide_finishes
                && (self.limits.can_finish_from(square)
                    || ladders.any(|it| reach.contains(&it.from)))
        };
        let has_moved = self.moves.len() > MOST_OPENING_MOVES
            || self.moves.iter().any(|seen| seen.seat == seat);
        self.seats[seat].moves_left == 0 && has_moved && self.seats[seat].square.is_none_or(could)
    }

    fn may_stay_silently(&self, seat: usize) -> bool {
        self.may_hide_overshoots
            && self.seats[seat].square.is_none_or(|square| self.limits.can_overshoot_from(square))
    }

    pub(super) fn is_over(&self) -> bool {
        self.finishers() >= self.game.finishes_needed()
    }

    fn finishers(&self) -> usize {
        self.seats.iter().filter(|seat| seat.has_finished).count()
    }

    /// Whether the program prints every snake and ladder. True if at least one move starts on a
    /// different square than the player's previous `to` square, and the previous move always
    /// mentions that new square.
    fn tells_its_jumps(&self) -> bool {
        let pairs = self.moves.iter().zip(&self.next);
        let mut jumps = pairs
            .filter_map(|(seen, next)| Some((seen, self.moves[(*next)?].from?)))
            .filter(|(seen, rest)| {
                *rest > self.limits.start && seen.to.is_some_and(|to| to != *rest)
            })
            .peekable();
        jumps.peek().is_some() && jumps.all(|(seen, rest)| seen.has_mention(rest))
    }

    /// Whether the output suggests that the player finished: their last move mentions the last
    /// square, or the piece is so near the last square that an unprinted move could reach it.
    fn shows_a_finish(&self, seat: usize) -> bool {
        let Some(index) = self.moves.iter().rposition(|seen| seen.seat == seat) else {
            return false;
        };
        let (seen, last) = (&self.moves[index], self.limits.last.to_string());
        let lines = self.moves.get(index + 1).map_or(FINISH_LINES, |it| it.line - seen.line);
        let lines = self.lines[seen.line - 1..].iter().take(lines.min(FINISH_LINES));
        let mut numbers = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
        let is_near = |square: i32| self.may_hide_finishes && self.limits.can_finish_from(square);
        self.seats[seat].square.is_some()
            || seen.to.or(seen.from).is_some_and(is_near)
            || seen.mentions.iter().any(|it| it.value < self.limits.last && is_near(it.value))
            || numbers.any(|number| number == last)
    }
}

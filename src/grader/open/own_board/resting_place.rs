//! Finding the square where a piece finally stopped, from the output of its move or of the same
//! player's next move.

use super::surveyor::Surveyor;
use crate::game::Enter;
use crate::grader::reading::ObservedMove;

/// What the output lines of one move say about the square where that move ended.
struct Account<'a> {
    seen: &'a ObservedMove,
    /// Where the engine's walk ends, if that is known.
    walked: Option<i32>,
    /// The last number that is surely a square.
    printed: Option<i32>,
}

impl Account<'_> {
    fn may_be_just_the_walk(&self) -> bool {
        self.walked.is_none() || self.printed == self.walked
    }

    /// Whether a different number comes after the printed square. Only such a number can show that
    /// the piece went further, by a snake or a ladder.
    fn has_later_numbers(&self) -> bool {
        let mut later = self.seen.mentions.iter().rev().take_while(|it| !it.is_surely_a_square);
        later.any(|mention| Some(mention.value) != self.printed)
    }

    fn ends_with_a_jump_to(&self, square: i32) -> bool {
        matches!(self.seen.mentions[..], [.., a, b] if Some(a.value) == self.walked && b.value == square)
    }
}

impl Surveyor<'_> {
    /// Returns the square where the move at `index` finally ended, or `None` if the output does not
    /// make that clear. `walked` is the square where the walk ended, if known.
    pub(super) fn resting_place(&self, index: usize, walked: Option<i32>) -> Option<i32> {
        let (seen, next) = (&self.moves[index], self.next[index].map(|next| &self.moves[next]));
        let printed = seen.mentions.iter().rfind(|it| it.is_surely_a_square).map(|it| it.value);
        let printed = printed.filter(|&square| square <= self.limits.last || walked.is_some());
        let account = Account { seen, walked, printed };
        if printed == Some(self.limits.last) {
            return printed;
        }
        if next.is_none()
            && account.ends_with_a_jump_to(self.limits.last)
            && self.names_last_square_only_to_finish()
        {
            return Some(self.limits.last);
        }
        let Some(origin) = next.and_then(|next| self.next_origin(&account, next)) else {
            return self.by_its_own_lines(&account, seen.from.is_some());
        };
        // If another player moved in between, this piece may have been knocked back. The start of
        // its next move then does not show where this move ended.
        if self.game.rules().knock_back() && self.next[index] != Some(index + 1) {
            if origin == self.limits.start {
                return self.by_its_own_lines(&account, true);
            } else if origin < self.limits.start && !account.ends_with_a_jump_to(origin) {
                return None;
            }
        }
        let is_sure = next.is_some_and(|next| next.from.is_some()) || self.prints_only_walks;
        if Some(origin) == printed || self.allows(&account, origin, is_sure) {
            Some(origin)
        } else if is_sure {
            printed
        } else {
            self.by_its_own_lines(&account, seen.from.is_some())
        }
    }

    /// Whether the last square is mentioned only in players' final moves. This is false for
    /// programs that print `45 of 100` at every move, or that say which square a piece must reach.
    fn names_last_square_only_to_finish(&self) -> bool {
        let mut not_last_moves =
            self.moves.iter().zip(&self.next).filter(|(_, next)| next.is_some());
        !not_last_moves.any(|(seen, _)| seen.has_mention(self.limits.last))
    }

    /// Returns the start square of the player's next move. If that square is not printed, it is
    /// calculated as the next move's end square minus its roll.
    fn next_origin(&self, account: &Account, next: &ObservedMove) -> Option<i32> {
        let waits = self.game.rules().enter() == Enter::Six;
        let is_a_walk = |&to: &i32| {
            let is_borne_out =
                account.seen.has_mention(to - next.value) && Some(to) != account.printed;
            let may_have_waited = waits && to == self.limits.start;
            (is_borne_out || !self.limits.can_overshoot_from(to)) && !may_have_waited
        };
        next.from.or_else(|| next.to.filter(is_a_walk).map(|to| to - next.value))
    }

    /// Whether the move's output is consistent with the piece ending on `origin`, the square where
    /// the player's next move starts.
    fn allows(&self, account: &Account, origin: i32, is_sure: bool) -> bool {
        let is_open = account.may_be_just_the_walk() || account.printed.is_none();
        let is_said = account.seen.has_mention(origin);
        if is_sure {
            return is_open || is_said;
        }
        is_said && account.has_later_numbers() && (is_open || self.game.rules().chains())
    }

    /// Returns the printed square, or `None` if the piece may have moved on from there. If
    /// `may_print_walks` is true, a square that may be just the end of the walk also gives `None`.
    fn by_its_own_lines(&self, account: &Account, may_print_walks: bool) -> Option<i32> {
        let may_go_on = self.prints_only_walks
            || account.has_later_numbers()
            || (may_print_walks && account.may_be_just_the_walk());
        account.printed.filter(|_| !may_go_on)
    }
}

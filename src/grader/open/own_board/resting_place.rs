//! Where a program says that a piece came to rest, in its move or by the player's next.

use super::surveyor::Surveyor;
use crate::game::Enter;
use crate::grader::reading::ObservedMove;

/// What a move's own lines say of where it ended.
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

    /// Only what follows the printed square can tell of a place further on.
    fn has_later_numbers(&self) -> bool {
        let mut later = self.seen.mentions.iter().rev().take_while(|it| !it.is_surely_a_square);
        later.any(|mention| Some(mention.value) != self.printed)
    }

    fn ends_with_a_jump_to(&self, square: i32) -> bool {
        matches!(self.seen.mentions[..], [.., a, b] if Some(a.value) == self.walked && b.value == square)
    }
}

impl Surveyor<'_> {
    /// `None` where the output does not settle it.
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
        // After a knock-back, the next move says nothing of this one.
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

    /// Some programs print `45 of 100` at every move, or say which square a piece needs.
    fn names_last_square_only_to_finish(&self) -> bool {
        let mut not_last_moves =
            self.moves.iter().zip(&self.next).filter(|(_, next)| next.is_some());
        !not_last_moves.any(|(seen, _)| seen.has_mention(self.limits.last))
    }

    /// Where the player's next move begins: as printed, or else its square less its roll.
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

    /// Whether a move's lines allow the piece to have gone on to where its next move begins.
    fn allows(&self, account: &Account, origin: i32, is_sure: bool) -> bool {
        let is_open = account.may_be_just_the_walk() || account.printed.is_none();
        let is_said = account.seen.has_mention(origin);
        if is_sure {
            return is_open || is_said;
        }
        is_said && account.has_later_numbers() && (is_open || self.game.rules().chains())
    }

    /// The printed square, unless the piece may have gone on from it. In a program that
    /// `may_print_walks`, a square that may be just the end of the walk settles nothing.
    fn by_its_own_lines(&self, account: &Account, may_print_walks: bool) -> Option<i32> {
        let may_go_on = self.prints_only_walks
            || account.has_later_numbers()
            || (may_print_walks && account.may_be_just_the_walk());
        account.printed.filter(|_| !may_go_on)
    }
}

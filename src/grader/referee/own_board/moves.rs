//! Following one move on an unknown board: where it begins, its walk, and where it rests.

use super::Follower;
use crate::game::{Action, Enter, Sixes, Square, Throw};
use crate::grader::referee::told::Told;
use crate::rulebook::{Requirement, Rule};

impl Follower<'_> {
    pub(super) fn make(&mut self, index: usize) {
        let (told, rules) = (&self.moves[index], self.game.rules());
        let seat = told.seat;
        self.moves_left[seat] -= 1;
        let from = self.origin(told);
        let throws: Vec<Throw> = self
            .throws
            .iter()
            .copied()
            .filter(|throw| i32::from(throw.value()) == told.value)
            .collect();
        if throws.is_empty() {
            self.fault(
                told,
                Requirement::FairDie,
                format!("a roll that the dice can give, not {}", told.value),
            );
        }
        // Of a double and another throw of one value, the one is taken that the squares bear out.
        let mut walks: Vec<(i32, bool, Rule)> =
            throws.iter().filter_map(|&throw| self.walk(from?, throw)).collect();
        walks.sort_by_key(|&(_, has_walked, _)| {
            has_walked != (told.to.is_some() && told.to != from)
        });
        let is_unclear = walks.first().zip(walks.last()).is_some_and(|(a, b)| a.1 != b.1)
            && (told.to.is_none() || told.to == from);
        let rest = match walks.first().filter(|_| !is_unclear) {
            Some(&walk) => self.settle(index, from.unwrap_or_default(), walk),
            None => self.resting_place(index, None),
        };
        self.squares[seat] = rest;
        self.finished[seat] |= rest == Some(self.last());

        let has_walked = walks.first().is_none_or(|walk| walk.1);
        for other in (0..self.squares.len())
            .filter(|&other| other != seat && rules.knock_back() && !self.finished[other])
        {
            if rest.is_none() || is_unclear || walks.is_empty() || self.squares[other].is_none() {
                self.may_be_knocked[other] = true;
            } else if has_walked && rest == self.squares[other] && rest != Some(self.start()) {
                self.squares[other] = Some(self.start());
                self.may_be_knocked[other] = false;
                self.met.insert(Rule::KnockBack);
            }
        }

        let gives_a_turn = |throw: &Throw| rules.sixes() == Sixes::Again && throw.is_six(rules);
        let again = throws.iter().any(gives_a_turn).then_some(seat);
        let passes = (throws.is_empty() || !throws.iter().all(gives_a_turn))
            .then_some((seat + 1) % self.squares.len());
        self.met.extend(again.map(|_| Rule::ExtraTurn));
        self.due = (
            again.into_iter().chain(passes).collect(),
            throws.iter().any(|throw| throw.is_six(rules)),
        );
    }

    /// The square that a move begins on.
    fn origin(&mut self, told: &Told) -> Option<i32> {
        let (known, may_be_knocked) =
            (self.squares[told.seat], std::mem::take(&mut self.may_be_knocked[told.seat]));
        match (told.from, known) {
            (Some(said), Some(known))
                if said != known && !(may_be_knocked && said == self.start()) =>
            {
                let has_moved = self
                    .moves
                    .iter()
                    .take_while(|other| other.line < told.line)
                    .any(|other| other.seat == told.seat);
                let rule = match [said, known].contains(&self.start()) {
                    _ if !has_moved => Rule::Start.into(),
                    true if self.game.rules().knock_back() => Rule::KnockBack.into(),
                    _ if known + self.highest > self.last() => Rule::Overshoot.into(),
                    _ => Requirement::OwnSquare,
                };
                self.fault(told, rule, format!("a move from square {known}"));
                Some(said)
            }
            (Some(said), None) if said < self.start() && self.game.rules().knock_back() => {
                self.fault(told, Rule::KnockBack, format!("a move from square {}", self.start()));
                Some(said)
            }
            (Some(said), _) => Some(said),
            (None, known) => known.filter(|_| !may_be_knocked),
        }
    }

    /// Where the engine's walk ends on an empty board, whether the piece walks, and by which rule.
    fn walk(&self, from: i32, throw: Throw) -> Option<(i32, bool, Rule)> {
        let from = u8::try_from(from).ok().filter(|&from| i32::from(from) < self.last())?;
        let mut game = self.game.clone();
        game.player_mut(0).move_to(Square::new(from));
        let events = game.move_by(throw);
        let met = Rule::met_in(&events, &game);
        let rule = [Rule::ThreeSixes, Rule::Enter, Rule::Overshoot]
            .into_iter()
            .find(|rule| met.contains(rule));
        let has_bounced =
            events.iter().any(|event| matches!(event.action(), Action::Bounced { .. }));
        let to = game.players()[0].square().number();
        Some((to.into(), to != from || has_bounced, rule.unwrap_or(Rule::Walk)))
    }

    /// Checks what is said against the walk, notes what the board did, and gives the resting place.
    fn settle(
        &mut self,
        index: usize,
        from: i32,
        (walked, has_walked, rule): (i32, bool, Rule),
    ) -> Option<i32> {
        let told = &self.moves[index];
        self.met.insert(rule);
        // Some print the square that an overshoot would have reached.
        let to = told.to.filter(|&to| rule != Rule::Overshoot || to != from + told.value);
        if !has_walked || walked == self.last() {
            if to.is_some_and(|to| to != walked) {
                self.fault(
                    told,
                    if rule == Rule::Walk { Rule::Ending } else { rule },
                    format!("a move to square {walked}"),
                );
                return to;
            }
            return Some(walked);
        }
        let rest = self.resting_place(index, Some(walked))?;
        if !(1..=self.last()).contains(&rest) {
            let rule = if rest > self.last() && self.game.rules().items() {
                Rule::StickKept
            } else {
                rule
            };
            self.fault(told, rule, format!("a move that ends on the board, not on {rest}"));
        } else {
            self.map.note(told, walked, rest, self.game.rules());
        }
        Some(rest)
    }

    /// Where the program says that the piece came to rest, in this move or by the player's next.
    fn resting_place(&self, index: usize, walked: Option<i32>) -> Option<i32> {
        let (told, next) = (&self.moves[index], self.next[index].map(|next| &self.moves[next]));
        let printed = told
            .numbers
            .iter()
            .rev()
            .find(|number| number.2)
            .map(|number| number.1)
            .filter(|&square| square <= self.last() || walked.is_some());
        let is_said = |square: i32| told.numbers.iter().any(|number| number.1 == square);
        let ends_with = |square: i32| matches!(told.numbers[..], [.., (_, start, _), (_, end, _)] if (Some(start), end) == (walked, square));
        let may_go_on = walked.is_none()
            || printed.is_none()
            || printed == walked
            || self.game.rules().chains();
        // Only what follows the printed square can tell of a place further on.
        let mut later = told.numbers.iter().rev().take_while(|number| !number.2);
        let has_other_numbers = later.any(|number| Some(number.1) != printed);

        let is_near_the_end = |square: i32| square + self.highest > self.last();
        let by_walk = |next: &Told| {
            next.to
                .filter(|&to| {
                    !is_near_the_end(to) || (is_said(to - next.value) && Some(to) != printed)
                })
                .map(|to| to - next.value)
        };
        let waits = self.game.rules().enter() == Enter::Six;
        let origin = next.and_then(|next| {
            next.from
                .or_else(|| by_walk(next).filter(|_| !(waits && next.to == Some(self.start()))))
        });
        let is_sure = next.is_some_and(|next| next.from.is_some()) || self.prints_only_walks;
        let may_be_knocked = self.game.rules().knock_back() && self.next[index] != Some(index + 1);
        match origin {
            _ if printed == Some(self.last()) => printed,
            Some(origin) if origin < self.start() && may_be_knocked && !ends_with(origin) => None,
            Some(origin) if origin == self.start() && may_be_knocked => printed.filter(|_| {
                printed != walked
                    && walked.is_some()
                    && !has_other_numbers
                    && !self.prints_only_walks
            }),
            Some(origin) if Some(origin) == printed => printed,
            Some(origin)
                if is_sure
                    && (printed == walked
                        || printed.is_none()
                        || walked.is_none()
                        || is_said(origin)) =>
            {
                Some(origin)
            }
            Some(origin) if is_said(origin) && has_other_numbers && may_go_on => Some(origin),
            Some(_) if is_sure => printed,
            // With no later word on it, a square that may be just the end of the walk settles nothing.
            _ if self.prints_only_walks
                || has_other_numbers
                || (told.from.is_some() && (printed == walked || walked.is_none())) =>
            {
                None
            }
            _ => printed,
        }
    }
}

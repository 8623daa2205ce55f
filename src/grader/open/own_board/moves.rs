//! Checking one move on an unknown board: its start square, its walk, and what happens after the walk.

use super::surveyor::Surveyor;
use crate::game::{Action, Sixes, Square, Throw};
use crate::grader::reading::observed::{Mention, ObservedMove};
use crate::grader::referee::fault::{Expected, KnockBack, OtherPiece};
use crate::grader::referee::visit::{Placement, Visit};
use crate::rulebook::{Requirement, Rule};

/// What the engine does with a throw on an empty board.
#[derive(Clone, Copy)]
struct EngineWalk {
    from: i32,
    to: i32,
    /// False if the piece was not allowed to move. True after a bounce, even if the bounce ends on
    /// the square where the move began.
    has_moved: bool,
    rule: Rule,
}

impl Surveyor<'_> {
    pub(super) fn make(&mut self, index: usize) {
        let seen = &self.moves[index];
        let (faults, placement) = (self.faults.len(), self.seats[seen.seat].placement);
        let was_knocked = matches!(placement, Placement::SentBack { .. });
        let (from, mut throws) = (self.origin(seen), self.throws.clone());
        // A move that starts on the wrong square may be an old line that was printed again, so it
        // is not used to learn about the board.
        let from = from.filter(|_| faults == self.faults.len() || !seen.is_loose);
        self.after_knock_backs.extend((was_knocked && seen.from.is_none()).then_some(seen.line));
        throws.retain(|&throw| seen.has_value_of(throw));
        if throws.is_empty() {
            let found = Expected::PossibleRoll { not: seen.value }.by(Requirement::FairDie);
            self.fault_at(seen.line, found);
        }
        // A double and another throw can have the same total. Use the throw that fits
        // the printed squares.
        let walks: Vec<EngineWalk> =
            throws.iter().filter_map(|&throw| self.walk(from?, throw)).collect();
        let seems_to_move = seen.to.is_some() && seen.to != from;
        let is_unclear =
            walks.iter().any(|walk| walk.has_moved != walks[0].has_moved) && !seems_to_move;
        let walk = walks.into_iter().min_by_key(|walk| walk.has_moved != seems_to_move);
        let walk = walk.filter(|_| !is_unclear);
        let rest = match walk {
            Some(walk) => self.settle(index, walk),
            None => self.resting_place(index, None),
        };
        self.name_the_knock_back(seen, faults);
        let seat = &mut self.seats[seen.seat];
        seat.placement = Placement::OwnMove { line: seen.line };
        (seat.square, seat.moves_left) = (rest, seat.moves_left - 1);
        seat.has_finished |= rest == Some(self.limits.last);
        if self.game.rules().knock_back() {
            self.knock_back(seen, walk, rest);
        }
        self.pass_the_turn(seen.seat, &throws);
    }

    /// If the piece should have been sent back before the move `seen`, adds that fact to the faults
    /// that depend on it. The move's faults start at index `first_fault`.
    fn name_the_knock_back(&mut self, seen: &ObservedMove, first_fault: usize) {
        let Placement::SentBack { by, square, line } = self.seats[seen.seat].placement else {
            return;
        };
        for fault in &mut self.faults[first_fault..] {
            let is_about_the_walk =
                matches!(fault.expected, Expected::Walk { .. }) && seen.from.is_none();
            if is_about_the_walk || matches!(fault.expected, Expected::StartOn { .. }) {
                let (seat, text) = (seen.seat, self.lines[line - 1].into());
                fault.knock_back = Some(Box::new(KnockBack { seat, by, square, line, text }));
            }
        }
    }

    /// Returns the square that the move starts on, if known. Records a fault if the printed start
    /// square is wrong.
    fn origin(&mut self, seen: &ObservedMove) -> Option<i32> {
        let (seat, start) = (&mut self.seats[seen.seat], self.limits.start);
        let (known, may_be_knocked) = (seat.square, std::mem::take(&mut seat.may_be_knocked));
        let Some(said) = seen.from else { return known.filter(|_| !may_be_knocked) };
        let knocks_back = self.game.rules().knock_back();
        let earlier = || self.moves.iter().filter(|it| it.seat == seen.seat && it.line < seen.line);
        let is_back = said == start && earlier().any(|it| it.to > Some(start));
        if knocks_back && is_back && (may_be_knocked || known.is_none()) {
            self.met.insert(Rule::KnockBack);
        }
        if let Some(known) = known.filter(|&at| said != at && !(may_be_knocked && said == start)) {
            let rule = match [said, known].contains(&start) {
                _ if earlier().next().is_none() => Rule::Start.into(),
                true if knocks_back => Rule::KnockBack.into(),
                _ if self.limits.can_overshoot_from(known) => Rule::Overshoot.into(),
                _ => Requirement::OwnSquare,
            };
            let (seat, placement) = (seen.seat, self.seats[seen.seat].placement);
            self.fault(seen, rule, Expected::StartOn { seat, square: known, placement });
        } else if known.is_none() && said < start && knocks_back {
            self.fault(seen, Rule::KnockBack, Expected::StartOnTheBoard { not: said });
        }
        Some(said)
    }

    fn walk(&self, from: i32, throw: Throw) -> Option<EngineWalk> {
        let square = u8::try_from(from).ok().filter(|_| from < self.limits.last)?;
        let mut game = self.game.clone();
        game.player_mut(0).move_to(Square::new(square));
        let events = game.move_by(throw);
        let met = Rule::met_in(&events, &game);
        let exceptions = [Rule::ThreeSixes, Rule::Enter, Rule::Overshoot];
        let rule = exceptions.into_iter().find(|rule| met.contains(rule)).unwrap_or(Rule::Walk);
        let has_bounced = events.iter().any(|it| matches!(it.action(), Action::Bounced { .. }));
        let to = game.players()[0].square().number().into();
        Some(EngineWalk { from, to, has_moved: to != from || has_bounced, rule })
    }

    /// Checks the printed move against the engine's `walk`, and records any snake or ladder in the
    /// map. Returns the square where the piece finally stopped, if known.
    fn settle(&mut self, index: usize, walk: EngineWalk) -> Option<i32> {
        let (seen, rule, last) = (&self.moves[index], walk.rule, self.limits.last);
        self.met.insert(rule);
        if !walk.has_moved || walk.to == last {
            // When a roll is too high, some programs print the square past the end that it would
            // have reached.
            let to = seen.to.filter(|&to| rule != Rule::Overshoot || to != walk.from + seen.value);
            if to.is_some_and(|to| to != walk.to) {
                let rule = if rule == Rule::Walk { Rule::Ending } else { rule };
                self.fault(seen, rule, Expected::Walk { from: walk.from, to: walk.to });
            }
            return to.or(Some(walk.to));
        }
        let rest = self.resting_place(index, Some(walk.to))?;
        if let Some(Mention { line, value, .. }) = self.climb_not_made(index, walk.to) {
            self.fault(seen, Rule::Ladder, Expected::NextMoveFrom { square: value, line });
        }
        let visit = self.visit(index, walk, rest);
        if (1..=last).contains(&rest) {
            self.map.note(seen, visit, self.game.rules());
        } else {
            let rule =
                if rest > last && self.game.rules().items() { Rule::StickKept } else { rule };
            let expected = match visit.next_line {
                Some(_) if self.next[index].is_some_and(|it| self.moves[it].from.is_none()) => {
                    Expected::WalkFromTheBoard { not: rest }
                }
                Some(_) => Expected::StartOnTheBoard { not: rest },
                None => Expected::EndOnTheBoard {
                    not: rest,
                    other_piece: OtherPiece::met_by(&visit, walk.to),
                },
            };
            self.fault_at(visit.last_line(), expected.by(rule));
        }
        Some(rest)
    }

    /// Collects what the output showed about the move at `index`, which ended on `rest`.
    fn visit(&self, index: usize, walk: EngineWalk, rest: i32) -> Visit {
        let seen = &self.moves[index];
        let is_touched = |square: &i32| *square == walk.to || seen.has_mention(*square);
        let other_piece = |seat: usize| {
            let other =
                self.seats.get(seat).filter(|it| seat != seen.seat && !it.may_be_knocked)?;
            other.square.filter(is_touched)
        };
        let next = self.next[index].filter(|_| !is_touched(&rest));
        // A first move that names the end of its walk did start where the scenario says.
        let placement = Some(self.seats[seen.seat].placement).filter(|&placement| {
            seen.from.is_none() && !(placement == Placement::Beginning && seen.has_mention(walk.to))
        });
        Visit {
            line: seen.line,
            seat: seen.seat,
            roll: seen.value,
            from: walk.from,
            placement,
            square: walk.to,
            end: rest,
            next_line: next.map(|next| self.moves[next].line),
            others: std::array::from_fn(other_piece),
        }
    }

    /// The top of a ladder that the move says it climbed, if the next move starts at its `foot`.
    fn climb_not_made(&self, index: usize, foot: i32) -> Option<Mention> {
        let (seen, next) = (&self.moves[index], &self.moves[self.next[index]?]);
        let says_so = |line: usize| self.lines[line - 1].to_lowercase().contains("climb");
        let at = seen.mentions.windows(2).position(|pair| {
            let is_one_line = pair[0].line == pair[1].line && pair[0].line != seen.line;
            is_one_line && pair[0].value == foot && pair[1].value > foot && says_so(pair[0].line)
        })?;
        // A snake at the ladder's top may lead back to its foot.
        let comes_back = seen.mentions[at + 2..].iter().any(|it| it.value == foot);
        (next.from == Some(foot) && !comes_back).then_some(seen.mentions[at + 1])
    }

    /// Sends any player that the move `seen` landed on back to the start. If a square or the walk is
    /// unknown, the other player is marked as possibly knocked back.
    fn knock_back(&mut self, seen: &ObservedMove, walk: Option<EngineWalk>, rest: Option<i32>) {
        let (start, has_moved) = (self.limits.start, walk.is_some_and(|walk| walk.has_moved));
        let seats = self.seats.iter_mut().enumerate();
        for (_, other) in seats.filter(|(seat, other)| *seat != seen.seat && !other.has_finished) {
            if rest.is_none() || walk.is_none() || other.square.is_none() {
                other.may_be_knocked = true;
            } else if let Some(square) =
                rest.filter(|&at| has_moved && rest == other.square && at != start)
            {
                (other.square, other.may_be_knocked) = (Some(start), false);
                other.placement = Placement::SentBack { by: seen.seat, square, line: seen.line };
                self.met.insert(Rule::KnockBack);
            }
        }
    }

    /// Decides which players may move next. `throws` holds every throw that fits the printed roll.
    fn pass_the_turn(&mut self, seat: usize, throws: &[Throw]) {
        let rules = self.game.rules();
        let gives_a_turn = |throw: &Throw| rules.sixes() == Sixes::Again && throw.is_six(rules);
        let again = throws.iter().any(gives_a_turn).then_some(seat);
        let may_pass = throws.is_empty() || !throws.iter().all(gives_a_turn);
        self.met.extend(again.map(|_| Rule::ExtraTurn));
        self.next_seats =
            again.into_iter().chain(may_pass.then_some((seat + 1) % self.seats.len())).collect();
        self.is_after_a_six = throws.iter().any(|throw| throw.is_six(rules));
    }
}

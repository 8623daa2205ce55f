//! From a mismatch to the rule that was missed. A rule is only named if missing it leads to what was
//! printed, since a wrong guess would mislead.

use super::by_rolls::{Followed, Mismatch, State, Stop, is_square};
use super::fault::{Actual, Diagnosis, Expected, Fault, Hint};
use super::verdict::{Evidence, Verdict};
use crate::game::{Action, BigStick, Event, Feature, Game, Overshoot, Throw};
use crate::grader::reading::ObservedMove;
use crate::rulebook::{Requirement, Rule};

const NEGATIVE_SQUARE: &str =
    "No square is negative. A snake or a ladder gives the square to go to, not a distance.";
const MISSED_WIN: &str = "Check for a win after the snakes and ladders, not only after the walk.";
const PLAYS_ON: &str =
    "The program keeps playing after the win. It should stop at once, without finishing the round.";
const LOST_ORDER: &str =
    "If the players are kept in a map or a set, their order is lost. Keep them in a list.";
const SAME_SQUARE_TWICE: &str =
    "The line gives the new square twice. Keep the old square before you move the piece.";
const NEEDLESS_STAY: &str = "The line says that the piece stayed, but this roll fits on the board.";
const CHAIN_LOOP: &str = "After each snake or ladder, look at the new square again, in a loop.";

/// The game just before the mismatch.
struct Scene<'a> {
    state: &'a State,
    game: &'a Game,
    throws: &'a [Throw],
    is_scripted: bool,
    /// The throws that could come next.
    next_throws: &'a [Throw],
}

/// The verdict on a game that was followed through `text`.
pub(crate) fn verdict(Followed { clues, state, stop }: Followed, text: &str) -> Verdict {
    let (throws, next_throws) = (&clues.throws, clues.allowed(&state));
    let is_scripted = clues.script.is_some();
    let scene = Scene { state: &state, game: state.game(), throws, next_throws, is_scripted };
    let fault = stop.map(|stop| scene.fault(stop, text));
    let evidence = Evidence { rules: state.rules_met, rolls: clues.rolls, ..Evidence::default() };
    Verdict { moves: state.moves, fault, evidence }
}

impl Scene<'_> {
    fn fault(&self, Stop { mismatch, seen }: Stop, text: &str) -> Fault {
        let Some(seen) = seen else {
            return self.stops_early().at(None, Actual::End { after: self.state.last_line() });
        };
        let mut found = match &mismatch {
            Mismatch::StopsEarly | Mismatch::AfterTheEnd => self.after_the_end(),
            Mismatch::WrongPlayer => self.wrong_player(seen),
            Mismatch::WrongValue(scripted) => self.wrong_value(seen, *scripted),
            Mismatch::WrongFrom => self.wrong_from(seen),
            Mismatch::WrongTo(events) => self.wrong_to(seen, events),
        };
        let is_about_the_roll = matches!(mismatch, Mismatch::WrongTo(_) | Mismatch::WrongValue(_));
        let lists_a_throw = self.throws.iter().any(|&throw| seen.lists(throw));
        if is_about_the_roll && seen.also[0].is_some() && !lists_a_throw {
            found.rule = self.rule_of_the_throw().into();
            found.hints = vec![Hint::SeveralNumbers { first: seen.value }];
        }
        if seen.from.into_iter().chain(seen.to).any(|square| square < 0) {
            found.hints = vec![Hint::Advice(NEGATIVE_SQUARE)];
        }
        found.in_text(seen.line, text)
    }

    fn after_the_end(&self) -> Diagnosis {
        let Some(last) = self.state.previous.as_deref().filter(|_| self.game.is_over()) else {
            return Expected::EndOfRolls.by(Requirement::UseTheRolls);
        };
        let expected =
            Expected::EndOfGame { seat: last.seat, line: last.line, events: last.events.clone() };
        let steps = last.events.iter().filter_map(Event::square_after).count();
        match self.has_rule(&last.events, Rule::LadderToLast) {
            // The program may have missed any of the steps, and so not be on the last square.
            true if steps > 2 && !self.is_scripted => expected.by(Requirement::PossibleMove),
            true if steps > 2 => expected.by(Rule::LadderToLast),
            true => expected.by(Rule::LadderToLast).hint(Some(Hint::Guess(MISSED_WIN))),
            false => expected.by(Rule::Ending).advice(PLAYS_ON),
        }
    }

    fn wrong_player(&self, seen: &ObservedMove) -> Diagnosis {
        let (seat, hint) = (self.game.turn(), self.silent_move(self.game.turn()));
        let expected = Expected::MoveBy { seat, from: self.state.square(seat) };
        if self.waits_to_enter(seat) {
            return expected.by(Requirement::OneLineAMove).hint(hint);
        }
        let Some(previous) = self.state.previous.as_deref() else {
            return expected.by(Rule::Turns).advice(LOST_ORDER).hint(hint);
        };
        if self.game.has_finished(seen.seat) {
            let finish = self.state.placed_by[seen.seat].as_deref();
            let climbed = finish.is_some_and(|it| self.has_rule(&it.events, Rule::LadderToLast));
            let rule = if climbed { Rule::LadderToLast } else { Rule::Turns };
            return Expected::MoveByOther { seat, finished: seen.seat }.by(rule);
        }
        let is_six = |event: &Event| matches!(event.action(), Action::Moved { value: 6, .. });
        let follows_own_six = previous.seat == seen.seat && previous.events.iter().any(is_six);
        let is_about_six =
            (follows_own_six && hint.is_none()) || self.has_rule(&previous.events, Rule::ExtraTurn);
        expected.by(if is_about_six { Rule::ExtraTurn } else { Rule::Turns }).hint(hint)
    }

    fn wrong_value(&self, seen: &ObservedMove, scripted: Option<u8>) -> Diagnosis {
        let Some(value) = scripted else {
            let hint = Hint::Advice("Random numbers often start at 0, and need 1 added.");
            let found = Expected::PossibleRoll { not: seen.value }.by(self.rule_of_the_throw());
            return found.hint((seen.value == 0).then_some(hint));
        };
        let adds_up = self.throws.iter().any(|throw| throw.faces().len() > 1);
        let rule = match value {
            0 => Rule::ThreeSixes.into(),
            _ if adds_up && seen.value < value.into() => self.rule_of_the_throw().into(),
            _ => Requirement::UseTheRolls,
        };
        Expected::Roll(value).by(rule).hint(self.silent_move(seen.seat))
    }

    fn wrong_from(&self, seen: &ObservedMove) -> Diagnosis {
        let (seat, said) = (seen.seat, seen.from.unwrap_or_default());
        let earlier = self.state.placed_by[seat].as_deref();
        let after = earlier.map(|earlier| (earlier.line, earlier.events.clone()));
        let expected = Expected::From { seat, square: self.state.square(seat), after };
        let missed = earlier.and_then(|earlier| match earlier.seat == seat {
            true => self.missed_rule(&earlier.events, said),
            false => {
                let knocked_from =
                    earlier.events.iter().filter_map(Event::square_after).next_back()?;
                (is_square(said, knocked_from) || said <= 1).then_some(Rule::KnockBack)
            }
        });
        match (missed, self.slip_in_from(seen)) {
            (Some(rule), _) => expected.by(rule).hint(self.chain_hint(rule)),
            (None, None) if earlier.is_none() => expected.by(Rule::Start),
            (None, hint) => expected.by(Requirement::OwnSquare).hint(hint),
        }
    }

    /// A mismatch that would print this line's first square.
    fn slip_in_from(&self, seen: &ObservedMove) -> Option<Hint> {
        let said = seen.from?;
        let throw = self.throws.iter().find(|&&throw| seen.has_value_of(throw))?;
        let events = self.game.clone().move_by(*throw);
        let mut squares = events.iter().filter_map(Event::square_after);
        if seen.to == seen.from && squares.any(|at| is_square(said, at)) {
            return Some(Hint::Advice(SAME_SQUARE_TWICE));
        }
        let with = self.state.previous.as_ref().filter(|earlier| earlier.seat != seen.seat)?.seat;
        is_square(said, self.state.square(with)).then_some(Hint::SharedPosition { with })
    }

    fn wrong_to(&self, seen: &ObservedMove, events: &[Event]) -> Diagnosis {
        let (from, mut squares) =
            (self.state.square(seen.seat), events.iter().filter_map(Event::square_after));
        let walked = squares.next().unwrap_or(from);
        let rested = squares.next_back().unwrap_or(walked);
        let expected = Expected::To { walked, rested, events: events.to_vec() };
        let said = seen.to.unwrap_or(from.number().into());
        // With no first square in the line, the piece may have been elsewhere since its last move.
        let earlier = self.state.placed_by[seen.seat].as_deref().filter(|_| seen.from.is_none());
        let is_past_the_end = said > self.game.board().last().number().into();
        let rule = match (earlier, self.missed_rule(events, said)) {
            (Some(earlier), _)
                if earlier.seat == seen.seat && stops_short(&earlier.events, said - seen.value) =>
            {
                return self
                    .wrong_from(&ObservedMove { from: Some(said - seen.value), ..seen.clone() });
            }
            (_, None)
                if self.has_rule(events, Rule::KnockBack)
                    && is_square(said, self.game.rules().start()) =>
            {
                Rule::KnockBack
            }
            (_, None) if is_past_the_end && !self.game.rules().items() => Rule::Overshoot,
            (None, None) if seen.is_loose && events.len() > 1 => {
                return expected.by(Requirement::PossibleMove);
            }
            (Some(_), None) => return expected.by(Requirement::PossibleMove),
            (_, rule) => rule.unwrap_or(Rule::Walk),
        };
        let found = expected.by(rule);
        match rule {
            Rule::Overshoot if is_past_the_end => {
                found.advice("Check for an overshoot before you move the piece.")
            }
            Rule::Walk if is_square(said, from) => found.advice(NEEDLESS_STAY),
            _ => found.hint(self.chain_hint(rule)),
        }
    }

    fn stops_early(&self) -> Diagnosis {
        let (seat, square) = (self.game.turn(), self.state.square(self.game.turn()));
        let expected = Expected::MoveBy { seat, from: square };
        if self.is_scripted {
            return expected.by(Requirement::UseTheRolls).hint(self.silent_move(seat));
        }
        let found = expected.by(Rule::Ending);
        if self.state.previous.as_ref().is_some_and(|last| self.game.has_finished(last.seat)) {
            found.advice("The program stops at a finish, while others should still play.")
        } else if self.can_finish(seat) {
            found.hint(Some(Hint::SilentMove { seat, square, kind: "the winning move" }))
        } else if (0..self.game.players().len()).any(|seat| self.game.has_finished(seat)) {
            found
        } else {
            found.advice("Nobody has reached the last square, so the game is not over.")
        }
    }

    /// The rule that a program missed if these events left its piece on the square `said`.
    fn missed_rule(&self, events: &[Event], said: i32) -> Option<Rule> {
        let steps: Vec<_> = (0..)
            .zip(events)
            .filter_map(|(index, event)| Some((index, event.square_after()?)))
            .collect();
        if let Some(pair) = steps.windows(2).find(|pair| is_square(said, pair[0].1)) {
            return Some(Rule::behind(events, pair[1].0, self.game.rules()));
        }
        let (board, rules) = (self.game.board(), self.game.rules());
        let leads_there = |square| {
            board.at(square).and_then(Feature::leads_to).is_some_and(|end| is_square(said, end))
        };
        (0..events.len()).find_map(|index| {
            match (events[index].action(), Rule::behind(events, index, self.game.rules())) {
                (_, rule @ (Rule::ThreeSixes | Rule::Overshoot | Rule::Enter)) => Some(rule),
                (&Action::FedBiscuit { head }, _) => leads_there(head).then_some(Rule::Biscuit),
                (Action::Slid(snake), _) => leads_there(snake.tail()).then_some(Rule::Chain),
                (Action::Climbed(ladder), _) if leads_there(ladder.top()) => {
                    Some(if rules.chains() { Rule::BigStick } else { Rule::Chain })
                }
                (Action::Climbed(ladder), _) if rules.items() => {
                    let reach = i32::from(ladder.top().number()) + i32::from(BigStick::LENGTH);
                    let ends = [reach, reach.min(board.last().number().into())];
                    ends.contains(&said).then_some(Rule::BigStick)
                }
                _ => None,
            }
        })
    }

    /// A guess that the player whose line is missing made a move that the program does not print.
    fn silent_move(&self, seat: usize) -> Option<Hint> {
        let square = self.state.square(seat);
        let steps_left = square.steps_to(self.game.board().last());
        let overshoots = self.game.rules().overshoot() == Overshoot::Stay
            && self.next_throws.iter().any(|throw| throw.value() > steps_left);
        let kind = match overshoots {
            _ if self.waits_to_enter(seat) => "a move that cannot start",
            true => "an overshoot",
            false if self.can_finish(seat) => "the winning move",
            false => return None,
        };
        Some(Hint::SilentMove { seat, square, kind })
    }

    fn waits_to_enter(&self, seat: usize) -> bool {
        Rule::Enter.is_in_force(self.game) && self.state.square(seat) == self.game.rules().start()
    }

    /// Whether the next player, in `seat`, could finish with their move.
    fn can_finish(&self, seat: usize) -> bool {
        self.next_throws.iter().any(|&throw| {
            let mut game = self.game.clone();
            game.move_by(throw);
            game.has_finished(seat)
        })
    }

    fn has_rule(&self, events: &[Event], rule: Rule) -> bool {
        (0..events.len()).any(|index| Rule::behind(events, index, self.game.rules()) == rule)
    }

    fn rule_of_the_throw(&self) -> Rule {
        if Rule::SummedSixes.is_in_force(self.game) { Rule::SummedSixes } else { Rule::Walk }
    }

    fn chain_hint(&self, rule: Rule) -> Option<Hint> {
        (rule == Rule::Chain && self.game.rules().chains()).then_some(Hint::Guess(CHAIN_LOOP))
    }
}

/// Whether a move passed over the square `said`, and ended on another.
fn stops_short(events: &[Event], said: i32) -> bool {
    let mut squares = events.iter().filter_map(Event::square_after);
    squares.next_back().is_some_and(|end| !is_square(said, end))
        && squares.any(|square| is_square(said, square))
}

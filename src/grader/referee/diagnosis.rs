//! Finding which rule a program broke, given a mismatch. A rule is named only if breaking it would
//! produce the printed output, because a wrong guess would mislead the student.

use super::by_rolls::{Followed, Mismatch, State, Stop, is_square};
use super::fault::{Actual, Diagnosis, Expected, Fault, KnockBack};
use super::verdict::{Evidence, Verdict};
use crate::game::{Action, BigStick, Event, Feature, Game, Throw};
use crate::grader::reading::{Limits, ObservedMove};
use crate::rulebook::{Requirement, Rule};

/// The game just before the mismatch.
struct Scene<'a> {
    state: &'a State,
    game: &'a Game,
    throws: &'a [Throw],
    is_scripted: bool,
}

/// Returns the verdict for a game whose moves were read from `text` and replayed.
pub(crate) fn verdict(Followed { clues, state, stop }: Followed, text: &str) -> Verdict {
    let (throws, is_scripted) = (&clues.throws, clues.script.is_some());
    let scene = Scene { state: &state, game: state.game(), throws, is_scripted };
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
        }
        // A program with its own wording may not have shown the other player's square.
        if let Expected::MoveBy { seat, .. } = found.expected
            && seen.is_loose
        {
            found.expected = Expected::TurnOf(seat);
        }
        let knock_back = match found.expected {
            Expected::To { .. } if seen.from.is_none() => self.knock_back(seen.seat, text),
            Expected::From { .. } if seen.is_loose => self.knock_back(seen.seat, text),
            _ => None,
        };
        Fault { knock_back, ..found.in_text(seen.line, text) }
    }

    /// The move that sent the piece of `seat` back, if that piece has not moved since.
    fn knock_back(&self, seat: usize, text: &str) -> Option<Box<KnockBack>> {
        let earlier = self.state.placed_by[seat].as_deref().filter(|it| it.seat != seat)?;
        let square = earlier.events.iter().find_map(|event| match event.action() {
            Action::SentBack { from, .. } => Some(from.number().into()),
            _ => None,
        })?;
        let (by, line) = (earlier.seat, earlier.line);
        let text = text.lines().nth(line - 1)?.into();
        Some(Box::new(KnockBack { seat, by, square, line, text }))
    }

    fn after_the_end(&self) -> Diagnosis {
        if !self.game.is_over() {
            return Expected::EndOfRolls.by(Requirement::UseTheRolls);
        }
        // The move that ended the game may be one that the program did not print.
        let Some(last) =
            self.state.previous.as_deref().filter(|it| self.game.has_finished(it.seat))
        else {
            return Expected::NoMoreMoves.by(Rule::Ending);
        };
        let expected =
            Expected::EndOfGame { seat: last.seat, line: last.line, events: last.events.clone() };
        let steps = last.events.iter().filter_map(Event::square_after).count();
        match self.has_rule(&last.events, Rule::LadderToLast) {
            // The move had several steps. The program may have missed any of them, so its piece may
            // not be on the last square.
            true if steps > 2 && !self.is_scripted => expected.by(Requirement::PossibleMove),
            true => expected.by(Rule::LadderToLast),
            false => expected.by(Rule::Ending),
        }
    }

    fn wrong_player(&self, seen: &ObservedMove) -> Diagnosis {
        let seat = self.game.turn();
        let expected = Expected::MoveBy { seat, from: self.state.square(seat) };
        if Rule::Enter.is_in_force(self.game)
            && self.state.square(seat) == self.game.rules().start()
        {
            return expected.by(Requirement::OneLineAMove);
        }
        let Some(previous) = self.state.previous.as_deref() else {
            return expected.by(Rule::Turns);
        };
        if self.game.has_finished(seen.seat) {
            let finish = self.state.placed_by[seen.seat].as_deref();
            let climbed = finish.is_some_and(|it| self.has_rule(&it.events, Rule::LadderToLast));
            let rule = if climbed { Rule::LadderToLast } else { Rule::Turns };
            return Expected::MoveByOther { seat, finished: seen.seat }.by(rule);
        }
        // Near the last square, the program may have made the expected move without printing it.
        let is_near_the_end =
            Limits::of(self.game).can_finish_from(self.state.square(seat).number().into());
        let is_six = |event: &Event| matches!(event.action(), Action::Moved { value: 6, .. });
        let follows_own_six = previous.seat == seen.seat && previous.events.iter().any(is_six);
        let is_about_six = (follows_own_six && !is_near_the_end)
            || self.has_rule(&previous.events, Rule::ExtraTurn);
        expected.by(if is_about_six { Rule::ExtraTurn } else { Rule::Turns })
    }

    fn wrong_value(&self, seen: &ObservedMove, scripted: Option<u8>) -> Diagnosis {
        let Some(value) = scripted else {
            return Expected::PossibleRoll { not: seen.value }.by(self.rule_of_the_throw());
        };
        let adds_up = self.game.rules().adds_up_rolls();
        Expected::Roll(value).by(match value {
            0 => Rule::ThreeSixes.into(),
            _ if adds_up && seen.value < value.into() => self.rule_of_the_throw().into(),
            _ => Requirement::UseTheRolls,
        })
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
        // Blame the start square only on the game's first line, and only if its two squares differ. A
        // later line may show another player's square, and any line may print its new square twice.
        let is_first_of_all = self.state.previous.is_none() && seen.to != seen.from;
        expected.by(missed
            .or(is_first_of_all.then_some(Rule::Start))
            .map_or(Requirement::OwnSquare, Into::into))
    }

    fn wrong_to(&self, seen: &ObservedMove, events: &[Event]) -> Diagnosis {
        let (from, mut squares) =
            (self.state.square(seen.seat), events.iter().filter_map(Event::square_after));
        let walked = squares.next().unwrap_or(from);
        let rested = squares.next_back().unwrap_or(walked);
        let not = seen.to.filter(|_| seen.is_loose);
        let expected = Expected::To { walked, rested, not, events: events.to_vec() };
        let said = seen.to.unwrap_or(from.number().into());
        // If the line has no `from` square, the real error may be in the earlier move that placed
        // the piece.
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
        expected.by(rule)
    }

    fn stops_early(&self) -> Diagnosis {
        let expected =
            Expected::MoveBy { seat: self.game.turn(), from: self.state.square(self.game.turn()) };
        expected.by(if self.is_scripted { Requirement::UseTheRolls } else { Rule::Ending.into() })
    }

    /// Returns the rule that the program must have broken to leave the piece on square `said`, when
    /// the correct move has these `events`.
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

    fn has_rule(&self, events: &[Event], rule: Rule) -> bool {
        (0..events.len()).any(|index| Rule::behind(events, index, self.game.rules()) == rule)
    }

    fn rule_of_the_throw(&self) -> Rule {
        if Rule::SummedSixes.is_in_force(self.game) { Rule::SummedSixes } else { Rule::Walk }
    }
}

/// Whether the move landed on square `said` (such as a snake's head), but then ended on another square.
fn stops_short(events: &[Event], said: i32) -> bool {
    let mut squares = events.iter().filter_map(Event::square_after);
    squares.next_back().is_some_and(|end| !is_square(said, end))
        && squares.any(|square| is_square(said, square))
}

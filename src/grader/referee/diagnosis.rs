//! From a slip to the rule that was missed. A rule is only named if missing it leads to what was
//! printed, since a wrong guess would mislead.

use super::fault::{Actual, Expected, Fault, Hint};
use super::move_line::MoveLine;
use super::playing::{Playing, Slip, State, Stop, is_square};
use crate::game::{Action, BigStick, Event, Feature, Game, Overshoot, Throw};
use crate::rulebook::{Requirement, Rule};

/// What was due, the rule that was missed, and guesses at the cause.
type Diagnosis = (Expected, Requirement, Vec<Hint>);

/// The game just before the slip.
struct Scene<'a> {
    state: &'a State,
    game: &'a Game,
    throws: &'a [Throw],
    is_scripted: bool,
    /// The throws that could come next.
    next_throws: &'a [Throw],
}

impl Stop {
    pub(super) fn diagnose(&self, playing: &Playing, text: &str) -> Fault {
        let (state, throws) = (&self.state, &playing.throws[..]);
        let scene = Scene {
            state,
            game: state.game(),
            throws,
            next_throws: playing.allowed(state),
            is_scripted: playing.script.is_some(),
        };
        let Some(line) = self.line else {
            let (expected, rule, hints) = scene.stops_early();
            return Fault {
                line: None,
                actual: Actual::End { after: state.last_line() },
                expected,
                rule,
                hints,
            };
        };
        let (expected, mut rule, mut hints) = match &self.slip {
            Slip::StopsEarly | Slip::AfterTheEnd => scene.after_the_end(),
            Slip::WrongPlayer => scene.wrong_player(line),
            Slip::WrongValue(scripted) => scene.wrong_value(line, *scripted),
            Slip::WrongFrom => scene.wrong_from(line),
            Slip::WrongTo(events) => scene.wrong_to(line, events),
        };
        let is_about_the_roll = matches!(self.slip, Slip::WrongTo(_) | Slip::WrongValue(_));
        if is_about_the_roll
            && line.also[0].is_some()
            && !throws.iter().any(|&throw| line.lists(throw))
        {
            (rule, hints) = (
                scene.rule_of_the_throw().into(),
                vec![Hint::SeveralNumbers { first: line.value }],
            );
        }
        if line.from.into_iter().chain(line.to).any(|square| square < 0) {
            hints = advice(
                "No square is negative. A snake or a ladder gives the square to go to, not a distance.",
            );
        }
        let actual = Actual::Line(text.lines().nth(line.number - 1).unwrap_or_default().into());
        Fault { line: Some(line.number), actual, expected, rule, hints }
    }
}

impl Scene<'_> {
    fn after_the_end(&self) -> Diagnosis {
        let Some(last) = self.state.previous.as_deref().filter(|_| self.game.is_over()) else {
            return (Expected::EndOfRolls, Requirement::UseTheRolls, Vec::new());
        };
        let expected =
            Expected::EndOfGame { seat: last.seat, line: last.line, events: last.events.clone() };
        let steps = last.events.iter().filter_map(Event::square_after).count();
        match self.has_rule(&last.events, Rule::LadderToLast) {
            // The program may have missed any of the steps, and so not be on the last square.
            true if steps > 2 => (expected, Rule::LadderToLast.into(), Vec::new()),
            true => (
                expected,
                Rule::LadderToLast.into(),
                advice("Check for a win after the snakes and ladders, not only after the walk."),
            ),
            false => (
                expected,
                Rule::Ending.into(),
                advice(
                    "The program keeps playing after the win. It should stop at once, without finishing the round.",
                ),
            ),
        }
    }

    fn wrong_player(&self, line: MoveLine) -> Diagnosis {
        let (seat, mut hints) =
            (self.game.turn(), Vec::from_iter(self.silent_move(self.game.turn())));
        let expected = Expected::MoveBy { seat, from: self.state.square(seat) };
        if self.waits_to_enter(seat) {
            return (expected, Requirement::OneLineAMove, hints);
        }
        let Some(previous) = self.state.previous.as_deref() else {
            hints.insert(0, Hint::Advice("If the players are kept in a map or a set, their order is lost. Keep them in a list."));
            return (expected, Rule::Turns.into(), hints);
        };
        if self.game.has_finished(line.seat) {
            let finish = self.state.placed_by[line.seat].as_deref();
            let climbed =
                finish.is_some_and(|finish| self.has_rule(&finish.events, Rule::LadderToLast));
            let rule = if climbed { Rule::LadderToLast } else { Rule::Turns };
            return (Expected::MoveByOther { seat, finished: line.seat }, rule.into(), Vec::new());
        }
        let rolled_six = previous
            .events
            .iter()
            .any(|event| matches!(event.action(), Action::Moved { value: 6, .. }));
        let adds_a_turn = previous.seat == line.seat && rolled_six && hints.is_empty();
        let rule = if adds_a_turn || self.has_rule(&previous.events, Rule::ExtraTurn) {
            Rule::ExtraTurn
        } else {
            Rule::Turns
        };
        (expected, rule.into(), hints)
    }

    fn wrong_value(&self, line: MoveLine, scripted: Option<u8>) -> Diagnosis {
        let (rule, adds_up) =
            (self.rule_of_the_throw(), self.throws.iter().any(|throw| throw.faces().len() > 1));
        match scripted {
            None => {
                let hint = (line.value == 0)
                    .then_some(Hint::Advice("Random numbers often start at 0, and need 1 added."));
                (Expected::PossibleRoll { not: line.value }, rule.into(), Vec::from_iter(hint))
            }
            Some(value) => {
                let is_part = adds_up && line.value < value.into();
                let rule = match value {
                    0 => Rule::ThreeSixes.into(),
                    _ if is_part => rule.into(),
                    _ => Requirement::UseTheRolls,
                };
                (Expected::Roll(value), rule, Vec::from_iter(self.silent_move(line.seat)))
            }
        }
    }

    fn wrong_from(&self, line: MoveLine) -> Diagnosis {
        let (seat, said) = (line.seat, line.from.unwrap_or_default());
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
        match (missed, self.slip_in_from(line)) {
            (Some(rule), _) => (expected, rule.into(), self.chain_hint(rule)),
            (None, None) if earlier.is_none() => (expected, Rule::Start.into(), Vec::new()),
            (None, hint) => (expected, Requirement::OwnSquare, Vec::from_iter(hint)),
        }
    }

    /// A slip that would print this line's first square.
    fn slip_in_from(&self, line: MoveLine) -> Option<Hint> {
        let said = line.from?;
        let throw = self.throws.iter().find(|throw| line.value == i32::from(throw.value()))?;
        let events = self.game.clone().move_by(*throw);
        if line.to == line.from
            && events.iter().filter_map(Event::square_after).any(|at| is_square(said, at))
        {
            return Some(Hint::Advice(
                "The line gives the new square twice. Keep the old square before you move the piece.",
            ));
        }
        let with = self
            .state
            .previous
            .as_deref()
            .map(|earlier| earlier.seat)
            .filter(|&seat| seat != line.seat)?;
        is_square(said, self.state.square(with)).then_some(Hint::SharedPosition { with })
    }

    fn wrong_to(&self, line: MoveLine, events: &[Event]) -> Diagnosis {
        let (from, mut squares) =
            (self.state.square(line.seat), events.iter().filter_map(Event::square_after));
        let walked = squares.next().unwrap_or(from);
        let expected = Expected::To {
            walked,
            rested: squares.next_back().unwrap_or(walked),
            events: events.to_vec(),
        };
        let said = line.to.unwrap_or(from.number().into());
        // With no first square in the line, the piece may have been elsewhere since its last move.
        let earlier = self.state.placed_by[line.seat].as_deref().filter(|_| line.from.is_none());
        let rule = match (earlier, self.missed_rule(events, said)) {
            (Some(earlier), _)
                if earlier.seat == line.seat && stops_short(&earlier.events, said - line.value) =>
            {
                return self.wrong_from(MoveLine { from: Some(said - line.value), ..line });
            }
            (Some(_), None) => return (expected, Requirement::PossibleMove, Vec::new()),
            (_, rule) => rule.unwrap_or(Rule::Walk),
        };
        let hints = match rule {
            Rule::Overshoot if said > self.game.board().last().number().into() => {
                advice("Check for an overshoot before you move the piece.")
            }
            Rule::Walk if is_square(said, from) => {
                advice("The line says that the piece stayed, but this roll fits on the board.")
            }
            _ => self.chain_hint(rule),
        };
        (expected, rule.into(), hints)
    }

    fn stops_early(&self) -> Diagnosis {
        let seat = self.game.turn();
        let expected = Expected::MoveBy { seat, from: self.state.square(seat) };
        if self.is_scripted {
            return (expected, Requirement::UseTheRolls, Vec::from_iter(self.silent_move(seat)));
        }
        let has_finisher = (0..self.game.players().len()).any(|seat| self.game.has_finished(seat));
        let hints = match self.can_finish(seat) {
            _ if has_finisher
                && self
                    .state
                    .previous
                    .as_ref()
                    .is_some_and(|last| self.game.has_finished(last.seat)) =>
            {
                advice("The program stops at a finish, while others should still play.")
            }
            true => {
                vec![Hint::SilentMove {
                    seat,
                    square: self.state.square(seat),
                    kind: "the winning move",
                }]
            }
            false if has_finisher => Vec::new(),
            false => advice("Nobody has reached the last square, so the game is not over."),
        };
        (expected, Rule::Ending.into(), hints)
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
                    [reach, reach.min(board.last().number().into())]
                        .contains(&said)
                        .then_some(Rule::BigStick)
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

    fn chain_hint(&self, rule: Rule) -> Vec<Hint> {
        match rule == Rule::Chain && self.game.rules().chains() {
            true => advice("After each snake or ladder, look at the new square again, in a loop."),
            false => Vec::new(),
        }
    }
}

/// Whether a move passed over the square `said`, and ended on another.
fn stops_short(events: &[Event], said: i32) -> bool {
    let mut squares = events.iter().filter_map(Event::square_after);
    squares.next_back().is_some_and(|end| !is_square(said, end))
        && squares.any(|square| is_square(said, square))
}

fn advice(sentence: &'static str) -> Vec<Hint> {
    vec![Hint::Advice(sentence)]
}

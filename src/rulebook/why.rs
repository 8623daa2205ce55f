//! Why a move went as it did, also what did not happen.

use super::Rule;
use super::met::{has_walked, keeps_stick};
use super::sentences::six_in_words;
use crate::game::{Action, BigStick, Event, Feature, Game, Overshoot, Sixes, Square, Throw};
use crate::support::text::{counted, ordinal};

/// One move, with the game before and after it.
struct MadeMove<'a> {
    before: &'a Game,
    after: Game,
    events: Vec<Event>,
    met: Vec<Rule>,
    throw: Throw,
    name: &'a str,
}

/// A sentence for each step of the move that `throw` makes in `before`.
pub(crate) fn why(before: &Game, throw: Throw) -> Vec<String> {
    let mut after = before.clone();
    let events = after.move_by(throw);
    let (met, name) = (Rule::met_in(&events, &after), before.players()[before.turn()].name());
    let made = MadeMove { before, after, events, met, throw, name };
    let happened = (0..made.events.len()).flat_map(|index| made.happened(index));
    happened.chain(made.at_rest()).chain(made.ending()).chain(made.next()).collect()
}

impl MadeMove<'_> {
    fn happened(&self, index: usize) -> Vec<String> {
        let (name, rules, last) = (self.name, self.before.rules(), self.before.board().last());
        let (value, length) = (self.throw.value(), BigStick::LENGTH);
        let (six, rests_on, walked_to) = (six_in_words(rules), self.rests_on(), self.walked_to());
        let chained =
            if Rule::behind(&self.events, index, rules) == Rule::Chain { "also " } else { "" };
        let sentence = match *self.events[index].action() {
            Action::Threw(_) if rules.sixes() == Sixes::Sum && value > 0 => {
                format!("A 6 is rolled again and added, so the throw is worth {value}.")
            }
            Action::Moved { overshot: true, from, .. } if rules.overshoot() == Overshoot::Win => {
                format!(
                    "{value} more from {from} would pass {last}, and under these rules {name} stops there."
                )
            }
            Action::Moved { overshot: false, from, to, .. } if from != to => {
                let enters = Rule::Enter.is_in_force(self.before) && from == rules.start();
                let reason = enters.then(|| format!(", because {six} lets a piece start"));
                format!("{name} walks {value} from {from} to {to}{}.", reason.unwrap_or_default())
            }
            Action::ThrewThreeSixes => {
                format!("{name} does not move, because three sixes count as zero.")
            }
            Action::NeedsSix | Action::NeedsDouble => {
                format!("{name} does not move, because only {six} lets a piece leave the start.")
            }
            Action::NeedsExactly { .. } => {
                format!(
                    "{name} does not move, because {value} more from {rests_on} would pass {last}."
                )
            }
            Action::Bounced { .. } => {
                let needed = self.before.players()[self.before.turn()].square().steps_to(last);
                let rest = value - needed;
                match walked_to.steps_to(last) {
                    back if back < rest => format!(
                        "{name} walks {needed} to {last}, and {back} back to {walked_to}. A bounce cannot go lower."
                    ),
                    _ => format!(
                        "{name} walks {needed} to {last}, and the other {rest} back to {walked_to}."
                    ),
                }
            }
            Action::Slid(snake) => {
                let (head, tail) = (snake.head(), snake.tail());
                let lack = if rules.items() { ", who has no biscuit," } else { "" };
                format!(
                    "Square {head} is {chained}a snake's head, so {name}{lack} slides to {tail}."
                )
            }
            Action::FedBiscuit { head } => {
                format!(
                    "Square {head} is a snake's head, but {name} must feed it a biscuit, and does not slide."
                )
            }
            Action::Climbed(ladder) => {
                let (foot, top) = (ladder.foot(), ladder.top());
                let climbs = format!(
                    "Square {foot} is {chained}a ladder's foot, so {name} climbs to {top}."
                );
                let is_kept = keeps_stick(&self.events, index, &self.after);
                let kept = is_kept.then(|| format!("{name} keeps the big stick, because {length} more from {top} would pass {last}."));
                return [climbs].into_iter().chain(kept).collect();
            }
            Action::UsedBigStick { from, to } => {
                let skipped = self.thing_on(from).map_or(String::new(), |thing| {
                    format!(" The {thing} on {from} has no effect.")
                });
                format!(
                    "{name} holds a big stick, and must use it to climb {length} more, to {to}.{skipped}"
                )
            }
            Action::PickedUp { ref item, square } => {
                let item = item.name();
                format!("{name} rests on {square} and picks up {item}, which leaves the board.")
            }
            Action::SentBack { ref rival, from, to } => {
                format!("{name} rests on {from}, where {rival} is, so {rival} goes back to {to}.")
            }
            Action::Finished { place } => {
                format!("{name} is on the last square, and takes {} place.", ordinal(place))
            }
            Action::Threw(_) | Action::Moved { .. } | Action::GetsAnotherTurn => return Vec::new(),
        };
        vec![sentence]
    }

    /// What a class might have expected where the piece landed or rests.
    fn at_rest(&self) -> Vec<String> {
        let (name, rules, square) = (self.name, self.before.rules(), self.rests_on());
        let rival_on = |square: Square| {
            let mut rivals = self.after.players().iter().filter(|player| player.name() != name);
            rivals.find(|rival| rival.square() == square).map(|rival| rival.name())
        };
        let has_walked = has_walked(&self.events);
        let mut sentences = Vec::new();
        match self.thing_on(square) {
            Some(thing) if !has_walked => sentences.push(format!(
                "The {thing} on {square} has no effect on a piece that does not walk."
            )),
            Some(thing) if self.met.contains(&Rule::Chain) && !rules.chains() => {
                sentences.push(format!("The {thing} on {square} has no effect, because a move takes only one snake or ladder."));
            }
            _ => {}
        }
        match rival_on(square) {
            Some(rival) if self.met.contains(&Rule::SafeSquare) => {
                sentences
                    .push(format!("{rival} is not knocked back, because square {square} is safe."));
            }
            Some(rival) if has_walked && !rules.knock_back() => {
                sentences.push(format!(
                    "{rival} stays on {square} too, because these rules have no knock-backs."
                ));
            }
            _ => {}
        }
        let walked_to = self.walked_to();
        if let Some(rival) =
            rival_on(walked_to).filter(|_| walked_to != square && rules.knock_back())
        {
            sentences.push(format!(
                "{rival} is not knocked back, because {name} does not rest on {walked_to}."
            ));
        }
        sentences
    }

    /// Why the game has ended, if it has, and the extra points that it ends with.
    fn ending(&self) -> Vec<String> {
        if !self.after.is_over() {
            return Vec::new();
        }
        let holders = self.after.players().iter().filter(|player| player.extra_points() > 0);
        let points = holders.map(|player| {
            let [items, points] =
                ["item", "extra point"].map(|it| counted(player.extra_points(), it));
            format!("{} still holds {items}, and so gets {points}.", player.name())
        });
        points.chain([Rule::Ending.in_words(self.before)]).collect()
    }

    fn next(&self) -> Option<String> {
        let (name, rules) = (self.name, self.before.rules());
        let six = six_in_words(rules);
        let Some(next) = self.after.next_player().map(|player| player.name()) else {
            return Some("So the game is over.".into());
        };
        match rules.sixes() {
            _ if self.met.contains(&Rule::ExtraTurn) => {
                Some(format!("{name} moves again, because {six} gives another turn."))
            }
            Sixes::Again if self.throw.is_six(rules) => Some(format!(
                "{next} is next, because {six} gives no turn to a player who has finished."
            )),
            Sixes::Normal if self.throw.is_six(rules) && next != name => Some(format!(
                "{next} is next, because {six} gives no extra turn under these rules."
            )),
            _ => (next != name).then(|| format!("{next} is next.")),
        }
    }

    fn rests_on(&self) -> Square {
        self.after.players()[self.before.turn()].square()
    }

    fn walked_to(&self) -> Square {
        self.events.iter().find_map(Event::square_after).unwrap_or(self.rests_on())
    }

    /// What is still on a square after the move.
    fn thing_on(&self, square: Square) -> Option<&'static str> {
        Some(match self.after.board().at(square)? {
            Feature::Head(_) => "snake",
            Feature::Foot(_) => "ladder",
            Feature::Item(item) => item.name().trim_start_matches("a "),
        })
    }
}

//! What a game with mistakes prints for a scenario, and whether the output reveals the mistakes.

use super::mistake::Change;
use super::steps::Step;
use super::{GameWithMistakes, Mistake};
use crate::game::{Action, Event, Game, Square};
use crate::rulebook::{Rule, TranscriptLine};

/// The result of playing a scenario until its rolls run out or the game ends.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    moves: Vec<PlayedMove>,
    end: GameWithMistakes,
}

#[derive(Clone, Debug)]
struct PlayedMove {
    events: Vec<Event>,
    rests_on: Square,
}

/// The part of a scenario's output that a mistake changes, ordered from least to most obvious.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shows {
    Nowhere,
    /// Only in the lines between the move lines.
    InEvents,
    InClosing,
    InMoves,
}

impl Played {
    pub(crate) fn right(game: &Game, rolls: &[u8]) -> Self {
        Self::by(GameWithMistakes::right(game), rolls)
    }

    pub(crate) fn with(game: &Game, rolls: &[u8], mistakes: &[&Mistake]) -> Option<Self> {
        Some(Self::by(GameWithMistakes::new(game, mistakes)?, rolls))
    }

    pub(super) fn by(mut version: GameWithMistakes, rolls: &[u8]) -> Self {
        let mut moves = Vec::with_capacity(rolls.len());
        for throw in version.throws(rolls) {
            if !version.goes_on() {
                break;
            }
            let seat = version.game().turn();
            let events = version.move_by(throw);
            moves.push(PlayedMove { events, rests_on: version.game().players()[seat].square() });
        }
        Self { moves, end: version }
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.moves.iter().flat_map(|played| &played.events)
    }

    pub(crate) fn closing(&self) -> Vec<String> {
        self.end.closing()
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.events().map(Event::to_string).chain(self.closing())
    }

    /// Like [`Self::lines`], with the kind of each line.
    pub(crate) fn transcript(&self) -> impl Iterator<Item = TranscriptLine> {
        let closing = TranscriptLine::of_closing(self.closing(), self.end.is_over());
        self.events().map(TranscriptLine::of_event).chain(closing)
    }

    /// Returns the most obvious part of the output that `mistakes` change. `self` must be the
    /// result of playing `game` correctly with `rolls`.
    pub(crate) fn shows(&self, game: &Game, rolls: &[u8], mistakes: &[&Mistake]) -> Shows {
        let plainest_first = [Shows::InMoves, Shows::InClosing, Shows::InEvents];
        let wrong = Self::with(game, rolls, mistakes);
        let shows = wrong.and_then(|wrong| {
            plainest_first.into_iter().find(|&place| self.differs(place, &wrong))
        });
        shows.unwrap_or(Shows::Nowhere)
    }

    /// Measures how close this game is to the `right` game: the number of move lines before the
    /// first difference, minus any moves that this game makes after the right game has ended.
    pub(crate) fn closeness_to(&self, right: &Self) -> usize {
        let shared =
            self.move_lines().zip(right.move_lines()).take_while(|(a, b)| a.0 == b.0).count();
        let extra =
            if shared == right.moves.len() { self.moves.len().saturating_sub(shared) } else { 0 };
        shared.saturating_sub(extra)
    }

    /// Whether `mistakes` change the output in `place`. This is faster than [`Self::shows`].
    pub(crate) fn shows_as(
        &self,
        place: Shows,
        game: &Game,
        rolls: &[u8],
        mistakes: &[&Mistake],
    ) -> bool {
        mistakes.iter().any(|mistake| self.reaches(mistake, place))
            && Self::with(game, rolls, mistakes).is_some_and(|wrong| self.differs(place, &wrong))
    }

    /// Whether this right game comes to the step that `mistake` replaces. If it does not, then the
    /// mistake cannot change the output in `place`, and there is no need to play it.
    fn reaches(&self, mistake: &Mistake, place: Shows) -> bool {
        let Change::Step(step) = mistake.change else { return true };
        let has = |is_wanted: fn(&Action) -> bool| self.events().any(|it| is_wanted(it.action()));
        match step {
            Step::Snake(_) | Step::Feed(_) => {
                has(|action| matches!(action, Action::Slid(_) | Action::FedBiscuit { .. }))
            }
            Step::Ladder(_) | Step::Stick(_) => has(|action| matches!(action, Action::Climbed(_))),
            Step::Stay(_) => {
                has(|action| matches!(action, Action::Moved { from, to, .. } if from == to))
            }
            Step::Standings(_) | Step::NamedNext(_) | Step::Points(_) | Step::Close(_) => {
                place == Shows::InClosing
            }
            _ => true,
        }
    }

    /// Whether a game with `mistake` ends in the same state as this right game, so that more rolls
    /// could be tried from here without playing the earlier moves again.
    pub(crate) fn ends_alike(&self, game: &Game, rolls: &[u8], mistake: &Mistake) -> bool {
        let Change::Step(step) = mistake.change else { return false };
        Self::with(game, rolls, &[mistake]).is_some_and(|wrong| match step {
            Step::Begin(_) | Step::HoldItems(_) => false,
            Step::Next(_) if wrong.end.is_counting() => false,
            _ => wrong.end.game() == self.end.game(),
        })
    }

    fn differs(&self, place: Shows, wrong: &Self) -> bool {
        match place {
            Shows::InMoves => {
                let mut theirs = wrong.move_lines();
                let agree = self.move_lines().all(|(line, rests_on)| {
                    theirs.next().is_some_and(|(said, _)| says_the_same(line, rests_on, said))
                });
                !agree || theirs.next().is_some()
            }
            Shows::InClosing => self.closing() != wrong.closing(),
            // Compare the events first, because that is faster and they are usually equal.
            // Different events may still print the same text, so then compare the text.
            Shows::InEvents => {
                !self.events().eq(wrong.events())
                    && !self.events().map(Event::to_string).eq(wrong.events().map(Event::to_string))
            }
            Shows::Nowhere => false,
        }
    }

    /// The rules that come up when `game` is played correctly with `rolls`.
    pub(crate) fn rules_met(game: &Game, rolls: &[u8]) -> Vec<Rule> {
        let (mut played, mut met) = (game.clone(), Vec::new());
        for throw in GameWithMistakes::right(game).throws(rolls) {
            if !played.is_over() {
                met.extend(Rule::met_in(&played.move_by(throw), &played));
            }
        }
        met.extend([Rule::Places, Rule::Points].into_iter().filter(|_| played.is_over()));
        met.sort();
        met.dedup();
        met
    }

    /// Each move line, with the square where its piece came to rest.
    fn move_lines(&self) -> impl Iterator<Item = (&Event, Square)> {
        self.moves.iter().flat_map(|played| {
            let lines = played.events.iter().filter(|event| event.is_move_line());
            lines.map(|line| (line, played.rests_on))
        })
    }
}

/// Whether the referee would accept the line `said` in place of the `right` move line. `said` may
/// end on `rests_on`, the piece's final square, instead of the square where the walk ends.
fn says_the_same(right: &Event, rests_on: Square, said: &Event) -> bool {
    let roll_and_start = |line: &Event| match *line.action() {
        Action::Moved { value, from, .. } => Some((value, from)),
        _ => None,
    };
    said.player() == right.player()
        && roll_and_start(said) == roll_and_start(right)
        && [right.square_after(), Some(rests_on)].contains(&said.square_after())
}

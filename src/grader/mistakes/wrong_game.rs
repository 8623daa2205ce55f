//! A game that is played with some mistakes in it, or with none.

use std::sync::Arc;

use super::mistake::{Change, Mistake};
use super::steps::{Memory, Play, Steps};
use crate::game::Move;
use crate::game::{Action, Dice, Event, Game, Rules, Throw};

/// A game as a student's program plays it: some options or steps may be wrong.
#[derive(Clone, Debug)]
pub(crate) struct GameWithMistakes {
    game: Game,
    /// The steps of a move, with some replaced. `None` if no step is replaced: the normal `Game`
    /// code then makes the moves.
    steps: Option<Arc<Steps>>,
    memory: Memory,
}

impl GameWithMistakes {
    pub(crate) fn right(game: &Game) -> Self {
        Self { game: game.clone(), steps: None, memory: Memory::default() }
    }

    /// Creates the game with these mistakes. Returns `None` if the game is not valid under the
    /// changed rules.
    pub(crate) fn new(game: &Game, mistakes: &[&Mistake]) -> Option<Self> {
        let options = mistakes.iter().filter_map(|mistake| mistake.option());
        let mut game = match options.fold(game.rules(), Rules::with) {
            rules if rules == game.rules() => game.clone(),
            rules => under_rules(game, rules)?,
        };
        let mut steps = None;
        for mistake in mistakes {
            if let Change::Step(step) = mistake.change {
                steps.get_or_insert(Steps::RIGHT).replace(step);
            }
        }
        if let Some(steps) = &steps {
            (steps.begin)(&mut game);
            (steps.hold_items.at_first)(&mut game);
        }
        Some(Self { game, steps: steps.map(Arc::new), memory: Memory::default() })
    }

    /// Returns a copy of this game that prints no move line for moves that overshoot the last
    /// square (if `overshoots` is true), or for moves that finish (if `finishes` is true).
    pub(crate) fn silent_about(&self, overshoots: bool, finishes: bool) -> Self {
        let is_silent: fn(&Action) -> bool = match (overshoots, finishes) {
            (false, false) => return self.clone(),
            (true, false) => |action| matches!(action, Action::Moved { overshot: true, .. }),
            (false, true) => |action| matches!(action, Action::Finished { .. }),
            (true, true) => |action| {
                matches!(action, Action::Moved { overshot: true, .. } | Action::Finished { .. })
            },
        };
        Self {
            steps: Some(Arc::new(Steps { is_silent: Some(is_silent), ..*self.steps() })),
            ..self.clone()
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Whether any step is replaced.
    pub(crate) fn has_wrong_step(&self) -> bool {
        self.steps.is_some()
    }

    /// Whether this game leaves out the move line for some moves.
    pub(crate) fn may_be_silent(&self) -> bool {
        self.steps().is_silent.is_some()
    }

    /// Groups `rolls` into throws, in the way that this game does.
    pub(crate) fn throws(&self, rolls: &[u8]) -> Vec<Throw> {
        let mut dice = Dice::listed(rolls.iter().copied());
        let mut throws = Vec::with_capacity(rolls.len());
        while let Ok(throw) = (self.steps().throw)(&mut dice, self.game.rules()) {
            throws.push(throw);
        }
        throws
    }

    /// Whether a count of earlier moves may still change who moves next.
    pub(super) fn is_counting(&self) -> bool {
        self.memory.sixes > 0 || self.memory.counter > 0
    }

    pub(crate) fn is_over(&self) -> bool {
        (self.steps().is_over)(&self.game, &self.memory)
    }

    /// Whether this game would make another move. With some mistakes, play continues after the game
    /// is over.
    pub(crate) fn goes_on(&self) -> bool {
        self.steps().plays_on || !self.is_over()
    }

    pub(crate) fn move_by(&mut self, throw: Throw) -> Vec<Event> {
        let Some(steps) = &self.steps else { return self.game.move_by(throw) };
        let right = Move::new(&mut self.game, throw);
        let mut play = Play { right, steps, memory: &mut self.memory };
        play.make();
        play.right.events
    }

    pub(crate) fn closing(&self) -> Vec<String> {
        let game = &self.game;
        let standings = self.is_over().then(|| (self.steps().standings)(game));
        let mut lines = match standings {
            Some(standings) => game.final_lines(&standings, |it| (self.steps().points)(game, it)),
            None => {
                game.paused_lines(&game.players()[(self.steps().named_next)(game, &self.memory)])
            }
        };
        (self.steps().close)(game, &mut lines);
        lines
    }

    /// Whether two copies of one game are in the same state, so that the same rolls would give the
    /// same moves.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.memory, &other.memory);
        (ours.sixes, ours.has_left_the_start) == (theirs.sixes, theirs.has_left_the_start)
            && ours.counter == theirs.counter
            && self.game == other.game
    }

    fn steps(&self) -> &Steps {
        self.steps.as_deref().unwrap_or(&Steps::RIGHT)
    }

    /// The right game, played through the replaceable steps.
    #[cfg(test)]
    pub(super) fn through_steps(game: &Game) -> Self {
        Self { steps: Some(Arc::new(Steps::RIGHT)), ..Self::right(game) }
    }
}

/// Returns a new game with the same board and players, but with `rules`. Players on the old start
/// square are moved to the new start square.
pub(crate) fn under_rules(game: &Game, rules: Rules) -> Option<Game> {
    let mut players = game.players().to_vec();
    for player in players.iter_mut().filter(|player| player.square() == game.rules().start()) {
        player.move_to(rules.start());
    }
    Game::new(rules, game.board().clone(), players).ok()
}

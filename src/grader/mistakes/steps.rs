//! A move as a sequence of steps, any of which can be replaced by a wrong version. The correct
//! version of each step calls the real game's code.

use std::ops::{Deref, DerefMut};

use crate::game::Move;
use crate::game::{
    Action, Dice, Feature, Game, Ladder, MoveError, Player, Rules, Sixes, Snake, Square, Throw,
};

/// A wrong step can lead a piece round in a circle, so a chain of jumps ends after this many.
pub(super) const MOST_JUMPS: usize = 400;

/// Defines the struct [`Steps`], with a field for each step, and the enum [`Step`], which holds a
/// replacement for one step.
macro_rules! steps {
    ($($(#[$doc:meta])* $variant:ident / $field:ident: $type:ty = $right:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Steps { $($(#[$doc])* pub(super) $field: $type),* }

        #[derive(Clone, Copy, Debug)]
        pub(super) enum Step { $($variant($type)),* }

        impl Steps {
            pub(super) const RIGHT: Self = Self { $($field: $right),* };

            pub(super) fn replace(&mut self, step: Step) {
                match step { $(Step::$variant(wrong) => self.$field = wrong),* }
            }
        }
    };
}

steps! {
    /// What is done to the game before its first move.
    Begin / begin: fn(&mut Game) = |_| ();
    HoldItems / hold_items: Holding = Holding { at_first: |_| (), after_a_move: |_, _| () };
    Throw / throw: fn(&mut Dice, Rules) -> Result<Throw, MoveError> = Dice::throw;
    /// Walks the piece forward by the throw. Returns whether the piece walked.
    Walk / walk: fn(&mut Play) -> bool = |play| play.walk();
    /// What happens to a piece that did not walk.
    Stay / stay: fn(&mut Play) = |_| ();
    /// What happens after a walk: take snakes and ladders, pick up an item, then knock others back.
    Land / land: fn(&mut Play) = |play| play.each(&[play.steps.follow, play.steps.pick_up, play.steps.knock_back]);
    Follow / follow: fn(&mut Play) = |play| play.jump_while(|_| true);
    /// The `Snake` and `Ladder` steps return whether to look for another snake or ladder on the
    /// piece's new square.
    Snake / snake: fn(&mut Play, Snake) -> bool = |play, snake| play.meet(snake);
    Ladder / ladder: fn(&mut Play, Ladder) -> bool = |play, ladder| play.climb(ladder);
    /// Tries to feed the snake a biscuit. Returns whether the snake was fed.
    Feed / feed: fn(&mut Play, Snake) -> bool = |play, snake| play.feed(snake);
    Stick / stick: fn(&mut Play, Ladder) = |play, ladder| play.use_big_stick(ladder);
    PickUp / pick_up: fn(&mut Play) = |play| play.pick_up();
    KnockBack / knock_back: fn(&mut Play) = |play| play.knock_back();
    Finish / finish: fn(&mut Play) = |play| play.finish();
    Next / next: fn(&mut Play) = |play| play.choose_next();
    /// Changes the events before they are printed.
    Print / print: fn(&mut Play) = |_| ();
    /// A test on a move's actions. If it is true for any action, the move prints no move line.
    Silent / is_silent: Option<fn(&Action) -> bool> = None;
    IsOver / is_over: fn(&Game, &Memory) -> bool = |game, _| game.is_over();
    /// Whether rolls are still played once the game is over.
    PlaysOn / plays_on: bool = false;
    Standings / standings: fn(&Game) -> Vec<&Player> = Game::standings;
    /// Returns the seat of the player that a paused game says will move next.
    NamedNext / named_next: fn(&Game, &Memory) -> usize = |game, _| game.turn();
    Points / points: fn(&Game, &Player) -> usize = |_, player| player.extra_points();
    /// Changes the closing lines before they are printed.
    Close / close: fn(&Game, &mut Vec<String>) = |_, _| ();
}

/// How a program stores the players' items. Each function changes the numbers of items to the
/// numbers that the program would have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Holding {
    pub(super) at_first: fn(&mut Game),
    /// The second argument is the seat of the player who moved.
    pub(super) after_a_move: fn(&mut Game, usize),
}

/// What some mistakes remember from one move to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Memory {
    /// How many sixes the player has thrown in a row, including the current throw. The count stops
    /// at three.
    pub(super) sixes: u8,
    pub(super) last_mover: Option<usize>,
    pub(super) has_left_the_start: [bool; Rules::MOST_PLAYERS],
    /// A counter for a wrong `Next` step, which all the players share. No other step uses it.
    pub(super) counter: usize,
}

/// The squares on which a walk began and ended.
pub(super) struct Walked {
    pub(super) from: Square,
    pub(super) to: Square,
}

/// A move in progress that uses replaceable `Steps`. Through `Deref`, it also has every method of
/// the game's own [`Move`].
pub(super) struct Play<'a> {
    pub(super) right: Move<'a>,
    pub(super) steps: &'a Steps,
    pub(super) memory: &'a mut Memory,
}

impl<'a> Deref for Play<'a> {
    type Target = Move<'a>;

    fn deref(&self) -> &Move<'a> {
        &self.right
    }
}

impl DerefMut for Play<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.right
    }
}

impl Play<'_> {
    pub(super) fn make(&mut self) {
        let (steps, seat) = (self.steps, self.game.turn());
        self.memory.sixes = if self.threw_six() { (self.memory.sixes + 1).min(3) } else { 0 };
        self.memory.has_left_the_start[seat] |= self.square() != self.game.rules().start();
        self.memory.last_mover = Some(seat);
        if (steps.walk)(self) {
            (steps.land)(self);
        } else {
            (steps.stay)(self);
        }
        // Check for a finish even if the piece did not walk, because another mistake may have left
        // the piece on the last square without finishing.
        if !self.game.has_finished(seat) {
            (steps.finish)(self);
        }
        (steps.hold_items.after_a_move)(self.game, seat);
        self.each(&[steps.next, steps.print]);
        if steps.is_silent.is_some_and(|is_silent| self.has(is_silent)) {
            self.events.retain(|event| !event.is_move_line());
        }
        if self.game.turn() != seat {
            self.memory.sixes = 0;
        }
    }

    pub(super) fn each(&mut self, steps: &[fn(&mut Play)]) {
        steps.iter().for_each(|step| step(self));
    }

    /// Takes the snake or ladder on the piece's square. Repeats while the rules allow chains and
    /// `goes_on` returns true.
    pub(super) fn jump_while(&mut self, goes_on: fn(&Play) -> bool) {
        for _ in 0..MOST_JUMPS {
            if !(self.jump() && self.game.rules().chains() && goes_on(self)) {
                return;
            }
        }
    }

    /// Takes the snake or ladder on the piece's square, if any. Returns whether to look for another
    /// snake or ladder on the new square.
    pub(super) fn jump(&mut self) -> bool {
        match self.feature() {
            Some(&Feature::Head(snake)) => (self.steps.snake)(self, snake),
            Some(&Feature::Foot(ladder)) => (self.steps.ladder)(self, ladder),
            _ => false,
        }
    }

    /// Feeds the snake or slides down it, and says whether the piece slid.
    pub(super) fn meet(&mut self, snake: Snake) -> bool {
        let is_fed = (self.steps.feed)(self, snake);
        if !is_fed {
            self.slide_down(snake);
        }
        !is_fed
    }

    pub(super) fn climb(&mut self, ladder: Ladder) -> bool {
        self.climb_up(ladder);
        (self.steps.stick)(self, ladder);
        true
    }

    pub(super) fn pick_up_if(&mut self, is_allowed: bool) {
        if is_allowed {
            self.pick_up();
        }
    }

    pub(super) fn knock_back_if(&mut self, is_allowed: bool) {
        if is_allowed {
            self.knock_back();
        }
    }

    pub(super) fn player(&self) -> &Player {
        &self.game.players()[self.game.turn()]
    }

    pub(super) fn player_mut(&mut self) -> &mut Player {
        let seat = self.game.turn();
        self.game.player_mut(seat)
    }

    pub(super) fn threw_six(&self) -> bool {
        self.throw.is_six(self.game.rules())
    }

    pub(super) fn must_enter(&self) -> bool {
        self.game.rules().needs_six_on(self.square())
    }

    pub(super) fn square(&self) -> Square {
        self.player().square()
    }

    pub(super) fn last(&self) -> Square {
        self.game.board().last()
    }

    pub(super) fn feature(&self) -> Option<&Feature> {
        self.game.board().at(self.square())
    }

    pub(super) fn is_on_head(&self) -> bool {
        matches!(self.feature(), Some(Feature::Head(_)))
    }

    pub(super) fn is_on_foot(&self) -> bool {
        matches!(self.feature(), Some(Feature::Foot(_)))
    }

    /// Counts this move's events so far for which `is_wanted` returns true.
    pub(super) fn count(&self, is_wanted: fn(&Action) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event.action())).count()
    }

    pub(super) fn has(&self, is_wanted: fn(&Action) -> bool) -> bool {
        self.count(is_wanted) > 0
    }

    pub(super) fn has_slid(&self) -> bool {
        self.has(|action| matches!(action, Action::Slid(_)))
    }

    pub(super) fn has_climbed(&self) -> bool {
        self.has(|action| matches!(action, Action::Climbed(_)))
    }

    pub(super) fn has_fed(&self) -> bool {
        self.has(|action| matches!(action, Action::FedBiscuit { .. }))
    }

    pub(super) fn has_used_a_stick(&self) -> bool {
        self.has(|action| matches!(action, Action::UsedBigStick { .. }))
    }

    pub(super) fn has_picked_up(&self) -> bool {
        self.has(|action| matches!(action, Action::PickedUp { .. }))
    }

    pub(super) fn has_knocked_back(&self) -> bool {
        self.has(|action| matches!(action, Action::SentBack { .. }))
    }

    /// Whether the throw gives the player another move, unless they finish.
    pub(super) fn earns_a_turn(&self) -> bool {
        self.game.rules().sixes() == Sixes::Again && self.threw_six()
    }

    pub(super) fn jumps(&self) -> usize {
        self.count(|action| matches!(action, Action::Slid(_) | Action::Climbed(_)))
    }

    pub(super) fn walked(&self) -> Walked {
        let mut actions = self.events.iter().map(|event| event.action());
        let ends = actions.find_map(|action| match *action {
            Action::Moved { from, to, .. } => Some(Walked { from, to }),
            _ => None,
        });
        ends.unwrap_or(Walked { from: self.square(), to: self.square() })
    }

    /// Does a step as if the piece stood on another square.
    pub(super) fn as_if_on(&mut self, square: Square, step: fn(&mut Play)) {
        let here = self.square();
        self.player_mut().move_to(square);
        step(self);
        self.player_mut().move_to(here);
    }
}

/// Sets how many biscuits and big sticks a player holds. `None` leaves that count unchanged.
pub(crate) fn hold(player: &mut Player, biscuits: Option<usize>, sticks: Option<usize>) {
    let biscuits = biscuits.unwrap_or(player.biscuits()) as u16;
    let sticks = sticks.unwrap_or(player.big_sticks()) as u16;
    *player = player.clone().holding(biscuits, sticks);
}

//! What each step of a move does. [`Game::make_move`] takes the steps in order.

use super::{
    Action, BigStick, Biscuit, DiceCount, Event, Feature, Game, Ladder, Overshoot, Player,
};
use super::{Sixes, Snake, Square, Throw};

/// A move while it is being made: the game it changes, and what has happened so far.
pub(crate) struct Move<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) throw: Throw,
    pub(crate) events: Vec<Event>,
}

/// Whether a throw fits on the board, or would pass the last square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walk {
    Fits,
    Overshoots,
}

impl<'a> Move<'a> {
    /// Begins a move. A throw of several rolls gets a line of its own, which shows their faces.
    pub(crate) fn new(game: &'a mut Game, throw: Throw) -> Self {
        let mut this_move = Self { game, throw, events: Vec::new() };
        if throw.faces().len() > 1 {
            this_move.record(Action::Threw(throw));
        }
        this_move
    }

    /// Step 2: walks forward by the throw, and returns whether the piece walked.
    pub(crate) fn walk(&mut self) -> bool {
        match self.option_against_walking() {
            None => self.walk_by(self.throw.value()),
            Some(reason) => self.stay(reason),
        }
    }

    /// Walks `value` squares, unless that would pass the last square.
    pub(crate) fn walk_by(&mut self, value: u8) -> bool {
        match self.player().square().ahead(value, self.game.board().last()) {
            Some(to) => {
                self.step_to(to, value, Walk::Fits);
                true
            }
            None => self.overshoot(value),
        }
    }

    /// A throw that would pass the last square. In the homework, the piece stays where it is.
    fn overshoot(&mut self, value: u8) -> bool {
        let (from, last) = (self.player().square(), self.game.board().last());
        let needed = from.steps_to(last);
        match self.game.rules().overshoot() {
            Overshoot::Stay => {
                self.step_to(from, value, Walk::Overshoots);
                self.record(Action::NeedsExactly { steps: needed });
                false
            }
            Overshoot::Bounce => {
                self.step_to(last.back(value - needed), value, Walk::Overshoots);
                self.record(Action::Bounced { from: last });
                true
            }
            Overshoot::Win => {
                self.step_to(last, value, Walk::Overshoots);
                true
            }
        }
    }

    /// Step 3: slides and climbs for as long as the piece stands on a head or a foot, or just
    /// once under rules without chains.
    ///
    /// The loop always ends: a board has no circle of snakes and ladders, and big sticks run out.
    pub(crate) fn follow_snakes_and_ladders(&mut self) {
        loop {
            match self.game.board().at(self.player().square()) {
                Some(&Feature::Head(snake)) => {
                    if self.feed(snake) {
                        return;
                    }
                    self.slide_down(snake);
                }
                Some(&Feature::Foot(ladder)) => {
                    self.climb_up(ladder);
                    self.use_big_stick(ladder);
                }
                _ => return,
            }
            if !self.game.rules().chains() {
                return;
            }
        }
    }

    /// Slides the piece down a snake.
    pub(crate) fn slide_down(&mut self, snake: Snake) {
        snake.slide(self.player_mut());
        self.record(Action::Slid(snake));
    }

    /// Lifts the piece up a ladder.
    pub(crate) fn climb_up(&mut self, ladder: Ladder) {
        ladder.lift(self.player_mut());
        self.record(Action::Climbed(ladder));
    }

    /// Feeds the snake if the player has a biscuit, and returns whether they did.
    pub(crate) fn feed(&mut self, snake: Snake) -> bool {
        let is_fed = Biscuit::protect(self.player_mut(), snake);
        if is_fed {
            self.record(Action::FedBiscuit { head: snake.head() });
        }
        is_fed
    }

    /// Climbs further from the ladder's top, if the player has a big stick that fits.
    pub(crate) fn use_big_stick(&mut self, ladder: Ladder) {
        // The stick needs the player and the board at once, so the game is taken apart into its fields.
        let Game { players, turn, board, .. } = &mut *self.game;
        if let Some(to) = BigStick::lift(&mut players[*turn], ladder, board) {
            self.record(Action::UsedBigStick { from: ladder.top(), to });
        }
    }

    /// Step 4: takes the item on the square where the piece rests.
    pub(crate) fn pick_up(&mut self) {
        let square = self.player().square();
        if let Some(item) = self.game.board_mut().take_item(square) {
            self.player_mut().pick_up(item.clone());
            self.record(Action::PickedUp { item, square });
        }
    }

    /// Step 5: sends everyone else on that square back to the start.
    pub(crate) fn knock_back(&mut self) {
        let (square, start) = (self.player().square(), self.game.rules().start());
        let is_safe = square == start || square == self.game.board().last();
        if is_safe || !self.game.rules().knock_back() {
            return;
        }
        for seat in 0..self.game.players().len() {
            if seat != self.game.turn() && self.game.players()[seat].square() == square {
                self.game.player_mut(seat).move_to(start);
                let rival = self.game.players()[seat].shared_name();
                self.record(Action::SentBack { rival, from: square, to: start });
            }
        }
    }

    /// Step 6: a piece on the last square takes the next place.
    pub(crate) fn finish(&mut self) {
        if self.player().square() == self.game.board().last() {
            let place = self.game.take_next_place();
            self.record(Action::Finished { place });
        }
    }

    /// Step 7: the same player moves again after a six, or else the turn passes.
    pub(crate) fn choose_next(&mut self) {
        let earns_a_turn = self.game.rules().sixes() == Sixes::Again && self.threw_six();
        if earns_a_turn && !self.game.has_finished(self.game.turn()) {
            self.record(Action::GetsAnotherTurn);
        } else {
            self.game.pass_turn();
        }
    }

    /// Puts the piece where its walk ends, and records the move line.
    pub(crate) fn step_to(&mut self, to: Square, value: u8, walk: Walk) {
        let from = self.player().square();
        self.player_mut().move_to(to);
        self.record(Action::Moved { value, from, to, overshot: walk == Walk::Overshoots });
    }

    /// Why the piece may not walk at all. Only two options can cause that, and the homework has neither:
    /// sixes that are added up, and needing a six to start.
    fn option_against_walking(&self) -> Option<Action> {
        let rules = self.game.rules();
        if self.throw.is_three_sixes() {
            Some(Action::ThrewThreeSixes)
        } else if rules.needs_six_on(self.player().square()) && !self.threw_six() {
            Some(match rules.dice_count() {
                DiceCount::One => Action::NeedsSix,
                DiceCount::Two => Action::NeedsDouble,
            })
        } else {
            None
        }
    }

    /// Whether the throw counts as a six. With two dice, that means a double.
    fn threw_six(&self) -> bool {
        self.throw.is_six(self.game.rules())
    }

    /// Leaves the piece where it is, and records why. Returns `false`: the piece did not walk.
    fn stay(&mut self, reason: Action) -> bool {
        self.step_to(self.player().square(), self.throw.value(), Walk::Fits);
        self.record(reason);
        false
    }

    /// The player who is moving.
    fn player(&self) -> &Player {
        &self.game.players()[self.game.turn()]
    }

    /// The same player, to be changed.
    fn player_mut(&mut self) -> &mut Player {
        self.game.player_mut(self.game.turn())
    }

    /// Adds something that the moving player did to the move's events.
    pub(crate) fn record(&mut self, action: Action) {
        self.events.push(Event::new(self.player(), action));
    }
}

//! One move, in its seven steps.

use super::{
    Action, Dice, Event, Feature, Game, MoveError, Overshoot, Place, Player, Sixes, Throw,
};

impl Game {
    /// Makes the next player's move, and gives what happened, in order.
    ///
    /// If there is an error, nobody has moved.
    pub fn make_move(&mut self, dice: &mut Dice) -> Result<Vec<Event>, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let throw = dice.throw(self.rules)?;
        Ok(self.move_by(throw))
    }

    /// Makes a move whose dice have been thrown. The game must not be over.
    pub(crate) fn move_by(&mut self, throw: Throw) -> Vec<Event> {
        Move { game: self, events: Vec::new() }.play(throw)
    }
}

/// A move while it is being made: the game it changes, and what has happened so far.
struct Move<'a> {
    game: &'a mut Game,
    events: Vec<Event>,
}

impl Move<'_> {
    /// The seven steps. A piece that does not walk skips steps 3 to 6.
    fn play(mut self, throw: Throw) -> Vec<Event> {
        self.show(throw);
        if self.walk(throw) {
            self.follow_snakes_and_ladders();
            self.pick_up();
            self.knock_back();
            self.finish();
        }
        self.choose_next(throw);
        self.events
    }

    /// Step 1 is the throw, which the dice have made. One of several rolls shows them all.
    fn show(&mut self, throw: Throw) {
        if throw.faces().len() > 1 {
            self.record(Action::Threw(throw));
        }
    }

    /// Step 2: walks forward, and says whether the piece walked at all.
    fn walk(&mut self, throw: Throw) -> bool {
        let (from, value) = (self.player().square(), throw.value());
        let last = self.game.board.last();
        let needed = from.steps_to(last);

        let (to, walked, remark) = match (from.ahead(value, last), self.game.rules.overshoot()) {
            _ if throw.is_three_sixes() => (from, false, Some(Action::ThrewThreeSixes)),
            (Some(square), _) => (square, true, None),
            (None, Overshoot::Stay) => (from, false, Some(Action::NeedsExactly(needed))),
            (None, Overshoot::Bounce) => {
                (last.back(value - needed), true, Some(Action::Bounced { from: last }))
            }
            (None, Overshoot::Win) => (last, true, None),
        };

        self.player().move_to(to);
        self.record(Action::Moved { throw, from, to });
        if let Some(remark) = remark {
            self.record(remark);
        }
        walked
    }

    /// Step 3: slides and climbs for as long as the piece stands on a head or a foot.
    ///
    /// This ends, because a board has no loop and a player has only so many big sticks.
    fn follow_snakes_and_ladders(&mut self) {
        loop {
            let square = self.player().square();
            match self.game.board.at(square) {
                Some(&Feature::Head(snake)) => {
                    if let Some(head) = self.player().feed(snake) {
                        self.record(Action::FedBiscuit(head));
                        return;
                    }
                    self.player().move_to(snake.tail());
                    self.record(Action::Slid(snake));
                }
                Some(&Feature::Foot(ladder)) => {
                    self.player().move_to(ladder.top());
                    self.record(Action::Climbed(ladder));
                    let player = &mut self.game.players[self.game.turn];
                    if let Some(to) = player.use_big_stick(ladder, &self.game.board) {
                        self.record(Action::UsedBigStick { from: ladder.top(), to });
                    }
                }
                Some(Feature::Item(_)) | None => return,
            }
        }
    }

    /// Step 4: takes the item on the square where the piece rests.
    fn pick_up(&mut self) {
        let square = self.player().square();
        if let Some(item) = self.game.board.take_item(square) {
            self.record(Action::PickedUp(item.clone(), square));
            self.player().pick_up(item);
        }
    }

    /// Step 5: sends everyone else on that square back to the start.
    fn knock_back(&mut self) {
        let (square, start) = (self.player().square(), self.game.rules.start());
        let safe = square == start || square == self.game.board.last();
        if safe || !self.game.rules.knock_back() {
            return;
        }
        for seat in 0..self.game.players.len() {
            let other = &mut self.game.players[seat];
            if seat != self.game.turn && other.square() == square {
                other.move_to(start);
                let rival = other.shared_name();
                self.record(Action::SentBack { rival, from: square, to: start });
            }
        }
    }

    /// Step 6: a piece on the last square takes the next place.
    fn finish(&mut self) {
        if self.player().square() == self.game.board.last() {
            self.game.finishers.push(self.game.turn);
            self.record(Action::Finished(Place::new(self.game.finishers.len())));
        }
    }

    /// Step 7: the same player moves again after a six, or else the next who has not finished.
    fn choose_next(&mut self, throw: Throw) {
        let game = &mut *self.game;
        if game.rules.sixes() == Sixes::Again
            && throw.ends_in_six()
            && !game.has_finished(game.turn)
        {
            self.record(Action::GetsAnotherTurn);
            return;
        }
        let mut round_the_table = (game.turn + 1..game.players.len()).chain(0..game.turn);
        if let Some(seat) = round_the_table.find(|&seat| !game.has_finished(seat)) {
            game.turn = seat;
        }
    }

    /// The player who is moving.
    fn player(&mut self) -> &mut Player {
        &mut self.game.players[self.game.turn]
    }

    fn record(&mut self, action: Action) {
        let name = self.player().shared_name();
        self.events.push(Event::new(name, action));
    }
}

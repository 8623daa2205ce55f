//! Finds out what a move does by trying it in a real `Game`, so that no rule is written a second
//! time.

use crate::game::{Action, Board, Colour, Event, Game, Player, Rules, Square, Throw};
use crate::support::text::Keyword;

/// The index of the player who makes the move that is being tried.
const MOVER: usize = 0;
/// The index of the other player, whose piece may be knocked back (sent back to the start).
const RIVAL: usize = 1;

/// A game that is used to find out what a single move does. A piece can be put on any square and
/// moved once. A move that is tried has no effect on the moves that are tried later.
pub(super) struct Trial {
    fresh: Game,
    game: Game,
}

impl Trial {
    /// Creates a game for trying single moves. Before every move, the moving player holds
    /// `biscuits` biscuits and `sticks` big sticks.
    pub(super) fn new(rules: Rules, board: &Board, biscuits: u16, sticks: u16) -> Self {
        let [mover, rival] = [Colour::Red, Colour::Green].map(|colour| {
            Player::new(colour.word(), colour, rules.start()).expect("a colour is a good name")
        });
        let players = vec![mover.holding(biscuits, sticks), rival];
        let game = Game::new(rules, board.clone(), players).expect("any rules seat two");
        Self { fresh: game.clone(), game }
    }

    /// Tries `throw` from the square `from`, with no other piece in the way. Returns the square
    /// where the piece stops, and the events of the move.
    pub(super) fn alone(&mut self, from: Square, throw: Throw) -> (Square, Vec<Event>) {
        // Put the other player's piece on the start square, where it cannot be knocked back.
        self.with_rival(from, throw, self.game.rules().start())
    }

    /// Tries `throw` from the square `from`, while the other player's piece is on the square
    /// `rival`. Returns the square where the moving piece stops, and the events of the move.
    pub(super) fn with_rival(
        &mut self,
        from: Square,
        throw: Throw,
        rival: Square,
    ) -> (Square, Vec<Event>) {
        self.game.player_mut(MOVER).move_to(from);
        self.game.player_mut(RIVAL).move_to(rival);
        self.game.give_turn(MOVER);
        let events = self.game.move_by(throw);
        let to = self.game.players()[MOVER].square();
        if events.iter().any(changes_items_or_places) {
            self.game.clone_from(&self.fresh);
        }
        (to, events)
    }
}

/// Returns true if `event` uses an item, picks up an item, or makes a player finish. Such an event
/// changes more than the pieces' squares, so the game must be reset before the next move is tried.
fn changes_items_or_places(event: &Event) -> bool {
    matches!(
        event.action(),
        Action::FedBiscuit { .. }
            | Action::UsedBigStick { .. }
            | Action::PickedUp { .. }
            | Action::Finished { .. }
    )
}

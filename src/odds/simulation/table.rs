//! What the engine does with every move of a game, items and knock-backs included, as tables.

use crate::game::{Action, Event, Game, Item, Square, Throw};
use crate::odds::trial::{Trial, every_throw};

/// What one throw does to a piece, up to where it rests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Leg {
    pub(super) to: u8,
    /// Whether the piece arrives there, and so picks up, knocks back and finishes.
    pub(super) arrives: bool,
    pub(super) biscuits_used: u8,
    pub(super) sticks_used: u16,
}

/// What else a throw means, wherever the piece is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cast {
    /// The throw's place in each square's legs.
    pub(super) column: u8,
    pub(super) rolls: u8,
    /// Whether a player who does not finish moves again.
    pub(super) again: bool,
}

/// What arriving on a square does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    pub(super) biscuit: bool,
    pub(super) stick: bool,
    /// Where other pieces on the square are sent, if anywhere.
    pub(super) knocks_to: Option<u8>,
}

pub(super) struct Table {
    /// An entry for each equally likely run of rolls that is long enough for any throw.
    pub(super) casts: Vec<Cast>,
    /// The legs by kit, then by square, then by throw. A kit is what a piece holds, as far as that
    /// matters to one move: a biscuit or none, and so many sticks up to `most_sticks`.
    pub(super) legs: Vec<Leg>,
    pub(super) arrivals: Vec<Arrival>,
    throws: usize,
    squares: usize,
    most_sticks: usize,
}

impl Table {
    pub(super) fn new(game: &Game) -> Self {
        let (rules, board) = (game.rules(), game.board());
        let throws = every_throw(rules);
        let squares = board.last().index();
        let mut asker = Asker {
            full: Trial::new(rules, board),
            arrivals: vec![Arrival::default(); squares + 1],
        };

        // Each layer holds one stick more, until no move uses them all or nobody can hold more.
        let held =
            game.players().iter().map(|player| player.big_sticks()).max().unwrap_or_default();
        let can_hold = (held + board.big_sticks().count()).min(u8::MAX.into());
        let layer_size = 2 * squares * throws.len();
        let mut legs: Vec<Leg> = Vec::new();
        for sticks in 0..=can_hold {
            for index in 0..layer_size {
                let with_one_less = legs.len().checked_sub(layer_size).map(|earlier| legs[earlier]);
                let (row, throw) = (index / throws.len(), throws[index % throws.len()]);
                legs.push(match with_one_less {
                    Some(leg) if usize::from(leg.sticks_used) + 1 < sticks => leg,
                    _ => asker.leg(
                        Square::new((row % squares) as u8),
                        (row / squares) as u8,
                        sticks as u8,
                        throw,
                    ),
                });
            }
            if legs[legs.len() - layer_size..]
                .iter()
                .all(|leg| usize::from(leg.sticks_used) < sticks)
            {
                break;
            }
        }

        let most_rolls = throws.iter().map(|throw| throw.faces().len()).max().unwrap_or(1);
        let casts = (0..).zip(&throws).flat_map(|(column, &throw)| {
            let rolls = throw.faces().len();
            let cast =
                Cast { column, rolls: rolls as u8, again: asker.moves_again(throw, board.last()) };
            vec![cast; usize::from(rules.die().faces()).pow((most_rolls - rolls) as u32)]
        });
        let most_sticks = legs.len() / layer_size - 1;
        Self {
            casts: casts.collect(),
            legs,
            arrivals: asker.arrivals,
            throws: throws.len(),
            squares,
            most_sticks,
        }
    }

    /// Where the legs begin for a piece that holds these items.
    pub(super) fn kit(&self, biscuits: usize, sticks: usize) -> usize {
        (2 * sticks.min(self.most_sticks) + biscuits.min(1)) * self.squares * self.throws
    }

    /// How far into a kit's legs those from `square` begin.
    #[inline]
    pub(super) fn row(&self, square: u8) -> usize {
        usize::from(square) * self.throws
    }
}

/// Tries moves on the board with all its items.
struct Asker {
    full: Trial,
    arrivals: Vec<Arrival>,
}

impl Asker {
    fn leg(&mut self, from: Square, biscuits: u8, sticks: u8, throw: Throw) -> Leg {
        let mover = self.full.piece(0, from).holding(biscuits, sticks);
        let mut alone = self.full.clone();
        alone.run([mover.clone()], throw);
        let to = alone.pieces()[0].square();

        // The same move again, with a rival waiting where it ends.
        let events = self.full.clone().run([mover, self.full.piece(1, to)], throw);
        let mut leg = Leg { to: to.number(), ..Leg::default() };
        let arrival = &mut self.arrivals[to.index()];
        for action in events.iter().map(Event::action) {
            match action {
                Action::FedBiscuit(_) => leg.biscuits_used += 1,
                Action::UsedBigStick { .. } => leg.sticks_used += 1,
                Action::PickedUp(Item::Biscuit(_), _) => arrival.biscuit = true,
                Action::PickedUp(Item::BigStick(_), _) => arrival.stick = true,
                Action::SentBack { to, .. } => arrival.knocks_to = Some(to.number()),
                _ => {}
            }
            leg.arrives |= matches!(
                action,
                Action::PickedUp(..) | Action::SentBack { .. } | Action::Finished(_)
            );
        }
        leg
    }

    fn moves_again(&self, throw: Throw, last: Square) -> bool {
        (0..last.number()).map(Square::new).any(|from| {
            let events = self.full.clone().run([self.full.piece(0, from)], throw);
            events.iter().any(|event| *event.action() == Action::GetsAnotherTurn)
        })
    }
}

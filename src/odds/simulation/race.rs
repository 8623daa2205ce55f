//! Any game, played from the [`Table`].
//!
//! Most moves only take a piece from one square to another. Those cost one look-up, and the rest
//! are noticed by one test and dealt with apart.

use super::table::{Leg, Table};
use super::{Draws, Tally};
use crate::game::{Dice, Game};

/// Marks a square as busy, over and above its count of pieces.
const MARKED: u8 = 0x80;

pub(super) struct Race {
    table: Table,
    opening: Position,
    last: u8,
    /// The game is over when this many pieces are left.
    left_at_the_end: usize,
}

#[derive(Clone, Copy, Default)]
struct Piece {
    square: u8,
    seat: u8,
    biscuits: u16,
    sticks: u16,
    /// Where its legs begin in the table.
    kit: u32,
}

#[derive(Clone)]
struct Position {
    /// Those who have not finished, in seat order.
    pieces: [Piece; 4],
    racing: usize,
    /// For each square, its count of pieces, and [`MARKED`] if it has an item or is the last.
    busy: [u8; 256],
    winner: Option<u8>,
}

impl Race {
    pub(super) fn new(game: &Game) -> Self {
        let table = Table::new(game);
        let (last, racing) = (game.board().last().number(), game.players().len());
        let mut opening =
            Position { pieces: [Piece::default(); 4], racing, busy: [0; 256], winner: None };
        for (square, arrival) in table.arrivals.iter().enumerate() {
            if arrival.biscuit || arrival.stick || square == usize::from(last) {
                opening.busy[square] = MARKED;
            }
        }
        for (seat, player) in game.players().iter().enumerate() {
            let (biscuits, sticks) = (player.biscuits(), player.big_sticks());
            let (square, kit) = (player.square().number(), table.kit(biscuits, sticks) as u32);
            opening.pieces[seat] = Piece {
                square,
                seat: seat as u8,
                biscuits: biscuits as u16,
                sticks: sticks as u16,
                kit,
            };
            opening.busy[usize::from(square)] += 1;
        }
        Self { table, opening, last, left_at_the_end: racing - game.finishes_needed() }
    }

    /// How many equally likely draws the table tells apart.
    pub(super) fn sides(&self) -> usize {
        self.table.casts.len()
    }

    pub(super) fn play(&self, games: usize, draws: &mut Draws, tally: &mut Tally) {
        (0..games).for_each(|_| self.play_one(|| draws.next(), tally));
    }

    #[inline]
    pub(super) fn play_one(&self, mut draw: impl FnMut() -> usize, tally: &mut Tally) {
        let mut position = self.opening.clone();
        let (mut turn, mut moves, mut rolls) = (0, 0, 0);
        while rolls <= Dice::MOST_ROLLS {
            let cast = self.table.casts[draw()];
            let piece = &mut position.pieces[turn % 4];
            let leg = self.table.legs
                [piece.kit as usize + self.table.row(piece.square) + usize::from(cast.column)];
            position.busy[usize::from(piece.square)] -= 1;
            piece.square = leg.to;
            let busy = position.busy[usize::from(leg.to)];
            position.busy[usize::from(leg.to)] += 1;
            (moves, rolls) = (moves + 1, rolls + usize::from(cast.rolls));

            let mut next = turn + usize::from(!cast.again);
            if u16::from(busy & u8::from(leg.arrives).wrapping_neg() | leg.biscuits_used)
                | leg.sticks_used
                != 0
            {
                if leg.to == self.last {
                    position.finish(turn);
                    if position.racing == self.left_at_the_end {
                        break;
                    }
                    // The next player has moved up into the finisher's place.
                    next = turn;
                } else {
                    self.settle(&mut position, turn, leg);
                }
            }
            turn = std::hint::select_unpredictable(next == position.racing, 0, next);
        }
        tally.add(moves, rolls, position.winner.unwrap_or_default().into());
    }

    /// Spends the items that the leg used, and does what arriving on its square does.
    fn settle(&self, position: &mut Position, turn: usize, leg: Leg) {
        let (square, arrival) = (usize::from(leg.to), self.table.arrivals[usize::from(leg.to)]);
        let piece = &mut position.pieces[turn];
        let finds_item = leg.arrives && position.busy[square] >= MARKED;
        position.busy[square] -= MARKED * u8::from(finds_item);
        piece.biscuits = piece.biscuits + u16::from(finds_item && arrival.biscuit)
            - u16::from(leg.biscuits_used);
        piece.sticks = piece.sticks + u16::from(finds_item && arrival.stick) - leg.sticks_used;
        piece.kit = self.table.kit(piece.biscuits.into(), piece.sticks.into()) as u32;

        if let Some(start) = arrival.knocks_to.filter(|_| leg.arrives) {
            let knocked = std::mem::replace(&mut position.busy[square], 1) - 1;
            position.busy[usize::from(start)] += knocked;
            for other in &mut position.pieces {
                other.square =
                    std::hint::select_unpredictable(other.square == leg.to, start, other.square);
            }
            position.pieces[turn].square = leg.to;
        }
    }
}

impl Position {
    fn finish(&mut self, turn: usize) {
        self.winner.get_or_insert(self.pieces[turn].seat);
        self.pieces[turn..].rotate_left(1);
        self.racing -= 1;
    }
}

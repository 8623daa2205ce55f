//! Any game, played from the [`Table`].
//!
//! Many games go on side by side, each in a lane, and a round makes one move in every lane. The
//! state is a row of lanes for each field, so the compiler moves pieces and knocks them back in
//! many lanes with one instruction. Only items and finishes are dealt with a lane at a time.

use super::bits::flagged;
use super::table::{Leg, Table};
use super::{Draws, Tally};
use crate::game::{Dice, Game, Rules};

pub(super) const LANES: usize = 64;
const SEATS: usize = Rules::MOST_PLAYERS;
/// The lanes are checked against the limit on rolls once in so many rounds.
const ROUNDS_PER_CHECK: u64 = 1024;

pub(super) struct Race {
    table: Table,
    /// The pieces as every game begins.
    squares: [u8; SEATS],
    hands: [Hand; SEATS],
    players: u8,
    /// The game is over when this many pieces are left.
    left_at_the_end: u8,
}

/// Whose a piece is, and what it holds.
#[derive(Clone, Copy, Default)]
struct Hand {
    seat: u8,
    biscuits: u16,
    sticks: u16,
}

/// The games in progress. In each, those who have not finished come first, in seat order.
struct Lanes {
    squares: [[u8; LANES]; SEATS],
    kits: [[u32; SEATS]; LANES],
    /// Which piece moves next, and how many are left.
    turns: [u8; LANES],
    racing: [u8; LANES],
    rolls: [u32; LANES],
    /// A lane with no game left to play goes on moving, and is ignored.
    is_live: [bool; LANES],
    details: [Details; LANES],
}

/// The part of a game that most moves do not touch.
#[derive(Clone, Copy, Default)]
struct Details {
    hands: [Hand; SEATS],
    /// A bit for each square whose item has been picked up.
    taken: [u64; 4],
    winner: Option<u8>,
    began_in_round: u64,
}

impl Race {
    pub(super) fn new(game: &Game) -> Self {
        let (mut squares, mut hands) = ([0; SEATS], [Hand::default(); SEATS]);
        for (seat, player) in game.players().iter().enumerate() {
            squares[seat] = player.square().number();
            hands[seat] = Hand {
                seat: seat as u8,
                biscuits: player.biscuits() as u16,
                sticks: player.big_sticks() as u16,
            };
        }
        let players = game.players().len() as u8;
        Self {
            table: Table::new(game),
            squares,
            hands,
            players,
            left_at_the_end: players - game.finishes_needed() as u8,
        }
    }

    /// How many equally likely draws the table tells apart.
    pub(super) fn sides(&self) -> usize {
        self.table.throws.len()
    }

    pub(super) fn play(&self, games: usize, mut draws: Draws, tally: &mut Tally) {
        self.play_with(games, move || draws.four(), tally);
    }

    /// Plays exactly `games` games, each to its end. The draws may come from anywhere, so that a
    /// test can give the engine the same ones.
    pub(super) fn play_with(
        &self,
        games: usize,
        mut draw_four: impl FnMut() -> [usize; 4],
        tally: &mut Tally,
    ) {
        let mut lanes = Lanes::idle();
        let mut legs = [Leg::default(); LANES];
        let (mut begun, mut ended, mut round) = (games.min(LANES), 0, 0);
        (0..begun).for_each(|lane| self.begin(&mut lanes, lane, round));

        while ended < games {
            round += 1;
            self.look_up(&lanes, &mut legs, &mut draw_four);
            let movers = lanes.turns;
            let is_rare = lanes.advance(&legs, self.table.knocked_to);
            let needs_care = if round % ROUNDS_PER_CHECK == 0 { lanes.is_live } else { is_rare };
            for lane in flagged(needs_care) {
                self.settle(&mut lanes, lane, movers[lane], legs[lane]);
                let rolls = lanes.rolls[lane] as usize;
                if lanes.racing[lane] == self.left_at_the_end || rolls > Dice::MOST_ROLLS {
                    let Details { began_in_round, winner, .. } = lanes.details[lane];
                    tally.add(
                        (round - began_in_round) as usize,
                        rolls,
                        winner.unwrap_or_default().into(),
                    );
                    (ended, lanes.is_live[lane]) = (ended + 1, false);
                    if begun < games {
                        begun += 1;
                        self.begin(&mut lanes, lane, round);
                    }
                }
            }
        }
    }

    fn begin(&self, lanes: &mut Lanes, lane: usize, round: u64) {
        for (piece, hand) in self.hands.iter().enumerate() {
            lanes.squares[piece][lane] = self.squares[piece];
            lanes.kits[lane][piece] = self.table.kit(hand.biscuits, hand.sticks);
        }
        (lanes.turns[lane], lanes.racing[lane], lanes.rolls[lane], lanes.is_live[lane]) =
            (0, self.players, 0, true);
        lanes.details[lane] =
            Details { hands: self.hands, began_in_round: round, ..Details::default() };
    }

    /// Throws for the next piece in every lane.
    #[inline]
    fn look_up(
        &self,
        lanes: &Lanes,
        legs: &mut [Leg; LANES],
        draw_four: &mut impl FnMut() -> [usize; 4],
    ) {
        let (throws, table) = (&self.table.throws[..], &self.table.legs[..]);
        let places = lanes.next_places();
        for (legs, places) in legs.as_chunks_mut::<4>().0.iter_mut().zip(places.as_chunks::<4>().0)
        {
            for ((leg, &place), draw) in legs.iter_mut().zip(places).zip(draw_four()) {
                *leg = table[place as usize + usize::from(throws[draw])];
            }
        }
    }

    /// Uses and picks up items, or takes a finisher out of the race.
    #[inline]
    fn settle(&self, lanes: &mut Lanes, lane: usize, mover: u8, leg: Leg) {
        let (piece, flags, square) =
            (usize::from(mover) % SEATS, leg.flags(), usize::from(leg.to()));
        if flags & Leg::FINISHES != 0 {
            return lanes.finish(lane, piece);
        }
        let details = &mut lanes.details[lane];
        let (word, bit) = (&mut details.taken[square / 64], square % 64);
        let finds = |flag: u8| u16::from((flags & flag != 0) & (*word >> bit & 1 == 0));
        let (biscuit, stick) = (finds(Leg::FINDS_BISCUIT), finds(Leg::FINDS_STICK));
        *word |= u64::from(biscuit | stick) << bit;

        let hand = &mut details.hands[piece];
        hand.biscuits = hand.biscuits + biscuit - leg.biscuits_used();
        hand.sticks = hand.sticks + stick - leg.sticks_used();
        lanes.kits[lane][piece] = self.table.kit(hand.biscuits, hand.sticks);
    }
}

impl Lanes {
    fn idle() -> Self {
        Self {
            squares: [[0; LANES]; SEATS],
            kits: [[0; SEATS]; LANES],
            turns: [0; LANES],
            racing: [0; LANES],
            rolls: [0; LANES],
            is_live: [false; LANES],
            details: [Details::default(); LANES],
        }
    }

    /// For each lane's next piece, the parts of a leg's index for its kit and its square.
    #[inline(never)]
    fn next_places(&self) -> [u32; LANES] {
        let mut squares = [0; LANES];
        for (piece, row) in (0..).zip(&self.squares) {
            for lane in 0..LANES {
                squares[lane] |= row[lane] & u8::from(self.turns[lane] == piece).wrapping_neg();
            }
        }
        std::array::from_fn(|lane| {
            self.kits[lane][usize::from(self.turns[lane]) % SEATS] + u32::from(squares[lane])
        })
    }

    /// Moves each lane's piece, knocks others back, and passes the turn. It gives the lanes in
    /// which there is more to do.
    #[inline(never)]
    fn advance(&mut self, legs: &[Leg; LANES], knocked_to: u8) -> [bool; LANES] {
        let (mut to, mut flags) = ([0; LANES], [0; LANES]);
        for (lane, leg) in legs.iter().enumerate() {
            (to[lane], flags[lane]) = (leg.to(), leg.flags());
        }
        for (piece, squares) in (0..).zip(&mut self.squares) {
            for (lane, square) in squares.iter_mut().enumerate() {
                let is_knocked = (*square == to[lane]) & (flags[lane] & Leg::KNOCKS != 0);
                let if_waiting = if is_knocked { knocked_to } else { *square };
                *square = if self.turns[lane] == piece { to[lane] } else { if_waiting };
            }
        }
        for (lane, flags) in flags.into_iter().enumerate() {
            let turn = self.turns[lane].wrapping_add(u8::from(flags & Leg::PASSES != 0));
            self.turns[lane] = if turn == self.racing[lane] { 0 } else { turn };
        }
        for (rolls, flags) in self.rolls.iter_mut().zip(flags) {
            *rolls = rolls.wrapping_add((flags & Leg::ROLLS).into());
        }
        std::array::from_fn(|lane| self.is_live[lane] & (flags[lane] & Leg::RARE != 0))
    }

    /// The later pieces move up into the finisher's place, so the turn stays where it was.
    fn finish(&mut self, lane: usize, piece: usize) {
        let details = &mut self.details[lane];
        details.winner.get_or_insert(details.hands[piece].seat);
        for place in 0..SEATS - 1 {
            let from = place + usize::from(place >= piece);
            self.squares[place][lane] = self.squares[from][lane];
            self.kits[lane][place] = self.kits[lane][from];
            details.hands[place] = details.hands[from];
        }
        self.racing[lane] -= 1;
        self.turns[lane] = if piece as u8 == self.racing[lane] { 0 } else { piece as u8 };
    }
}

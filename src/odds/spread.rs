//! Tracks the chance that a piece is on each square. The chances are updated one move or one turn
//! at a time.

use super::chain::{Chain, Step};
use crate::game::Square;

/// A chance below this value is replaced by 0. Such a chance is too small to change a result, and
/// the processor is slow when it multiplies such tiny numbers.
const NEGLIGIBLE: f64 = 1e-200;
/// The smallest change in a chance that `take_turn` still calculates, as a fraction of that chance.
/// A turn can have any number of extra moves, for example when a player keeps rolling 6.
/// `take_turn` stops adding extra moves when no square's chance changes by more than this fraction.
const END_OF_TURN: f64 = 1e-18;

/// One way to arrive on a square. `from` is the square where the move begins, and `chance` is the
/// chance that a piece on `from` makes this move.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    chance: f64,
}

/// Holds, for each square, a list of the moves that end there. Throws that give the same move, such
/// as 2+5 and 3+4, share one [`Edge`]. This keeps the lists short: two 20-sided dice have 400
/// throws, but only 39 different totals.
struct Edges(Vec<Vec<Edge>>);

impl Edges {
    /// Collects the moves that begin on `squares`, keeping only those for which `wanted` returns
    /// true.
    fn new(chain: &Chain, squares: &[Square], wanted: fn(&Step) -> bool) -> Self {
        let mut edges: Vec<Vec<Edge>> = vec![Vec::new(); chain.last().index() + 1];
        for &square in squares {
            for step in chain.steps(square).iter().filter(|step| wanted(step)) {
                let arriving = &mut edges[step.to.index()];
                match arriving.last_mut() {
                    Some(edge) if edge.from == square.index() => edge.chance += step.chance,
                    _ => arriving.push(Edge { from: square.index(), chance: step.chance }),
                }
            }
        }
        Self(edges)
    }

    /// Returns the chance that the piece arrives on each square by making one of the moves in
    /// `self`. `chances` holds the chance that the piece is on each square before the move.
    fn follow(&self, chances: &[f64]) -> Vec<f64> {
        let add = |total: f64, edge: &Edge| total + chances[edge.from] * edge.chance;
        self.0.iter().map(|arriving| arriving.iter().fold(0.0, add)).collect()
    }
}

/// Holds the chance that a piece is on each square. We do not know how the dice will fall, so the
/// piece is "spread" over all the squares where it may be.
pub(super) struct Spread {
    /// Every move that the piece can make.
    all: Edges,
    /// The moves after which the same player moves again.
    again: Edges,
    /// The moves after which the turn passes to the next player.
    passing: Edges,
    can_finish: Vec<bool>,
    /// For each square, the chance that the piece is there and can still finish.
    chances: Vec<f64>,
    /// The chance that the piece is on a square from which it cannot finish.
    trapped: f64,
}

impl Spread {
    /// Creates a `Spread` for a piece that is on `start`. That square has a chance of 1.
    pub(super) fn new(chain: &Chain, start: Square) -> Self {
        let mut spread = Self::over(chain, &chain.reachable(&[start]));
        spread.put_on(start);
        spread
    }

    /// Creates a `Spread` whose chances are all zero. `squares` lists every square where the piece
    /// may stop.
    pub(super) fn over(chain: &Chain, squares: &[Square]) -> Self {
        Self {
            all: Edges::new(chain, squares, |_| true),
            again: Edges::new(chain, squares, |step| step.again),
            passing: Edges::new(chain, squares, |step| !step.again),
            can_finish: chain.can_finish(),
            chances: vec![0.0; chain.last().index() + 1],
            trapped: 0.0,
        }
    }

    /// Resets the chances, so that the piece is known to be on `square`.
    pub(super) fn put_on(&mut self, square: Square) {
        let mut chances = vec![0.0; self.can_finish.len()];
        chances[square.index()] = 1.0;
        self.trapped = 0.0;
        self.set_chances(chances);
    }

    /// Returns the chance that the piece has not finished yet but can still finish.
    pub(super) fn racing(&self) -> f64 {
        self.chances.iter().sum()
    }

    /// Returns the chance that the piece is on `square`. Returns 0 for a square from which the
    /// piece can never finish, because the chance of being there is counted in `trapped`.
    pub(super) fn chance_on(&self, square: Square) -> f64 {
        self.chances[square.index()]
    }

    /// Returns the chance that the piece is on a square from which it can never finish.
    pub(super) fn trapped(&self) -> f64 {
        self.trapped
    }

    /// Updates the chances for one more move. Returns the chance that the piece finishes on that
    /// move.
    pub(super) fn make_move(&mut self) -> f64 {
        self.set_chances(self.all.follow(&self.chances))
    }

    /// Updates the chances for one more turn, including any extra moves (for example, after a 6).
    /// Returns the chance that the piece finishes in that turn.
    pub(super) fn take_turn(&mut self) -> f64 {
        let mut throwing_from = self.chances.clone();
        let mut latest = std::mem::take(&mut self.chances);
        let matters = |(latest, total): (&f64, &f64)| *latest > total * END_OF_TURN;
        while latest.iter().zip(&throwing_from).any(matters) {
            latest = self.again.follow(&latest);
            throwing_from.iter_mut().zip(&latest).for_each(|(total, extra)| *total += extra);
        }
        self.set_chances(self.passing.follow(&throwing_from))
    }

    /// Stores `chances`, the new chance that the piece is on each square. Returns the chance for
    /// the last square, which is not stored. The chances for squares from which the piece cannot
    /// finish are moved to `trapped`.
    fn set_chances(&mut self, mut chances: Vec<f64>) -> f64 {
        let finished = chances.last_mut().map_or(0.0, std::mem::take);
        for (chance, &can_finish) in chances.iter_mut().zip(&self.can_finish) {
            if !can_finish {
                self.trapped += std::mem::take(chance);
            } else if *chance < NEGLIGIBLE {
                *chance = 0.0;
            }
        }
        self.chances = chances;
        finished
    }
}

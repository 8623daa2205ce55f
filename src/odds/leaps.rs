//! Looking millions of moves ahead, for boards too slow to follow a move at a time.
//!
//! Squaring the table of one move gives the table of two, then of four, and so on.

use super::Chain;
use crate::game::Square;

/// A chance for each square. The last entry is the chance of having finished.
type Chances = Vec<f64>;

/// The least number of moves after which half of all games have finished.
pub(super) fn median(chain: &Chain, start: Square) -> Option<u128> {
    first_failure(chain, start, 0, |chances, _| chances[chain.last().index()] < 0.5)
}

/// The first length from `after` on that is at least as likely as the next.
pub(super) fn peak(chain: &Chain, start: Square, after: u128) -> Option<u128> {
    let finishing = |chances: &Chances| -> f64 {
        let from = |square: Square| {
            chain
                .steps(square)
                .iter()
                .filter(|step| step.to == chain.last())
                .map(move |step| chances[square.index()] * step.chance)
        };
        chain.squares().flat_map(from).sum()
    };
    let is_rising = |chances: &Chances, table: &[Chances]| {
        finishing(&advance(chances, table)) > finishing(chances) * (1.0 + 1e-14)
    };
    Some(first_failure(chain, start, after, is_rising)? + 1)
}

/// The least number of moves above `assumed` after which `holds` no longer does. It is given the
/// chances then, and the table of one move.
fn first_failure(
    chain: &Chain,
    start: Square,
    assumed: u128,
    holds: impl Fn(&Chances, &[Chances]) -> bool,
) -> Option<u128> {
    let mut tables = vec![one_move(chain)];
    while 1 << (tables.len() - 1) <= assumed || holds(&tables.last()?[start.index()], &tables[0]) {
        if tables.len() == u128::BITS as usize {
            return None;
        }
        let last = tables.last()?;
        tables.push(last.iter().map(|row| advance(row, last)).collect());
    }

    let (mut moves, mut chances) = (0, certainly(chain, start));
    for (power, table) in tables.iter().enumerate().rev() {
        let later = advance(&chances, table);
        if moves + (1 << power) <= assumed || holds(&later, &tables[0]) {
            (moves, chances) = (moves + (1 << power), later);
        }
    }
    moves.checked_add(1)
}

fn certainly(chain: &Chain, square: Square) -> Chances {
    (0..=chain.last().index())
        .map(|index| if index == square.index() { 1.0 } else { 0.0 })
        .collect()
}

fn one_move(chain: &Chain) -> Vec<Chances> {
    let row = |square: Square| {
        let mut chances = vec![0.0; chain.last().index() + 1];
        chain.steps(square).iter().for_each(|step| chances[step.to.index()] += step.chance);
        chances
    };
    chain.squares().map(row).chain([certainly(chain, chain.last())]).collect()
}

fn advance(chances: &Chances, table: &[Chances]) -> Chances {
    let mut next = vec![0.0; chances.len()];
    for (chance, row) in chances.iter().zip(table).filter(|&(&chance, _)| chance > 1e-150) {
        next.iter_mut().zip(row).for_each(|(next, onward)| *next += chance * onward);
    }
    // Each squaring would double the rounding error in the total.
    let total: f64 = next.iter().sum();
    next.iter().map(|chance| chance / total).collect()
}

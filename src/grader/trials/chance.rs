//! Judging a program's die and its random boards, and deciding how many games that needs. Games
//! with the program's own dice and live games both use this.
//!
//! Many programs take their random seed from the clock, and so repeat a game within one second.
//! That is no fault. A repeat counts only if it shows in games that are over a second apart.

use std::time::{Duration, Instant};

use super::record::RunRecord;
use crate::grader::referee::{self, CLOCK_TICK, FairDie, Roll, Unfairness};

/// This many rolls are nearly always enough to notice a face that comes up twice as often as it
/// should.
pub(crate) const ENOUGH_ROLLS: usize = 1000;

/// One game, as evidence about chance.
pub(crate) struct Sample<'a, Board> {
    /// Games of one group had the same input, so a fixed seed would make them equal.
    pub(crate) group: usize,
    pub(crate) record: &'a RunRecord,
    pub(crate) rolls: &'a [Roll],
    /// What is known of the board, if the program must make a random one.
    pub(crate) board: Option<&'a Board>,
}

/// A board that can be compared with the board of another game.
pub(crate) trait Comparable {
    /// Returns the number of signs that the boards are the same, and the number that they differ.
    fn compare(&self, other: &Self) -> (usize, usize);
}

pub(crate) struct Chance {
    pub(crate) die: DieVerdict,
    /// How many rolls the die was judged on.
    pub(crate) rolls: usize,
    pub(crate) boards: BoardVerdict,
    /// For each game, whether its rolls only repeat an earlier game of its group.
    pub(crate) repeats: Vec<bool>,
    /// Whether games that are close in time have the same board.
    has_alike_boards: bool,
    /// Whether the games span more than a second, so that a seed from the clock has changed.
    spans_a_tick: bool,
    last_ended: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DieVerdict {
    Fair,
    Unfair(Unfairness),
    /// Games that are over a second apart have the same rolls.
    FixedSeed,
    /// The rolls look unfair, but there are too few to be sure.
    Doubtful,
    /// There are too few rolls to notice that a face never comes up.
    TooFewRolls {
        needed: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardVerdict {
    Random,
    /// Games that are over a second apart have the same board.
    Fixed,
    /// The boards are the same so far, but too few games are a second apart.
    Doubtful,
}

impl Chance {
    /// Judges `games`, which are in the order in which they began. `dice` is the number of
    /// different dice that are judged for this program.
    pub(crate) fn new<B: Comparable>(games: &[Sample<B>], die: &FairDie, dice: usize) -> Self {
        let earlier = |index: usize| {
            let game = &games[index];
            games[..index].iter().filter(move |it| it.group == game.group)
        };
        let apart = |index: usize| {
            let began = games[index].record.began;
            earlier(index).filter(move |it| it.record.ended + CLOCK_TICK <= began)
        };
        let repeats_any = |index: usize, others: &mut dyn Iterator<Item = &Sample<B>>| {
            let others = Vec::from_iter(others.map(|it| it.rolls).filter(|it| !it.is_empty()));
            referee::is_repeat(die, &others, games[index].rolls)
        };
        let all = 0..games.len();
        let repeats = Vec::from_iter(all.clone().map(|it| repeats_any(it, &mut earlier(it))));
        let has_fixed_seed = repeats.iter().filter(|&&it| it).count() > 1
            && all.clone().any(|it| repeats[it] && repeats_any(it, &mut apart(it)));

        let with_board = |it: &&Sample<B>| it.board.is_some();
        let near = likeness(all.clone().map(|it| (&games[it], earlier(it).rfind(with_board))));
        let far = likeness(all.clone().map(|it| (&games[it], apart(it).rfind(with_board))));
        let has_alike_boards = referee::is_same_board(near.0, near.1);

        let rolls = referee::new_rolls(games.iter().map(|it| it.rolls));
        Self {
            die: match die.fault(&rolls, dice) {
                Some(unfairness) => DieVerdict::Unfair(unfairness),
                None if has_fixed_seed => DieVerdict::FixedSeed,
                None if die.is_suspicious(&rolls) => DieVerdict::Doubtful,
                None if rolls.len() < die.rolls_needed() => {
                    DieVerdict::TooFewRolls { needed: die.rolls_needed() }
                }
                None => DieVerdict::Fair,
            },
            rolls: rolls.len(),
            boards: match far {
                (same, different) if referee::is_same_board(same, different) => BoardVerdict::Fixed,
                (_, 0) if has_alike_boards => BoardVerdict::Doubtful,
                _ => BoardVerdict::Random,
            },
            repeats,
            has_alike_boards,
            spans_a_tick: all.into_iter().any(|it| apart(it).next().is_some()),
            last_ended: games.iter().map(|it| it.record.ended).max(),
        }
    }

    /// Whether more games could change the verdict on the die.
    pub(crate) fn needs_more_rolls(&self) -> bool {
        match self.die {
            DieVerdict::Unfair(_) | DieVerdict::FixedSeed => false,
            DieVerdict::Doubtful | DieVerdict::TooFewRolls { .. } => true,
            DieVerdict::Fair => self.rolls < ENOUGH_ROLLS,
        }
    }

    /// Whether a game must be played a second later, to tell a fixed seed from the clock's.
    pub(crate) fn needs_a_later_game(&self) -> bool {
        self.boards == BoardVerdict::Doubtful || (self.has_new_repeats() && !self.spans_a_tick)
    }

    /// Whether games repeat, and a later game may be a new one.
    pub(crate) fn has_new_repeats(&self) -> bool {
        let is_settled = matches!(self.die, DieVerdict::Unfair(_) | DieVerdict::FixedSeed);
        !is_settled && self.repeats.contains(&true)
    }

    /// How long to wait before the next game, so that a seed from the clock has changed.
    pub(crate) fn wait(&self) -> Duration {
        let may_use_the_clock =
            self.has_new_repeats() || (self.has_alike_boards && self.boards != BoardVerdict::Fixed);
        let last_ended = self.last_ended.filter(|_| may_use_the_clock);
        last_ended.map_or(Duration::ZERO, |it| CLOCK_TICK.saturating_sub(it.elapsed()))
    }
}

/// Adds up the signs that the two games of each pair have the same board, and that they do not.
fn likeness<'a, B: Comparable + 'a>(
    pairs: impl Iterator<Item = (&'a Sample<'a, B>, Option<&'a Sample<'a, B>>)>,
) -> (usize, usize) {
    let each = pairs.filter_map(|(game, other)| Some(game.board?.compare(other?.board?)));
    each.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
}

//! Plays many games as fast as possible. These games use all the rules, including items and
//! knock-backs.
//!
//! The result depends on the seed, but not on the number of threads. There are two reasons. First,
//! the games are divided into batches (groups) of a fixed size, and each batch has its own dice.
//! Second, the results are integers, so the order in which they are added up does not matter.

mod bits;
mod draws;
mod engine;
mod race;
mod solo;
mod table;
mod tally;

use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;

use crate::game::Game;
use crate::support::threads;
use draws::{Draws, LaneDraws};
use race::Race;
use solo::Solo;
use tally::Tally;

/// The result of playing many games, which `simulate --format json` prints. Games that did not
/// finish are not counted in `mean_moves`, `std_error`, `length_counts` or `wins`.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Simulation {
    pub(crate) games: u64,
    pub(crate) seed: u64,
    /// The average number of moves in a game, counting the moves of all players. It is `None` if no
    /// game finished.
    pub(crate) mean_moves: Option<f64>,
    /// An estimate of how far `mean_moves` may be from the true average. It is `None` if no game
    /// finished.
    pub(crate) std_error: Option<f64>,
    /// Entry `n` is the number of games that finished after exactly `n` moves.
    pub(crate) length_counts: Vec<u64>,
    /// How many games each player won. The index is the player's position in the list of players.
    pub(crate) wins: Vec<u64>,
    /// How many games were stopped because they reached the limit on the number of rolls
    /// (`Dice::MOST_ROLLS`).
    pub(crate) unfinished: u64,
}

impl Simulation {
    /// Plays `game` again and again from its starting position, `games` times in total. The games
    /// are played in batches (groups). After each batch, `progress` is called with the number of
    /// games in that batch.
    pub(crate) fn run(
        game: &Game,
        games: u64,
        seed: u64,
        threads: usize,
        progress: impl Fn(u64) + Sync,
    ) -> Self {
        let method = Method::new(game);
        let batches = games.div_ceil(method.batch_size());
        let next = AtomicU64::new(0);
        let work = |_: &()| {
            let mut tally = Tally::default();
            for batch in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&batch| batch < batches)
            {
                let size = method.batch_size().min(games - batch * method.batch_size());
                method.play(size as usize, seed, batch, &mut tally);
                progress(size);
            }
            tally
        };
        // Each thread adds all its results to one `Tally`, so more games do not need more memory.
        let workers = vec![(); batches.min(threads as u64) as usize];
        let tallies = threads::map(threads, &workers, work);
        let tally = tallies.into_iter().fold(Tally::default(), Tally::merge);
        Self::summarise(tally, game.players().len(), games, seed)
    }

    /// Returns how many of the games finished.
    pub(crate) fn finished(&self) -> u64 {
        self.games - self.unfinished
    }

    /// Builds the result from the counts in `tally`, and calculates the average number of moves. It
    /// also calculates the "standard error", which estimates how far the average of these games may
    /// be from the true average of all possible games.
    fn summarise(tally: Tally, seats: usize, games: u64, seed: u64) -> Self {
        let finished = (games - tally.unfinished) as f64;
        let total = |of: &dyn Fn(f64) -> f64| -> f64 {
            tally
                .lengths
                .iter()
                .enumerate()
                .map(|(moves, &count)| of(moves as f64) * count as f64)
                .sum()
        };
        let mean_moves = (finished > 0.0).then(|| total(&|moves| moves) / finished);
        let variance = mean_moves.map(|mean| {
            total(&|moves| (moves - mean) * (moves - mean)) / (finished - 1.0).max(1.0)
        });
        Self {
            games,
            seed,
            mean_moves,
            std_error: variance.map(|variance| (variance / finished).sqrt()),
            wins: tally.wins[..seats].to_vec(),
            unfinished: tally.unfinished,
            length_counts: tally.lengths,
        }
    }
}

/// The three methods of simulating games, fastest first. `Solo` uses a table of moves for one piece
/// with no items. `Race` uses a table of moves for any number of pieces. `Engine` asks `Game` to
/// make every move.
enum Method<'a> {
    Solo(Solo),
    Race(Race),
    Engine(&'a Game),
}

impl<'a> Method<'a> {
    /// Chooses the fastest method that can play this game.
    fn new(game: &'a Game) -> Self {
        let from_a_table = Solo::new(game).map(Self::Solo);
        from_a_table.or_else(|| Race::new(game).map(Self::Race)).unwrap_or(Self::Engine(game))
    }

    /// Returns how many games a thread plays as one piece of work (a "batch"). The sizes are chosen
    /// so that a batch takes a few milliseconds on a typical board.
    fn batch_size(&self) -> u64 {
        match self {
            Self::Solo(_) => 1 << 16,
            Self::Race(_) => 1 << 13,
            Self::Engine(_) => 1 << 8,
        }
    }

    /// Plays `games` games and adds their results to `tally`. `seed` and the batch number `batch`
    /// together decide the rolls of the dice.
    fn play(&self, games: usize, seed: u64, batch: u64, tally: &mut Tally) {
        match self {
            Self::Solo(solo) => solo.play(games, Draws::new(seed, batch, solo.sides()), tally),
            Self::Race(race) => {
                let mut draws = LaneDraws::new(Draws::new(seed, batch, race.sides()));
                race.play(games, |round| draws.fill(round), tally);
            }
            Self::Engine(game) => {
                let faces = game.rules().die().faces().into();
                engine::play(game, games, Draws::new(seed, batch, faces), tally);
            }
        }
    }
}

#[cfg(test)]
mod tests;

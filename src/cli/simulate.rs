//! `ladders simulate` plays many games, with all the rules applied, and prints statistics about
//! those games.

use std::path::PathBuf;

use super::flags::{Format, GameFlags, threads};
use super::load::{self, Source};
use super::screen::Screen;
use super::status::{Result, Status};
use crate::odds::Simulation;
use crate::render;
use crate::support::text::words;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A scenario; without one, a random board
    file: Option<PathBuf>,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = |text: &str| words::number(text, 1..=10u64.pow(15)))]
    games: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads::parse)]
    threads: Option<usize>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let file = args.file.as_deref();
    let scenario = Source::read(file, &args.game.overrides())?
        .or_fewest_players()
        .or_drawn_seed()
        .build(screen)?;
    load::blame(file, scenario.check_for_traps())?;
    let (game, seed) = (scenario.game(), scenario.seed().unwrap_or_default());

    let bar = screen.progress_bar(args.games, "games");
    let simulation =
        Simulation::run(game, args.games, seed, threads::or_all_cores(args.threads), |games| {
            bar.inc(games)
        });
    bar.finish_and_clear();

    if simulation.unfinished > 0 {
        let unfinished = simulation.unfinished;
        screen.warn(format!("{unfinished} of the games reached the limit of 100,000 rolls, so the true mean is higher"));
    }
    match args.format {
        Format::Text => screen.print(&render::simulation(&simulation, game, screen.results)),
        Format::Json => screen.print_json(&simulation),
    }?;
    Ok(Status::Success)
}

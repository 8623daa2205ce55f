//! `ladders replay` plays a scenario and prints its transcript (the text that describes each move).

use std::path::{Path, PathBuf};

use super::flags::GameFlags;
use super::load::{self, Source};
use super::screen::Screen;
use super::status::{Result, Status};
use crate::game::Dice;
use crate::scenario::Scenario;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// The scenario; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let scenario = Source::read(Some(&args.file), &args.game.overrides())?.build(screen)?;
    print(&scenario, &args.file, screen)?;
    Ok(Status::Success)
}

/// Plays the scenario and prints its transcript. Returns the dice, which hold a list of the rolls
/// that were used.
pub(super) fn print(scenario: &Scenario, path: &Path, screen: &Screen) -> Result<Dice> {
    let replay = load::blame(Some(path), scenario.replay())?;
    screen.print(&screen.results.transcript(replay.transcript, scenario.game().players()))?;
    if let Some(warning) = replay.warning {
        load::warn(screen, Some(path), &warning);
    }
    Ok(replay.dice)
}

//! `ladders analyze` calculates and prints exact statistics for a board, such as how long a game is
//! likely to take.

use std::path::PathBuf;

use super::flags::{Format, GameFlags};
use super::load;
use super::screen::Screen;
use super::status::{Result, Status};
use crate::odds::Analysis;
use crate::render;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A scenario; without one, a random board
    file: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let scenario = load::to_look_at(args.file.as_deref(), &args.game.overrides(), screen)?;
    let game = scenario.game();

    let analysis = Analysis::new(game);
    match args.format {
        Format::Text => screen.print(&render::analysis(&analysis, game, screen.results))?,
        Format::Json => {
            for caveat in render::caveats(&analysis, game) {
                screen.warn(caveat);
            }
            screen.print_json(&analysis)?;
        }
    }
    Ok(Status::Success)
}

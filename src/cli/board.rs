//! `ladders board` draws a board, or exports it as data.

use std::path::PathBuf;

use clap::ValueEnum;
use console::Term;

use super::flags::GameFlags;
use super::load;
use super::screen::{self, Screen};
use super::status::{Result, Status};
use crate::render;
use crate::scenario::write::BoardKeys;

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

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Yaml,
    Json,
    Svg,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let scenario = load::to_look_at(args.file.as_deref(), &args.game.overrides(), screen)?;
    let board = scenario.game().board();
    match args.format {
        Format::Text => {
            let size = screen::size_of(&Term::stdout());
            screen.print(&render::whole_board(scenario.game(), size, screen.results))
        }
        Format::Yaml => screen.print(&BoardKeys::new(board).yaml()),
        Format::Json => screen.print_json(&BoardKeys::new(board)),
        Format::Svg => {
            screen.print(&render::svg(board, scenario.name().unwrap_or("Snakes and Ladders")))
        }
    }?;
    Ok(Status::Success)
}

//! `ladders assignment` writes a handout, tests and starter code.

use std::path::PathBuf;

use super::flags::{OptionFlags, choice};
use super::screen::Screen;
use super::status::{Error, Result, Status, shown};
use crate::game::{Board, Rules};
use crate::grader::assignment::Assignment;
use crate::grader::suite::{Feed, Task};
use crate::scenario::values;
use crate::support::text::words::{self, Parsed};
use crate::support::text::{Keyword, is_control};
use crate::support::writing;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// The folder to write, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The handout's heading
    #[arg(long, value_name = "TEXT", value_parser = title, default_value = "Snakes and Ladders")]
    title: String,
    /// The form of the program's input
    #[arg(long, value_name = "FORM", value_parser = ["plain", "yaml"], default_value = "plain")]
    feed: String,
    /// The open task: the program asks its own questions, and makes its own board and rolls
    #[arg(long, conflicts_with = "feed")]
    interactive: bool,
    /// The whole homework: a live game and a replay mode, with marks for classes and comments
    #[arg(long, conflicts_with = "interactive")]
    full: bool,
    /// Bring DIR's handout and tests up to date with your changes
    #[arg(long, conflicts_with_all = ["title", "feed", "interactive", "full", "squares", "seed", "rules"])]
    refresh: bool,
    /// The size of the board, 10 to 250
    #[arg(long, value_name = "N", value_parser = |text: &str| words::number(text, Board::SIZES), default_value_t = Board::USUAL_SQUARES)]
    squares: u8,
    /// Repeat the hidden tests
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The set of rules
    #[arg(long, value_name = "PRESET", value_parser = choice::<Rules>(), default_value = "assignment")]
    rules: Rules,
    #[command(flatten)]
    options: OptionFlags,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let folder = &args.folder;
    if args.refresh && !args.options.0.is_empty() {
        return Err(Error::new("--refresh cannot change the rules; write a new assignment"));
    } else if args.refresh {
        return super::refresh::run(folder, screen);
    }
    let assignment = Assignment {
        title: args.title.clone(),
        rules: args.options.0.iter().copied().fold(args.rules, Rules::with),
        squares: args.squares,
        task: match (args.interactive, args.full) {
            (true, _) => Task::INTERACTIVE,
            (_, true) => Task::Full,
            _ => Task::Scripted,
        },
        feed: Feed::all().find(|feed| feed.word() == args.feed).unwrap_or(Feed::Plain),
        // The default seed is a random 64-bit number, which is too hard to guess. A student who
        // guessed the seed could use it to generate the hidden tests.
        seed: args.seed.unwrap_or_else(rand::random),
    };
    writing::check_is_empty(folder).map_err(|error| Error::writing(folder, &error))?;
    let files = assignment.files()?;
    writing::new_folder(folder, &files).map_err(|error| Error::writing(folder, &error))?;

    if args.seed.is_none() {
        screen.note(&format!(
            "The seed is {0}. To repeat this, run again with --seed {0}\n",
            assignment.seed
        ));
    }
    let tests = |place: &str| {
        files.iter().filter(|(name, _)| name.starts_with(place) && name.ends_with(".yaml")).count()
    };
    screen.print(&format!(
        "Wrote {folder}, with {} visible and {} hidden tests.\nHand out {}, and keep the rest.\n",
        tests("students/tests/"),
        tests("hidden/"),
        shown(&folder.join("students")),
        folder = shown(folder),
    ))?;
    Ok(Status::Success)
}

fn title(text: &str) -> Parsed<String> {
    let is_good = (1..=200).contains(&text.trim().chars().count()) && !text.contains(is_control);
    is_good.then(|| text.trim().into()).ok_or_else(|| "use one line of 1 to 200 characters".into())
}

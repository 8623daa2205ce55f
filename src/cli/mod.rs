//! The `ladders` command. This module reads the arguments, talks to the user and chooses the exit
//! status. Almost all printing is done by this module and the modules inside it.

mod analyze;
#[cfg(feature = "grader")]
mod assignment;
mod board;
mod check;
mod flags;
#[cfg(feature = "grader")]
mod grade;
mod interrupt;
mod load;
mod outputs;
mod play;
#[cfg(feature = "grader")]
mod referee;
#[cfg(feature = "grader")]
mod refresh;
mod replay;
mod screen;
mod simulate;
mod status;

use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::support::text::{printable, words};
use screen::{Screen, When};
use status::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  ladders                                     answer a few questions and play
  ladders --seed 7 --auto --delay 500         watch the same game every time
  ladders --show biscuit                      step through an example of one rule
  ladders replay game.yaml                    print a scenario's transcript
  ladders check scenarios                     compare with the .out files
  ladders board --seed 7 --format svg > board.svg";

#[cfg(feature = "grader")]
const GRADER_EXAMPLES: &str = "
  ladders assignment hw3                      write a handout and tests
  ladders grade hw3 -- python3 game.py        mark a program";
#[cfg(not(feature = "grader"))]
const GRADER_EXAMPLES: &str = "";

const USAGE: &str = "ladders [OPTIONS]\n       ladders <COMMAND> [OPTIONS]";

/// Snakes and Ladders for the classroom
#[derive(Debug, Parser)]
#[command(name = "ladders", version, before_help = format!("{EXAMPLES}{GRADER_EXAMPLES}"), override_usage = USAGE)]
#[command(args_override_self = true, max_term_width = 100)]
struct Cli {
    /// When to use colour
    #[arg(long, alias = "colour", global = true, display_order = 100, hide_short_help = true)]
    #[arg(value_enum, value_name = "WHEN", default_value = "auto")]
    color: When,
    #[command(flatten)]
    play: play::Flags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play at the prompt, as `ladders` alone does
    Play(play::Args),
    /// Print a scenario's transcript
    Replay(replay::Args),
    /// Compare each scenario's transcript with the .out file beside it
    Check(check::Args),
    /// Draw or export a board
    Board(board::Args),
    /// Judge another program's output by the dice it says it rolled
    #[cfg(feature = "grader")]
    Referee(referee::Args),
    /// Run another program on scenarios and score it
    #[cfg(feature = "grader")]
    Grade(Box<grade::Args>),
    /// Write a handout, tests and starter code for any rules
    #[cfg(feature = "grader")]
    Assignment(assignment::Args),
    /// Work out a board's exact odds
    Analyze(analyze::Args),
    /// Play many games under the full rules
    Simulate(simulate::Args),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell that will use the script
        shell: Shell,
    },
}

/// Runs the `ladders` command with this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    #[cfg(all(target_os = "linux", feature = "grader"))]
    crate::grader::programs::confine_if_asked();
    interrupt::install();
    let parsed = parse();
    let screen = Screen::new(parsed.as_ref().map_or(When::Auto, |cli| cli.color));
    let result = match parsed {
        Ok(cli) => dispatch(&cli, &screen),
        Err(error) if error.use_stderr() => {
            screen.note(&printable(&error.to_string()));
            Ok(Status::BadInput)
        }
        Err(help) => screen.print(&help.to_string()).map(|()| Status::Success),
    };
    interrupt::exit_if_signalled();
    let status = result.unwrap_or_else(|error| {
        screen.error(error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

/// Parses the command-line arguments. Returns an error if a flag comes before a command, as in
/// `ladders --seed 7 board`, because the flag would have no effect there. `--color` is an
/// exception: it may come before or after the command.
fn parse() -> std::result::Result<Cli, clap::Error> {
    let mut parser = Cli::command();
    let matches = parser
        .try_get_matches_from_mut(std::env::args_os())
        .map_err(without_wrong_suggestion)
        .map_err(advise_on_file)?;
    let was_typed = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let mut flags = parser.get_arguments().filter(|flag| !flag.is_global_set());
    let early = flags.find(|flag| was_typed(flag.get_id().as_str())).and_then(Arg::get_long);
    if let (Some(flag), Some(command)) = (early, matches.subcommand_name()) {
        let message =
            format!("--{flag} must come after the command, as in: ladders {command} --{flag}\n");
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
    }
    Cli::from_arg_matches(&matches)
}

/// Removes bad "did you mean" suggestions from `error`. Clap, the crate that parses the arguments,
/// suggests any word with similar letters, such as `board` for `load`. We keep a suggestion only if
/// the typed word looks like a misspelling of the suggested word.
fn without_wrong_suggestion(mut error: clap::Error) -> clap::Error {
    for (typed_kind, suggested_kind) in [
        (ContextKind::InvalidSubcommand, ContextKind::SuggestedSubcommand),
        (ContextKind::InvalidArg, ContextKind::SuggestedArg),
        (ContextKind::InvalidValue, ContextKind::SuggestedValue),
    ] {
        let typed = error.get(typed_kind).map(ToString::to_string).unwrap_or_default();
        let suggestions = match error.remove(suggested_kind) {
            Some(ContextValue::String(word)) => vec![word],
            Some(ContextValue::Strings(words)) => words,
            _ => continue,
        };
        let is_meant = |word: &String| {
            words::nearest(typed.trim_start_matches('-'), [word.trim_start_matches('-')]).is_some()
        };
        let meant: Vec<String> = suggestions.into_iter().filter(is_meant).collect();
        if meant.is_empty() {
            // Clap's "Usage:" line also shows the flag that clap suggested, so remove that line
            // too.
            error.remove(ContextKind::Usage);
        } else {
            error.insert(suggested_kind, ContextValue::Strings(meant));
        }
    }
    error
}

/// If the user typed a file name with no command, as in `ladders game.yaml`, returns an error that
/// suggests `play` or `replay`. Any other error is returned unchanged.
fn advise_on_file(error: clap::Error) -> clap::Error {
    let word = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    match word.filter(|word| Path::new(word).is_file() || Path::new(word).extension().is_some()) {
        Some(file) => clap::Error::raw(
            ErrorKind::InvalidSubcommand,
            format!(
                "a file needs a command before it\n\n  ladders play {file}    steps through it\n  ladders replay {file}  prints its transcript\n"
            ),
        ),
        None => error,
    }
}

fn dispatch(cli: &Cli, screen: &Screen) -> Result<Status> {
    match &cli.command {
        None => play::run(None, &cli.play, screen),
        Some(Command::Play(args)) => play::run(args.file.as_deref(), &args.flags, screen),
        Some(Command::Replay(args)) => replay::run(args, screen),
        Some(Command::Check(args)) => check::run(args, screen),
        Some(Command::Board(args)) => board::run(args, screen),
        #[cfg(feature = "grader")]
        Some(Command::Referee(args)) => referee::run(args, screen),
        #[cfg(feature = "grader")]
        Some(Command::Grade(args)) => grade::run(args, screen),
        #[cfg(feature = "grader")]
        Some(Command::Assignment(args)) => assignment::run(args, screen),
        Some(Command::Analyze(args)) => analyze::run(args, screen),
        Some(Command::Simulate(args)) => simulate::run(args, screen),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "ladders", &mut script);
            screen.print(&String::from_utf8_lossy(&script)).map(|()| Status::Success)
        }
    }
}

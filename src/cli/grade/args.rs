//! The flags of `ladders grade`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::flags::{Format, GameFlags, choice, threads};
use crate::grader::open::answers::Answer;
use crate::grader::suite::{Feed, Matching};
use crate::support::text::words::{self, Parsed};

/// A heading in the help text. The short help (`-h`) shows only the flags under this heading. The
/// long help (`--help`) shows the flags under every heading.
const CLASS: &str = "Marking a class";
const RUNS: &str = "Running the programs";
const OWN_WAY: &str = "Programs with their own dice, words, board or questions";
const REPORTS: &str = "Other reports";

const EXAMPLE: &str = "Example:
  ladders grade hw3 --submissions submissions.zip --out marks";

#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLE, mut_args = short_help)]
#[command(group = clap::ArgGroup::new("rolls_its_own").args(["own_dice", "interactive"]).multiple(true))]
pub(crate) struct Args {
    /// An assignment's folder, or scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,
    /// The program and its arguments [default: find it and build it]
    #[arg(value_name = "PROGRAM", last = true)]
    pub(super) program: Vec<OsString>,
    /// The students' work, or a course site's download
    #[arg(long, value_name = "DIR|ZIP", help_heading = CLASS)]
    pub(super) submissions: Option<PathBuf>,
    /// Write the marks, feedback and a summary here
    #[arg(long, value_name = "DIR", requires = "submissions", help_heading = CLASS)]
    pub(super) out: Option<PathBuf>,
    /// Scale the marks to this maximum
    #[arg(long, value_name = "N", value_parser = positive, help_heading = CLASS)]
    pub(super) out_of: Option<f64>,
    /// Canvas's gradebook export, or Moodle's worksheet
    #[arg(long, value_name = "FILE", requires = "out", help_heading = CLASS)]
    pub(super) roster: Option<PathBuf>,
    /// Mark just this student, by name or id
    #[arg(long, value_name = "NAME", requires = "submissions", help_heading = CLASS)]
    pub(super) only: Vec<String>,
    /// Confine the programs: auto, on or off
    ///
    /// The default is auto, or off for a PROGRAM with no --submissions. Without the sandbox, a
    /// program can do anything that you can. So where there is none, auto asks before it runs a
    /// class's programs.
    #[arg(long, value_enum, value_name = "WHEN", hide_possible_values = true, help_heading = CLASS)]
    pub(super) sandbox: Option<SandboxUse>,
    /// The time allowed for each run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10", help_heading = RUNS)]
    pub(super) timeout: Duration,
    /// Programs to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads::parse, help_heading = RUNS)]
    pub(super) jobs: Option<usize>,
    /// The form of the program's input [default: yaml, or the assignment's]
    #[arg(long, value_name = "FORM", value_parser = choice::<Feed>(), help_heading = RUNS)]
    pub(super) feed: Option<Feed>,
    /// Pause after each line of input
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = RUNS)]
    pub(super) feed_delay: u32,
    /// Compare the whole transcript, or only its moves [default: exact]
    #[arg(long = "match", value_name = "WHAT", value_parser = choice::<Matching>(), help_heading = RUNS)]
    pub(super) matching: Option<Matching>,
    /// Send no rolls; check each game's moves
    #[arg(long, help_heading = OWN_WAY)]
    pub(super) own_dice: bool,
    /// Games for each scenario with --own-dice [default: 10]
    #[arg(long, value_name = "N", value_parser = |text: &str| words::number(text, 1..=100_000usize), help_heading = OWN_WAY)]
    pub(super) runs: Option<usize>,
    /// Work out how the program prints a roll and a square
    #[arg(long, requires = "rolls_its_own", help_heading = OWN_WAY)]
    pub(super) any_wording: bool,
    /// The program makes its own board; learn it from each game
    #[arg(long, requires = "rolls_its_own", help_heading = OWN_WAY)]
    pub(super) own_board: bool,
    /// Answer the program's questions on a terminal; implies --own-dice and --any-wording
    #[arg(long, conflicts_with_all = ["feed", "feed_delay"], help_heading = OWN_WAY)]
    pub(super) interactive: bool,
    /// Reply TEXT to any question containing WORDS
    #[arg(long = "answer", value_name = "WORDS=TEXT", value_parser = answer, help_heading = OWN_WAY)]
    pub(super) answers: Vec<Answer>,
    /// Keep each run's input, output, errors, status and verdict
    #[arg(long, value_name = "DIR", help_heading = REPORTS)]
    pub(super) keep: Option<PathBuf>,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE", help_heading = REPORTS)]
    pub(super) gradescope: Option<PathBuf>,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = REPORTS)]
    pub(super) csv: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text", help_heading = REPORTS)]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) game: GameFlags,
}

/// The values of `--sandbox`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum SandboxUse {
    Auto,
    On,
    Off,
}

fn short_help(arg: clap::Arg) -> clap::Arg {
    let is_shown = arg.is_positional() || arg.get_help_heading() == Some(CLASS);
    arg.hide_short_help(!is_shown)
}

fn answer(text: &str) -> Parsed<Answer> {
    let parts =
        text.split_once('=').filter(|(words, text)| !words.trim().is_empty() && text.len() <= 1000);
    let (words, text) =
        parts.ok_or("give some words of the question, `=`, and the answer, as in colour=red")?;
    Ok(Answer { words: words.trim().into(), text: text.into() })
}

fn positive(text: &str) -> Parsed<f64> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 1e6);
    number.ok_or_else(|| "use a number above 0, such as 20 or 12.5".into())
}

fn seconds(text: &str) -> Parsed<Duration> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 86_400.0);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "use a number above 0 and up to 86400, such as 10 or 0.5".into())
}

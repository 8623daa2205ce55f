//! Defines the command-line flags that set up a game. Most commands share these flags.

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueEnum};

use crate::game::{RuleOption, Rules};
use crate::rulebook::{SETTINGS, Setting};
use crate::scenario::generator::Difficulty;
use crate::scenario::{Origin, Overrides, Players, values};
use crate::support::text::{Keyword, words};

/// The flags that set up a game. A flag replaces the setting of the same name in a scenario file.
#[derive(Args, Debug)]
#[command(next_help_heading = "Game")]
pub(super) struct GameFlags {
    /// Repeat a random board and its dice
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// A count, or names like Jane,Ben
    #[arg(long, value_name = "N|NAMES", value_parser = players)]
    players: Option<Players>,
    /// How long a random board takes
    #[arg(long, value_name = "LEVEL", value_parser = choice::<Difficulty>())]
    difficulty: Option<Difficulty>,
    /// Snakes on a random board, 0 to 20
    #[arg(long, value_name = "N", value_parser = values::link_count, allow_negative_numbers = true)]
    snakes: Option<u8>,
    /// Ladders on a random board, 0 to 20
    #[arg(long, value_name = "N", value_parser = values::link_count, allow_negative_numbers = true)]
    ladders: Option<u8>,
    /// The set of rules
    #[arg(long, value_name = "PRESET", value_parser = choice::<Rules>())]
    rules: Option<Rules>,
    #[command(flatten)]
    options: OptionFlags,
}

/// Holds the rule options that were given on the command line. Each option has its own flag, and
/// changes one rule of the preset (the named set of rules that `--rules` chooses).
#[derive(Debug)]
pub(super) struct OptionFlags(pub(super) Vec<RuleOption>);

impl Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |setting: &Setting| {
            Arg::new(setting.key)
                .long(setting.key.replace('_', "-"))
                .value_name(setting.placeholder)
                .help(setting.help)
                .hide_short_help(true)
                .value_parser(Choice(setting.read, (setting.words)()))
        };
        command.next_help_heading("Rule options").args(SETTINGS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(
            SETTINGS.iter().filter_map(|setting| matches.get_one(setting.key).copied()).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// The values of `--format` for a command that prints a report, such as `analyze` or `grade`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

impl GameFlags {
    pub(super) fn overrides(&self) -> Overrides {
        Overrides {
            seed: self.seed,
            players: self.players.clone(),
            difficulty: self.difficulty,
            snakes: self.snakes,
            ladders: self.ladders,
            preset: self.rules,
            options: self.options.0.clone(),
        }
    }
}

fn players(text: &str) -> words::Parsed<Players> {
    Players::parse(text, Origin::key("--players"))
}

/// A parser for a flag's value, such as `bounce` in `--overshoot bounce`. The first field is the
/// function that parses the value. The second field lists the allowed words, for `--help` and for
/// Tab completion in a shell.
#[derive(Clone)]
pub(super) struct Choice<T>(fn(&str) -> words::Parsed<T>, Vec<&'static str>);

pub(super) fn choice<T: Keyword>() -> Choice<T> {
    choice_read_by(words::keyword)
}

pub(super) fn choice_read_by<T: Keyword>(read: fn(&str) -> words::Parsed<T>) -> Choice<T> {
    Choice(read, T::all().map(Keyword::word).collect())
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Choice<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let words = self.1.iter().map(PossibleValue::new);
        if self.1.is_empty() { None } else { Some(Box::new(words)) }
    }
}

/// Reads the number of threads for `--jobs` and `--threads`.
pub(super) mod threads {
    use crate::support::text::words::{self, Parsed};

    pub(crate) fn parse(text: &str) -> Parsed<usize> {
        words::number(text, 1..=1024)
    }

    pub(crate) fn or_all_cores(chosen: Option<usize>) -> usize {
        chosen.unwrap_or_else(crate::support::threads::cores)
    }
}

//! Builds a scenario (the board, players, rules and rolls of one game) from a file and the
//! command-line flags.

use std::path::{Path, PathBuf};

use super::screen::Screen;
use super::status::{Error, Result, shown};
use crate::scenario::{self, Overrides, Scenario, Setup};
use crate::support::files::Limit;

/// A scenario that has been read but not yet checked, and the file it came from.
pub(super) struct Source<'a> {
    path: Option<&'a Path>,
    setup: Setup,
    drawn_seed: Option<u64>,
    /// Whether the command-line flags changed the rules that the scenario file gives.
    #[cfg(feature = "grader")]
    pub(super) has_other_rules: bool,
}

impl<'a> Source<'a> {
    /// Reads the scenario file at `path`, and applies `overrides` (the settings from the
    /// command-line flags). If `path` is `None`, the default settings are used in place of a file.
    pub(super) fn read(path: Option<&'a Path>, overrides: &Overrides) -> Result<Self> {
        match path {
            Some(path) => Self::from_bytes(path, &read(Limit::SCENARIO, path)?, overrides),
            None => Ok(Self {
                path,
                setup: Setup::default().with(overrides)?,
                drawn_seed: None,
                #[cfg(feature = "grader")]
                has_other_rules: false,
            }),
        }
    }

    pub(super) fn from_bytes(path: &'a Path, bytes: &[u8], overrides: &Overrides) -> Result<Self> {
        let written = blame(Some(path), Setup::read(bytes))?;
        #[cfg(feature = "grader")]
        let options = crate::rulebook::options_of(written.rules());
        let setup = blame(Some(path), written.with(overrides))?;
        Ok(Self {
            #[cfg(feature = "grader")]
            has_other_rules: crate::rulebook::options_of(setup.rules()) != options,
            path: Some(path),
            setup,
            drawn_seed: None,
        })
    }

    /// If the scenario has no players, adds the smallest number of players that the rules allow.
    pub(super) fn or_fewest_players(mut self) -> Self {
        self.setup = self.setup.or_fewest_players();
        self
    }

    /// Picks a random seed if the scenario has no seed. The seed has only 32 bits (at most 10
    /// digits), because a teacher may have to type it.
    pub(super) fn or_drawn_seed(mut self) -> Self {
        self.drawn_seed = self.setup.offer_seed(|| rand::random::<u32>().into());
        self
    }

    /// Removes the board from the scenario, and returns the settings for a random board, such as
    /// the number of snakes. This is used when the student's program makes its own board.
    #[cfg(feature = "grader")]
    pub(super) fn take_board_request(&mut self) -> scenario::BoardRequest {
        self.setup.take_board_request()
    }

    /// Stops `build` from printing a randomly chosen seed, because the caller will print that seed.
    pub(super) fn quietly(mut self) -> Self {
        self.drawn_seed = None;
        self
    }

    /// Checks and returns the scenario. The scenario's warnings are added to `warnings`, so that
    /// the caller can print them later.
    pub(super) fn build_among(self, warnings: &mut Warnings) -> Result<Scenario> {
        let scenario = blame(self.path, self.setup.build())?;
        for warning in scenario.warnings() {
            warnings.add(self.path.unwrap_or(Path::new("-")), warning);
        }
        Ok(scenario)
    }

    /// Checks and returns the scenario, and prints its warnings. If `or_drawn_seed` chose a random
    /// seed, that seed is printed too, unless `quietly` was called.
    pub(super) fn build(self, screen: &Screen) -> Result<Scenario> {
        let scenario = blame(self.path, self.setup.build())?;
        for warning in scenario.warnings() {
            warn(screen, self.path, warning);
        }
        if let Some(seed) = self.drawn_seed {
            screen.note(&format!(
                "The seed is {seed}. To repeat this, run again with --seed {seed}\n"
            ));
        }
        Ok(scenario)
    }
}

/// Collects warnings about many files. A warning that several files share is printed once.
#[derive(Default)]
pub(super) struct Warnings(Vec<(String, Vec<PathBuf>)>);

impl Warnings {
    pub(super) fn add(&mut self, file: &Path, warning: &str) {
        match self.0.iter_mut().find(|(known, _)| known == warning) {
            Some((_, files)) => files.push(file.to_owned()),
            None => self.0.push((warning.to_owned(), vec![file.to_owned()])),
        }
    }

    pub(super) fn print(self, screen: &Screen) {
        for (warning, files) in self.0 {
            match files.len() - 1 {
                0 => warn(screen, Some(&files[0]), &warning),
                more => screen.warn(format!("{} and {more} more: {warning}", shown(&files[0]))),
            }
        }
    }
}

/// Loads a scenario for a command that only draws or analyses the board. The scenario does not have
/// to list players. If the board is random and no seed was given, a random seed is chosen.
pub(super) fn to_look_at(
    path: Option<&Path>,
    overrides: &Overrides,
    screen: &Screen,
) -> Result<Scenario> {
    let source = Source::read(path, overrides)?.or_fewest_players();
    if source.setup.lists_board() { source } else { source.or_drawn_seed() }.build(screen)
}

pub(super) fn read(limit: Limit, path: &Path) -> Result<Vec<u8>> {
    limit.read_file(path).map_err(|error| Error::reading(path, &error))
}

/// Returns every scenario file at `paths`, which may be files or folders.
pub(super) fn find(paths: &[PathBuf]) -> impl Iterator<Item = Result<PathBuf>> {
    paths.iter().flat_map(|path| match scenario::scenario_files(path) {
        Ok(files) => files.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(Error::reading(path, &error))],
    })
}

/// If `result` is an error and `path` is given, puts the file's name at the start of the error
/// message.
pub(super) fn blame<T>(path: Option<&Path>, result: scenario::Result<T>) -> Result<T> {
    result.map_err(|fault| match path {
        Some(path) => Error::in_file(path, fault),
        None => fault.into(),
    })
}

/// Prints a warning, with the file's name if there is a file.
pub(super) fn warn(screen: &Screen, path: Option<&Path>, warning: &str) {
    match path {
        Some(path) => screen.warn(format!("{}: {warning}", shown(path))),
        None => screen.warn(warning),
    }
}

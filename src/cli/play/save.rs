//! Saving a game.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::cli::interrupt;
use crate::cli::outputs::Files;
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result, shown};
use crate::scenario::{Scenario, Setup, write};
use crate::support::text::encoding::plain_text;
use crate::support::threads::lock;
use crate::support::writing;

/// Checks that a game can be saved to `path`, and that this does not replace the `prepared`
/// scenario that is being played, with its comments and layout.
pub(super) fn check(path: &Path, prepared: Option<&Path>) -> Result<()> {
    let mut files = Files::default();
    files.reads(Path::new("-"));
    prepared.into_iter().for_each(|file| files.reads(file));
    files.writes(path, "the saved game")
}

/// All that a save needs: how the game began, and the rolls so far. Copies share the rolls, so
/// the thread that handles Ctrl-C can save them too.
#[derive(Clone)]
pub(super) struct Record {
    scenario: Arc<Scenario>,
    rolls: Arc<Mutex<Vec<u8>>>,
}

impl Record {
    /// The record of a game in which `rolls` count as made already.
    pub(super) fn new(scenario: Scenario, rolls: Vec<u8>) -> Self {
        Self { scenario: Arc::new(scenario), rolls: Arc::new(rolls.into()) }
    }

    pub(super) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Keeps the first `kept` rolls, and puts these after them.
    pub(super) fn replace_from(&self, kept: usize, faces: &[u8]) {
        let mut rolls = self.rolls();
        rolls.truncate(kept);
        rolls.extend(faces);
    }

    pub(super) fn save(&self, path: &Path, screen: &Screen) -> Result<()> {
        let rolls = self.rolls();
        let text = write::saved_game(&self.scenario, &rolls);
        let is_ours = |old: &[u8]| self.is_earlier_point(old, &rolls);
        let kept = writing::replace(path, text.as_bytes(), is_ours, writing::old_names(path))
            .map_err(|error| Error::writing(path, &error))?;
        if let Some(kept) = kept {
            screen.note(&format!("What {} held is kept as {}\n", shown(path), shown(&kept)));
        }
        screen.note(&format!("Saved to {}\n", shown(path)));
        Ok(())
    }

    /// Whether a file is just what a save of this game held, some of these `rolls` ago.
    fn is_earlier_point(&self, file: &[u8], rolls: &[u8]) -> bool {
        let Ok(earlier) = Setup::read(file).and_then(Setup::build) else { return false };
        earlier.rolls().is_some_and(|then| {
            let saved_then = write::saved_game(&self.scenario, then);
            rolls.starts_with(then) && plain_text(file).lines().eq(saved_then.lines())
        })
    }

    /// Arranges for Ctrl-C to save.
    pub(super) fn save_if_interrupted(&self, path: &Path, screen: &Screen) {
        let (record, path, notes) = (self.clone(), path.to_owned(), screen.clone());
        interrupt::before_exit(screen, move || record.save(&path, &notes));
    }

    fn rolls(&self) -> MutexGuard<'_, Vec<u8>> {
        lock(&self.rolls)
    }
}

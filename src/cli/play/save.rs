//! Saving a game.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cli::interrupt;
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result, shown};
use crate::game::Dice;
use crate::scenario::file::{folder_of, is_stdin, write_atomically};
use crate::scenario::{Scenario, write};

/// All that a save needs: how the game began, and the rolls so far. Copies share the rolls, so
/// the thread that handles Ctrl-C can save them too.
#[derive(Clone)]
pub(super) struct Record {
    scenario: Arc<Scenario>,
    rolls: Arc<Mutex<Vec<u8>>>,
}

impl Record {
    pub(super) fn new(scenario: Scenario) -> Self {
        Self { scenario: Arc::new(scenario), rolls: Arc::default() }
    }

    pub(super) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Adds what the dice have rolled since the last time.
    pub(super) fn update(&self, dice: &Dice) {
        let mut rolls = self.rolls();
        let known = rolls.len();
        rolls.extend(&dice.rolled()[known..]);
    }

    pub(super) fn save(&self, path: &Path, screen: &Screen) -> Result<()> {
        if is_stdin(path) {
            return Err(Error::new("a game cannot be saved to `-`; give the name of a file"));
        }
        let rolls = self.rolls();
        let text = write::saved_game(&self.scenario, &rolls);
        write_atomically(path, text.as_bytes()).map_err(|error| Error::writing(path, &error))?;
        screen.note(&format!("Saved to {}\n", shown(path)));
        Ok(())
    }

    /// Arranges for Ctrl-C to save, and warns now if that is bound to fail.
    pub(super) fn save_if_interrupted(&self, path: &Path, screen: &Screen) {
        if path.is_dir() || !folder_of(path).is_dir() {
            screen.warn(format!(
                "{} cannot be written; use `save FILE` before you stop",
                shown(path)
            ));
        }
        let (record, path, notes) = (self.clone(), path.to_owned(), screen.clone());
        interrupt::before_exit(screen, move || record.save(&path, &notes));
    }

    fn rolls(&self) -> MutexGuard<'_, Vec<u8>> {
        self.rolls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Saves a game to a file.

use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::cli::interrupt;
use crate::cli::outputs::Files;
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result, shown};
use crate::game::Game;
use crate::scenario::{Scenario, Setup, golden, write};
use crate::support::files::is_stream;
use crate::support::text::encoding::plain_text;
use crate::support::text::printable;
use crate::support::threads::lock;
use crate::support::writing;

/// Checks that a game can be saved to `path`. `prepared` is the scenario file that is being played,
/// if there is one. Saving over that file is an error, because its comments and layout would be
/// lost.
pub(super) fn check(path: &Path, prepared: Option<&Path>) -> Result<()> {
    let mut files = Files::default();
    files.reads(Path::new("-"));
    prepared.into_iter().for_each(|file| files.reads(file));
    files.writes(path, "the saved game")
}

/// Returns a message with the commands that resume the game saved at `path`, and that turn it into
/// a test. The message is empty if `path` is a stream, such as `/dev/stdout`.
pub(super) fn next_steps(path: &Path) -> String {
    if is_stream(path) {
        return String::new();
    }
    let file = for_shell(path);
    let mut text = format!("  To go on later:           ladders --resume {file}\n");
    if golden::path_for(path) != path {
        text += &format!("  To make it a golden test: ladders check --bless {file}\n");
    }
    text
}

/// Returns `path` as it must be typed in a command. It adds quotes if the path has a space or
/// another special character, as in `'my game.yaml'`.
fn for_shell(path: &Path) -> String {
    let mut text = printable(&path.to_string_lossy());
    if text.starts_with('-') {
        text.insert_str(0, "./");
    }
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Holds what is needed to save a game: how the game began, and the rolls so far. All clones of a
/// `Record` share the same rolls, so the thread that handles Ctrl-C can save the game too.
#[derive(Clone)]
pub(super) struct Record {
    scenario: Arc<Scenario>,
    progress: Arc<Mutex<Progress>>,
}

struct Progress {
    rolls: Vec<u8>,
    /// The rolls that were last saved to a file. In a resumed game, these start as the rolls of the
    /// `--resume` file.
    saved_rolls: Vec<u8>,
    is_over: bool,
}

impl Record {
    /// Creates the record of a game. `rolls` are the rolls that have already been made, and they
    /// count as already saved.
    pub(super) fn new(scenario: Scenario, rolls: Vec<u8>) -> Self {
        let progress = Progress { saved_rolls: rolls.clone(), rolls, is_over: false };
        Self { scenario: Arc::new(scenario), progress: Arc::new(progress.into()) }
    }

    pub(super) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Updates the recorded rolls: keeps only the first `kept` of them, and then adds `faces`.
    /// `game` must be the game as it is after all of these rolls.
    pub(super) fn update(&self, kept: usize, faces: &[u8], game: &Game) {
        let mut progress = lock(&self.progress);
        progress.rolls.truncate(kept);
        progress.rolls.extend(faces);
        progress.is_over = game.is_over();
    }

    /// Saves the game, and returns the message for the user.
    pub(super) fn save(&self, path: &Path) -> Result<String> {
        let mut progress = lock(&self.progress);
        let text = write::saved_game(&self.scenario, &progress.rolls);
        let is_ours = |old: &[u8]| self.is_earlier_point(old, &progress.rolls);
        let kept = writing::replace(path, text.as_bytes(), is_ours, writing::old_names(path))
            .map_err(|error| Error::writing(path, &error))?;
        progress.saved_rolls = progress.rolls.clone();
        let kept =
            kept.map(|kept| format!("What {} held is kept as {}\n", shown(path), shown(&kept)));
        Ok(format!("{}Saved to {}\n", kept.unwrap_or_default(), shown(path)))
    }

    /// Saves an unfinished game in the temporary folder, if it has moves that are not saved.
    pub(super) fn save_unsaved_moves(&self, screen: &Screen) {
        let mut progress = lock(&self.progress);
        if progress.is_over || progress.saved_rolls.starts_with(&progress.rolls) {
            return;
        }
        let text = write::saved_game(&self.scenario, &progress.rolls);
        match writing::new_temporary_file("ladders-", ".yaml", text.as_bytes()) {
            Ok(path) => screen.note(&format!(
                "\nThe game is kept in the temporary folder. To go on with it:\nladders --resume {}\n",
                for_shell(&path)
            )),
            Err(error) => screen.warn(format!("the game could not be kept: {error}")),
        }
        progress.saved_rolls = progress.rolls.clone();
    }

    /// Returns true if `file` (the contents of a file) is an earlier save of this game, and nobody
    /// has edited it. The file's rolls must match the start of `rolls`, which are this game's rolls
    /// so far.
    fn is_earlier_point(&self, file: &[u8], rolls: &[u8]) -> bool {
        let Ok(earlier) = Setup::read(file).and_then(Setup::build) else { return false };
        earlier.rolls().is_some_and(|then| {
            let saved_then = write::saved_game(&self.scenario, then);
            rolls.starts_with(then) && plain_text(file).lines().eq(saved_then.lines())
        })
    }

    /// Makes Ctrl-C save the game to `path`.
    pub(super) fn save_if_interrupted(&self, path: &Path, screen: &Screen) {
        let (record, path, notes) = (self.clone(), path.to_owned(), screen.clone());
        interrupt::before_exit(screen, move || record.save(&path).map(|text| notes.note(&text)));
    }

    /// Makes Ctrl-C call [`Record::save_unsaved_moves`] before the program exits. The call comes
    /// after all other clean-up, so that the message about the save is the last text on the screen.
    pub(super) fn save_unsaved_moves_if_interrupted(&self, screen: &Screen) {
        let (record, notes) = (self.clone(), screen.clone());
        interrupt::last_before_exit(screen, move || {
            record.save_unsaved_moves(&notes);
            Ok(())
        });
    }
}

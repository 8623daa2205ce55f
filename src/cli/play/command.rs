//! The commands that a player can type during a game.

use std::path::PathBuf;

use crate::game::{Dice, Rules, Throw};
use crate::support::text::quoted;
use crate::support::text::words::{self, Parsed};

/// The text that the `help` command prints. The text is short, so that the board fits on the screen
/// under it.
pub(super) const HELP: &str =
    "  Enter      make the next move        board      draw the whole board
  roll 4     make it with that face    status     show squares and items
  auto [N]   make N moves, or all      rules      show the rules of this game
  undo [N]   take back N moves, or 1   save FILE  save, to go on with --resume
  why        explain the last move     help       show this list
  odds       each chance to win        quit       stop here
";

const NAMES: [&str; 11] =
    ["roll", "auto", "undo", "why", "odds", "board", "status", "rules", "save", "help", "quit"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    Roll,
    RollAs(Throw),
    /// `Auto(Some(n))` makes up to `n` moves. `Auto(None)` plays to the end of the game.
    Auto(Option<usize>),
    Undo(usize),
    Why,
    Odds,
    Board,
    Status,
    Rules,
    Save(PathBuf),
    Help,
    Quit,
}

impl Command {
    /// Parses one command. `line` must have no spaces at its start or end.
    pub(super) fn parse(line: &str, rules: Rules) -> Parsed<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let command = match word.to_lowercase().as_str() {
            "auto" if !rest.is_empty() => {
                return words::number(rest, 0..=Dice::MOST_ROLLS).map(Some).map(Self::Auto);
            }
            "undo" if !rest.is_empty() => {
                return words::number(rest, 1..=Dice::MOST_ROLLS).map(Self::Undo);
            }
            "roll" if !rest.is_empty() => return throw(rest, rules).map(Self::RollAs),
            "undo" => Self::Undo(1),
            "why" | "why?" => Self::Why,
            "odds" => Self::Odds,
            "save" => return file_name(rest).map(Self::Save),
            "" | "roll" => Self::Roll,
            "auto" => Self::Auto(None),
            "board" => Self::Board,
            "status" => Self::Status,
            "rules" => Self::Rules,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            "redo" => {
                return Err(
                    "there is no `redo`; after `undo`, Enter rolls the same dice again".into()
                );
            }
            "load" | "open" | "resume" => {
                return Err(
                    "to go on with a saved game, quit and run: ladders --resume FILE".into()
                );
            }
            _ => return Err(words::unknown(word, "command", &NAMES)),
        };
        if !rest.is_empty() {
            return Err(format!(
                "{} takes nothing after it; leave out {}",
                quoted(word),
                quoted(rest)
            ));
        }
        Ok(command)
    }
}

/// Parses the text after the `roll` command, such as `4` or `6 6 2`. The text must list all the
/// rolls of exactly one move.
fn throw(text: &str, rules: Rules) -> Parsed<Throw> {
    let mut throw = Throw::default();
    for part in text.split([' ', '\t', ',', '+']).filter(|part| !part.is_empty()) {
        if !throw.needs_another_roll(rules) {
            return Err(format!(
                "the throw ends before {}; give the faces of one move",
                quoted(part)
            ));
        }
        throw.add(words::number(part, 1..=rules.die().faces())?);
    }
    if throw.needs_another_roll(rules) {
        let faces: String = throw.faces().iter().map(|face| format!(" {face}")).collect();
        return Err(format!(
            "this throw needs another roll; give every face, as in: roll{faces} 2"
        ));
    }
    Ok(throw)
}

/// Parses a file name. Quotes around the name are removed, and `~/` at its start means the user's
/// home folder.
fn file_name(text: &str) -> Parsed<PathBuf> {
    let name = text.trim_matches(['"', '\'', '“', '”']);
    if name.is_empty() {
        return Err("`save` needs the name of a file, as in: save game.yaml".into());
    }
    Ok(match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    })
}

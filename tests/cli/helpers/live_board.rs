//! Playing on the live board.

use super::*;

pub(crate) const READY: &str =
    "--seed 7 --rules assignment --difficulty medium --snakes 8 --ladders 8 --players";

pub(crate) const PROMPT: &str = "Enter to roll: ";

pub(crate) fn lecture_on(folder: &Folder, line: &str, lines: u16, columns: u16) -> Terminal {
    let mut command = folder.command(line);
    command.env("LC_ALL", "C.UTF-8");
    let mut terminal = Terminal::sized(command, lines, columns);
    terminal.sees(PROMPT);
    terminal
}

/// Types a command, and gives the screen once the prompt is back.
pub(crate) fn type_command(terminal: &mut Terminal, line: &str) -> String {
    terminal.types(&format!("{line}\r"));
    terminal.sees(PROMPT);
    terminal.screen().contents()
}

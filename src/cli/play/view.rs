//! Decides what is shown in addition to the transcript (the text of the moves). This can be a "live
//! board", which is redrawn after each move, or a few lines of text, or nothing.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use super::keyboard::Keyboard;
use super::panel;
use super::speed;
use super::terminal::{NO_PICTURE, Terminal};
use crate::cli::screen::Screen;
use crate::game::{Game, Throw};
use crate::render::{self, Line, Scene, Size};
use crate::support::text::printable;

/// The values of `--view`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Choice {
    /// A live board, where the terminal allows it
    Auto,
    /// A small live board in ASCII, for a poor font or wide East Asian symbols
    Compact,
    /// Only lines, one after another, as for a screen reader
    Plain,
}

impl Choice {
    /// Returns a copy of `screen` for this view. For the compact view, Unicode symbols are turned off.
    pub(super) fn applied_to(self, screen: &Screen) -> Screen {
        let mut screen = screen.clone();
        screen.notes.unicode &= self != Self::Compact;
        screen
    }
}

/// Says whether a move was asked for on its own or by `auto`. This decides how the move is
/// animated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// A person asked for one move, and will watch it.
    OneMove,
    /// The `auto` command asked for the move. The move is animated only if a delay is set.
    Automatic,
}

/// What happens when the user presses Enter without typing a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EnterAction {
    Roll,
    Leave,
}

pub(super) struct View<'a> {
    screen: &'a Screen,
    terminal: Option<&'a Terminal>,
    choice: Choice,
    /// Whether the board is drawn under the prompt.
    is_live: bool,
    delay: Option<Duration>,
    /// The game as it was just before the last move, and the dice rolls of that move.
    pub(super) last_move: Option<(Game, Throw)>,
    /// The text of the rule that `--show` explains. The text stays above the board.
    rule: Option<String>,
    /// How many lines of the transcript the last move printed.
    move_lines: usize,
    /// How many lines were printed in reply to commands, such as `help`, since the last move or
    /// prompt. The board is drawn smaller, so that those lines stay on the screen.
    answer_lines: usize,
}

/// Whether standard output and standard error both go to a terminal that has room for the board.
pub(super) fn has_room_for_panel() -> bool {
    io::stdout().is_terminal() && panel::size().fits_panel()
}

impl<'a> View<'a> {
    pub(super) fn new(
        screen: &'a Screen,
        terminal: Option<&'a Terminal>,
        choice: Choice,
        delay: Option<Duration>,
    ) -> Self {
        let is_seen = io::stderr().is_terminal() || io::stdout().is_terminal();
        let is_live = terminal.is_some() && has_room_for_panel();
        let delay = delay.filter(|_| is_seen);
        Self {
            screen,
            terminal,
            choice,
            is_live,
            delay,
            last_move: None,
            rule: None,
            move_lines: 0,
            answer_lines: 0,
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.is_live
    }

    /// Whether the moves of `auto` are made with no delay and no animation.
    pub(super) fn is_instant(&self) -> bool {
        self.delay.is_none_or(|delay| delay.is_zero())
    }

    /// Returns a board to print once, at the start of the game, on a terminal where the board is
    /// not redrawn after each move. Returns `None` otherwise, and also with `--view plain`, which
    /// is for screen readers (programs that read the screen aloud).
    pub(super) fn opening_board(&self, game: &Game) -> Option<String> {
        let is_wanted = io::stderr().is_terminal() && !self.is_live && self.choice != Choice::Plain;
        is_wanted.then(|| render::whole_board(game, None, self.screen.notes))
    }

    /// If the board is redrawn after each move ("live"), stores `rule` to be shown above the board
    /// for the whole game, and returns an empty string. Otherwise, returns `rule` for the caller to
    /// print.
    pub(super) fn pin_rule(&mut self, rule: String) -> String {
        if !self.is_live {
            return rule;
        }
        self.rule = Some(rule);
        String::new()
    }

    /// Moves or hides the board, so that `text` can be printed above it. Call this before printing `text`.
    pub(super) fn make_room_for(&self, text: &str) {
        // In a `--show` example, the board may be drawn smaller after `text` is printed. Hide the
        // board until then, because at its old size it could push lines off the top of the screen.
        if self.rule.is_some() {
            return self.hide();
        }
        self.terminal.iter().for_each(|terminal| terminal.panel().make_room_for(text));
    }

    /// Hides the prompt and the board. Call this before printing text whose size is not known in advance.
    pub(super) fn hide(&self) {
        self.terminal.iter().for_each(|terminal| terminal.panel().hide());
    }

    /// Prints the answer to a command. The text stays on the screen until the next command.
    pub(super) fn answer(&mut self, text: &str) {
        self.make_room_for(text);
        self.screen.note(text);
        self.answer_lines = self.answer_lines.saturating_add(text.lines().count());
    }

    /// Records how many lines a move printed. In a `--show` example, the board shrinks to keep those lines
    /// on the screen. In a normal game, the board keeps its size.
    pub(super) fn keep_move(&mut self, lines: &str) {
        (self.move_lines, self.answer_lines) = (lines.lines().count(), 0);
    }

    /// Adds the number of lines in `lines` to the count of lines that the last move printed.
    pub(super) fn keep_also(&mut self, lines: &str) {
        self.move_lines += lines.lines().count();
    }

    /// Prints the command that was typed. The prompt is erased and redrawn, so without this the command
    /// would be missing when the user scrolls back.
    pub(super) fn record_command(&self, line: &str) {
        if !line.is_empty() {
            let line = format!("> {}\n", printable(line));
            self.make_room_for(&line);
            self.screen.note(&line);
        }
    }

    /// Prints the whole board, for the `board` command. The usual board under the prompt is hidden
    /// until the next command, so that the screen does not show two boards.
    pub(super) fn print_board(&mut self, game: &Game) {
        self.answer(&render::whole_board(game, self.is_live.then(panel::size), self.screen.notes));
        self.answer_lines = usize::MAX;
    }

    /// Reads the keys that were pressed during `auto`. `+` and `-` change the delay. Returns true
    /// if any other key was pressed, which means that `auto` must stop. If `self.terminal` is
    /// `None`, keys arrive only after Enter is pressed.
    pub(super) fn read_auto_keys(&mut self) -> bool {
        let mut must_stop = false;
        for key in self.terminal.map_or_else(|| Keyboard::default().take_all(), Terminal::take_keys)
        {
            match speed::delay_after(key, self.delay.unwrap_or_default()) {
                Some(delay) => self.delay = self.delay.and(Some(delay)),
                None => must_stop = true,
            }
        }
        must_stop
    }

    /// Shows the speed of `auto`, and the keys that change the speed, in place of the prompt.
    pub(super) fn show_auto_keys(&self) {
        if let (Some(terminal), Some(delay), true) = (self.terminal, self.delay, self.is_live) {
            terminal.set_caption(speed::caption(delay));
        }
    }

    pub(super) fn hide_auto_keys(&self) {
        self.terminal.iter().for_each(|terminal| terminal.set_caption(String::new()));
    }

    /// Returns the prompt, and a function that draws the board under the prompt.
    pub(super) fn prompt(
        &mut self,
        game: &Game,
        action: EnterAction,
    ) -> (String, impl Fn(Size) -> Vec<Line> + use<>) {
        let look = self.screen.notes;
        let whose =
            if self.is_live { render::next_up(game, look) } else { render::buttons(game, look) };
        let live = self.is_live.then(|| self.picture(self.scene(game), self.lines_to_keep()));
        let picture = move |size: Size| live.as_ref().map_or(Vec::new(), |picture| picture(size));
        (self.move_lines, self.answer_lines) = (0, 0);
        let action = if action == EnterAction::Roll { "roll" } else { "leave" };
        (format!("{whose} Enter to {action}: "), picture)
    }

    /// Animates a move. An automatic move lasts as long as the delay: first comes a pause, and then the
    /// animation, which takes at most half of the delay.
    pub(super) fn animate(&self, game: &Game, throw: Throw, pace: Pace) {
        let delay = match (pace, self.delay) {
            (_, Some(Duration::ZERO)) | (Pace::Automatic, None) => return,
            (Pace::Automatic, delay) => delay,
            (Pace::OneMove, _) => None,
        };
        let Some(terminal) = self.terminal else { return thread::sleep(delay.unwrap_or_default()) };
        let mut deadline = Instant::now();
        if !self.is_live {
            delay.inspect(|&delay| _ = terminal.show(NO_PICTURE, deadline + delay));
            return;
        }
        let frames = render::motion(game, throw);
        let natural: Duration = frames.iter().map(|frame| frame.time).sum();
        let time = delay.map_or(natural, |delay| natural.min(delay / 2));
        if let Some(delay) = delay {
            deadline += delay - time;
            terminal.show(&self.picture(self.scene(game), 0), deadline);
        }
        for frame in frames {
            deadline += frame.time.mul_f64(time.div_duration_f64(natural));
            if terminal.show(&self.picture(frame.scene, 0), deadline) {
                break;
            }
        }
    }

    /// Prints the board one last time, so that it stays on the screen after the program ends. If
    /// the game is over, the winners' podium is shown too.
    pub(super) fn leave(&self, game: &Game) {
        if self.is_live {
            // The board is at least one line shorter than the screen, so the shell's prompt will
            // fit under it.
            let lines = self.picture(self.scene(game), 0)(panel::size());
            self.screen.note(&lines.iter().map(|line| line.printed() + "\n").collect::<String>());
        }
    }

    fn scene(&self, game: &Game) -> Scene {
        match &self.last_move {
            Some((before, throw)) => Scene::after(before, *throw),
            None => Scene::of(game),
        }
    }

    /// Returns how many lines of text above the prompt must stay visible when the board is drawn.
    fn lines_to_keep(&self) -> usize {
        let move_lines = if self.rule.is_some() { self.move_lines } else { 0 };
        self.answer_lines.saturating_add(move_lines)
    }

    fn picture(&self, scene: Scene, lines_to_keep: usize) -> impl Fn(Size) -> Vec<Line> + use<> {
        let (look, rule) = (self.screen.notes, self.rule.clone());
        move |size| match &rule {
            Some(rule) => render::example_panel(&scene, rule, size, lines_to_keep, look),
            None => render::panel(&scene, size, lines_to_keep, look),
        }
    }
}

//! Decides what is shown in addition to the transcript (the text of the moves). This can be a "live
//! board", which is drawn under the prompt and redrawn after each move. It can also be a few lines
//! of text, or nothing.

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
    /// A board redrawn after each move, if possible
    Auto,
    /// A small ASCII board. Use this if symbols are missing or too wide
    Compact,
    /// Text only. Use this with a screen reader
    Plain,
}

impl Choice {
    /// Returns a copy of `screen`. If `self` is `Compact`, the copy draws the board and messages
    /// without Unicode symbols.
    pub(super) fn applied_to(self, screen: &Screen) -> Screen {
        let mut screen = screen.clone();
        screen.notes.unicode &= self != Self::Compact;
        screen
    }
}

/// Says whether a move is a single move, or is one of the moves of `auto`. The two kinds are
/// animated differently.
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
    /// Whether the board is "live": drawn under the prompt, and redrawn after each move.
    is_live: bool,
    delay: Option<Duration>,
    /// The game as it was just before the last move, and the dice rolls of that move. This is
    /// `None` before the first move.
    pub(super) last_move: Option<(Game, Throw)>,
    /// The text of the rule that `--show` explains, which stays above the board. This is `None`
    /// without `--show`, or if `is_live` is false.
    rule: Option<String>,
    /// How many lines of the transcript the last move printed.
    move_lines: usize,
    /// How many lines of replies to commands (such as `help`) were printed since the last move or
    /// prompt. The board is drawn smaller if those lines need the room.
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

    /// Returns a board to print once, at the start of the game. It is for terminals that do not
    /// redraw the board after each move. Returns `None` if the board is redrawn, if there is no
    /// terminal, or with `--view plain`.
    pub(super) fn opening_board(&self, game: &Game) -> Option<String> {
        let is_wanted = io::stderr().is_terminal() && !self.is_live && self.choice != Choice::Plain;
        is_wanted.then(|| render::whole_board(game, None, self.screen.notes))
    }

    /// Stores `rule` so that it stays above the board, and returns an empty string. If the board is
    /// not redrawn after each move (`is_live` is false), returns `rule` instead, for the caller to
    /// print.
    pub(super) fn pin_rule(&mut self, rule: String) -> String {
        if !self.is_live {
            return rule;
        }
        self.rule = Some(rule);
        String::new()
    }

    /// Moves or hides the board, so that `text` can be printed above it. Call this before printing
    /// `text`.
    pub(super) fn make_room_for(&self, text: &str) {
        // `self.rule` is set only with `--show`. In that mode, the board may have to shrink to
        // leave room for `text`. Hide the board instead of moving it down, because the larger board
        // could push lines off the top of the screen.
        if self.rule.is_some() {
            return self.hide();
        }
        self.terminal.iter().for_each(|terminal| terminal.panel().make_room_for(text));
    }

    /// Hides the prompt and the board. Call this before printing text whose size is not known in
    /// advance.
    pub(super) fn hide(&self) {
        self.terminal.iter().for_each(|terminal| terminal.panel().hide());
    }

    /// Prints `text` as the reply to a command. Also counts its lines, so that the next board can
    /// leave room for them on the screen.
    pub(super) fn answer(&mut self, text: &str) {
        self.make_room_for(text);
        self.screen.note(text);
        self.answer_lines = self.answer_lines.saturating_add(text.lines().count());
    }

    /// Records how many lines the last move printed, and resets `answer_lines` to 0. With `--show`,
    /// the board is drawn smaller if the move's lines need the room.
    pub(super) fn keep_move(&mut self, lines: &str) {
        (self.move_lines, self.answer_lines) = (lines.lines().count(), 0);
    }

    /// Counts `lines` as part of the last move's text, by adding their number to `move_lines`.
    pub(super) fn keep_also(&mut self, lines: &str) {
        self.move_lines += lines.lines().count();
    }

    /// Prints the typed command above the prompt, so that the user can scroll back and see it. The
    /// copy on the prompt's line is erased when the next prompt is drawn.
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

    /// Reads the keys that were pressed during `auto`, and returns true if `auto` must stop. `+`
    /// and `-` change the delay, and any other key stops `auto`.
    ///
    /// If `self.terminal` is `None`, the terminal sends the keys only after Enter is pressed.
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

    /// Animates the move that `throw` makes in `game`. With `Pace::Automatic`, this takes the time
    /// `self.delay`: there is a pause, and then an animation that uses at most half of that time.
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

    /// Prints the board one last time, so that it stays on the screen after the program ends. A
    /// finished game also shows the winners' podium, if it fits. Does nothing if `is_live` is
    /// false.
    pub(super) fn leave(&self, game: &Game) {
        if self.is_live {
            // `picture` always leaves at least one line of the screen free. The shell's prompt uses
            // that line after the program ends.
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

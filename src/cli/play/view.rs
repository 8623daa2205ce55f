//! What a game shows besides its transcript: a live panel, a few lines, or nothing.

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
    /// The screen to play on. The compact view treats it as a screen that has only ASCII.
    pub(super) fn applied_to(self, screen: &Screen) -> Screen {
        let mut screen = screen.clone();
        screen.notes.unicode &= self != Self::Compact;
        screen
    }
}

/// Who asked for a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// A person, who will watch it.
    OneMove,
    /// `auto`, which is instant unless there is a delay.
    Automatic,
}

/// What Enter does at the prompt.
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
    /// The last move's throw, and the game just before it.
    pub(super) last_move: Option<(Game, Throw)>,
    /// The rule that an example shows. It stays above the board.
    rule: Option<String>,
    /// How many lines of the transcript the last move printed.
    move_lines: usize,
    /// How many lines of answers came after that. The board shrinks to keep an answer in sight.
    answer_lines: usize,
}

/// Whether both streams go to a terminal that has room for the board.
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

    /// Whether automatic moves are made without being shown.
    pub(super) fn is_instant(&self) -> bool {
        self.delay.is_none_or(|delay| delay.is_zero())
    }

    /// The board for a terminal that has no panel, except in the plain view, which is for screen readers.
    pub(super) fn opening_board(&self, game: &Game) -> Option<String> {
        let is_wanted = io::stderr().is_terminal() && !self.is_live && self.choice != Choice::Plain;
        is_wanted.then(|| render::whole_board(game, None, self.screen.notes))
    }

    /// Keeps a rule in the live panel for the whole game. Returns the text that must be printed
    /// instead, which is nothing if there is a panel.
    pub(super) fn pin_rule(&mut self, rule: String) -> String {
        if !self.is_live {
            return rule;
        }
        self.rule = Some(rule);
        String::new()
    }

    /// Call this before `text` is printed.
    pub(super) fn make_room_for(&self, text: &str) {
        // An example's board may be about to shrink. At its old size it could push lines out of sight.
        if self.rule.is_some() {
            return self.hide();
        }
        self.terminal.iter().for_each(|terminal| terminal.panel().make_room_for(text));
    }

    /// Call this before printing something that is not known in advance.
    pub(super) fn hide(&self) {
        self.terminal.iter().for_each(|terminal| terminal.panel().hide());
    }

    /// Prints a note, which stays in sight until the next command.
    pub(super) fn answer(&mut self, text: &str) {
        self.make_room_for(text);
        self.screen.note(text);
        self.answer_lines = self.answer_lines.saturating_add(text.lines().count());
    }

    /// Call this after a move's lines are printed. An example keeps them in sight. In a game, the
    /// board never changes its size for them.
    pub(super) fn keep_move(&mut self, lines: &str) {
        (self.move_lines, self.answer_lines) = (lines.lines().count(), 0);
    }

    /// Counts these lines as part of the last move.
    pub(super) fn keep_also(&mut self, lines: &str) {
        self.move_lines += lines.lines().count();
    }

    /// The live prompt is drawn again in place, so what was typed at it is printed for the scrollback.
    pub(super) fn record_command(&self, line: &str) {
        if !line.is_empty() {
            let line = format!("> {}\n", printable(line));
            self.make_room_for(&line);
            self.screen.note(&line);
        }
    }

    /// Prints the whole board. The panel would be a second copy, so it stays away until the next command.
    pub(super) fn print_board(&mut self, game: &Game) {
        self.answer(&render::whole_board(game, self.is_live.then(panel::size), self.screen.notes));
        self.answer_lines = usize::MAX;
    }

    /// Reads the keys that were pressed during `auto`. `+` and `-` change the delay. Returns true if
    /// another key was pressed. A terminal that the game does not control sends nothing until Enter.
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

    /// Shows the speed of `auto` and its keys, where the prompt would be.
    pub(super) fn show_auto_keys(&self) {
        if let (Some(terminal), Some(delay), true) = (self.terminal, self.delay, self.is_live) {
            terminal.set_caption(speed::caption(delay));
        }
    }

    pub(super) fn hide_auto_keys(&self) {
        self.terminal.iter().for_each(|terminal| terminal.set_caption(String::new()));
    }

    /// The prompt, and the picture to go under it.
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

    /// Shows a move that is about to be made. An automatic one takes the delay: first a pause, and
    /// then its motion in at most half of that time.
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

    /// Leaves the last position on the screen, with the podium if the game is over.
    pub(super) fn leave(&self, game: &Game) {
        if self.is_live {
            // One line is left for the shell's prompt, as it was for ours.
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

    /// How many lines above the prompt the board must leave on the screen.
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

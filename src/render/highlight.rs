//! The events that should catch the eye, and the colour of each.

use console::Style;

use super::Look;
use crate::game::{Action, Event, Player, Square};

/// How such an event is shown.
#[derive(Clone, Debug)]
pub(super) struct Highlight {
    words: String,
    /// A strong colour, which can be read on a dark and on a light terminal.
    colour: u8,
    /// A pale shade of it, for the squares.
    pub(super) tint: u8,
    pub(super) squares: [Square; 2],
}

impl Highlight {
    pub(super) fn of(event: &Event) -> Option<Self> {
        let (title, colour, tint, from, to) = match *event.action() {
            Action::Slid(snake) => ("SNAKE!", 162, 218, snake.head(), snake.tail()),
            Action::Climbed(ladder) => ("LADDER!", 30, 158, ladder.foot(), ladder.top()),
            Action::UsedBigStick { from, to } => ("BIG STICK!", 64, 192, from, to),
            Action::FedBiscuit { head } => ("BISCUIT! The snake is fed", 166, 222, head, head),
            Action::SentBack { from, to, .. } => ("KNOCKED BACK!", 160, 210, from, to),
            _ => return None,
        };
        let words =
            if from == to { format!("{title} on {to}") } else { format!("{title} {from} to {to}") };
        Some(Self { words, colour, tint, squares: [from, to] })
    }

    /// A label for the panel. Its marks make it stand out where there is no colour.
    pub(super) fn banner(&self, look: Look) -> String {
        let style = Style::new().bold().color256(231).on_color256(self.colour);
        look.paint(&style, &format!(">> {} <<", self.words))
    }
}

/// A move's lines of the transcript, with the names and the highlights in colour.
pub(crate) fn move_lines(events: &[Event], players: &[Player], look: Look) -> String {
    let line = |event: &Event| {
        let line = event.to_string();
        let Some(highlight) = look.colour.then(|| Highlight::of(event)).flatten() else {
            return look.transcript(line, players) + "\n";
        };
        let (name, rest) = line.split_at(event.player().len() + "[] ".len());
        let rest = look.paint(&Style::new().bold().color256(highlight.colour), rest);
        format!("{}{rest}\n", look.transcript(name.into(), players))
    };
    events.iter().map(line).collect()
}

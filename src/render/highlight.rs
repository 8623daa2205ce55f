//! Shows the important events of a move, such as climbing a ladder, as short coloured messages
//! (banners).

use console::Style;

use super::Look;
use crate::game::{Action, Event, Item, Player, Square};
use crate::support::text::{lines_within, ordinal};

/// The text and the colour that are used to show an important event, such as climbing a ladder.
#[derive(Clone, Debug)]
pub(super) struct Highlight {
    /// Says what happened, as in `LADDER!`.
    title: &'static str,
    /// Gives more information, as in `7 to 29` or `1st place`.
    detail: String,
    /// The colour for this kind of event. Each colour is easy to see in both a dark and a light
    /// terminal.
    colour: u8,
    /// The square where the event began, and the square where it ended. The two are equal if the
    /// piece did not move. `None` means that the event is a player finishing the game.
    pub(super) squares: Option<[Square; 2]>,
}

impl Highlight {
    pub(super) fn of(event: &Event) -> Option<Self> {
        let journey = |title, colour, from: Square, to: Square| {
            let detail = if from == to { format!("on {to}") } else { format!("{from} to {to}") };
            Self { title, detail, colour, squares: Some([from, to]) }
        };
        Some(match *event.action() {
            Action::Slid(snake) => journey("SNAKE!", 133, snake.head(), snake.tail()),
            Action::Climbed(ladder) => journey("LADDER!", 130, ladder.foot(), ladder.top()),
            Action::UsedBigStick { from, to } => journey("BIG STICK!", 64, from, to),
            Action::FedBiscuit { head } => journey("SNAKE FED!", 166, head, head),
            Action::SentBack { from, to, .. } => journey("KNOCKED BACK!", 167, from, to),
            Action::PickedUp { ref item, square } => {
                let title = match item {
                    Item::Biscuit(_) => "GOT A BISCUIT!",
                    Item::BigStick(_) => "GOT A BIG STICK!",
                };
                journey(title, 30, square, square)
            }
            Action::Finished { place } => {
                let title = if place == 1 { "WINNER!" } else { "FINISHED!" };
                Self {
                    title,
                    detail: format!("{} place", ordinal(place)),
                    colour: 67,
                    squares: None,
                }
            }
            _ => return None,
        })
    }

    /// Returns the title and the detail on one line, as in `>> LADDER! 7 to 29 <<`. The `>>` and
    /// `<<` make the line easy to notice even without colour.
    pub(super) fn banner(&self, look: Look) -> String {
        look.paint(&self.style(), &format!(">> {} {} <<", self.title, self.detail))
    }

    /// Returns the title and the detail as coloured lines, each `width` columns wide.
    pub(super) fn block(&self, width: usize, look: Look) -> Vec<String> {
        let whole = format!("{} {}", self.title, self.detail);
        let lines = match whole.len() <= width {
            true => vec![whole],
            false => [lines_within(self.title, width), lines_within(&self.detail, width)].concat(),
        };
        lines.iter().map(|line| look.paint(&self.style(), &format!("{line:^width$}"))).collect()
    }

    fn style(&self) -> Style {
        Style::new().bold().color256(231).on_color256(self.colour)
    }
}

/// Returns the lines that describe one move in the transcript (the printed record of the game). The
/// players' names and the important events are in colour.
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

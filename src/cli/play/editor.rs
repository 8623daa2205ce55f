//! A line while it is being typed: an answer to a question, or a command.

use console::{measure_text_width, truncate_str};

use super::keyboard::Key;

const LONGEST_LINE: usize = 4096;

/// What the up and down arrows fill in.
#[derive(Clone, Copy)]
pub(super) enum Arrows<'a> {
    /// A question's choices, in a ring, and the index of its default.
    Choices(&'a [&'a str], usize),
    /// Earlier commands, oldest first.
    History(&'a [String]),
}

pub(super) struct Editor<'a> {
    pub(super) typed: String,
    arrows: Arrows<'a>,
    /// The index of what the arrows filled in last. In a history, its length is the new line.
    position: usize,
}

impl Arrows<'_> {
    pub(super) const NONE: Self = Self::History(&[]);
}

impl<'a> Editor<'a> {
    pub(super) fn new(arrows: Arrows<'a>) -> Self {
        let position = match arrows {
            Arrows::Choices(_, default) => default,
            Arrows::History(lines) => lines.len(),
        };
        Self { typed: String::new(), arrows, position }
    }

    pub(super) fn press(&mut self, key: Key) {
        let typed = &mut self.typed;
        match key {
            Key::Character(character) if typed.len() < LONGEST_LINE => typed.push(character),
            Key::Backspace => drop(typed.pop()),
            Key::DeleteLine => typed.clear(),
            Key::DeleteWord => typed.truncate(typed.trim_end().rfind(' ').map_or(0, |at| at + 1)),
            Key::Up | Key::Down => self.step(key == Key::Up),
            _ => {}
        }
    }

    fn step(&mut self, is_up: bool) {
        match self.arrows {
            Arrows::History([]) | Arrows::Choices([], _) => {}
            Arrows::Choices(choices, _) => {
                let steps = if is_up { choices.len() - 1 } else { 1 };
                self.position = (self.position + steps) % choices.len();
                self.typed = choices[self.position].into();
            }
            Arrows::History(lines) => {
                let next = if is_up { self.position.saturating_sub(1) } else { self.position + 1 };
                if next <= lines.len() {
                    self.position = next;
                    self.typed = lines.get(next).cloned().unwrap_or_default();
                }
            }
        }
    }

    /// The prompt and what is typed, cut so that the line never wraps. Typing pushes the end of
    /// the prompt out of sight first, and then its own beginning.
    pub(super) fn line(&self, prompt: &str, columns: usize) -> String {
        let room = columns.saturating_sub(measure_text_width(&self.typed) + 1);
        let prompt = truncate_str(prompt, room.max(columns / 2), "");
        let mut room = columns.saturating_sub(measure_text_width(&prompt) + 1);
        let is_hidden = |&(_, character): &(usize, char)| {
            let left = room.checked_sub(measure_text_width(character.encode_utf8(&mut [0; 4])));
            room = left.unwrap_or_default();
            left.is_none()
        };
        let hidden = self.typed.char_indices().rev().find(is_hidden);
        format!("{prompt}{}", &self.typed[hidden.map_or(0, |(at, c)| at + c.len_utf8())..])
    }
}

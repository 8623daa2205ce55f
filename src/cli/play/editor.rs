//! Edits a line while it is being typed. The line is an answer to a question, or a command.

use console::{measure_text_width, truncate_str};

use super::keyboard::Key;

const LONGEST_LINE: usize = 4096;

/// The texts that the up and down arrow keys can put on the line.
#[derive(Clone, Copy)]
pub(super) enum Arrows<'a> {
    /// Holds the possible answers to a question, and the index of the default answer. Pressing the
    /// down arrow on the last answer goes back to the first answer.
    Choices(&'a [&'a str], usize),
    /// Holds the commands that were typed earlier, oldest first.
    History(&'a [String]),
}

pub(super) struct Editor<'a> {
    /// The text on the left of the cursor. The rest of the line is in `after`.
    before: String,
    after: String,
    arrows: Arrows<'a>,
    /// The index in `arrows` of the choice or command that is selected now. With `Arrows::History`,
    /// an index equal to the list's length means a new, empty line.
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
        Self { before: String::new(), after: String::new(), arrows, position }
    }

    /// Returns all the text that has been typed.
    pub(super) fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub(super) fn press(&mut self, key: Key) {
        let Self { before, after, .. } = self;
        match key {
            Key::Character(character) if before.len() + after.len() < LONGEST_LINE => {
                before.push(character);
            }
            Key::Left => after.insert_str(0, &before.split_off(start_of_last_letter(before))),
            Key::Right => before.extend(after.drain(..end_of_first_letter(after))),
            Key::Home => after.insert_str(0, &std::mem::take(before)),
            Key::End => before.push_str(&std::mem::take(after)),
            Key::Backspace => before.truncate(start_of_last_letter(before)),
            Key::Delete => after.replace_range(..end_of_first_letter(after), ""),
            Key::DeleteWord => before.truncate(before.trim_end().rfind(' ').map_or(0, |at| at + 1)),
            Key::DeleteLine => self.replace_text(""),
            Key::Up | Key::Down => self.fill_in(key),
            _ => {}
        }
    }

    fn replace_text(&mut self, text: &str) {
        self.before = text.into();
        self.after.clear();
    }

    /// Replaces the typed text with the previous choice or command (for the up arrow), or with the
    /// next choice or command (for the down arrow).
    fn fill_in(&mut self, arrow: Key) {
        let is_up = arrow == Key::Up;
        match self.arrows {
            Arrows::History([]) | Arrows::Choices([], _) => {}
            Arrows::Choices(choices, _) => {
                let steps = if is_up { choices.len() - 1 } else { 1 };
                self.position = (self.position + steps) % choices.len();
                self.replace_text(choices[self.position]);
            }
            Arrows::History(lines) => {
                let next = if is_up { self.position.saturating_sub(1) } else { self.position + 1 };
                if next <= lines.len() {
                    self.position = next;
                    self.replace_text(lines.get(next).map_or("", String::as_str));
                }
            }
        }
    }

    /// Returns the line to draw (`prompt` and the typed text), and the width of the part that is on
    /// the right of the cursor.
    ///
    /// The line must fit in one row of the screen, which is `columns` wide. If the line is too
    /// long, the prompt is shortened. If it is still too long, only the text near the cursor is
    /// shown.
    pub(super) fn line(&self, prompt: &str, columns: usize) -> (String, usize) {
        let room = columns.saturating_sub(measure_text_width(&self.text()) + 1);
        let prompt = truncate_str(prompt, room.max(columns / 2), "");
        let mut room = columns.saturating_sub(measure_text_width(&prompt) + 1);
        let mut before: Vec<char> = take_columns(self.before.chars().rev(), &mut room);
        before.reverse();
        let after = String::from_iter(take_columns(self.after.chars(), &mut room));
        (format!("{prompt}{}{after}", String::from_iter(before)), measure_text_width(&after))
    }
}

/// Takes characters from the start of `characters` while they fit in `room` columns of the screen.
/// Returns those characters, and subtracts their width from `room`.
fn take_columns(characters: impl Iterator<Item = char>, room: &mut usize) -> Vec<char> {
    let mut taken = Vec::new();
    for character in characters {
        let Some(left) = room.checked_sub(width(character)) else { break };
        *room = left;
        taken.push(character);
    }
    taken
}

/// Returns the byte index where the last letter of `text` starts. An accent, such as the dots in
/// `ë`, can be stored as a separate character with no width. Such an accent counts as part of the
/// letter before it.
fn start_of_last_letter(text: &str) -> usize {
    text.rfind(|character| width(character) > 0).unwrap_or(0)
}

fn end_of_first_letter(text: &str) -> usize {
    let second_letter = text.char_indices().skip(1).find(|&(_, character)| width(character) > 0);
    second_letter.map_or(text.len(), |(at, _)| at)
}

fn width(character: char) -> usize {
    measure_text_width(character.encode_utf8(&mut [0; 4]))
}

#[test]
fn the_cursor_moves_by_whole_letters_and_stays_in_sight() {
    let mut editor = Editor::new(Arrows::NONE);
    "Zoe\u{308}山田 and a long name".chars().for_each(|it| editor.press(Key::Character(it)));
    assert_eq!(editor.line("Name: ", 20), ("Name: d a long name".into(), 0));
    for key in [Key::Home, Key::Left, Key::Right, Key::Right, Key::Right, Key::Delete, Key::Left] {
        editor.press(key);
    }
    assert_eq!(editor.line("Name: ", 20), ("Name: Zoe\u{308}田 and a l".into(), 11));
}

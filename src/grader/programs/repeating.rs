//! Noticing that a program prints the same text for ever, as it does when it keeps refusing an answer.

use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// The output is looked at each time that it has grown by this many bytes.
const STEP: usize = 256 << 10;
/// The repeated text has at most this many bytes.
const LONGEST_TEXT: usize = 4096;
/// The output must end with this many bytes of it. No game with a fair die does that.
const REPEATED_BYTES: usize = 16 * LONGEST_TEXT;

/// Watches an output that grows.
#[derive(Default)]
pub(super) struct RepeatWatch {
    looked_at: usize,
}

impl RepeatWatch {
    /// The text that `output` now repeats, on one line.
    pub(super) fn repeated_text(&mut self, output: &[u8]) -> Option<String> {
        if output.len() < self.looked_at + STEP {
            return None;
        }
        self.looked_at = output.len();
        let end = &output[output.len() - REPEATED_BYTES..];
        let length = (1..=LONGEST_TEXT).find(|&it| end[it..] == end[..end.len() - it])?;
        let last_change = (length..output.len()).rfind(|&at| output[at] != output[at - length]);
        let start = last_change.map_or(0, |at| at + 1 - length);
        // The end of the text before it may happen to fit. A line break shows where it really begins.
        let start = match output[start..][..length].iter().position(|&byte| byte == b'\n') {
            Some(at) if start > 0 && output[start - 1] != b'\n' => start + at + 1,
            _ => start,
        };
        let text = plain_text(&output[start..][..length]);
        Some(quoted_line(&Vec::from_iter(text.split_whitespace()).join(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeated(text: String) -> Option<String> {
        RepeatWatch::default().repeated_text(text.as_bytes())
    }

    #[test]
    fn only_text_that_comes_again_and_again_is_found() {
        let question = "Again?\n".to_owned() + &"Type y or n: ".repeat(30_000);
        assert_eq!(repeated(question).as_deref(), Some("Type y or n:"));
        let menu = "Hello\n".to_owned() + &"1. Play\n2. Quit\nNo.\n".repeat(30_000);
        assert_eq!(repeated(menu).as_deref(), Some("1. Play 2. Quit No."));
        assert_eq!(repeated("Type y or n: ".repeat(100)), None);
        assert_eq!(repeated((0..60_000).map(|it| format!("Move {it}\n")).collect()), None);
    }
}

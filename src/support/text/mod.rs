//! Text in and out: decoding it, reading words, and quoting and wrapping it for a terminal.

pub(crate) mod compare;
pub(crate) mod encoding;
mod keyword;
#[cfg(feature = "grader")]
mod output;
pub(crate) mod words;

use console::{measure_text_width, truncate_str};

pub(crate) use keyword::{Keyword, keywords};
#[cfg(feature = "grader")]
pub(crate) use output::{composed, indented, quoted_line, untrimmed_line};

/// The width that everything drawn or wrapped keeps within.
pub(crate) const SCREEN_WIDTH: usize = 80;

/// Whether a character controls a terminal and is not shown. Besides the usual control
/// characters, these are Unicode's line separators and its marks that reverse the text.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each control character spelled out, so that a terminal shows it and does not obey
/// it. Line breaks are kept.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) && c != '\n' {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// The first `most` characters of somebody's text, made printable and kept on one line.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let (kept, ellipsis) = match text.char_indices().nth(most) {
        Some((end, _)) => (&text[..end], "..."),
        None => (text, ""),
    };
    printable(kept).replace('\n', "\\n") + ellipsis
}

/// Somebody's word or value, quoted for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text, 40))
}

/// `1st`, `2nd`, `3rd` or `4th`.
pub(crate) fn ordinal(place: usize) -> String {
    let suffix = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

/// `a, b or c`, with `last_word` before the last.
pub(crate) fn listing<T: ToString>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 roll`, `2 rolls`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text`, cut short if it takes more than `width` columns.
pub(crate) fn fit(text: &str, width: usize) -> String {
    truncate_str(text, width, "..").into_owned()
}

/// `text` broken at spaces into lines that fit the screen. The first begins with `lead`, and the
/// rest are indented to match.
pub(crate) fn wrap(lead: &str, text: &str) -> String {
    let indent = measure_text_width(lead);
    let lines = lines_within(text, (SCREEN_WIDTH - 1).saturating_sub(indent));
    format!("{lead}{}\n", lines.join(&format!("\n{:indent$}", "")))
}

/// The words of a text, in lines of at most `width` columns. A longer word gets a line to itself.
pub(crate) fn lines_within(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut column) = (Vec::<String>::new(), 0);
    for word in text.split_whitespace() {
        let needed = 1 + measure_text_width(word);
        match lines.last_mut().filter(|_| column + needed <= width) {
            Some(line) => {
                *line += &format!(" {word}");
                column += needed;
            }
            None => {
                lines.push(word.into());
                column = needed - 1;
            }
        }
    }
    lines
}

//! Guesses at what was meant by text that cannot be read as it stands.
//!
//! A repair never moves anything to another line, so an error still names the line as typed.

use super::keys;
use crate::scenario::names::{BULLETS, in_curly_quotes};

/// The text with YAML's own spaces, dashes and escapes, and with straight quotes if asked.
pub(super) fn repaired(text: &str, straighten_quotes: bool) -> String {
    let (mut done, mut rest) = (String::new(), text);
    // The last character that was not a space, and the brackets that are open.
    let (mut last, mut brackets) = ('\n', Vec::new());
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let starts_value = "\n:-".contains(last) || ("[{,".contains(last) && !brackets.is_empty());
        let starts_key = match brackets.last() {
            Some(bracket) => *bracket == '{' && "\n{,".contains(last),
            None => last == '\n' || last == '-',
        };
        let is_indent = || {
            let next = after.trim_start_matches([' ', '\t']);
            last == '\n'
                && brackets.is_empty()
                && !next.is_empty()
                && !next.starts_with(['\n', '#', '{'])
        };
        let change = match first {
            '#' if done.is_empty() || done.ends_with([' ', '\n']) => {
                rest.lines().next().map(|comment| (comment.len(), comment.to_owned()))
            }
            '\t' => {
                let gap = rest.len() - rest.trim_start_matches([' ', '\t']).len();
                Some((gap, if is_indent() { rest[..gap].into() } else { " ".repeat(gap) }))
            }
            '"' | '\'' if starts_value => Some(in_straight_quotes(rest, first)),
            _ if last == '\n' && BULLETS.contains(&first) && after.starts_with([' ', '\t']) => {
                Some((first.len_utf8(), "-".into()))
            }
            _ if first.is_ascii_alphabetic() && starts_key => key_without_space(rest),
            _ if starts_value && straighten_quotes => in_curly_quotes(rest)
                .map(|(length, inside)| (length, format!("'{}'", inside.replace('\'', "''")))),
            _ => None,
        };
        match first {
            '[' | '{' if starts_value => brackets.push(first),
            ']' | '}' => drop(brackets.pop()),
            _ => {}
        }
        let (length, new) = change.unwrap_or_else(|| (first.len_utf8(), first.into()));
        last = new.trim_end_matches([' ', '\t']).chars().last().unwrap_or(last);
        done += &new;
        rest = &rest[length..];
    }
    done
}

/// A known key, or one before a number, whose colon lacks its space, as in `players:2`: its length, and the corrected key.
fn key_without_space(text: &str) -> Option<(usize, String)> {
    let key = text.split_at_checked(text.bytes().take(20).position(|byte| byte == b':')?)?.0;
    let lacks_space = text[key.len() + 1..].starts_with(|c: char| !c.is_whitespace());
    let is_a_number =
        text[key.len() + 1..].lines().next().is_some_and(|it| it.trim().parse::<f64>().is_ok());
    let is_key = keys::is_known(key)
        || (is_a_number && key.starts_with(char::is_alphabetic) && !key.contains([',', '[', '{']));
    (lacks_space && is_key).then(|| (key.len() + 1, format!("{key}: ")))
}

/// The quoted text at the start: its length, and the same text in escapes that YAML allows.
fn in_straight_quotes(text: &str, quote: char) -> (usize, String) {
    let (mut done, mut rest) = (String::from(quote), &text[1..]);
    while let Some(first) = rest.chars().next() {
        let is_escape = rest.starts_with(if quote == '"' { "\\" } else { "''" });
        let piece: String = rest.chars().take(1 + usize::from(is_escape)).collect();
        let joined = surrogate_pair(rest).filter(|_| is_escape);
        let (length, piece) = joined.unwrap_or((piece.len(), piece));
        done += &piece;
        rest = &rest[length..];
        if first == quote && !is_escape {
            break;
        }
    }
    (text.len() - rest.len(), done)
}

/// JSON escapes a character such as an emoji in two halves, which YAML does not allow.
fn surrogate_pair(text: &str) -> Option<(usize, String)> {
    let half = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let character = String::from_utf16(&[half(0)?, half(6)?]).ok()?;
    (character.chars().count() == 1).then_some((12, character))
}

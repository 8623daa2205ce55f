//! How large a scenario may be, and what must be kept from the parser.
//!
//! The parser holds a whole document in memory before it hands any of it over, and its time grows
//! with the square of the nesting. So text that could be costly is found first, by counting.

use std::collections::HashSet;

use serde::de::IgnoredAny;

use crate::game::Dice;
use crate::scenario::{Origin, Result};
use crate::support::files::Limit;
use crate::support::text::quoted;

/// A real scenario has only four levels of nesting.
pub(super) const MOST_DEPTH: usize = 16;
/// Enough values for the longest list of rolls, and for the rest of a scenario.
pub(super) const MOST_VALUES: usize = Dice::MOST_ROLLS + 10_000;
pub(super) const MOST_BYTES: usize = 2 * Limit::SCENARIO.bytes();
/// More brackets than the fullest board has pairs.
const MOST_BRACKETS: usize = 300;
const LONGEST_NUMBER: usize = 200;

pub(super) const TOO_DEEP: &str = "lists and mappings are nested too deeply, past the limit of 16; remove the extra brackets or indentation";
pub(super) const TOO_MANY: &str =
    "there are too many values; the limit is 100,000 rolls, so list fewer";
pub(super) const MULTIPLIED: &str =
    "aliases multiply this scenario past the limit of 100,000 rolls or 1 MiB; write the values out";

/// Refuses text that could make the parser slow, or that it cannot read at all.
pub(super) fn check(text: &str) -> Result<()> {
    // A closing bracket after a quote, `#` or `!` may be only text, so it closes nothing from
    // before that mark. The count of open brackets can then be too high, but never too low.
    let (mut open, mut perhaps_open, mut separators) = (0_usize, 0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let refuse = |fault: &str| Err(Origin::line(number).error(fault));
        if line.starts_with("%TAG") {
            return refuse("YAML takes this line for a directive; remove it");
        }
        // A line that starts with `#` is a comment, unless a quote in it ends an earlier text.
        let (mut in_comment, mut dashes) = (line.trim_start_matches(' ').starts_with('#'), 0);
        for c in line.chars() {
            match c {
                '"' | '\'' | '#' | '!' => {
                    perhaps_open += std::mem::take(&mut open);
                    in_comment &= c == '#' || c == '!';
                }
                '\t' => {}
                _ if c.is_control() || "\u{2028}\u{2029}\u{fffe}\u{ffff}".contains(c) => {
                    let found = c.escape_default();
                    return refuse(&format!("there is a control character, {found}; remove it"));
                }
                _ if in_comment => {}
                '[' | '{' => open += 1,
                ']' | '}' => open = open.saturating_sub(1),
                ',' | ':' | '?' | '-' => separators += 1,
                _ => {}
            }
            if open + perhaps_open > MOST_BRACKETS {
                return refuse(TOO_DEEP);
            }
        }
        while line.get(2 * dashes..).is_some_and(|rest| rest.starts_with("- ")) {
            dashes += 1;
        }
        if dashes > MOST_DEPTH {
            return refuse(TOO_DEEP);
        } else if separators > 2 * MOST_VALUES {
            return refuse(TOO_MANY);
        }
    }
    Ok(())
}

/// Refuses the aliases that the parser handles badly. It confuses those of an anchor that is set
/// twice, and it reads a long number over again for each alias of it.
pub(super) fn check_aliases(text: &str) -> Result<()> {
    // No value may start with `@`, so this change breaks the text only if a `*` is an alias.
    let is_yaml = |text: &str| serde_yaml::from_str::<IgnoredAny>(text).is_ok();
    if !text.contains('&') || !text.contains('*') || is_yaml(&text.replace('*', "@")) {
        return Ok(());
    }
    let in_word = |c: char| c.is_ascii_alphanumeric() || "&._+-".contains(c);
    let mut anchors = HashSet::new();
    for (number, line) in (1..).zip(text.lines()) {
        for word in line.split(|c| !in_word(c)) {
            let fault = if word.len() > 1 && word.starts_with('&') && !anchors.insert(word) {
                "is set twice as an anchor; rename one"
            } else if word.len() > LONGEST_NUMBER && word.contains(|c: char| c.is_ascii_digit()) {
                "is too long for a number or a name; shorten it"
            } else {
                continue;
            };
            return Err(Origin::line(number).error(format!("{} {fault}", quoted(word))));
        }
    }
    Ok(())
}

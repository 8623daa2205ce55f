//! The parser's error messages, put into words that say what to change.

use super::limits::{MULTIPLIED, TOO_DEEP, TOO_MANY};
use super::{keys, tree};
use crate::scenario::{Origin, ScenarioError};
use crate::support::text::excerpt;

/// Words in a parser's message, and the advice that goes with them.
const ADVICE: [(&[&str], &str); 4] = [
    (
        &["mapping values"],
        "line the key up with its neighbours, or put text that holds a colon in quotes",
    ),
    (&["flow"], "check the commas and closing brackets"),
    (&["directive", "document start"], "remove the line, or start it with `#`"),
    (&["anchor", "alias", "tag", "any token"], "put text that starts with a symbol in quotes"),
];

/// The fault in `text` that made the parser give this error.
pub(super) fn explain(error: &serde_yaml::Error, text: &str) -> ScenarioError {
    let (cause, lines) = (error.to_string(), text.lines().collect::<Vec<_>>());
    let says = |words: &str| cause.contains(words);
    if says("more than one document") {
        let start = tree::locate_second_document(text).map_or(lines.len(), |at| at.line());
        let dashes = text.lines().take(start).enumerate().filter(|(_, l)| l.starts_with("---"));
        return Origin::line(dashes.last().map_or(start, |(index, _)| index + 1))
            .error("a second document starts here; keep one scenario to a file");
    }
    let line = error.location().map_or(1, |at| at.line().min(lines.len()).max(1));
    let here = Origin::line(line);
    if says("repetition limit") || says(MULTIPLIED) || (says(TOO_MANY) && text.contains('*')) {
        return here.error(MULTIPLIED);
    } else if let Some(limit) = [TOO_DEEP, TOO_MANY].into_iter().find(|limit| says(limit)) {
        return here.error(limit);
    }
    for (number, typed) in (1..=line).zip(&lines) {
        let fault = match typed.trim_start_matches(' ').as_bytes() {
            [b'/', b'/', ..] => "a comment starts with `#`, not `//`; change it",
            [b'`', b'`', b'`', ..] => {
                "this is the fence around a block of Markdown; remove the lines of backticks"
            }
            [b'\t', ..] if number == line && !says("flow") => {
                "this line is indented with a tab, which YAML forbids; indent with spaces"
            }
            _ if number == line && lacks_its_braces(typed) => {
                "these pairs need braces around them, as in {4: 14, 9: 31}"
            }
            _ if lacks_its_colon(typed) => "the key on this line has no colon after it; add one",
            _ => continue,
        };
        return Origin::line(number).error(fault);
    }

    // The parser's message ends with the line on which the unfinished thing began.
    let began = cause.rsplit("at line ").next().and_then(|end| end.split(' ').next()?.parse().ok());
    let began = began.map_or(here, Origin::line);
    for (kind, open, close) in [("flow sequence", '[', ']'), ("flow mapping", '{', '}')] {
        if says(kind) && text.matches(open).count() > text.matches(close).count() {
            return began.error(format!("a `{open}` is never closed; add its partner"));
        }
    }
    if says("end of stream") && says("quoted scalar") {
        return began.error("a quote is never closed; add its partner, or use other quotes");
    }
    let advice = ADVICE.iter().find(|(signs, _)| signs.iter().copied().any(says));
    let advice = advice
        .map_or("check the indentation, the colon after each key, and the quotes", |(_, words)| {
            words
        });
    if says("simple key") { began } else { here }
        .error(format!("this is not valid YAML ({}); {advice}", excerpt(&cause, 200)))
}

/// Whether the line is like `ladders: 4: 14`.
fn lacks_its_braces(line: &str) -> bool {
    let parts = Vec::from_iter(line.split(':').map(str::trim));
    matches!(parts[..], [key, start, _, ..]
        if matches!(keys::SCENARIO.find(key), Some("snakes" | "ladders")) && start.parse::<u8>().is_ok())
}

fn lacks_its_colon(line: &str) -> bool {
    !line.contains(':') && line.split(' ').next().is_some_and(keys::is_known)
}

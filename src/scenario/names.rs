//! Players as people list them: a count in words, or names with some mark between them.

use super::{Origin, Players, Seat};
use crate::game::Rules;
use crate::support::text::words::{self, Parsed};
use crate::support::text::{encoding, quoted};

/// The comma and the semicolon, as keyboards for several scripts type them.
pub(super) const SEPARATORS: [char; 8] = [',', ';', '，', '；', '、', '､', '،', '؛'];
/// What a word processor puts before the items of a list.
pub(super) const BULLETS: [char; 3] = ['–', '—', '•'];
/// Words that may join two players' names, or be part of one team's name.
const JOINING_WORDS: [&str; 8] = ["and", "&", "+", "/", "|", "vs", "und", "et"];
/// Words that may follow a count.
const PEOPLE: [&str; 14] = [
    "", "player", "players", "person", "persons", "people", "kids", "children", "students",
    "pupils", "teams", "人", "名", "个人",
];
/// No closing curly quote is looked for beyond this many bytes.
const LONGEST_QUOTE: usize = 200;

impl Players {
    /// A count, or names with commas between them.
    pub(crate) fn parse(text: &str, origin: Origin) -> Parsed<Self> {
        let text = encoding::tidy(text.into());
        let text = text.trim();
        if let Some((number, _)) = leading_count(text).filter(|(_, rest)| PEOPLE.contains(&&**rest))
        {
            return words::number(&number, 1..=Rules::MOST_PLAYERS).map(Self::Count);
        }
        let brackets = [('[', ']'), ('［', '］'), ('【', '】')];
        let inside = brackets.iter().find_map(|&(a, z)| text.strip_prefix(a)?.strip_suffix(z));
        Ok(Self::Listed(split(inside.unwrap_or(text), origin)))
    }

    /// A count in digits, or else names that are kept whole apart from the commas between them.
    pub(super) fn parse_quoted(text: &str, origin: Origin) -> Parsed<Self> {
        if text.trim().chars().all(in_number) {
            return Self::parse(text, origin);
        }
        let seats = split(text, origin).into_iter().map(|seat| Seat { warning: None, ..seat });
        Ok(Self::Listed(seats.collect()))
    }
}

/// A seat for each name in a text, with a warning where the name may not be one.
pub(super) fn split(text: &str, origin: Origin) -> Vec<Seat> {
    let mut seats = Vec::new();
    for line in text.lines() {
        let line = line.trim().trim_end_matches(SEPARATORS);
        let mut rest =
            line.strip_prefix(BULLETS).filter(|rest| rest.starts_with(' ')).unwrap_or(line);
        while !rest.is_empty() {
            rest = rest.trim_start();
            // The last of `Jane, Ben, and Amy`.
            rest = rest.strip_prefix("and ").unwrap_or(rest);
            let in_quotes = in_curly_quotes(rest).filter(|_| !rest.starts_with('’'));
            let skipped = in_quotes.map_or(0, |(length, _)| length);
            let end = rest[skipped..].find(SEPARATORS).map_or(rest.len(), |at| skipped + at);
            let name = rest[..end].trim();
            seats.push(match in_quotes {
                Some((length, inside)) if length == name.len() => Seat::named(inside, origin),
                _ => Seat { warning: warning_for(name), ..Seat::named(name, origin) },
            });
            rest = rest[end..].strip_prefix(SEPARATORS).unwrap_or_default();
        }
    }
    seats
}

/// The warning for a name that could also be two names, or a count.
pub(super) fn warning_for(name: &str) -> Option<String> {
    let advice = if name.contains(SEPARATORS) || joins_names(name) {
        "for two players, list each name on its own"
    } else if leading_count(name).is_some_and(|(number, rest)| {
        number.len() == 1 && (PEOPLE.contains(&&*rest) || name.contains(' '))
    }) {
        "for a number of players, give the number alone"
    } else if name.starts_with('‘') {
        "for a name that holds a comma, use straight quotes"
    } else {
        return None;
    };
    Some(format!("{} is one player's name; {advice}", quoted(name)))
}

/// Whether a word such as `and` stands between two others.
pub(super) fn joins_names(name: &str) -> bool {
    let spaced = name.to_lowercase().replace('/', " / ").replace('&', " & ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    words.windows(3).any(|three| JOINING_WORDS.contains(&three[1]))
}

/// The number at the start of a text, in digits, and the rest in lower case.
fn leading_count(text: &str) -> Option<(String, String)> {
    let narrow = |c: char| match c {
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        _ => c,
    };
    let text: String = text.to_lowercase().chars().map(narrow).collect();
    let (first, after) = text.split_once(' ').unwrap_or((&text, ""));
    let numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    if let Some(index) = numbers.iter().position(|word| *word == first) {
        return Some(((index + 1).to_string(), after.trim().into()));
    }
    let (number, rest) = text.split_at(text.find(|c| !in_number(c)).unwrap_or(text.len()));
    (!number.is_empty() || rest.is_empty()).then(|| (number.into(), rest.trim().into()))
}

fn in_number(c: char) -> bool {
    c.is_ascii_digit() || "+-.".contains(c)
}

/// If `text` starts with a whole value in curly quotes: its length, and what is inside them.
pub(super) fn in_curly_quotes(text: &str) -> Option<(usize, &str)> {
    let families = [['“', '”', '„'], ['‘', '’', '‚']];
    let (quotes, after) =
        families.into_iter().find_map(|quotes| Some((quotes, text.strip_prefix(quotes)?)))?;
    let nearby = after.char_indices().take_while(|&(at, c)| at < LONGEST_QUOTE && c != '\n');
    let (at, quote) = nearby.filter(|(_, c)| quotes.contains(c)).find(|(at, quote)| {
        let next = after[at + quote.len_utf8()..].trim_start_matches([' ', '\t']).chars().next();
        next.is_none_or(|next| "]}:#\n".contains(next) || SEPARATORS.contains(&next))
    })?;
    let inside = &after[..at];
    // In `’t Hart, Chris’` both marks are apostrophes.
    let are_apostrophes = text.starts_with('’') && inside.contains(SEPARATORS);
    (!are_apostrophes).then(|| (text.len() - after.len() + at + quote.len_utf8(), inside))
}

//! Recognising YAML's marks, and the look-alikes that other tools write, at the start of a text.

/// No number, and no text in curly quotes, is looked for beyond this many bytes.
pub(super) const LONGEST_WORD: usize = 200;

/// Whether `text`, which follows a mark, leaves that mark standing alone.
pub(super) fn ends_word(text: &str) -> bool {
    text.is_empty() || text.starts_with([' ', '\t', '\n'])
}

pub(super) fn starts_document(text: &str) -> bool {
    text.strip_prefix("---").is_some_and(ends_word)
}

pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// If `text` starts with a whole value in curly quotes: its length, and what is inside them.
pub(super) fn in_curly_quotes(text: &str) -> Option<(usize, &str)> {
    let families = [['“', '”', '„'], ['‘', '’', '‚']];
    let (quotes, after) =
        families.into_iter().find_map(|quotes| Some((quotes, text.strip_prefix(quotes)?)))?;
    let nearby = after.char_indices().take_while(|&(at, c)| at < LONGEST_WORD && c != '\n');
    nearby.filter(|(_, c)| quotes.contains(c)).find_map(|(at, quote)| {
        let rest = &after[at + quote.len_utf8()..];
        let next = rest.trim_start_matches([' ', '\t']).chars().next();
        next.is_none_or(|next| ",]}:#\n".contains(next))
            .then(|| (text.len() - rest.len(), &after[..at]))
    })
}

/// JSON escapes a character such as an emoji in two halves, which YAML does not allow.
pub(super) fn surrogate_pair(text: &str) -> Option<(usize, String)> {
    let half = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let character = String::from_utf16(&[half(0)?, half(6)?]).ok()?;
    (character.chars().count() == 1).then_some((12, character))
}

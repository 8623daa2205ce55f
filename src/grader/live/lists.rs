//! Finding a list such as `Snakes: 99->59` among a program's titles, prompts and drawings.
//!
//! The students' checkers follow the same steps. `tests/listings.txt` has the cases for all three.

pub(super) const LABELS: [&str; 4] = ["snakes", "ladders", "biscuits", "big sticks"];

/// The name of the game has two labels in it, but it starts no list.
const TITLES: [&str; 2] = ["snakes and ladders", "snakes & ladders"];

/// The words that an entry may have, as in `snake from 99 to 59`.
const ENTRY_WORDS: [&str; 10] =
    ["none", "from", "to", "at", "square", "snake", "ladder", "biscuit", "big", "stick"];

/// The squares of the best list for each of the [`LABELS`]. `counts` says how many entries each list
/// should have. Of equally good lists, the last counts.
pub(super) fn find(text: &str, counts: [usize; 4]) -> [Option<Vec<u32>>; 4] {
    let text = TITLES.iter().fold(text.to_lowercase(), |text, title| text.replace(title, "title"));
    let (lines, mut all) = (Vec::from_iter(text.lines()), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let mut found = candidates(line, counts);
        if let Some(last) = found.last_mut() {
            last.continue_on(&lines[at + 1..]);
        }
        all.extend(found);
    }
    [0, 1, 2, 3].map(|kind| {
        let lists = all.iter().filter(|it| it.kind == kind && it.is_a_list());
        lists.max_by_key(|it| it.rank()).map(Candidate::squares)
    })
}

/// The number of squares in one entry: two for a snake or a ladder, and one for an item.
pub(super) fn entry_size(kind: usize) -> usize {
    if kind < 2 { 2 } else { 1 }
}

/// A label in a line, which may or may not start a list.
struct Candidate<'a> {
    /// The label's index in [`LABELS`].
    kind: usize,
    /// The number of entries that the list should have.
    count: usize,
    /// The text back to the previous label, or to the start of the line.
    before: &'a str,
    /// The text up to the next label, or to the end of the list's last line.
    after: String,
}

fn candidates(line: &str, counts: [usize; 4]) -> Vec<Candidate<'_>> {
    let mut found = Vec::new();
    let mut next = split_at_label(line);
    while let Some((before, kind, rest)) = next {
        next = split_at_label(rest);
        let after = next.map_or(rest, |(text, ..)| without_board(text).unwrap_or(text));
        found.push(Candidate { kind, count: counts[kind], before, after: after.into() });
    }
    found
}

/// Splits `text` at its first label, into the text before, the label's index, and the text after.
fn split_at_label(text: &str) -> Option<(&str, usize, &str)> {
    text.char_indices().find_map(|(at, _)| {
        LABELS.iter().enumerate().find_map(|(kind, label)| {
            // The word `big` may be left out, and any punctuation may follow it.
            let (big, noun) = label.split_once(' ').unwrap_or(("", label));
            let after_big = text[at..].strip_prefix(big).filter(|_| !big.is_empty());
            let rest = after_big.map_or(&text[at..], |it| it.trim_start_matches(is_punctuation));
            Some((&text[..at], kind, rest.strip_prefix(noun)?))
        })
    })
}

/// If the last word of `text` is `board`, returns the text before that word.
fn without_board(text: &str) -> Option<&str> {
    text.trim_end_matches(is_punctuation).strip_suffix("board")
}

fn is_punctuation(c: char) -> bool {
    !c.is_ascii_alphanumeric()
}

fn numbers(text: &str) -> Vec<u32> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    digits.map(|it| it.parse().unwrap_or(u32::MAX)).collect()
}

fn has_other_words(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| !word.is_empty() && !ENTRY_WORDS.contains(&word))
}

impl Candidate<'_> {
    /// The number of squares that the list should have.
    fn wanted(&self) -> usize {
        self.count * entry_size(self.kind)
    }

    /// Adds the entries that are on the lines `below`, unless the label's own line has them all.
    fn continue_on(&mut self, below: &[&str]) {
        let is_heading = self.count == 0 || self.after.trim_end().ends_with(':');
        if !is_heading && self.squares().len() == self.wanted() {
            return;
        }
        for line in below {
            let (old, new) = (numbers(&self.after).len(), numbers(line).len());
            // A row of a drawn board has more numbers than the list has room for.
            let has_room =
                new == entry_size(self.kind) || old + new <= self.wanted() + self.count.max(1);
            if new == 0 || has_other_words(line) || !has_room {
                return;
            }
            self.after = format!("{} {line}", self.after);
        }
    }

    /// The list's numbers, apart from those that count its entries, as in `Snakes (1): 99->59` or
    /// `Snakes: 1) 99->59, 2) 88->73`.
    fn squares(&self) -> Vec<u32> {
        let (all, size) = (numbers(&self.after), entry_size(self.kind));
        let entries = || all.chunks(size + 1);
        if all.len() == self.wanted() + self.count && entries().zip(1..).all(|(it, at)| it[0] == at)
        {
            return entries().flat_map(|it| &it[1..]).copied().collect();
        }
        let counts_the_rest = |&(&count, rest): &(&u32, &[u32])| {
            all.len() != self.wanted() && u64::from(count) * size as u64 == rest.len() as u64
        };
        let counted =
            [all.split_first(), all.split_last()].into_iter().flatten().find(counts_the_rest);
        counted.map_or(all.clone(), |(_, rest)| rest.to_vec())
    }

    fn has_board(&self) -> bool {
        without_board(self.before).is_some()
    }

    fn follows_a_word(&self) -> bool {
        !self.has_board() && self.before.trim_end().ends_with(|c| !is_punctuation(c))
    }

    /// Whether it ends as a prompt does, as in `snakes?` or `snakes (0-10):`.
    fn is_a_prompt(&self) -> bool {
        let mut around_numbers = self.after.split(|c: char| c.is_ascii_digit());
        let start = around_numbers.next().unwrap_or_default();
        let end = around_numbers.next_back().unwrap_or_default();
        let waits = end.contains(':') || (end.contains('>') && !self.after.contains('<'));
        start.contains('?') || end.contains('?') || (waits && !self.squares().is_empty())
    }

    /// Whether it has squares (in pairs, for snakes and ladders), or is clearly an empty list.
    fn fits(&self) -> bool {
        let squares = self.squares();
        if squares.is_empty() {
            return self.after.contains("none")
                || (self.has_board() && !has_other_words(&self.after));
        }
        !squares.contains(&0) && squares.len().is_multiple_of(entry_size(self.kind))
    }

    fn is_a_list(&self) -> bool {
        let is_in_a_sentence =
            self.follows_a_word() || (has_other_words(&self.after) && !self.after.starts_with(':'));
        !self.is_a_prompt() && (self.fits() || self.has_board() || !is_in_a_sentence)
    }

    /// The signs that this is the board's list, and not a total or a rule. The strongest is first.
    fn rank(&self) -> [bool; 6] {
        let squares = self.squares();
        [
            self.fits(),
            self.has_board(),
            squares.len() == self.wanted(),
            !matches!(squares[..], [only] if only as usize == self.count || self.after.contains('+')),
            !has_other_words(&self.after),
            !self.follows_a_word(),
        ]
    }
}

#[test]
fn every_listing_in_the_table_is_read() {
    let table = include_str!("../../../tests/listings.txt").replace('\r', "");
    for case in table.split("\n\n").skip(1) {
        let (_comment, rest) = case.split_once('\n').unwrap();
        let (counts, rest) = rest.split_once('\n').unwrap();
        let counts = [0, 1, 2, 3].map(|kind| numbers(counts)[kind] as usize);
        let (output, expected) = rest.split_once("\n=>").unwrap();
        let expected = expected.split('|').map(|list| {
            list.split_whitespace().map(|it| it.parse().ok()).collect::<Option<Vec<u32>>>()
        });
        assert_eq!(find(output, counts).to_vec(), Vec::from_iter(expected), "{case}");
    }
}

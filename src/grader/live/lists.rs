//! Finding a list such as `Snakes: 99->59` among a program's titles, prompts and drawings.
//!
//! The students' checkers follow the same steps. `tests/listings.txt` has the cases for all three.

pub(super) const LABELS: [&str; 4] = ["snakes", "ladders", "biscuits", "big sticks"];

/// The name of the game has two labels in it, but it starts no list.
const TITLES: [&str; 2] = ["snakes and ladders", "snakes & ladders"];

/// The numbers of the best list for each of the [`LABELS`]. Of equally good lists, the last counts.
pub(super) fn find(text: &str) -> [Option<Vec<u32>>; 4] {
    let text = TITLES.iter().fold(text.to_lowercase(), |text, title| text.replace(title, "title"));
    let candidates: Vec<Candidate> = text.lines().flat_map(candidates).collect();
    [0, 1, 2, 3].map(|kind| {
        let lists = candidates.iter().filter(|it| it.kind == kind && it.is_a_list());
        let best = lists.max_by_key(|it| (it.fits(), it.has_board(), !it.has_other_words()));
        best.map(Candidate::numbers)
    })
}

/// A label in a line, which may or may not start a list.
struct Candidate<'a> {
    /// The label's index in [`LABELS`].
    kind: usize,
    /// The text back to the previous label, or to the start of the line.
    before: &'a str,
    /// The text up to the next label, or to the end of the line.
    after: &'a str,
}

fn candidates(line: &str) -> Vec<Candidate<'_>> {
    let mut found = Vec::new();
    let mut next = split_at_label(line);
    while let Some(candidate) = next {
        next = split_at_label(candidate.after);
        let after = next
            .as_ref()
            .map_or(candidate.after, |next| without_board(next.before).unwrap_or(next.before));
        found.push(Candidate { after, ..candidate });
    }
    found
}

/// Splits `text` at its first label. Any punctuation may come between a label's words.
fn split_at_label(text: &str) -> Option<Candidate<'_>> {
    text.char_indices().find_map(|(at, _)| {
        LABELS.iter().enumerate().find_map(|(kind, label)| {
            let (first, second) = label.split_once(' ').unwrap_or((label, ""));
            let mut after = text[at..].strip_prefix(first)?;
            if !second.is_empty() {
                after = after.trim_start_matches(is_punctuation).strip_prefix(second)?;
            }
            Some(Candidate { kind, before: &text[..at], after })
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

impl Candidate<'_> {
    fn numbers(&self) -> Vec<u32> {
        let digits = self.after.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        digits.map(|it| it.parse().unwrap_or(u32::MAX)).collect()
    }

    fn has_board(&self) -> bool {
        without_board(self.before).is_some()
    }

    fn has_other_words(&self) -> bool {
        let mut words = self.after.split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| !["", "none", "to"].contains(&word))
    }

    /// Whether it ends as a prompt does, as in `snakes?` or `snakes (0-10):`.
    fn is_a_prompt(&self) -> bool {
        let mut around_numbers = self.after.split(|c: char| c.is_ascii_digit());
        let start = around_numbers.next().unwrap_or_default();
        let end = around_numbers.next_back().unwrap_or_default();
        let ends_with_arrow = end.contains('>') && !self.after.contains('<');
        start.contains('?') || end.contains(['?', ':']) || ends_with_arrow
    }

    /// Whether it has squares (in pairs, for snakes and ladders), or is clearly an empty list.
    fn fits(&self) -> bool {
        let numbers = self.numbers();
        if numbers.is_empty() {
            return self.after.contains("none") || (self.has_board() && !self.has_other_words());
        }
        !numbers.contains(&0) && (self.kind >= 2 || numbers.len().is_multiple_of(2))
    }

    fn is_a_list(&self) -> bool {
        let follows_a_word = self.before.trim_end().ends_with(|c| !is_punctuation(c));
        let is_in_a_sentence =
            follows_a_word || (self.has_other_words() && !self.after.starts_with(':'));
        !self.is_a_prompt() && (self.fits() || self.has_board() || !is_in_a_sentence)
    }
}

#[test]
fn every_listing_in_the_table_is_read() {
    let table = include_str!("../../../tests/listings.txt").replace('\r', "");
    for case in table.split("\n\n").skip(1) {
        let (_comment, rest) = case.split_once('\n').unwrap();
        let (output, expected) = rest.split_once("\n=>").unwrap();
        let expected = expected.split('|').map(|list| {
            list.split_whitespace().map(|it| it.parse().ok()).collect::<Option<Vec<u32>>>()
        });
        assert_eq!(find(output).to_vec(), Vec::from_iter(expected), "{case}");
    }
}

//! Finding the move lines in another program's output, however it words them.

use super::observed::{Mention, ObservedMove};
use crate::game::{Game, Overshoot};

const VERBS: [&str; 2] = ["rolled", "rolls"];
/// Words that say a piece did not move. So does any word that ends in `n't`.
const STAY_WORDS: [&str; 11] = [
    "not", "cannot", "cant", "unable", "stay", "stays", "stayed", "staying", "remain", "remains",
    "remained",
];
/// Verbs after `to` that describe a goal. In `needs 2 to reach 100`, the piece did not move to 100.
const AIMS: [&str; 6] = ["win", "finish", "reach", "roll", "land", "get"];

/// Words that a program may join to `to`, as in `toSquare`. Other words that start with `to`, such
/// as `too` and `total`, do not say where a piece went.
const PLACES: [&str; 11] =
    ["square", "pos", "cell", "tile", "space", "box", "place", "loc", "field", "index", "ward"];

/// This many lines after a move line are searched for the move's results, such as a snake or a
/// ladder. Later lines are about other things.
const MOST_LINES_AFTER: usize = 10;
/// A line with more numbers than this is a table or a grid.
const MOST_MENTIONS: usize = 3;

/// The line that looks most like a move line, in output that has no move lines.
#[derive(Clone, Debug)]
pub(crate) struct NearestLine {
    pub(crate) number: usize,
    pub(crate) text: String,
    pub(crate) has_name: bool,
}

/// The move lines in a program's output.
pub(crate) fn move_lines(game: &Game, text: &str) -> Vec<ObservedMove> {
    let reader = Reader::new(game);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| mentions_rolling(line));
    lines.filter_map(|(number, line)| reader.read(number, &simplified(line))).collect()
}

/// Returns `moves`, with the numbers that follow each move line in `text` added to its `mentions`.
pub(crate) fn with_mentions(mut moves: Vec<ObservedMove>, text: &str) -> Vec<ObservedMove> {
    let lines: Vec<&str> = text.lines().collect();
    let mut end = lines.len();
    for seen in moves.iter_mut().rev() {
        let (line, to) = (seen.line, seen.to.or(seen.from));
        seen.mentions.extend(to.map(|value| Mention { line, value, is_surely_a_square: true }));
        for (line, text) in (line + 1..).zip(&lines[line..end]).take(MOST_LINES_AFTER) {
            let digits = text.split(|c: char| !c.is_ascii_digit());
            let values = digits.filter_map(|digits| digits.parse().ok());
            if values.clone().nth(MOST_MENTIONS).is_none() {
                let mention = |value| Mention { line, value, is_surely_a_square: false };
                seen.mentions.extend(values.map(mention));
            }
        }
        (seen.to, end) = (to, line - 1);
    }
    moves
}

pub(crate) fn nearest(game: &Game, text: &str) -> Option<NearestLine> {
    let names = Reader::new(game).names;
    let has_name = |line: &str| names.iter().any(|(name, _)| line.contains(name));
    let likeness = |line: &str| {
        let line = simplified(line);
        let has_digit = line.contains(|c: char| c.is_ascii_digit());
        let signs = [has_name(&line), has_digit, line.contains("from"), line.contains(" to ")];
        2 * usize::from(line.contains("roll")) + signs.into_iter().filter(|&sign| sign).count()
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (number, line) = lines.min_by_key(|(_, line)| std::cmp::Reverse(likeness(line)))?;
    Some(NearestLine { number, text: line.into(), has_name: has_name(&simplified(line)) })
}

/// Parses move lines that name one of the game's players.
struct Reader {
    /// Each spelling of each name (with and without spaces), and the seat of the player with that name.
    names: Vec<(String, usize)>,
    /// The last square, if the rules say that a piece stays when its roll would pass that square.
    limit: Option<i32>,
}

impl Reader {
    fn new(game: &Game) -> Self {
        let mut names: Vec<(String, usize)> =
            game.players().iter().map(|player| simplified(player.name())).zip(0..).collect();
        for (name, seat) in names.clone() {
            // `Player 1` may be printed as `Player1`, and the other way round.
            let (word, number) =
                name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            for spelling in
                [name.replace(' ', ""), format!("{} {number}", word.trim_end()).trim().to_owned()]
            {
                if names.iter().all(|(known, _)| *known != spelling) {
                    names.push((spelling, seat));
                }
            }
        }
        let must_stay = game.rules().overshoot() == Overshoot::Stay;
        Self { names, limit: must_stay.then(|| game.board().last().number().into()) }
    }

    fn read(&self, number: usize, line: &str) -> Option<ObservedMove> {
        let after_name =
            self.names.iter().filter_map(|(name, _)| Some(line.find(name)? + name.len())).min()?;
        let is_verb = |&at: &usize| VERBS.iter().any(|verb| line[at..].starts_with(verb));
        let verbs = || {
            line[after_name..].match_indices("roll").map(|(at, _)| after_name + at).filter(is_verb)
        };

        // A prompt or a name may also contain `rolled` or `rolls`. So first try each of these verbs
        // with only the text up to the next verb.
        let clauses = verbs().zip(verbs().skip(1).chain([line.len()]));
        let whole = verbs().take(1).map(|verb| (verb, line.len()));
        let (verb, seen) = clauses
            .chain(whole)
            .find_map(|(verb, end)| Some((verb, numbers(&line[verb..end], self.limit)?)))?;
        let (seat, also) = (self.seat(&line[..verb])?, listed_after_first(&line[verb..]));
        Some(ObservedMove { line: number, seat, also, ..seen })
    }

    /// Returns the seat of the player whose name ends nearest the end of `text`. If there is a tie,
    /// the longest name wins. A name inside another word, like `Al` in `also`, counts only if no
    /// other name is found.
    fn seat(&self, text: &str) -> Option<usize> {
        let last_word_end = text.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let rank = |name: &String| {
            let stands_out = |at: usize| {
                // If a prompt does not end with a line break, the name may be joined to the
                // prompt's last word.
                let follows_prompt = at + name.len() >= last_word_end && name.len() > 1;
                (follows_prompt || !text[..at].ends_with(is_letter))
                    && !text[at + name.len()..].starts_with(is_letter)
            };
            let hits = text
                .rmatch_indices(name.as_str())
                .map(|(at, _)| (stands_out(at), at + name.len(), name.len()));
            hits.max()
        };
        let ranked = self.names.iter().filter_map(|(name, seat)| Some((rank(name)?, *seat)));
        ranked.max().map(|(_, seat)| seat)
    }
}

/// Whether a line may report a roll (it has `roll` and a digit), even if it is not a valid move line.
pub(crate) fn may_tell_a_roll(line: &str) -> bool {
    mentions_rolling(line) && line.contains(|c: char| c.is_ascii_digit())
}

fn mentions_rolling(line: &str) -> bool {
    line.as_bytes().windows(4).any(|letters| letters.eq_ignore_ascii_case(b"roll"))
}

/// Parses the roll and the `from` and `to` squares. `clause` is the part of a line that starts at
/// `rolled` or `rolls`.
fn numbers(clause: &str, limit: Option<i32>) -> Option<ObservedMove> {
    let stays = || {
        let mut words = clause.split(|c: char| !c.is_alphabetic() && c != '\'');
        words.any(|word| STAY_WORDS.contains(&word) || word.ends_with("n't"))
    };
    let Some((throw, walk)) = clause.split_once("from") else {
        let (value, _) = first_number(clause)?;
        return stays().then(|| ObservedMove { value, ..ObservedMove::default() });
    };
    let (value, _) = first_number(throw)?;
    let (from, rest) = first_number(walk)?;

    let mut after_each_to = rest.match_indices("to").map(|(at, _)| &rest[at + 2..]);
    let after_to = after_each_to.find(|after| {
        !after.starts_with(|c: char| c.is_ascii_alphabetic())
            || PLACES.iter().any(|place| after.starts_with(place))
    });
    let is_aim =
        |after: &&str| AIMS.iter().any(|aim| after.trim_start().starts_with(aim)) && stays();
    let to = after_to.filter(|after| !is_aim(after)).and_then(first_number).map(|(to, _)| to);
    // In `cannot move to 102`, the piece did not move to 102.
    let to = to.filter(|&to| limit.is_none_or(|last| to <= last) || !stays());
    let seen = ObservedMove { value, from: Some(from), to, ..ObservedMove::default() };
    (to.is_some() || stays()).then_some(seen)
}

/// Returns up to three numbers that are listed after the first number, as in `6, 6 and 2`. Only
/// punctuation, `and` or `a` may come between the numbers.
fn listed_after_first(clause: &str) -> [Option<i32>; 3] {
    let mut rest = first_number(clause).map_or("", |(_, rest)| rest);
    [(); 3].map(|()| {
        let gap = &rest[..rest.find(|c: char| c.is_ascii_digit())?];
        let mut words = gap.split(|c: char| !c.is_alphabetic());
        words.all(|word| ["", "and", "a"].contains(&word)).then_some(())?;
        let number;
        (number, rest) = first_number(rest)?;
        Some(number.abs())
    })
}

/// The first whole number in `text`, and the text after it.
fn first_number(text: &str) -> Option<(i32, &str)> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let rest = text[start..].trim_start_matches(|c: char| c.is_ascii_digit());
    let size: i32 = text[start..text.len() - rest.len()].parse().unwrap_or(i32::MAX);
    Some((if text[..start].ends_with(['-', '−']) { -size } else { size }, rest))
}

/// Returns `text` in lower case. Square brackets become spaces, repeated spaces become one space,
/// and curly apostrophes become straight apostrophes.
fn simplified(text: &str) -> String {
    let mut simple = String::with_capacity(text.len());
    for c in text.chars().map(|c| if c == '[' || c == ']' { ' ' } else { c }) {
        match c {
            _ if c.is_whitespace() && simple.ends_with(' ') => {}
            _ if c.is_whitespace() => simple.push(' '),
            _ if c.is_ascii() => simple.push(c.to_ascii_lowercase()),
            '’' | '‘' => simple.push('\''),
            // Convert to upper case first, so that letters with two lower-case forms, such as Greek
            // sigma, always give the same result.
            _ => simple.extend(c.to_uppercase().flat_map(char::to_lowercase)),
        }
    }
    simple
}

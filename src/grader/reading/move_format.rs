//! The format of one program's move lines, learnt from games whose correct moves are known.
//!
//! A line with the right name and the right numbers, in the right order, is a move line whatever its
//! words. Such a line's words then identify the program's move lines in any other game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::move_line::move_lines;
use super::observed::ObservedMove;
use crate::game::{Action, Event, Game};

/// Only this many lines of each game are used for learning, so that huge output cannot take too long.
const MOST_LINES: usize = 200;

/// The line formats that a program uses to print a move. The default value has no formats, and
/// parses the standard move line.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoveFormat(Vec<(Shape, FormatReader)>);

/// A line's words in lower case, with a placeholder for each name and number.
type Shape = Vec<LinePart>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum LinePart {
    Word(String),
    Name,
    Number,
}

/// How the numbers are taken from a line of one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum FormatReader {
    /// The numbers are found after the words `rolled`, `from` and `to`.
    Usual,
    /// The roll and the two squares are at these positions among the line's numbers.
    Positions([usize; 3]),
}

/// A parsed line: its shape, and the seat or the number that each placeholder stands for.
struct FormatLine {
    shape: Shape,
    values: Vec<i32>,
}

/// One game to learn from.
pub(crate) struct KnownGame<'a> {
    pub(crate) game: &'a Game,
    /// The events of the right game.
    pub(crate) events: Vec<Event>,
    pub(crate) output: &'a str,
}

impl MoveFormat {
    /// Learns the formats. It picks the shape that matches the most correct moves, then the shape
    /// that matches the most remaining moves, and so on. A shape that only repeats moves that are
    /// already matched is not treated as a move line.
    pub(crate) fn learn(games: &[KnownGame]) -> Self {
        let mut told = BTreeMap::<(FormatReader, Shape), BTreeSet<(usize, usize)>>::new();
        let mut printed = BTreeMap::<Shape, Vec<FormatLine>>::new();
        for (index, known) in games.iter().enumerate() {
            let right = right_moves(known);
            for text in known.output.lines().take(MOST_LINES) {
                let line = FormatLine::new(known.game, text);
                for (reader, at) in line.moves_told(known.game, text, &right) {
                    told.entry((reader, line.shape.clone())).or_default().insert((index, at));
                }
                printed.entry(line.shape.clone()).or_default().push(line);
            }
        }
        // A line that is not a move line may contain a move's numbers by chance. So a shape with
        // its own wording must match several moves, and most of its lines must have a roll. The counts
        // of items in a closing line, for example, are often 0.
        told.retain(|(reader, shape), moves| {
            let (FormatReader::Positions(positions), lines) = (*reader, &printed[shape]) else {
                return true;
            };
            let rolls = lines.iter().filter_map(|line| line.read(0, positions, 0));
            let with_a_roll = rolls.filter(|seen| seen.value > 0).count();
            moves.len() >= lines.len().isqrt().max(2) && 4 * with_a_roll > 3 * lines.len()
        });
        let mut kinds = Vec::new();
        while let Some((kind, moves)) = told.iter().min_by_key(|(_, moves)| Reverse(moves.len())) {
            let ((reader, shape), moves) = (kind.clone(), moves.clone());
            told.retain(|(_, other), others| {
                others.retain(|it| !moves.contains(it));
                *other != shape && !others.is_empty()
            });
            kinds.push((shape, reader));
        }
        Self(kinds)
    }

    /// Whether the usual reader would miss some of this program's move lines.
    pub(crate) fn has_own_words(&self) -> bool {
        self.0.iter().any(|(_, reader)| *reader != FormatReader::Usual)
    }

    /// Returns the moves from the lines of `text` that have a learnt shape. If no line has such a
    /// shape, returns the standard move lines.
    pub(crate) fn read(&self, game: &Game, text: &str) -> Vec<ObservedMove> {
        let mut usual = move_lines(game, text);
        if self.0.is_empty() {
            return usual;
        }
        let read_line = |(number, text): (usize, &str)| {
            let line =
                text.contains(|c: char| c.is_ascii_digit()).then(|| FormatLine::new(game, text))?;
            self.0.iter().find_map(|(shape, reader)| {
                // A prompt may be printed before the move on the same line, so the shape can start
                // anywhere.
                let start = line.shape.windows(shape.len()).rposition(|part| part == shape)?;
                match *reader {
                    FormatReader::Usual => Some(
                        usual[usual.binary_search_by_key(&number, |seen| seen.line).ok()?].clone(),
                    ),
                    FormatReader::Positions(positions) => line.read(start, positions, number),
                }
            })
        };
        let known: Vec<ObservedMove> = (1..).zip(text.lines()).filter_map(read_line).collect();
        if !known.is_empty() {
            usual = known;
        }
        usual
    }
}

/// Returns each move of the correct game as its seat and `[roll, from, to]`.
fn right_moves(KnownGame { game, events, .. }: &KnownGame) -> Vec<(usize, [i32; 3])> {
    let right_move = |event: &Event| {
        let Action::Moved { value, from, to, .. } = *event.action() else { return None };
        let seat = game.players().iter().position(|player| player.name() == event.player())?;
        Some((seat, [value, from.number(), to.number()].map(i32::from)))
    };
    events.iter().filter_map(right_move).take(MOST_LINES).collect()
}

impl FormatLine {
    fn new(game: &Game, text: &str) -> Self {
        let mut names: Vec<(usize, Vec<String>)> =
            game.players().iter().map(|player| words(player.name())).enumerate().collect();
        names.retain(|(_, name)| !name.is_empty());
        names.sort_by_key(|(_, name)| Reverse(name.len()));
        let (all, mut line) = (words(text), Self { shape: Vec::new(), values: Vec::new() });
        let mut rest = &all[..];
        while let Some(word) = rest.first() {
            let (part, value, length) =
                match (names.iter().find(|(_, name)| rest.starts_with(name)), word.parse()) {
                    (Some((seat, name)), _) => (LinePart::Name, *seat as i32, name.len()),
                    (None, Ok(number)) => (LinePart::Number, number, 1),
                    (None, Err(_)) => (LinePart::Word(word.clone()), 0, 1),
                };
            line.shape.push(part);
            line.values.push(value);
            rest = &rest[length..];
        }
        line
    }

    /// Returns the values of all placeholders of this `kind`, from index `start` of the shape onwards.
    fn all(&self, start: usize, kind: LinePart) -> impl Iterator<Item = i32> {
        let parts = self.shape.iter().zip(&self.values).skip(start);
        parts.filter(move |(part, _)| **part == kind).map(|(_, value)| *value)
    }

    fn read(&self, start: usize, positions: [usize; 3], line: usize) -> Option<ObservedMove> {
        let [value, from, to] =
            positions.map(|position| self.all(start, LinePart::Number).nth(position));
        let seat = self.all(start, LinePart::Name).next()? as usize;
        Some(ObservedMove { line, seat, value: value?, from, to, ..ObservedMove::default() })
    }

    /// For each correct move in `right` that this line matches, returns how to parse the line and
    /// the index of the move.
    fn moves_told(
        &self,
        game: &Game,
        text: &str,
        right: &[(usize, [i32; 3])],
    ) -> Vec<(FormatReader, usize)> {
        let usual = move_lines(game, text).pop();
        let reader = |&(seat, numbers @ [value, from, to]): &(usize, [i32; 3])| match &usual {
            Some(seen) => {
                let has_squares = seen.from.map_or(from == to, |said| said == from);
                (seen.seat == seat && seen.value == value && has_squares)
                    .then_some(FormatReader::Usual)
            }
            None => {
                let mut said = self.all(0, LinePart::Number).enumerate();
                let [value, from, to] =
                    numbers.map(|number| Some(said.find(|it| it.1 == number)?.0));
                let has_name = self.all(0, LinePart::Name).next() == Some(seat as i32);
                has_name.then_some(FormatReader::Positions([value?, from?, to?]))
            }
        };
        right.iter().enumerate().filter_map(|(at, right)| Some((reader(right)?, at))).collect()
    }
}

/// Splits `text` into words (in lower case) and numbers. Spaces and punctuation are dropped.
fn words(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let kind = |c: &char| (c.is_alphanumeric(), c.is_ascii_digit());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

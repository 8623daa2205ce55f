//! A move as a program told it, in any words and over any number of lines.

use super::MoveLine;

#[derive(Clone, Debug)]
pub(super) struct Told {
    /// The number of the line with the roll.
    pub(super) line: usize,
    pub(super) seat: usize,
    pub(super) value: i32,
    pub(super) from: Option<i32>,
    /// The first square that it is said to reach.
    pub(super) to: Option<i32>,
    /// Every other number about the player: its line, its value, and whether it is surely a square.
    pub(super) numbers: Vec<(usize, i32, bool)>,
}

impl Told {
    /// A roll, and nothing else.
    pub(super) fn at(line: usize, value: i32) -> Self {
        Self { line, seat: 0, value, from: None, to: None, numbers: Vec::new() }
    }

    pub(super) fn as_move_line(&self) -> MoveLine {
        let Self { line, seat, value, from, to, .. } = *self;
        MoveLine { number: line, seat, value, also: [None; 3], from, to, is_loose: true }
    }
}

/// The moves of these move lines, each with the numbers that follow it in `text`.
pub(super) fn with_what_follows(lines: &[MoveLine], text: &str) -> Vec<Told> {
    /// What a move led to is looked for in this many lines, of at most this many numbers.
    const MOST_LINES: usize = 10;
    const MOST_NUMBERS: usize = 3;
    let text: Vec<&str> = text.lines().collect();
    let ends = lines.iter().skip(1).map(|next| next.number - 1).chain([text.len()]);
    let told = |(line, end): (&MoveLine, usize)| {
        let to = line.to.or(line.from);
        let mut numbers: Vec<_> = to.iter().map(|&square| (line.number, square, true)).collect();
        for index in (line.number..end).take(MOST_LINES) {
            let digits = text[index].split(|c: char| !c.is_ascii_digit());
            let values: Vec<i32> =
                digits.filter_map(|it| it.parse().ok()).take(MOST_NUMBERS + 1).collect();
            if values.len() <= MOST_NUMBERS {
                numbers.extend(values.into_iter().map(|value| (index + 1, value, false)));
            }
        }
        Told { seat: line.seat, from: line.from, to, numbers, ..Told::at(line.number, line.value) }
    };
    lines.iter().zip(ends).map(told).collect()
}

//! Parsing what a teacher typed in one cell, and comparing it with what we wrote there.

use super::columns::EXCUSED;
use super::history::Entry;
use crate::grader::gradebook::sheet::{self, bare_id};
use crate::support::text::quoted;
use crate::support::text::words::{self, Parsed};

/// Numbers this close are equal. A spreadsheet may save 14.48 as 14.4800000001.
const SAME: f64 = 1e-6;
/// A mark is rounded to hundredths, so it may be this far from its exact value.
const ROUNDING: f64 = 0.0051;

/// A cell for a mark, as we wrote it.
#[derive(Clone, Copy)]
pub(super) struct NumberCell<'a> {
    pub(super) written: &'a str,
    pub(super) most: f64,
    /// Set if the topic's weight has changed since then: its new maximum, on the same scale.
    pub(super) new_most: Option<f64>,
    /// Whether the table separates its numbers' decimals with a comma.
    pub(super) has_decimal_commas: bool,
}

impl NumberCell<'_> {
    /// Parses `text`. Returns `None` if it says what we wrote.
    pub(super) fn change(self, text: &str, may_excuse: bool) -> Parsed<Option<Entry>> {
        let (ours, most) = (sheet::number(self.written), self.most);
        let is_excused = [EXCUSED, "excused"].iter().any(|it| text.eq_ignore_ascii_case(it));
        let is_ours =
            |number: Option<f64>| number.zip(ours).is_some_and(|(a, b)| (a - b).abs() < SAME);
        if text == self.written || is_ours(sheet::number(text)) || is_ours(in_thousands(text)) {
            return Ok(None);
        } else if text.is_empty() {
            return Ok(Some(Entry::Empty));
        } else if is_excused && may_excuse {
            return Ok((self.written != EXCUSED).then_some(Entry::Excused));
        }
        let (value, most) = match (text.split_once(" of "), self.new_most) {
            (Some((value, said)), _) => match sheet::number(said) {
                // `1,000` could mean 1 or 1000.
                Some(number) if number > 0.0 && in_thousands(said).is_none() => (value, number),
                _ => (text, most),
            },
            (None, Some(new)) if sheet::number(text).is_some() => {
                return Err(format!(
                    "{text} was typed while this topic's maximum changed from {most} to {new}; type `{text} of {most}` or `{text} of {new}`"
                ));
            }
            _ => (text, most),
        };
        let value = self.number(value.trim(), most)?;
        let rounded_from = ours.filter(|&ours| most == self.most && is_rounded(value, ours));
        Ok(Some(Entry::Number { value, most, rounded_from }))
    }

    fn number(self, text: &str, most: f64) -> Parsed<f64> {
        let Some(value) = sheet::number(text) else {
            let text = quoted(text);
            return Err(format!(
                "{text} is not a number; type one from 0 to {most}, or empty the cell"
            ));
        };
        let is_decimal_sign = text.contains(',') == self.has_decimal_commas;
        match in_thousands(text) {
            Some(large) if !is_decimal_sign || large <= most => {
                Err(format!("{text} could mean {value} or {large}; type one of those"))
            }
            _ if value < 0.0 || value > most + SAME => {
                Err(format!("{text} is not from 0 to {most}; change it, or empty the cell"))
            }
            _ => Ok(value),
        }
    }
}

/// The value of a text such as `1,000` or `1.000`, if the sign in it separates thousands.
pub(super) fn in_thousands(text: &str) -> Option<f64> {
    let (thousands, rest) = text.split_once([',', '.'])?;
    let fits = (1..=3).contains(&thousands.len()) && !thousands.starts_with('0') && rest.len() == 3;
    format!("{thousands}{rest}").parse::<u32>().ok().filter(|_| fits).map(f64::from)
}

/// Parses a cell under `late`. Returns `None` if it says what we wrote.
pub(super) fn late_change(text: &str, written: &str) -> Parsed<Option<Entry>> {
    if text.is_empty() {
        return Ok((!written.is_empty()).then_some(Entry::Empty));
    }
    let is_late = words::keyword::<bool>(text).map_err(|_| {
        format!("{} is not yes or no; type one of them, or empty the cell", quoted(text))
    })?;
    Ok((words::keyword::<bool>(written) != Ok(is_late)).then_some(Entry::Late(is_late)))
}

/// Whether `typed` is `id`, perhaps after a spreadsheet has reformatted it. For example, the id
/// 123456789012 may become `1.23457E+11` or `123,456,789,012`.
pub(super) fn is_the_id(typed: &str, id: &str) -> bool {
    /// The relative error that is allowed, since a spreadsheet may round an id to only three digits.
    const ERROR: f64 = 0.005;
    let is_near = sheet::number(typed)
        .zip(sheet::number(id))
        .is_some_and(|(a, b)| (a / b - 1.0).abs() < ERROR);
    bare_id(typed) == bare_id(id)
        || (is_near && typed.contains(['E', 'e']))
        || typed.replace([',', '.', ' '], "") == bare_id(id)
}

/// Whether `typed` equals `ours`, either exactly or rounded to two, one or zero decimal places.
pub(super) fn is_rounded(typed: f64, ours: f64) -> bool {
    [0.01, 0.1, 1.0].into_iter().any(|step: f64| {
        let is_on_step = (typed - (typed / step).round() * step).abs() < SAME;
        (typed - ours).abs() < SAME || (is_on_step && (typed - ours).abs() <= step / 2.0 + SAME)
    })
}

/// Whether two rounded numbers are the same share of their maximums.
pub(super) fn is_same_share((a, a_most): (f64, f64), (b, b_most): (f64, f64)) -> bool {
    match a_most == b_most {
        true => a == b,
        false => (a / a_most - b / b_most).abs() <= ROUNDING / a_most + ROUNDING / b_most,
    }
}

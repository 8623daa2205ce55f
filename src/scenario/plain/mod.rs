//! The plain form: a scenario for programs that have no YAML parser, one value or pair a line.

#[cfg(any(test, feature = "grader"))]
mod writer;

#[cfg(any(test, feature = "grader"))]
pub(crate) use writer::*;

use super::setup::Links;
use super::{Given, Origin, Players, Result, Seat, Setup, values};
use crate::game::{Dice, Rules};
use crate::support::text::quoted;
use crate::support::text::words::{self, Parsed};

/// Reads the form. Blank lines are skipped, and it may end after any section from the names on.
pub(super) fn read(text: &str) -> Result<Setup> {
    let mut form = Form { rest: text, lines_read: 0 };
    let mut setup = Setup {
        snakes: Some(form.links("snakes")?),
        ladders: Some(form.links("ladders")?),
        ..Setup::default()
    };

    let count = form.count("players", Rules::MOST_PLAYERS)?;
    let mut seats = Vec::new();
    for _ in 0..count.value {
        let name = form.line("players", "a player's name")?;
        seats.push(Seat::named(name.value, name.origin));
    }
    if form.has_more_lines() {
        setup.biscuits = Some(form.numbers("biscuits", u8::MAX.into(), values::square)?);
    }
    if form.has_more_lines() {
        setup.sticks = Some(form.numbers("sticks", u8::MAX.into(), values::square)?);
    }
    if form.has_more_lines() {
        seats.iter_mut().try_for_each(|seat| form.position(seat))?;
    }
    if form.has_more_lines() {
        let rolls = form.numbers("rolls", Dice::MOST_ROLLS, values::roll)?;
        setup.rolls_yield_to_seed = rolls.is_empty();
        setup.rolls = Some(rolls);
    }
    if let Ok(extra) = form.line("rolls", "") {
        let fault = format!(
            "{} comes after the last roll; remove it, or raise the number of rolls",
            quoted(extra.value)
        );
        return Err(extra.origin.error(fault));
    }
    setup.players = Some(count.origin.attach(Players::Listed(seats)));
    Ok(setup)
}

/// The part of the form that has not been read.
struct Form<'a> {
    rest: &'a str,
    lines_read: usize,
}

impl<'a> Form<'a> {
    fn has_more_lines(&self) -> bool {
        !self.rest.trim_start().is_empty()
    }

    /// The next line that is not blank, where `wanted` is expected.
    fn line(&mut self, section: &'static str, wanted: &str) -> Result<Given<&'a str>> {
        loop {
            self.lines_read += 1;
            let origin = Origin::line(self.lines_read).with_key(section);
            if self.rest.is_empty() {
                return Err(origin.error(format!(
                    "expected {wanted}, but the input ends; add it, or correct the count above"
                )));
            }
            let line;
            (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            if !line.trim().is_empty() {
                return Ok(origin.attach(line.trim()));
            }
        }
    }

    fn count(&mut self, section: &'static str, most: usize) -> Result<Given<usize>> {
        let wanted = format!("the number of {section}");
        let line = self.line(section, &wanted)?;
        let count = words::number(line.value, 0..=most)
            .map_err(|fault| format!("expected {wanted}, but {fault}"));
        Ok(line.origin.attach(line.origin.blame(count)?))
    }

    fn links(&mut self, section: &'static str) -> Result<Given<Links>> {
        let count = self.count(section, u8::MAX.into())?;
        let mut pairs = Vec::new();
        for number in 1..=count.value {
            let wanted = format!("pair {number} of {}", count.value);
            let line = self.line(section, &wanted)?;
            match values::pairs(line.value).as_deref() {
                Ok(&[pair]) => pairs.push(line.origin.attach(pair)),
                _ => return Err(mismatch(&line, &wanted, "two squares, as in 16 6")),
            }
        }
        Ok(count.origin.attach(Links::Listed(pairs)))
    }

    /// A count and then that many numbers, which may share lines.
    fn numbers<T>(
        &mut self,
        section: &'static str,
        most: usize,
        parse: fn(&str) -> Parsed<T>,
    ) -> Result<Vec<Given<T>>> {
        let count = self.count(section, most)?.value;
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let line = self.line(section, "another number")?;
            for part in values::parts(line.value) {
                if numbers.len() == count {
                    return Err(line.origin.error(format!(
                        "there are more here than the count of {count}; correct the count"
                    )));
                }
                numbers.push(line.origin.attach(line.origin.blame(parse(part))?));
            }
        }
        Ok(numbers)
    }

    fn position(&mut self, seat: &mut Seat) -> Result<()> {
        let wanted = "a player's position";
        let line = self.line("players", wanted)?;
        let [square, biscuits, sticks] = values::parts(line.value).collect::<Vec<_>>()[..] else {
            return Err(mismatch(&line, wanted, "square, biscuits and sticks, as in 1 0 0"));
        };
        seat.square = Some(line.origin.attach(line.origin.blame(values::square(square))?));
        seat.biscuits = line.origin.blame(values::item_count(biscuits))?;
        seat.sticks = line.origin.blame(values::item_count(sticks))?;
        Ok(())
    }
}

fn mismatch(line: &Given<&str>, wanted: &str, form: &str) -> super::ScenarioError {
    line.origin.error(format!(
        "expected {wanted}, but found {}; write {form}, or correct the count above",
        quoted(line.value)
    ))
}

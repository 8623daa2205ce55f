//! Scenario files in YAML, and so in JSON too.
//!
//! Text with one possible meaning is accepted. Text with two is refused, and the error
//! says how to fix it. The text is read as it was typed, and is repaired only if that fails.

mod field;
pub(crate) mod keys;
mod limits;
mod players;
mod repair;
mod syntax;
mod tree;

use super::setup::Links;
use super::{Given, Origin, Result, ScenarioError, Setup};
use crate::game::{Board, Rules, Square};
use crate::rulebook::SETTINGS;
use crate::scenario::values;
use crate::support::text::words::{self, Parsed};
use crate::support::text::{encoding, quoted};
pub(crate) use field::{Entry, Field};
use keys::Keys;
use tree::Value;

/// Whether the first line of some input shows it to be a scenario, and not an answer or a command.
pub(crate) fn starts_scenario(line: &str) -> bool {
    let line = line.trim_start();
    let is_key = |key: &str| {
        let key = key.trim_matches([' ', '"', '\'', '“', '”', '‘', '’']);
        let is_word =
            !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        is_word || keys::is_known(key)
    };
    ["#", "---", "{", "%YAML"].iter().any(|start| line.starts_with(start))
        || line.split_once(':').is_some_and(|(key, _)| is_key(key))
}

pub(super) fn read(text: &str) -> Result<Setup> {
    read_with(text, setup).map(|(setup, yaml)| Setup { yaml, ..setup })
}

/// Has `read` take any kind of file from its top value. It also gives the text, after any repairs.
pub(crate) fn read_with<T>(text: &str, read: fn(Field) -> Result<T>) -> Result<(T, String)> {
    let read_exactly = |text: &str| {
        limits::check_aliases(text)?;
        let root = tree::parse(text).map_err(|error| syntax::explain(&error, text))?;
        read(Field::root(&root, text))
    };
    limits::check(text)?;
    let (mut tried, mut result) = (text.to_owned(), read_exactly(text));
    // Curly quotes are straightened last, because they may be apostrophes in names.
    for straighten_quotes in [false, true] {
        if result.is_err() {
            let repaired = repair::repaired(text, straighten_quotes);
            if repaired != tried {
                limits::check(&repaired)?;
                (result, tried) = (read_exactly(&repaired), repaired);
            }
        }
    }
    match result {
        Ok(read) => Ok((read, tried)),
        Err(fault) => Err(with_line(fault, &tried)),
    }
}

/// Adds the line to a fault in one of the values of `text`.
pub(super) fn with_line(fault: ScenarioError, text: &str) -> ScenarioError {
    fault.with_line(|number| Some(tree::locate(text, number)?.line()))
}

fn setup(root: Field) -> Result<Setup> {
    if root.is_null() {
        return Err(
            Origin::default().error("the scenario is empty; begin with `players: [Jane, Ben]`")
        );
    }
    let mut setup = Setup::default();
    for Entry { key, typed, field } in root.entries(&keys::SCENARIO)? {
        match key {
            "name" => setup.name = title(field.phrase()?),
            "points" => setup.points = Some(field.parse(points)?.value),
            "visibility" => setup.visibility = Some(field.parse(words::keyword)?.value),
            "rules" => setup.rules = Some(rules(field)?),
            "players" => {
                let players = players::read(field, &mut setup.warnings)?;
                setup.players = Some(field.origin().attach(players));
            }
            "squares" => {
                setup.squares = Some(field.parse(|text| words::number(text, Board::SIZES))?)
            }
            "difficulty" => setup.difficulty = Some(field.parse(words::keyword)?),
            "snakes" => setup.snakes = Some(field.origin().attach(links(field, &keys::SNAKE)?)),
            "ladders" => setup.ladders = Some(field.origin().attach(links(field, &keys::LADDER)?)),
            "biscuits" => setup.biscuits = Some(item_squares(field)?),
            "sticks" => setup.sticks = Some(item_squares(field)?),
            "rolls" => setup.rolls = Some(rolls(field, typed)?),
            "next_rolls" => setup.next_rolls = rolls(field, typed)?,
            "seed" => setup.seed = Some(field.parse(values::seed)?.value),
            _ => unreachable!("`{key}` is listed as a key but never read"),
        }
    }
    Ok(setup)
}

fn title(text: &str) -> Option<String> {
    let title = encoding::tidy(text.into()).split_whitespace().collect::<Vec<_>>().join(" ");
    Some(title).filter(|title| !title.is_empty())
}

fn points(text: &str) -> Parsed<f64> {
    let points = text.trim().parse::<f64>().ok().filter(|points| (0.0..=1e6).contains(points));
    points.map(f64::abs).ok_or_else(|| {
        format!(
            "{} is not allowed here; use a number from 0 to 1000000, such as 2 or 0.5",
            quoted(text)
        )
    })
}

pub(crate) fn rules(field: Field) -> Result<Rules> {
    if !matches!(field.value(), Value::Mapping(_)) {
        return Ok(field.parse(words::keyword)?.value);
    }
    let (mut preset, mut options) = (Rules::ASSIGNMENT, Vec::new());
    for Entry { key, field, .. } in field.entries(&keys::RULES)? {
        match SETTINGS.iter().find(|setting| setting.key == key) {
            Some(setting) => options.push(field.parse(setting.read)?.value),
            None => preset = field.parse(words::keyword)?.value,
        }
    }
    Ok(options.into_iter().fold(preset, Rules::with))
}

/// A count, `none`, or pairs in any of their forms.
fn links(field: Field, ends: &Keys) -> Result<Links> {
    if let Some(text) = field.text().ok().filter(|text| text.trim().parse::<f64>().is_ok()) {
        return field.origin().blame(values::link_count(text)).map(Links::Count);
    }
    if field.text().is_ok_and(|text| words::folded(text) == "none") {
        return Ok(Links::Listed(Vec::new()));
    }
    let mut pairs = Vec::new();
    for item in field.items() {
        match item.value() {
            Value::Text { .. } => pairs.extend(pairs_in_text(item)?),
            Value::List(_) => match item.items()[..] {
                [start, end] => pairs.push(pair(start, end)?),
                [only] => pairs.extend(pairs_in_text(only)?),
                _ => return Err(item.error("a pair has two squares; write it as in [16, 6]")),
            },
            Value::Mapping(_) => {
                let entries = item.pairs(words::folded)?;
                let first_key = entries.first().and_then(|(key, _)| key.text().ok());
                if first_key.is_some_and(|key| key.starts_with(char::is_alphabetic)) {
                    pairs.push(named_ends(item, ends)?);
                    continue;
                }
                for (start, end) in entries {
                    // YAML reads `{16:6}` as one key with no value.
                    pairs.extend(if end.is_null() {
                        pairs_in_text(start)?
                    } else {
                        vec![pair(start, end)?]
                    });
                }
            }
        }
    }
    Ok(Links::Listed(pairs))
}

fn pair(start: Field, end: Field) -> Result<Given<(Square, Square)>> {
    Ok(start
        .origin()
        .attach((start.parse(values::square)?.value, end.parse(values::square)?.value)))
}

fn pairs_in_text(field: Field) -> Result<Vec<Given<(Square, Square)>>> {
    let pairs = field.parse(values::pairs)?;
    Ok(pairs.value.into_iter().map(|pair| pairs.origin.attach(pair)).collect())
}

/// `{head: 16, tail: 6}` or `{from: 4, to: 14}`.
fn named_ends(field: Field, ends: &Keys) -> Result<Given<(Square, Square)>> {
    let entries = field.entries(ends)?;
    let end = |index: usize| {
        let key = ends.names()[index];
        let entry = entries.iter().find(|entry| entry.key == key);
        entry
            .map(|entry| entry.field)
            .ok_or_else(|| field.error(format!("`{key}` is missing; add it")))
    };
    Ok(field.origin().attach(pair(end(0)?, end(1)?)?.value))
}

fn item_squares(field: Field) -> Result<Vec<Given<Square>>> {
    if let Some(number) = bare_number(field) {
        return Err(field.error(format!(
            "a bare number could be a count or a square; list the squares, as in [{number}], or indent it under the player who holds them"
        )));
    }
    field.numbers(values::square)
}

fn rolls(field: Field, typed_key: &str) -> Result<Vec<Given<u8>>> {
    if let Some(number) = bare_number(field).filter(|_| words::folded(typed_key) == "dice") {
        return Err(field.error(format!(
            "`dice: {number}` could be one roll or the size of the die, or the number of dice; write `rolls: [{number}]`, or put `die` or `dice_count` under `rules`"
        )));
    }
    field.numbers(values::roll)
}

fn bare_number(field: Field) -> Option<u8> {
    values::roll(field.text().ok()?).ok()
}

//! The `players` key: a count, names in a text, or a list of names and mappings.

use super::field::{Entry, Field};
use super::keys;
use super::tree::Value;
use crate::game::Rules;
use crate::scenario::{Players, Result, Seat, names, values};
use crate::support::text::{quoted, words};

pub(super) fn read(field: Field, warnings: &mut Vec<String>) -> Result<Players> {
    if matches!(field.value(), Value::Text { .. }) {
        return in_text(field);
    }
    let mut items = field.items();
    if items.iter().any(|item| !item.is_blank()) {
        let count = items.len();
        while items.pop_if(|last| last.is_blank()).is_some() {}
        if items.len() < count {
            warnings.push("the list of players ends with an empty item, which is ignored".into());
        }
        if items.iter().any(|item| item.is_blank()) {
            warnings.push(
                "an item in the list of players is empty, so a player is called by their colour"
                    .into(),
            );
        }
    }
    let mut seats = Vec::new();
    for item in items {
        match item.value() {
            // A list this long is refused by its count, so its names are not checked.
            _ if seats.len() > Rules::MOST_PLAYERS || item.is_blank() => {
                seats.push(Seat { origin: item.origin(), ..Seat::default() });
            }
            Value::Mapping(_) => seats.push(in_mapping(item)?),
            _ => seats.extend(in_list(item, field)?),
        }
    }
    let has_only_details = |seat: &Seat| {
        let has_details = seat.colour.is_some() || seat.square.is_some();
        seat.name.is_none() && (has_details || seat.biscuits > 0 || seat.sticks > 0)
    };
    if seats.windows(2).any(|pair| pair[0].name.is_some() && has_only_details(&pair[1])) {
        warnings.push(
            "a player has no name, and is called by their colour; if those keys are for the player before, write them together, as in {name: Jane, square: 5}".into(),
        );
    }
    Ok(Players::Listed(seats))
}

/// `players: 2`, `players: Jane, Ben`, or a name on each line.
fn in_text(field: Field) -> Result<Players> {
    let (text, origin) = (field.text()?, field.origin());
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return origin.blame(Players::parse(text, origin));
    }
    let Some(typed) = field.unquoted() else {
        return origin.blame(Players::parse_quoted(text, origin));
    };
    if let Some((_, inside)) = names::in_curly_quotes(typed).filter(|(all, _)| *all == typed.len())
    {
        return origin.blame(Players::parse_quoted(inside, origin));
    }
    refuse_key(field, typed)?;
    let comment = field.source()[typed.len()..].strip_prefix(" #");
    if comment.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit())) {
        return Err(
            field.error("`#` starts a comment; put the names in quotes, or a space after the `#`")
        );
    }
    if typed.split(names::SEPARATORS).any(|name| name.contains(" and ") && names::joins_names(name))
    {
        return Err(field.error(format!(
            "{} may not be meant as a name; give the names in brackets as in [Jane, Ben], or put a team's name in quotes",
            quoted(typed)
        )));
    }
    origin.blame(Players::parse(&without_dashes(typed), origin))
}

/// YAML reads a list whose dashes lack their spaces, `-Jane` over `-Ben`, as one text.
fn without_dashes(typed: &str) -> String {
    let name = |line: &'_ str| {
        let bare =
            line.trim_start().trim_start_matches(|c| c == '-' || names::BULLETS.contains(&c));
        if bare.trim_start().starts_with(char::is_alphabetic) { bare } else { line }.to_owned()
    };
    typed.lines().map(name).collect::<Vec<_>>().join("\n")
}

/// The name that is one item of a list. In brackets, a comma of any script ends the name.
fn in_list(item: Field, list: Field) -> Result<Vec<Seat>> {
    let (text, origin) = (item.text()?, item.origin());
    // Finding out how a name was typed is slow, so it is done only where it could matter.
    let is_odd =
        names::warning_for(text).is_some() || text.contains(':') || text.starts_with("and ");
    let name = name(item)?;
    if is_odd && item.unquoted().is_some() {
        if !list.source().starts_with('[') {
            refuse_key(item, text)?;
        } else if name == text || text.contains(names::SEPARATORS) {
            return Ok(names::split(text, origin));
        }
        let warning = names::warning_for(name).filter(|_| name == text);
        return Ok(vec![Seat { warning, ..Seat::named(name, origin) }]);
    }
    Ok(vec![Seat::named(name, origin)])
}

/// `name:Jane` is a key that lacks its space, and not somebody's name.
fn refuse_key(field: Field, typed: &str) -> Result<()> {
    match typed.split_once(':').and_then(|(key, _)| keys::PLAYER.find(key)) {
        Some(key) => Err(field.error(format!("put a space after `{key}:`, or the name in quotes"))),
        None => Ok(()),
    }
}

fn in_mapping(field: Field) -> Result<Seat> {
    // In `{Jane, Ben}` and `Jane: red`, the names are written as keys.
    if let Value::Mapping(pairs) = field.value()
        && let Some((key, _)) = pairs.first()
        && let Value::Text { text, .. } = &key.value
        && text.starts_with(char::is_uppercase)
        && !keys::is_known(text)
        && words::nearest(text, keys::PLAYER.names().iter().copied()).is_none()
    {
        return Err(field.error(format!(
            "{} is written as a key; list names in square brackets, as in [Jane, Ben], or give a player as {{name: Jane, colour: red}}",
            quoted(text)
        )));
    }
    let mut seat = Seat { origin: field.origin(), ..Seat::default() };
    for Entry { key, field, .. } in field.entries(&keys::PLAYER)? {
        match key {
            "name" => seat.name = Seat::named(name(field)?, field.origin()).name,
            "colour" => seat.colour = Some(field.parse(words::keyword)?.value),
            "square" => seat.square = Some(field.parse(values::square)?),
            "biscuits" | "sticks" if matches!(field.value(), Value::List(_)) => {
                return Err(field.error(
                    "a player holds a count of these; give one number, or to list squares of the board, start the key at the left margin",
                ));
            }
            "biscuits" => seat.biscuits = field.parse(values::item_count)?.value,
            "sticks" => seat.sticks = field.parse(values::item_count)?.value,
            _ => unreachable!("`{key}` is listed as a key but never read"),
        }
    }
    Ok(seat)
}

/// YAML joins the lines of an unquoted name with spaces, which would turn two names into one.
fn name<'a>(field: Field<'a>) -> Result<&'a str> {
    let is_verbatim = matches!(field.value(), Value::Text { is_verbatim: true, .. });
    let typed = if is_verbatim || field.text()?.is_empty() { None } else { field.unquoted() };
    if let Some(typed) = typed.filter(|typed| typed.contains('\n')) {
        let lines = typed.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let fault = "runs over two lines; put a comma between names, or line up the dashes";
        return Err(field.error(format!("the name {} {fault}", quoted(&lines))));
    }
    // Text in a `|` block ends with a line break.
    Ok(field.phrase()?.trim_end_matches('\n'))
}

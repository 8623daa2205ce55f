//! Listing people's names, so that each can be told from the next.

use crate::support::text::listing;

/// A name for a list. One such as `Lee, Amy` is put in quotes.
pub(super) fn name(name: &str) -> String {
    if name.contains(',') || name.contains(" and ") { format!("\"{name}\"") } else { name.into() }
}

pub(super) fn all_names<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    listing(names.into_iter().map(name), "and")
}

//! Brightspace: a folder `USERID-FOLDERID - Full Name - DATE`, or files with ` - NAME` after that.

use super::label::{Label, is_number};
use crate::grader::class::submission::Order;

/// The page in which Brightspace lists the download's contents. It is not a student's work.
pub(super) const INDEX: &str = "index.html";

pub(super) fn read(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split(" - ").collect();
    let (id, _) =
        parts[0].split_once('-').filter(|(id, folder)| is_number(id) && is_number(folder))?;
    // A student's name may also contain " - ", so find the date by looking for a four-digit year.
    let date = (2..parts.len()).find(|&at| numbers(parts[at]).any(|it| it.len() == 4))?;
    Some(Label {
        student: parts[1..date].join(" - "),
        id: Some(id.into()),
        attempt: time(parts[date]),
        date: parts[date].into(),
        own_name: Some(parts[date + 1..].join(" - ")),
        ..Label::default()
    })
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty())
}

/// Reads an English date, such as `Mar 1, 2026 905 PM` or `1 March 2026 21_05`.
fn time(date: &str) -> Option<Order> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    const SHORTEST_MONTH: usize = 3;
    let date = date.to_lowercase();
    // Every word must be English. In Finnish, for example, the month that begins `mar` is November.
    let words = date.split(|c: char| !c.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !["", "at", "am", "pm"].contains(word)));
    let [word] = words[..] else { return None };
    let is_it = |month: &str| word.len() >= SHORTEST_MONTH && month.starts_with(word);
    let month = 1 + MONTHS.split(' ').position(is_it)?;
    let mut numbers = numbers(&date);
    let (day, year) = (numbers.next()?, numbers.next().filter(|it| it.len() == 4)?);
    let clock: u16 = String::from_iter(numbers).parse().ok()?;
    let clock = match (date.ends_with("am"), date.ends_with("pm")) {
        (true, _) => clock % 1200,
        (_, true) => clock % 1200 + 1200,
        _ => clock,
    };
    format!("{year}{month:02}{day:0>2}{clock:04}00").parse().ok()
}

#[test]
fn later_dates_are_greater() {
    let dates = [
        "Dec 9, 2025 1159 PM",
        "Jan 2, 2026 1205 AM",
        "Jan 2, 2026 905 AM",
        "2 January 2026 12_30",
        "Jan 2, 2026 100 PM",
        "Jan 10, 2026 100 AM",
    ];
    assert!(dates.map(|date| time(date).unwrap()).is_sorted());
    for date in ["2 février 2026 10 h 00", "2. marraskuuta 2026 10.00", "2 mar 2026 905 p. m."] {
        assert_eq!(time(date), None, "{date}");
    }
}

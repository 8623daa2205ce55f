//! What is wrong with a die.

use crate::grader::referee::{Landing, Unfairness};
use crate::support::text::listing;

pub(crate) fn unfairness(unfairness: &Unfairness) -> String {
    let (seen, advice) = match unfairness {
        Unfairness::Missing { values, rolls, is_one_die, is_only_the_highest } => {
            let start = if *is_one_die { "The die never showed a" } else { "No throw was worth" };
            let advice = " Check the ends of the random range: the upper one is often left out.";
            (
                format!("{start} {} in {rolls} rolls", listing(values, "or")),
                if *is_only_the_highest { advice } else { "" },
            )
        }
        Unfairness::Uneven { value, count, rolls, expected } => (
            format!(
                "The rolls are uneven: {count} of {rolls} were a {value}, and about {expected:.0} were expected"
            ),
            "",
        ),
        Unfairness::Pattern(values) => {
            let values = Vec::from_iter(values.iter().map(u8::to_string)).join(" ");
            (format!("Each roll depends on the one before it ({values} ...)"), "")
        }
        Unfairness::Stuck { rolls, changes } => (
            format!("In {rolls} rolls, the value changed only {changes} times"),
            " If the generator is seeded before each roll, seed it just once.",
        ),
        Unfairness::Steered { landing, count, expected } => {
            let place = match landing {
                Landing::Head => "a snake",
                Landing::Foot => "a ladder",
                Landing::Either => "a snake or a ladder",
            };
            (
                format!(
                    "The rolls depend on the board: {count} landed on {place}, and about {expected:.0} were expected"
                ),
                "",
            )
        }
    };
    format!("{seen}. A fair die does that less than once in a billion times.{advice}")
}

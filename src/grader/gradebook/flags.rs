//! What the teacher may want to look at. A flag never changes a mark.

use std::collections::HashMap;

use crate::grader::marks::{Code, Marks};
use crate::support::text::listing;

/// "Nearly all" of some tests is all but one in this many, and "nearly none" is one in this many.
const NEARLY: usize = 5;
/// With fewer tests of either kind, the difference could be chance.
const FEWEST_TESTS: usize = 3;
/// A flag names this many other students.
const MOST_NAMED: usize = 5;

pub(super) const SAME_CODE: &str = "same code as";
pub(super) const VISIBLE_ONLY: &str = "visible tests only";

/// Each student's flags.
pub(super) fn of(class: &[&Marks]) -> Vec<Vec<String>> {
    let mut by_code = HashMap::<&Code, Vec<&Marks>>::new();
    for marks in class.iter().filter(|marks| matches!(marks.code, Code::Own(_))) {
        by_code.entry(&marks.code).or_default().push(marks);
    }
    let flags = |marks: &&Marks| {
        // The members of a group have handed in one piece of work together.
        let twins =
            by_code.get(&marks.code).into_iter().flatten().filter(|it| it.hand_in != marks.hand_in);
        let more = twins
            .clone()
            .count()
            .checked_sub(MOST_NAMED + 1)
            .map(|more| format!("{} more", more + 1));
        let twins = listing(twins.take(MOST_NAMED).map(|it| it.name.clone()).chain(more), "and");
        let same = (!twins.is_empty()).then(|| format!("{SAME_CODE} {twins}"));
        same.into_iter()
            .chain(knows_only_visible_tests(marks).then(|| VISIBLE_ONLY.into()))
            .collect()
    };
    class.iter().map(flags).collect()
}

fn knows_only_visible_tests(marks: &Marks) -> bool {
    let is_nearly_all = |is_visible: bool, passed: bool| {
        let tests = marks.tests.iter().filter(|it| it.is_visible == is_visible);
        let (all, others) = (tests.clone().count(), tests.filter(|it| it.passed != passed).count());
        all >= FEWEST_TESTS && others * NEARLY <= all
    };
    is_nearly_all(true, true) && is_nearly_all(false, false)
}

//! What the teacher may want to look at. A flag never changes a mark.

use std::collections::HashMap;
use std::fmt;

use super::code::Code;
use super::names::name;
use super::result::StudentResult;
use crate::support::text::listing;

/// A student passes (or fails) "nearly all" of some tests if at most one in this many is an exception.
const NEARLY: usize = 5;
/// The flag `VisibleTestsOnly` needs at least this many visible tests, and this many hidden tests.
/// With fewer, passing the visible tests and failing the hidden tests could be chance.
const FEWEST_TESTS: usize = 3;
/// The flag `SameCode` names at most this many other students.
const MOST_NAMED: usize = 5;

#[derive(Clone, PartialEq)]
pub(super) enum Flag {
    /// The names of the other students who have the same code.
    SameCode(String),
    VisibleTestsOnly,
    NoLiveGame,
    ThinClasses,
    FixedByTeacher,
    EarlierTests,
    /// The marks that were typed for earlier work.
    SetAside(String),
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SameCode(names) => write!(f, "same code as {names}"),
            Self::VisibleTestsOnly => f.write_str("visible tests only"),
            Self::NoLiveGame => f.write_str("no live game"),
            Self::ThinClasses => f.write_str("thin classes"),
            Self::FixedByTeacher => f.write_str("fixed by the teacher"),
            Self::EarlierTests => f.write_str("marked on earlier tests"),
            Self::SetAside(marks) => write!(f, "typed for earlier work: {marks}"),
        }
    }
}

/// Each student's flags.
pub(super) fn of(class: &[&StudentResult]) -> Vec<Vec<Flag>> {
    let mut by_code = HashMap::<&Code, Vec<&StudentResult>>::new();
    let mut group_sizes = HashMap::<(&Code, &str), usize>::new();
    for marks in class.iter().filter(|marks| matches!(marks.code, Code::Own(_))) {
        by_code.entry(&marks.code).or_default().push(marks);
        *group_sizes.entry((&marks.code, &marks.hand_in)).or_default() += 1;
    }
    let flags = |marks: &&StudentResult| {
        let same_code = by_code.get(&marks.code).map_or(&[][..], Vec::as_slice);
        // The members of a group handed in one piece of work together, so they are not flagged for
        // having the same code as each other.
        let twins = same_code.iter().filter(|it| it.hand_in != marks.hand_in);
        let group_size = group_sizes.get(&(&marks.code, marks.hand_in.as_str())).unwrap_or(&0);
        let more = (same_code.len() - group_size)
            .checked_sub(MOST_NAMED + 1)
            .map(|more| format!("{} more", more + 1));
        let twins = listing(twins.take(MOST_NAMED).map(|it| name(&it.name)).chain(more), "and");
        let flags = [
            (!twins.is_empty()).then_some(Flag::SameCode(twins)),
            knows_only_visible_tests(marks).then_some(Flag::VisibleTestsOnly),
            marks.has_no_live_game.then_some(Flag::NoLiveGame),
            marks.has_thin_classes.then_some(Flag::ThinClasses),
            (!marks.fixes.is_empty()).then_some(Flag::FixedByTeacher),
        ];
        flags.into_iter().flatten().collect()
    };
    class.iter().map(flags).collect()
}

fn knows_only_visible_tests(marks: &StudentResult) -> bool {
    let is_nearly_all = |is_visible: bool, passed: bool| {
        let tests = marks.tests.iter().filter(|it| it.is_visible == is_visible);
        let (all, others) = (tests.clone().count(), tests.filter(|it| it.passed != passed).count());
        all >= FEWEST_TESTS && others * NEARLY <= all
    };
    is_nearly_all(true, true) && is_nearly_all(false, false)
}

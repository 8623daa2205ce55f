//! The marks, and a file for each form in which they are reported.

mod csv;
mod gradescope;
mod text;

use serde::Serialize;

pub(crate) use self::csv::csv;
use super::TestCase;
use crate::render::text::{excerpt, listing};
use crate::scenario::Visibility;
pub(crate) use gradescope::gradescope;
pub(crate) use text::text;

/// Every submission's marks. Serialised, this is `grade --format json`.
#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) submissions: Vec<Marks>,
}

/// One submission's marks.
#[derive(Serialize)]
pub(crate) struct Marks {
    name: String,
    score: f64,
    max_score: f64,
    tests: Vec<Mark>,
    /// If it passed with its own dice: the rules that its games never met.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmet_rules: Vec<&'static str>,
}

/// One submission's result on one test.
#[derive(Serialize)]
pub(super) struct Mark {
    name: String,
    pub(super) passed: bool,
    message: String,
    #[serde(skip)]
    points: f64,
    #[serde(skip)]
    visibility: Visibility,
}

impl Report {
    pub(crate) fn all_passed(&self) -> bool {
        self.submissions.iter().flat_map(|marks| &marks.tests).all(|mark| mark.passed)
    }
}

impl Marks {
    pub(super) fn new(name: &str, tests: Vec<Mark>, unmet_rules: Vec<&'static str>) -> Self {
        // Rounded, so that 0.1 and 0.2 make 0.3.
        let total =
            |part: fn(&Mark) -> f64| (tests.iter().map(part).sum::<f64>() * 1e6).round() / 1e6;
        Self {
            name: excerpt(name, 255),
            score: total(Mark::score),
            max_score: total(|mark| mark.points),
            tests,
            unmet_rules,
        }
    }

    /// A caution that passing says nothing about some rules.
    fn caution(&self) -> Option<String> {
        let rules = listing(&self.unmet_rules, "or");
        (!rules.is_empty()).then(|| format!("Not tested: these games never met {rules}."))
    }
}

impl Mark {
    pub(super) fn new(test: &TestCase, failure: Option<String>) -> Self {
        let (name, points, visibility) = (test.name.clone(), test.points, test.visibility);
        Self {
            name,
            passed: failure.is_none(),
            message: failure.unwrap_or_default(),
            points,
            visibility,
        }
    }

    /// A scenario earns its points or none.
    fn score(&self) -> f64 {
        if self.passed { self.points } else { 0.0 }
    }
}

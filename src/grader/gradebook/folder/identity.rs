//! Checking that two assignments are the same, because a marks folder holds only one assignment.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::grader::suite::{Suite, Task};
use crate::scenario::write;
use crate::support::text::words::Parsed;

/// The facts that identify an assignment. The title and the weights are left out, so they may change.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct AssignmentId {
    kind: TaskKind,
    rules: String,
    squares: u8,
    hidden_tests: BTreeSet<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum TaskKind {
    #[default]
    BareScenarios,
    Scripted,
    Full,
    Open,
}

impl AssignmentId {
    pub(super) fn of(suite: &Suite) -> Self {
        let Some(scheme) = &suite.scheme else {
            let (kind, rules, squares, hidden_tests) = Default::default();
            return Self { kind, rules, squares, hidden_tests };
        };
        let kind = match scheme.task {
            Task::Scripted => TaskKind::Scripted,
            Task::Full => TaskKind::Full,
            Task::OwnDice | Task::Open { .. } => TaskKind::Open,
        };
        let hidden_tests = suite.hidden_fingerprints.clone();
        Self { kind, rules: write::rules(scheme.rules), squares: scheme.squares, hidden_tests }
    }

    pub(super) fn check_is_same(&self, new: &Self) -> Parsed<()> {
        let shared = self.hidden_tests.intersection(&new.hidden_tests).count();
        let difference = match () {
            () if self.kind != new.kind => "is another kind of task".into(),
            () if self.rules != new.rules => "has other rules".into(),
            () if self.squares != new.squares => "has a board of another size".into(),
            () if 2 * shared < self.hidden_tests.len() => {
                format!("has only {shared} of its {} hidden tests", self.hidden_tests.len())
            }
            () => return Ok(()),
        };
        Err(format!(
            "this holds the marks of another assignment, and yours {difference}; give --out a new folder"
        ))
    }
}

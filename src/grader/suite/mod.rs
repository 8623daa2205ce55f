//! What a class is marked on: the tests, the marking scheme and the kind of task.

mod scheme;
mod task;
mod test_case;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use scheme::Scheme;
pub(crate) use task::Task;
pub(crate) use test_case::{Feed, Matching, Mode, RightGame, TestCase};

use crate::game::Rules;
use crate::grader::programs::Source;
use crate::rulebook::Topic;

/// Who will read a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Teacher,
    /// A student is shown nothing of a hidden test, and no advice about flags or the teacher's machine.
    Student,
}

impl Audience {
    pub(crate) fn may_see(self, test: &TestCase) -> bool {
        self == Self::Teacher || test.is_visible()
    }
}

pub(crate) struct Suite {
    /// Every file that was read. Students' programs must not see these.
    pub(crate) files: Vec<PathBuf>,
    /// The tests to run. This list is never empty.
    pub(crate) tests: Vec<TestCase>,
    /// The hashes of the hidden tests and of the visible tests. Tests of a topic that is worth 0
    /// marks are included, although those tests are not run.
    pub(crate) hidden_fingerprints: BTreeSet<String>,
    pub(crate) visible_fingerprints: BTreeSet<String>,
    /// A hash of everything about those tests that can affect a result. Weights do not change it.
    pub(crate) description: String,
    /// The marking scheme. `None` if the tests are scenario files with no assignment. Each scenario
    /// then has its own points.
    pub(crate) scheme: Option<Scheme>,
    pub(crate) task: Task,
    /// The starter code that students were given.
    pub(crate) starter: Vec<Source>,
    /// Whether `design` was taken out of the scheme, because there is no source to read.
    pub(crate) omits_design: bool,
}

impl Suite {
    /// Whether this is an assignment in which the topic is worth something.
    pub(crate) fn has_topic(&self, topic: Topic) -> bool {
        self.scheme.as_ref().is_some_and(|scheme| scheme.has(topic))
    }

    /// The marking scheme, if this is the full assignment, which has a live game.
    pub(crate) fn full_scheme(&self) -> Option<&Scheme> {
        self.scheme.as_ref().filter(|_| self.task == Task::Full)
    }

    /// The rules of the first test. In an assignment, every test has the same rules.
    pub(crate) fn rules(&self) -> Rules {
        self.tests[0].game.rules()
    }
}

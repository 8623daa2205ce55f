//! The output of `grade --format json`. Other programs read these JSON keys, so do not rename them.

use serde::Serialize;

use super::result::{LearntBoard, TestMark};
use super::row::{Row, TopicMark};
use crate::support::text::Keyword;

#[derive(Serialize)]
struct Report<'a> {
    submissions: Vec<SubmissionJson<'a>>,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    name: &'a str,
    id: Option<&'a str>,
    late: bool,
    score: f64,
    max_score: f64,
    status: &'static str,
    note: &'a str,
    tests: Vec<TestJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    topics: &'a [TopicMark],
    mistakes: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unmet_rules: &'a [String],
    mark: Option<f64>,
    flags: Vec<String>,
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: &'a str,
    passed: bool,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<&'a LearntBoard>,
}

pub(crate) fn json(rows: &[Row]) -> impl Serialize {
    Report { submissions: rows.iter().map(submission).collect() }
}

fn submission(
    Row { marks, automatic, mark, status, flags, is_late, .. }: &Row,
) -> SubmissionJson<'_> {
    SubmissionJson {
        name: &marks.name,
        id: marks.id.as_deref(),
        late: *is_late == Some(true),
        score: automatic.score,
        max_score: automatic.max_score,
        status: status.word(),
        note: &marks.note,
        tests: marks.tests.iter().map(test).collect(),
        topics: &automatic.topics,
        mistakes: marks.findings.iter().filter_map(|it| Some(it.for_teacher()? + ".")).collect(),
        unmet_rules: &marks.unmet_rules,
        mark: *mark,
        flags: flags.iter().map(ToString::to_string).collect(),
    }
}

fn test(TestMark { name, passed, message, board, .. }: &TestMark) -> TestJson<'_> {
    TestJson { name, passed: *passed, message, board: board.as_ref() }
}

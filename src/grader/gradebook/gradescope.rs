//! One submission's marks as Gradescope's `results.json`.

use std::io;

use serde_json::json;

use super::policy::Policy;
use super::result::{Audience, TestMark};
use super::row::{Edits, OnRoster, Row, TopicMark};
use crate::grader::marks::Standing;

pub(crate) fn gradescope(Row { marks, most, .. }: &Row, policy: &Policy) -> io::Result<Vec<u8>> {
    // On Gradescope, a zero does not wait for the teacher to check it. The student sees the zero
    // and its cause at once, and can hand in again.
    let edits = Edits { is_zero_accepted: true, ..Edits::default() };
    let mut policy = policy.clone();
    (policy.most, policy.late_penalty) = (*most, 0.0);
    let row @ Row { automatic, .. } = &Row::new(marks.clone(), edits, OnRoster::default(), &policy);
    let test = |mark: &TestMark| {
        let (worth, score) = mark.worth_and_score(automatic.point);
        json!({
            "name": mark.name,
            "score": score,
            "max_score": worth,
            "status": if mark.passed { "passed" } else { "failed" },
            "output": mark.for_student.as_ref().unwrap_or(&mark.message),
            // The output quotes the student's program, so it must not be shown as HTML.
            "output_format": "text",
            "visibility": mark.visibility,
        })
    };
    // An assignment is reported by topic. Nothing is then hidden, so students see their total.
    let topic = |topic: &TopicMark| {
        let status = if topic.score == topic.max_score { "passed" } else { "failed" };
        json!({"name": topic.name, "score": topic.score, "max_score": topic.max_score, "status": status})
    };
    let (output, mut tests): (String, Vec<_>) = match automatic.topics.is_empty() {
        true => (marks.caution(Audience::Student), marks.tests.iter().map(test).collect()),
        false => (super::feedback::text(row), automatic.topics.iter().map(topic).collect()),
    };
    // If the work needs a look, hide the tests until the marks are published. Gradescope does not
    // show a student the total while any test is hidden.
    if marks.status == Standing::NeedsALook {
        for test in tests.iter_mut().filter(|test| test["visibility"] != "hidden") {
            test["visibility"] = "after_published".into();
        }
    }
    let results = json!({
        "score": automatic.score,
        "output": output,
        "output_format": "text",
        // What `grade` prints would give away the hidden tests.
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    Ok(format!("{results:#}\n").into_bytes())
}

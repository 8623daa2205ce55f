//! Putting a result into words. The grader's other stages return data, and nothing reads these sentences,
//! so rewording one cannot change a mark or show a hidden test.

mod dice;
mod endings;
mod failures;
mod fault;
mod findings;
mod fixes;
mod live;
mod notes;
mod readings;
mod visits;

#[cfg(test)]
pub(crate) use dice::unfairness;
pub(super) use endings::ending;
pub(super) use failures::outcome;
pub(crate) use fault::{Phrasing, fault};
pub(crate) use readings::{reading, unreadable};

use super::code::Code;
use super::result::{Audience, LearntBoard, Points, StudentResult, TestMark};
use super::stored_topic::StoredTopic;
use crate::grader::class::Submission;
use crate::grader::marks::{Marks, TestResult};
use crate::grader::pipeline::{GradedSubmission, Grader};
use crate::grader::programs::CommandSource;
use crate::grader::referee::SeenBoard;
use crate::grader::suite::Suite;
use crate::scenario::Visibility;
use crate::support::text::{Keyword, excerpt, printable};

/// A name or an id is cut to this many characters, which is the longest that a file name can be.
pub(super) const LONGEST_NAME: usize = 255;

pub(crate) fn describe(graded: &GradedSubmission, grader: &Grader) -> StudentResult {
    let GradedSubmission { submission, marks, sources, fixes } = graded;
    // If the teacher gave the command to run, the result is never final. The program or script that
    // the command runs may change in ways that the grader cannot detect.
    let is_found = matches!(grader.command_source(submission), CommandSource::Found);
    StudentResult {
        ran_unconfined: !grader.workshop.confinement.confines(),
        is_settled: marks.is_settled() && is_found,
        code: Code::of(sources, &grader.suite.starter),
        fixes: fixes.iter().map(fixes::changed_lines).collect(),
        ..in_words(submission, marks, grader.suite)
    }
}

pub(crate) fn in_words(submission: &Submission, marks: &Marks, suite: &Suite) -> StudentResult {
    let rules = suite.rules();
    let points =
        |tests: &mut dyn Iterator<Item = &TestResult>| tests.map(|it| it.test.points).sum();
    let tested = marks.topics.iter().filter(|it| it.weight > 0.0);
    StudentResult {
        name: excerpt(&submission.name, LONGEST_NAME),
        id: submission.id.as_deref().map(|id| excerpt(id, LONGEST_NAME)),
        late: submission.is_late,
        status: marks.standing,
        note: printable(&notes::note(marks, Audience::Teacher)),
        note_for_student: printable(&notes::note(marks, Audience::Student)),
        first_error: printable(&notes::first_error(marks)),
        tests: marks.results.iter().map(test_mark).collect(),
        points: Points {
            earned: points(&mut marks.results.iter().filter(|it| it.outcome.has_passed())),
            most: points(&mut marks.results.iter()),
        },
        unmet_rules: marks.unmet_rules.iter().map(|rule| rule.name(rules).into()).collect(),
        findings: marks.findings.iter().map(|finding| findings::explain(finding, marks)).collect(),
        ran_unconfined: false,
        is_settled: false,
        code: Code::Nothing,
        hand_in: submission.place(),
        canvas_files: submission.numbered_files.iter().cloned().map(Into::into).collect(),
        compiler: marks.compiler.clone(),
        is_our_failure: marks.is_our_failure(),
        has_moves: marks.has_moves,
        has_no_live_game: marks.has_no_live_game,
        has_thin_classes: marks.has_thin_classes,
        shares: tested.map(|it| (StoredTopic(it.topic), it.share)).collect(),
        doubtful_topics: marks
            .doubtful_topics()
            .map(|all| all.into_iter().map(StoredTopic).collect()),
        fixes: String::new(),
    }
}

fn test_mark(TestResult { test, outcome: it, board }: &TestResult) -> TestMark {
    let message = outcome(it, &test.game, Audience::Teacher);
    let for_student = match test.visibility {
        Visibility::Hidden => String::new(),
        _ => outcome(it, &test.game, Audience::Student),
    };
    TestMark {
        name: test.name.clone(),
        passed: it.has_passed(),
        for_student: (for_student != message).then_some(for_student),
        message,
        board: board.clone().map(|SeenBoard { snakes, ladders }| LearntBoard { snakes, ladders }),
        points: test.points,
        is_visible: test.is_visible(),
        visibility: test.visibility.word().into(),
    }
}

/// All that a teacher is told of the live games.
#[cfg(test)]
pub(crate) fn live_words(report: &crate::grader::live::LiveReport) -> String {
    let faults = report.faults.iter().map(|it| live::summary(it) + &live::example(it));
    faults.chain(report.doubts.iter().map(|it| live::doubt(it, Audience::Teacher))).collect()
}

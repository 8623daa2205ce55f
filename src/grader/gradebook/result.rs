//! One student's automatic result, as a marks folder stores it.
//!
//! Only the gradebook uses these types, so the rest of the grader can change and old folders still open.
//! A new field needs a default.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::policy::{Part, Policy};
use super::stored_topic::StoredTopic;
use crate::grader::marks::{Standing, hundredths};
pub(crate) use crate::grader::suite::Audience;
use crate::rulebook::Topic;
use crate::support::text::{Keyword, listing};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct StudentResult {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    #[serde(with = "standing_as_word")]
    pub(crate) status: Standing,
    /// The reason for the status, and any remarks, for the teacher.
    pub(crate) note: String,
    /// Like `note`, but without the advice that only the teacher can follow.
    #[serde(default)]
    pub(super) note_for_student: String,
    /// The first thing that went wrong, in one line.
    #[serde(default)]
    pub(super) first_error: String,
    pub(super) tests: Arc<[TestMark]>,
    /// The points of the tests. They give the score if there is no assignment.
    #[serde(default)]
    pub(super) points: Points,
    /// If the program passed a test with its own dice: the rules that never came up in its games.
    pub(super) unmet_rules: Vec<String>,
    pub(super) findings: Vec<Explanation>,
    pub(super) ran_unconfined: bool,
    /// Whether the result is final: grading the same submission again would not change it.
    pub(super) is_settled: bool,
    pub(super) code: Code,
    /// Where the student's files are in the download. The members of a group have the same value.
    pub(super) hand_in: String,
    /// The files that were handed in on Canvas. Results of earlier releases have only `hand_in`.
    #[serde(default)]
    pub(super) canvas_files: Vec<super::upload::CanvasFile>,
    /// The compiler that was used for the program, with its version, such as `javac 17.0.9`.
    #[serde(default)]
    pub(super) compiler: Option<String>,
    /// Whether the grader or its machine failed, so that this result says nothing about the
    /// student's work.
    #[serde(default)]
    pub(super) is_our_failure: bool,
    /// Whether the program printed a move in any test.
    #[serde(default)]
    pub(super) has_moves: bool,
    #[serde(default)]
    pub(super) has_no_live_game: bool,
    #[serde(default)]
    pub(super) has_thin_classes: bool,
    /// The share of each topic that was earned, from 0 to 1. A topic that was not tested has none.
    pub(super) shares: BTreeMap<StoredTopic, f64>,
    /// If the status is `needs a look`: the topics whose marks are in doubt. `None` means every topic.
    #[serde(default)]
    pub(super) doubtful_topics: Option<Vec<StoredTopic>>,
    /// What the teacher changed in the source, as the student is shown it.
    #[serde(default)]
    pub(super) fixes: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct TestMark {
    pub(super) name: String,
    pub(super) passed: bool,
    pub(super) message: String,
    /// What a student may be shown of `message`. `None` if that is all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) for_student: Option<String>,
    /// If the program makes its own board: the parts of that board that were seen in the first game.
    pub(super) board: Option<LearntBoard>,
    pub(super) points: f64,
    pub(super) is_visible: bool,
    /// When Gradescope shows this test to the student.
    pub(super) visibility: String,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Points {
    pub(super) earned: f64,
    pub(super) most: f64,
}

/// The snakes and the ladders that a game showed, each from its start to its end.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LearntBoard {
    pub(super) snakes: BTreeMap<i32, i32>,
    pub(super) ladders: BTreeMap<i32, i32>,
}

/// One finding, in words.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Explanation {
    /// The known mistake that caused this finding, as a sentence with no full stop.
    pub(super) mistake: Option<String>,
    /// The mistake as a phrase that is the same for every student who makes it, so that the summary
    /// can count those students.
    pub(super) as_if: Option<String>,
    /// The command-line flag that would make this behaviour legal. Not set in an assignment,
    /// because an assignment's rules are fixed.
    pub(super) flag: Option<String>,
    /// The name of a rule that the program leaves out altogether.
    #[serde(default)]
    pub(super) unwritten: Option<String>,
    /// The number of tests that show this finding.
    pub(super) tests: usize,
    /// The best example of this finding. `None` if, for example, only an assignment's hidden tests
    /// show it.
    pub(super) example: Option<Example>,
    /// In an assignment: the topics that lost marks because of this finding.
    pub(super) topics: Vec<String>,
    /// The finding in one or two sentences.
    pub(super) summary: String,
    /// Whether the finding comes from hidden tests. A student is then told only its topics.
    #[serde(default)]
    pub(super) is_hidden: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Example {
    pub(super) is_hidden: bool,
    /// `None` if the game cannot be played again from the file.
    pub(super) path: Option<String>,
    pub(super) name: String,
    pub(super) input: String,
    pub(super) message: String,
    /// `message` without the advice that only the teacher can follow. `None` if the text would be
    /// the same.
    #[serde(default)]
    pub(super) for_student: Option<String>,
}

impl StudentResult {
    /// The result of somebody who has handed nothing in.
    pub(super) fn not_handed_in() -> Self {
        Self { status: Standing::NotHandedIn, ..Self::default() }
    }

    pub(super) fn share(&self, topic: Topic) -> f64 {
        self.shares.get(&StoredTopic(topic)).copied().unwrap_or_default()
    }

    pub(super) fn share_of_points(&self) -> f64 {
        if self.points.most > 0.0 { self.points.earned / self.points.most } else { 0.0 }
    }

    /// The topics that count now, but were worth nothing when this work was marked.
    pub(super) fn untested_parts<'a>(&self, policy: &'a Policy) -> impl Iterator<Item = &'a Part> {
        let is_untested = |topic| !self.shares.contains_key(&StoredTopic(topic));
        policy.parts.iter().filter(move |it| it.weight > 0.0 && it.topic.is_some_and(is_untested))
    }

    /// This result, with a doubt about each topic that it was never tested on.
    pub(super) fn doubting_what_was_not_tested(mut self, policy: &Policy) -> Self {
        let untested = Vec::from_iter(self.untested_parts(policy));
        if untested.is_empty() || self.is_zero() {
            return self;
        }
        if self.status == Standing::Marked {
            let names = listing(untested.iter().map(|part| &part.name), "or");
            self.note =
                format!("It was never tested on {names}. Give a download that has this work.");
            (self.status, self.first_error) = (Standing::NeedsALook, self.note.clone());
            self.doubtful_topics = Some(Vec::new());
        }
        if let Some(topics) = &mut self.doubtful_topics {
            topics.extend(untested.iter().filter_map(|part| part.topic).map(StoredTopic));
        }
        self
    }

    /// Whether a topic's automatic marks cannot be trusted.
    pub(super) fn is_in_doubt(&self, topic: Topic) -> bool {
        let is_named =
            self.doubtful_topics.as_ref().is_none_or(|it| it.contains(&StoredTopic(topic)));
        self.status == Standing::NotHandedIn || (self.status == Standing::NeedsALook && is_named)
    }

    /// Whether the work was not built, or passes no test. The teacher must confirm such a zero
    /// before it is a mark.
    pub(super) fn is_zero(&self) -> bool {
        let passes_none = match &self.tests[..] {
            [] => self.points.earned == 0.0,
            tests => !tests.iter().any(|test| test.passed),
        };
        self.status == Standing::NotBuilt || (self.status == Standing::Marked && passes_none)
    }

    /// The note for this audience. The status is put before the note, unless the status is `marked`.
    pub(super) fn caution(&self, audience: Audience) -> String {
        let note = if audience == Audience::Student { &self.note_for_student } else { &self.note };
        match self.status {
            Standing::Marked => note.clone(),
            other => format!("Status: {}. {note}", other.word()).trim_end().into(),
        }
    }
}

impl TestMark {
    /// What the test is worth and what it earned, if one point is worth `point`.
    pub(super) fn worth_and_score(&self, point: f64) -> (f64, f64) {
        let worth = hundredths(self.points * point);
        (worth, if self.passed { worth } else { 0.0 })
    }
}

impl Explanation {
    /// The known mistake, with the flag that would allow it.
    pub(super) fn for_teacher(&self) -> Option<String> {
        let flag = self.flag.as_ref().map_or(String::new(), |flag| format!(", as with `{flag}`"));
        Some(self.mistake.clone()? + &flag)
    }
}

mod standing_as_word {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::grader::marks::Standing;
    use crate::support::text::{Keyword, words};

    pub(super) fn serialize<S: Serializer>(standing: &Standing, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(standing.word())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Standing, D::Error> {
        words::keyword(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

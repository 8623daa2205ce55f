//! One student's automatic result in words, as a marks folder stores it.
//!
//! Only the gradebook uses these types, so the rest of the grader can change and old folders still open.
//! A new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::code::Code;
use crate::grader::marks::{Standing, hundredths};
use crate::grader::referee::SeenBoard;
pub(crate) use crate::grader::suite::Audience;
use crate::support::text::{Keyword, listing};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StudentResult {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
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
    /// What the teacher can install so that this work can be marked.
    #[serde(default)]
    pub(super) to_install: Option<String>,
    pub(super) tests: Vec<TestMark>,
    pub(super) topics: Vec<TopicMark>,
    /// If the program passed a test with its own dice: the rules that never came up in its games.
    pub(super) unmet_rules: Vec<String>,
    pub(super) findings: Vec<Explanation>,
    pub(super) ran_unconfined: bool,
    /// Whether the result is final: grading the same submission again would not change it.
    pub(super) is_settled: bool,
    pub(super) code: Code,
    /// Where the student's files are in the download. The members of a group have the same value.
    pub(super) hand_in: String,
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
    /// For each topic's name, the fraction of its marks that was earned, before any rounding.
    #[serde(default)]
    pub(super) shares: BTreeMap<String, f64>,
    /// If the status is `needs a look`: the topics whose marks are in doubt. `None` means every topic.
    #[serde(default)]
    pub(super) doubtful_topics: Option<Vec<String>>,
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
    pub(super) board: Option<SeenBoard>,
    pub(super) points: f64,
    pub(super) is_visible: bool,
    /// When Gradescope shows this test to the student.
    pub(super) visibility: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TopicMark {
    pub(super) name: String,
    pub(super) score: f64,
    pub(super) max_score: f64,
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
    /// Rescales the marks so that the maximum is `most`. If `most` is `None`, nothing changes.
    pub(crate) fn out_of(mut self, most: Option<f64>) -> Self {
        let Some(most) = most.filter(|&most| self.max_score > 0.0 && most != self.max_score) else {
            return self;
        };
        let (factor, was_full) = (most / self.max_score, self.score == self.max_score);
        let topics =
            self.topics.iter_mut().flat_map(|topic| [&mut topic.score, &mut topic.max_score]);
        for number in topics
            .chain(self.tests.iter_mut().map(|mark| &mut mark.points))
            .chain([&mut self.score])
        {
            *number = hundredths(*number * factor);
        }
        let score = if was_full { most } else { self.score.min(most) };
        Self { score, max_score: most, ..self }
    }

    /// Scores this result again with the weights in `topics`. If a topic was worth nothing before,
    /// it was never tested, so the teacher must look at it.
    pub(super) fn with_weights_of(mut self, topics: &[TopicMark]) -> Self {
        /// Two weights count as equal if they differ by less than this fraction of the total. An
        /// old result may be on another scale, with its weights rounded.
        const SAME_WEIGHT: f64 = 0.001;
        let total: f64 = topics.iter().map(|topic| topic.max_score).sum();
        let is_same = |(old, new): (&TopicMark, &TopicMark)| {
            old.name == new.name
                && (old.max_score / self.max_score - new.max_score / total).abs() < SAME_WEIGHT
        };
        if self.topics.is_empty()
            || (self.topics.len() == topics.len() && self.topics.iter().zip(topics).all(is_same))
        {
            return self;
        }
        let share = |name: &String| {
            let old = self.topics.iter().find(|it| it.name == *name && it.max_score > 0.0)?;
            Some(self.shares.get(name).copied().unwrap_or(old.score / old.max_score))
        };
        let untested = topics.iter().filter(|it| it.max_score > 0.0 && share(&it.name).is_none());
        let untested = Vec::from_iter(untested.map(|it| it.name.clone()));
        let rescored = |new: &TopicMark| TopicMark {
            score: hundredths(new.max_score * share(&new.name).unwrap_or_default()),
            ..new.clone()
        };
        self.topics = topics.iter().map(rescored).collect();
        self.score = hundredths(self.topics.iter().map(|topic| topic.score).sum());
        self.max_score = hundredths(total);
        if !untested.is_empty() && !self.is_zero() {
            if self.status == Standing::Marked {
                self.note = format!(
                    "It was never tested on {}. Give a download that has this work.",
                    listing(&untested, "or")
                );
                (self.status, self.first_error) = (Standing::NeedsALook, self.note.clone());
                self.doubtful_topics = Some(Vec::new());
            }
            self.doubtful_topics.iter_mut().for_each(|topics| topics.extend(untested.clone()));
        }
        self
    }

    /// Whether a topic's automatic marks cannot be trusted.
    pub(super) fn is_in_doubt(&self, topic: &TopicMark) -> bool {
        let is_named = self.doubtful_topics.as_ref().is_none_or(|it| it.contains(&topic.name));
        self.status == Standing::NotHandedIn || (self.status == Standing::NeedsALook && is_named)
    }

    /// Whether no part of the work was judged. If so, the reports leave out even the automatic score.
    pub(crate) fn is_unmarked(&self) -> bool {
        let is_open = matches!(self.status, Standing::NeedsALook | Standing::NotHandedIn);
        is_open && self.findings.is_empty() && self.score == 0.0
    }

    /// Whether the work was not built, passes no test or scores 0. The teacher must confirm the
    /// zero before it is a mark.
    pub(crate) fn is_zero(&self) -> bool {
        let passes_none = !self.tests.is_empty() && !self.tests.iter().any(|mark| mark.passed);
        match self.status {
            Standing::NotBuilt => true,
            Standing::Marked => passes_none || (self.score == 0.0 && self.max_score > 0.0),
            Standing::NeedsALook | Standing::NotHandedIn | Standing::Excused => false,
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.score == self.max_score && self.tests.iter().all(|mark| mark.passed)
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
    /// A test earns all its points if it passed, and 0 otherwise.
    pub(super) fn score(&self) -> f64 {
        if self.passed { self.points } else { 0.0 }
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

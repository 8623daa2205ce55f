//! The settings that turn a result into a mark. They are the same for every student.

use crate::grader::marks::hundredths;
use crate::grader::suite::Suite;
use crate::rulebook::Topic;

#[derive(Clone)]
pub(crate) struct Policy {
    /// The highest mark.
    pub(super) most: f64,
    /// The percentage of the highest mark that late work loses.
    pub(super) late_penalty: f64,
    /// The automatic topics, and then the topics that are marked by hand. Empty if the tests are
    /// scenarios with no assignment.
    pub(super) parts: Vec<Part>,
    /// The sum of the weights or, with no assignment, of the tests' points.
    total: f64,
}

/// One topic of the marking scheme.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) name: String,
    /// `None` if the teacher marks this topic by hand.
    pub(super) topic: Option<Topic>,
    pub(super) weight: f64,
}

impl Policy {
    pub(crate) fn new(suite: &Suite, out_of: Option<f64>) -> Self {
        let (mut parts, mut late_penalty) = (Vec::new(), 0.0);
        let mut total: f64 = suite.tests.iter().map(|test| test.points).sum();
        if let Some(scheme) = &suite.scheme {
            let automatic = scheme.marks.iter().map(|&(topic, weight)| Part {
                name: topic.name(scheme.rules).into(),
                topic: Some(topic),
                weight,
            });
            let by_hand = scheme.by_hand.iter().filter(|(_, weight)| *weight > 0.0);
            let by_hand = by_hand.map(|(name, weight)| Part {
                name: name.clone(),
                topic: None,
                weight: *weight,
            });
            parts = automatic.chain(by_hand).collect();
            (total, late_penalty) = (parts.iter().map(|it| it.weight).sum(), scheme.late_penalty);
        }
        Self { most: out_of.unwrap_or(hundredths(total)), late_penalty, parts, total }
    }

    /// What a topic is worth on the scale of the highest mark. It is not rounded.
    pub(super) fn worth(&self, part: &Part) -> f64 {
        part.weight / self.total * self.most
    }

    pub(super) fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }
}

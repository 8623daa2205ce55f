//! The input to scoring.

use super::topics::{self, hundredths};
use crate::grader::design::DesignReport;
use crate::grader::live::LiveReport;
use crate::grader::suite::Suite;
use crate::grader::trials::{ChosenProgram, Trials};

/// What the stages found. A stage that was not run has `None`.
#[derive(Default)]
pub(crate) struct StageResults<'a> {
    pub(crate) chosen: Option<ChosenProgram<'a>>,
    pub(crate) live: Option<LiveReport>,
    pub(crate) design: Option<DesignReport>,
}

impl<'a> StageResults<'a> {
    pub(super) fn trials(&self) -> Option<&Trials<'a>> {
        self.chosen.as_ref().map(|it| &it.trials)
    }

    /// The sum of the marks for all the topics.
    pub(crate) fn earned(&self, suite: &Suite) -> f64 {
        hundredths(topics::scores(suite, self).iter().map(|it| it.share * it.weight).sum())
    }
}

//! The input to scoring.

use crate::grader::design::DesignReport;
use crate::grader::live::LiveReport;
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
}

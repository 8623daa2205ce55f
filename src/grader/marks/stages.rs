//! The input to scoring.

use crate::grader::design::DesignReport;
use crate::grader::live::LiveReport;
use crate::grader::trials::Trials;

/// What the stages found. A stage that was not run has `None`.
#[derive(Default)]
pub(crate) struct StageResults<'a> {
    pub(crate) trials: Option<Trials<'a>>,
    pub(crate) live: Option<LiveReport>,
    pub(crate) design: Option<DesignReport>,
}

//! Why a submission, or one of its programs, cannot be run.

use std::path::PathBuf;

use super::run::{Ending, Trouble};
use crate::grader::class::UnpackError;

#[derive(Clone, Debug)]
pub(crate) enum Unready {
    Unpacking(UnpackError),
    NothingHandedIn,
    /// There are source files, but none has a `main`.
    NoMain,
    /// These files may hold a program, but ladders cannot open or build them.
    Unopened(Vec<PathBuf>),
    /// No file is in a language that ladders knows.
    UnknownLanguage(Vec<PathBuf>),
    /// The program did not compile. This holds the compiler's error messages.
    DoesNotCompile(Vec<String>),
    BuildStopped(Ending),
    /// The program that the command line names does not exist, or may not be run.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix checks this before a run"))]
    NoSuchProgram(String),
    /// The program that `assignment.yaml` names is not installed.
    CommandMissing(String),
    ToolMissing {
        language: &'static str,
        tool: &'static str,
        package: &'static str,
    },
    /// The language's tools are installed, but the grader's own small test program failed to build
    /// or run. `cause` says why.
    ToolBroken {
        language: &'static str,
        package: &'static str,
        has_sandbox: bool,
        cause: Box<Unready>,
    },
    /// The grader's own small test program was built, but did not run correctly.
    TrialFailed {
        ending: Ending,
        errors: Vec<String>,
    },
    Trouble(Trouble),
}

/// Who is responsible for something that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    Student,
    /// A person must look at the student's work to decide who is responsible.
    Unknown,
    /// The grader or its machine failed, so another try may work.
    Grader,
}

impl Unready {
    pub(crate) fn blame(&self) -> Blame {
        use UnpackError::{Damaged, NoFiles, System, TooLarge, TooManyFiles, ZipsTooDeep};
        match self {
            Self::Unpacking(TooManyFiles | TooLarge | ZipsTooDeep)
            | Self::NothingHandedIn
            | Self::NoMain
            | Self::DoesNotCompile(_)
            | Self::BuildStopped(_)
            | Self::NoSuchProgram(_) => Blame::Student,
            Self::Unpacking(NoFiles | Damaged { .. })
            | Self::Unopened(_)
            | Self::UnknownLanguage(_) => Blame::Unknown,
            Self::Unpacking(System(_))
            | Self::CommandMissing(_)
            | Self::ToolMissing { .. }
            | Self::ToolBroken { .. }
            | Self::TrialFailed { .. }
            | Self::Trouble(_) => Blame::Grader,
        }
    }
}

impl<E: Into<UnpackError>> From<E> for Unready {
    fn from(error: E) -> Self {
        Self::Unpacking(error.into())
    }
}

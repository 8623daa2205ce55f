//! The ways of giving a live game its answers.

use super::request::Request;
use crate::grader::programs::Pace;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Typing {
    /// The handout's answers are typed in the handout's order, and no question is read.
    ByPosition {
        pace: Pace,
        /// Whether an empty line comes first, for a welcome screen.
        begins_with_enter: bool,
    },
    /// Each question is read on a terminal, and answered.
    ByReading,
    /// Like `ByReading`, but only to find answers that work. Such a game is never marked.
    Experiment,
}

impl Typing {
    /// Every way of typing by position, in the order in which the grader tries them.
    pub(super) const BY_POSITION: [Self; 4] = [
        Self::ByPosition { pace: Pace::Brisk, begins_with_enter: false },
        Self::ByPosition { pace: Pace::Brisk, begins_with_enter: true },
        Self::ByPosition { pace: Pace::Slow, begins_with_enter: false },
        Self::ByPosition { pace: Pace::Slow, begins_with_enter: true },
    ];

    pub(super) fn begins_with_enter(self) -> bool {
        matches!(self, Self::ByPosition { begins_with_enter: true, .. })
    }

    pub(super) fn is_slow(self) -> bool {
        matches!(self, Self::ByPosition { pace: Pace::Slow, .. })
    }

    /// The same lines typed more slowly, if that is possible.
    pub(super) fn slower(self) -> Option<Self> {
        match self {
            Self::ByPosition { pace: Pace::Brisk, begins_with_enter } => {
                Some(Self::ByPosition { pace: Pace::Slow, begins_with_enter })
            }
            _ => None,
        }
    }

    /// The lines that are typed by position.
    pub(super) fn lines(self, request: Request) -> Vec<String> {
        self.begins_with_enter().then(String::new).into_iter().chain(request.answers()).collect()
    }

    /// The same lines, as one text.
    pub(super) fn text(self, request: Request) -> String {
        self.lines(request).join("\n") + "\n"
    }
}

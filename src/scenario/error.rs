//! Faults in a scenario, and where they were written.

use std::fmt;

/// Where a value came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    line: Option<usize>,
    /// The number of a value in a YAML text. Its line is looked up only if it has a fault.
    node: Option<usize>,
    /// A key, a section of the plain form, or a flag.
    key: Option<&'static str>,
}

/// A value together with where it came from, so that a later check can point at it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Given<T> {
    pub(crate) value: T,
    pub(crate) origin: Origin,
}

/// Why a scenario cannot be read or played. The message names the line or key, the cause, and
/// how to fix it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError {
    origin: Origin,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, ScenarioError>;

impl Origin {
    pub(crate) fn line(line: usize) -> Self {
        Self { line: Some(line), ..Self::default() }
    }

    pub(super) fn node(number: usize) -> Self {
        Self { node: Some(number), ..Self::default() }
    }

    pub(crate) fn key(key: &'static str) -> Self {
        Self::default().with_key(key)
    }

    /// The same line, as part of `key`.
    pub(crate) fn with_key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Pairs a value with this place, for any later error about it.
    pub(crate) fn attach<T>(self, value: T) -> Given<T> {
        Given { value, origin: self }
    }

    /// A fault at this place.
    pub(crate) fn error(self, message: impl fmt::Display) -> ScenarioError {
        ScenarioError { origin: self, message: message.to_string() }
    }

    /// Adds this place to the error in `result`, if there is one.
    pub(crate) fn blame<T>(self, result: std::result::Result<T, impl fmt::Display>) -> Result<T> {
        result.map_err(|fault| self.error(fault))
    }
}

impl ScenarioError {
    /// The same fault with its line, which `line_of` finds from the number of a YAML value.
    pub(super) fn with_line(mut self, line_of: impl FnOnce(usize) -> Option<usize>) -> Self {
        self.origin.line = self.origin.node.take().and_then(line_of).or(self.origin.line);
        self
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.origin.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(key) = self.origin.key {
            write!(f, "{key}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ScenarioError {}

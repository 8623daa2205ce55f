//! Which language a file is in, by its name.

use std::path::Path;

/// A language in which students' programs can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    Java,
    Python,
    Cpp,
    C,
    JavaScript,
    Rust,
}

impl Language {
    pub(crate) const ALL: [Self; 6] =
        [Self::Java, Self::Python, Self::Cpp, Self::C, Self::JavaScript, Self::Rust];

    pub(crate) fn of(file: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.has(file))
    }

    /// Whether the file has one of this language's extensions. A `.h` file belongs to both C and C++.
    pub(crate) fn has(self, file: &Path) -> bool {
        let own = file.extension().unwrap_or_default();
        self.extensions().iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Java => &["java"],
            Self::Python => &["py"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "tpp"],
            Self::C => &["c", "h"],
            Self::JavaScript => &["js", "mjs", "cjs"],
            Self::Rust => &["rs"],
        }
    }
}

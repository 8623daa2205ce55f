//! One source file, read just well enough to see what it declares and uses.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::lexer::{self, Kind, Token};
use crate::grader::class::Language;

/// A larger file is data, or a library.
const MOST_BYTES: u64 = 1 << 20;

pub(crate) struct Source {
    /// From the top of the student's work.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(super) lower_case: String,
    /// The text without its comments, and without what is inside quotes.
    pub(super) code: String,
    /// Whether the file is in an older encoding than UTF-8 and UTF-16.
    is_older: bool,
}

impl Source {
    pub(super) fn read(work: &Path, path: PathBuf) -> io::Result<Option<Self>> {
        if work.join(&path).metadata()?.len() > MOST_BYTES {
            return Ok(None);
        }
        let bytes = fs::read(work.join(&path))?;
        Ok(Some(Self::from_bytes(path, &bytes)))
    }

    pub(crate) fn from_bytes(path: PathBuf, bytes: &[u8]) -> Self {
        let (text, _, is_older) = encoding_rs::UTF_8.decode(bytes);
        let text = if is_older { WINDOWS_1252.decode(bytes).0 } else { text };
        Self { is_older, ..Self::new(path, &text) }
    }

    pub(crate) fn new(path: PathBuf, text: &str) -> Self {
        let code = lexer::tokens(text, Language::of(&path)).map(|token| match token.kind {
            Kind::Comment => " ",
            Kind::String => "\"\"",
            _ => token.text,
        });
        Self {
            code: code.collect(),
            lower_case: text.to_lowercase(),
            text: text.into(),
            path,
            is_older: false,
        }
    }

    /// Its path with the extension in lower case.
    pub(crate) fn usual_path(&self) -> PathBuf {
        self.path.with_extension(self.path.extension().unwrap_or_default().to_ascii_lowercase())
    }

    /// Saves the file again as compilers want it: in plain UTF-8, with its extension in lower case.
    pub(super) fn make_usual(&mut self, work: &Path) -> io::Result<()> {
        let path = self.usual_path();
        let (bytes, file) = (fs::read(work.join(&self.path))?, work.join(&path));
        // Where the system tells the two names apart, the other may be another file.
        if fs::read(&file).ok().is_none_or(|other| other == bytes) {
            fs::rename(work.join(&self.path), file)?;
            self.path = path;
        }
        let declaration =
            declared_encoding(&self.text).filter(|_| Language::Python.has(&self.path));
        let is_as_declared = self.is_older
            && declaration.is_some_and(|(_, name)| !name.to_lowercase().starts_with("utf"));
        if self.text.as_bytes() == bytes || is_as_declared {
            return Ok(());
        }
        let mut text = self.text.clone();
        // Change `coding` to `Coding`, so that Python ignores the old encoding declaration.
        declaration.inspect(|&(at, _)| text.replace_range(at..=at, "C"));
        fs::write(work.join(&self.path), text)
    }

    pub(super) fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Its path as an argument, which no tool can take for a flag.
    pub(super) fn argument(&self) -> PathBuf {
        Path::new(".").join(&self.path)
    }

    /// The whole text, piece by piece.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Token<'_>> {
        lexer::tokens(&self.text, Language::of(&self.path))
    }

    /// The names in the code, and each other mark alone.
    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter(|it| matches!(it.kind, Kind::Word | Kind::Mark)).map(|it| it.text)
    }

    /// Whether it has a function called `main`, outside any braces.
    pub(super) fn has_main(&self) -> bool {
        let (tokens, mut depth): (Vec<&str>, i32) = (self.tokens().collect(), 0);
        tokens.windows(3).any(|three| {
            depth += i32::from(three[0] == "{") - i32::from(three[0] == "}");
            // Braces inside `#if` may not add up, so a usual return type is enough.
            let is_typed = ["int", "void", "fn"].contains(&three[0]);
            three[1..] == ["main", "("] && (depth == 0 || is_typed)
        }) || tokens.starts_with(&["main", "("])
    }

    /// How many folders its path has in common with another's, and then how few it has besides.
    pub(super) fn nearness(&self, other: &Self) -> (usize, std::cmp::Reverse<usize>) {
        let shared = self.folder().iter().zip(other.folder()).take_while(|(a, b)| a == b).count();
        (shared, std::cmp::Reverse(self.path.iter().count()))
    }
}

/// Where a comment on the first two lines has `coding:` or `coding=`, and what follows that.
fn declared_encoding(text: &str) -> Option<(usize, &str)> {
    let end = text.match_indices('\n').nth(1).map_or(text.len(), |(at, _)| at);
    text[..end].match_indices("coding").find_map(|(at, word)| {
        let line = text[..at].rsplit('\n').next()?;
        let name = text[at + word.len()..].strip_prefix([':', '='])?.trim_start();
        line.trim_start().starts_with('#').then_some((at, name))
    })
}

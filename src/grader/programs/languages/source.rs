//! One source file, read just well enough to see what it declares and uses.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::lexer::{self, Kind, Token};
use crate::grader::class::Language;

/// A file larger than this is skipped, because it is probably data or a library.
const MOST_BYTES: u64 = 1 << 20;

pub(crate) struct Source {
    /// The file's path, relative to the student's top folder.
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

    /// The file's path, with the extension in lower case.
    pub(crate) fn usual_path(&self) -> PathBuf {
        self.path.with_extension(self.path.extension().unwrap_or_default().to_ascii_lowercase())
    }

    /// Saves the file again as compilers want it: in plain UTF-8, with its extension in lower case.
    pub(super) fn make_usual(&mut self, work: &Path) -> io::Result<()> {
        let path = self.usual_path();
        let (bytes, file) = (fs::read(work.join(&self.path))?, work.join(&path));
        // On a case-sensitive file system, a different file may already have the new name. Do not
        // overwrite that file.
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

    /// The file's path with `./` in front, so that no tool can mistake it for a command-line flag.
    pub(super) fn argument(&self) -> PathBuf {
        Path::new(".").join(&self.path)
    }

    /// All the tokens of the file, including white space and comments.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Token<'_>> {
        lexer::tokens(&self.text, Language::of(&self.path))
    }

    /// The words and punctuation characters of the code, without strings, comments or white space.
    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.pieces().filter(|it| matches!(it.kind, Kind::Word | Kind::Mark)).map(|it| it.text)
    }

    /// Whether the file has a function called `main`, outside any braces.
    pub(super) fn has_main(&self) -> bool {
        let (tokens, mut depth): (Vec<&str>, i32) = (self.tokens().collect(), 0);
        tokens.windows(3).any(|three| {
            depth += i32::from(three[0] == "{") - i32::from(three[0] == "}");
            // Braces inside `#if` blocks may be unbalanced, which makes `depth` wrong. So `main`
            // also counts at any depth if it follows `int`, `void` or `fn`.
            let is_typed = ["int", "void", "fn"].contains(&three[0]);
            three[1..] == ["main", "("] && (depth == 0 || is_typed)
        }) || tokens.starts_with(&["main", "("])
    }

    /// Whether a script starts to do something as soon as it is loaded: an unindented line is a
    /// call, such as `main()`, or begins a block that runs.
    pub(super) fn starts_by_itself(&self) -> bool {
        let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        self.code.lines().any(|line| {
            line.split_once('(').is_some_and(|(before, _)| is_name(before))
                || ["while ", "for ", "if ", "with ", "try:", "try {"]
                    .iter()
                    .any(|word| line.starts_with(word))
        })
    }

    /// A sort key that is greater when this file is nearer to `other`. More shared parent folders count
    /// as nearer. If two files share the same number, the file with the shorter path is nearer.
    pub(super) fn nearness(&self, other: &Self) -> (usize, std::cmp::Reverse<usize>) {
        let shared = self.folder().iter().zip(other.folder()).take_while(|(a, b)| a == b).count();
        (shared, std::cmp::Reverse(self.path.iter().count()))
    }
}

/// Finds a Python encoding declaration: a comment on the first two lines with `coding:` or
/// `coding=`. Returns the position of `coding`, and the text from the encoding's name onwards.
fn declared_encoding(text: &str) -> Option<(usize, &str)> {
    let end = text.match_indices('\n').nth(1).map_or(text.len(), |(at, _)| at);
    text[..end].match_indices("coding").find_map(|(at, word)| {
        let line = text[..at].rsplit('\n').next()?;
        let name = text[at + word.len()..].strip_prefix([':', '='])?.trim_start();
        line.trim_start().starts_with('#').then_some((at, name))
    })
}

//! One source file, read just well enough to see what it declares and uses.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use crate::grader::class::Language;
use crate::support::text::encoding;

/// A larger file is data, or a library.
const MOST_BYTES: u64 = 1 << 20;

pub(super) struct Source {
    /// From the top of the copy.
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) lower_case: String,
    /// The text without its comments, and without what is inside quotes.
    pub(super) code: String,
}

impl Source {
    /// Reads a file of the copy. It is saved again as plain UTF-8, with its extension in lower case
    /// as compilers want it.
    pub(super) fn read(work: &Path, handed_in: PathBuf) -> io::Result<Option<Self>> {
        let path = handed_in
            .with_extension(handed_in.extension().unwrap_or_default().to_ascii_lowercase());
        let file = work.join(&path);
        if !file.exists() || fs::read(&file)? == fs::read(work.join(&handed_in))? {
            fs::rename(work.join(handed_in), &file)?;
        }
        if file.metadata()?.len() > MOST_BYTES {
            return Ok(None);
        }
        let (bytes, is_python) = (fs::read(&file)?, Language::Python.has(&path));
        let (text, _, is_older) = encoding::unmarked(&bytes).decode(&bytes);
        let mut text = if is_older { WINDOWS_1252.decode(&bytes).0 } else { text }.into_owned();
        let declaration = declared_encoding(&text).filter(|_| is_python);
        let is_as_declared = is_older
            && declaration.is_some_and(|(_, name)| !name.to_lowercase().starts_with("utf"));
        if text.as_bytes() != bytes && !is_as_declared {
            // With a capital, it no longer declares anything.
            if let Some((at, _)) = declaration {
                text.replace_range(at..=at, "C");
            }
            fs::write(file, &text)?;
        }
        let code = without_comments(&text, if is_python { "#" } else { "//" });
        Ok(Some(Self { path, lower_case: text.to_lowercase(), text, code }))
    }

    pub(super) fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Its path as an argument, which no tool can take for a flag.
    pub(super) fn argument(&self) -> PathBuf {
        Path::new(".").join(&self.path)
    }

    /// The names in the code, and each other mark alone.
    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let mut rest = self.code.as_str();
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let length = if is_in_name(first) {
                rest.find(|c| !is_in_name(c)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            let token;
            (token, rest) = rest.split_at(length);
            Some(token)
        })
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

fn without_comments(text: &str, line_comment: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    let block = if line_comment == "//" { ("/*", "*/") } else { ("'''", "'''") };
    while let Some(first) = rest.chars().next() {
        let after = |start: &str, end: &str| {
            Some(rest.strip_prefix(start)?.split_once(end).map_or("", |(_, after)| after))
        };
        if let Some(after) = after(line_comment, "\n") {
            code.push('\n');
            rest = after;
        } else if let Some(after) = after(block.0, block.1).or_else(|| after("\"\"\"", "\"\"\"")) {
            code.push(' ');
            rest = after;
        } else if let Some(length) = quoted_length(rest) {
            code += "\"\"";
            rest = &rest[length..];
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    code
}

/// The length of the text in quotes that `text` starts with, if it ends on the same line.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut is_escaped = false;
    let ends = |&(_, c): &(usize, char)| {
        let is_end = c == '\n' || (c == quote && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        is_end
    };
    text.char_indices()
        .skip(1)
        .take(2000)
        .find(ends)
        .filter(|&(_, c)| c == quote)
        .map(|(at, _)| at + 1)
}

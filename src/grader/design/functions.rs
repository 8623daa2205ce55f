//! Finds the functions and methods of a source file, by looking at its tokens.

use std::ops::Range;

use super::classes::{ParsedCode, Word};
use crate::grader::class::Language;

/// Keywords that look like a function's name, because they are followed by `(...) {`.
const BLOCK_WORDS: [&str; 7] = ["if", "for", "while", "switch", "catch", "try", "synchronized"];
/// Tokens that can follow a function's parameters in C, C++, Java and JavaScript.
const AFTER_PARAMETERS: [&str; 7] = ["{", ":", "-", "const", "noexcept", "override", "throws"];

pub(super) struct Function<'a> {
    /// Empty for JavaScript's `() => {}`.
    pub(super) name: &'a str,
    /// The range in `ParsedCode::words` of the function's statements.
    pub(super) body: Range<usize>,
}

impl<'a> ParsedCode<'a> {
    /// The function whose name is the word at index `at`, if there is one.
    pub(super) fn function_at(
        &self,
        at: usize,
        language: Option<Language>,
    ) -> Option<Function<'a>> {
        let (before, name) = (self.text(at.wrapping_sub(1)), self.text(at));
        let body = match language {
            Some(Language::Python) => (before == "def").then(|| self.indented_body(at)),
            Some(Language::Rust) => (before == "fn").then(|| self.braced_body(at)).flatten(),
            _ if [before, name, self.text(at + 1)] == ["=", ">", "{"] => {
                return Some(Function { name: "", body: self.braced_body(at)? });
            }
            _ => self.is_declared_function(at).then(|| self.braced_body(at)).flatten(),
        };
        Some(Function { name, body: body? })
    }

    /// Whether a function has no statement yet. Python needs `pass` or `...` in such a function.
    pub(super) fn is_empty(&self, function: &Function) -> bool {
        function.body.clone().all(|at| matches!(self.text(at), "pass" | "." | ";"))
    }

    fn is_declared_function(&self, at: usize) -> bool {
        let Word { text, is_name, depth, .. } = self.words[at];
        let after_parameters = || self.find(at + 2, |word| word.depth <= depth) + 1;
        is_name
            && self.text(at + 1) == "("
            && !BLOCK_WORDS.contains(&text)
            && !matches!(self.text(at.wrapping_sub(1)), "new" | "record" | "." | ",")
            && AFTER_PARAMETERS.contains(&self.text(after_parameters()))
    }

    fn braced_body(&self, at: usize) -> Option<Range<usize>> {
        let depth = self.words[at].depth;
        let open = self.find(at, |word| {
            word.depth < depth || (word.depth == depth && matches!(word.text, "{" | ";"))
        });
        (self.text(open) == "{").then(|| open + 1..self.find(open + 1, |word| word.depth <= depth))
    }

    fn indented_body(&self, at: usize) -> Range<usize> {
        let indent = self.words[..at].iter().rev().find_map(|word| word.indent);
        let colon = self.find(at, |word| word.depth == 0 && word.text == ":");
        let ends = |word: &Word| word.statement_indent().is_some_and(|it| Some(it) <= indent);
        colon + 1..self.find(colon + 1, ends)
    }
}

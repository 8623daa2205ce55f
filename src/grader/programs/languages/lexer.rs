//! Splits source code into tokens: words, punctuation, strings and comments. This simple lexer is
//! enough for every language that the grader supports.

use crate::grader::class::Language;

/// If no closing quote is found within this many characters, the opening quote is not treated as
/// the start of a string.
const LONGEST_STRING: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name, a keyword or a number.
    Word,
    /// Any other single character, such as a bracket or an operator.
    Mark,
    String,
    /// A comment, or a Python string in triple quotes that begins its line.
    Comment,
    Space,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
}

/// Splits the whole text into tokens, including white space and comments.
pub(super) fn tokens(
    mut text: &str,
    language: Option<Language>,
) -> impl Iterator<Item = Token<'_>> {
    let mut begins_line = true;
    std::iter::from_fn(move || {
        let (kind, length) = first_token(text, language, begins_line)?;
        let token = Token { kind, text: &text[..length] };
        begins_line = kind == Kind::Space && (begins_line || token.text.contains('\n'));
        text = &text[length..];
        Some(token)
    })
}

fn first_token(text: &str, language: Option<Language>, begins_line: bool) -> Option<(Kind, usize)> {
    let (first, is_python) = (text.chars().next()?, language == Some(Language::Python));
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let run = |is_in: &dyn Fn(char) -> bool| text.find(|c| !is_in(c)).unwrap_or(text.len());
    let between = |start: &str, end: &str| {
        Some(
            text.strip_prefix(start)?
                .find(end)
                .map_or(text.len(), |at| start.len() + at + end.len()),
        )
    };
    let long_string = match language {
        Some(Language::Python) => between("'''", "'''").or(between("\"\"\"", "\"\"\"")),
        Some(Language::JavaScript) => between("`", "`"),
        _ => between("\"\"\"", "\"\"\""),
    };
    Some(if text.starts_with(if is_python { "#" } else { "//" }) {
        (Kind::Comment, run(&|c| c != '\n'))
    } else if let Some(length) = between("/*", "*/").filter(|_| !is_python) {
        (Kind::Comment, length)
    } else if let Some(length) = long_string {
        (if is_python && begins_line { Kind::Comment } else { Kind::String }, length)
    } else if let Some(length) = string_length(text, language) {
        (Kind::String, length)
    } else if is_in_word(first) {
        (Kind::Word, run(&is_in_word))
    } else if first.is_whitespace() {
        (Kind::Space, run(&char::is_whitespace))
    } else {
        (Kind::Mark, first.len_utf8())
    })
}

/// If `text` starts with a string literal that ends on the same line, returns the literal's length.
fn string_length(text: &str, language: Option<Language>) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut is_escaped = false;
    let ends = |&(_, c): &(usize, char)| {
        let is_end = c == '\n' || (c == quote && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        is_end
    };
    // In Rust, a single quote may also begin a lifetime.
    let is_one_letter =
        quote == '\'' && language == Some(Language::Rust) && !text.starts_with("'\\");
    let mut letters =
        text.char_indices().skip(1).take(if is_one_letter { 2 } else { LONGEST_STRING });
    letters.find(ends).filter(|&(_, c)| c == quote).map(|(at, _)| at + 1)
}

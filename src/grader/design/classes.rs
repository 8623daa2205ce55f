//! Finds the classes that source files declare, by looking at their tokens.

use std::collections::BTreeSet;
use std::ops::Range;

use super::comments::is_generated_header;
use super::functions::Function;
use crate::grader::class::Language;
use crate::grader::programs::{Kind, Source};

const KEYWORDS: [&str; 6] = ["class", "struct", "record", "enum", "interface", "trait"];
/// Tokens that can follow a class's name in a declaration. They tell a declaration apart from a use
/// of the name, such as `struct Board board`.
const AFTER_A_NAME: [&str; 10] =
    ["{", ":", "<", "(", ";", "extends", "implements", "final", "where", "permits"];
/// Keywords that can appear in the same position as a member's name, but are not members.
const NO_MEMBERS: [&str; 8] =
    ["public", "private", "protected", "pass", "default", "static", "const", "override"];

/// All of a student's sources, without their spaces and comments.
pub(super) struct ParsedCode<'a> {
    pub(super) words: Vec<Word<'a>>,
    pub(super) functions: Vec<Function<'a>>,
    pub(super) classes: Vec<DeclaredClass<'a>>,
}

#[derive(Clone, Default)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) is_name: bool,
    /// The word's indentation, if it is the first word on its line.
    pub(super) indent: Option<usize>,
    /// The comments between the previous word and this word. Each comment has its indentation, if
    /// it is the first thing on its line.
    comments: Vec<(&'a str, Option<usize>)>,
    /// How many unclosed brackets come before this word.
    pub(super) depth: usize,
}

impl Word<'_> {
    /// In Python: the word's indentation, if it is the first word of a statement.
    pub(super) fn statement_indent(&self) -> Option<usize> {
        self.indent.filter(|_| self.depth == 0 && !matches!(self.text, ")" | "]" | "}"))
    }
}

#[derive(Default)]
pub(super) struct DeclaredClass<'a> {
    /// The class's names. There is usually one name, but C's `typedef` can add a second name.
    pub(super) names: Vec<&'a str>,
    /// The ranges in `ParsedCode::words` of the class's declarations, and of any methods that are
    /// defined outside the class's body.
    parts: Vec<Range<usize>>,
    members: BTreeSet<&'a str>,
    /// The words between the class's name and its body. They include the names of its parent classes.
    header: Vec<&'a str>,
    pub(super) comments: Vec<&'a str>,
    /// The comments at the top of the file that contains the class.
    pub(super) file_heading: Vec<&'a str>,
}

impl DeclaredClass<'_> {
    /// Whether the word at index `at` is in this class's code.
    pub(super) fn contains(&self, at: usize) -> bool {
        self.parts.iter().any(|part| part.contains(&at))
    }
}

impl<'a> ParsedCode<'a> {
    pub(super) fn read(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut code = Self { words: Vec::new(), functions: Vec::new(), classes: Vec::new() };
        for source in sources {
            let start = code.words.len();
            let language = Language::of(&source.path);
            code.add_words(source, language);
            for at in start..code.words.len() {
                code.add_function(at, language);
                if language == Some(Language::Python) {
                    code.python_class(at)
                } else {
                    code.braced_class(at, language == Some(Language::Rust))
                };
            }
            let heading =
                Vec::from_iter(code.words[start].comments.iter().map(|comment| comment.0));
            let in_this_file = code
                .classes
                .iter_mut()
                .filter(|it| it.parts.iter().any(|part| part.start >= start));
            in_this_file.for_each(|class| class.file_heading.extend(&heading));
        }
        code
    }

    /// Adds the tokens of one file to `words`. An extra, empty word marks the end of the file, and
    /// holds any comments after the last token.
    fn add_words(&mut self, source: &'a Source, language: Option<Language>) {
        let (mut next, mut depth) = (Word { indent: Some(0), ..Word::default() }, 0usize);
        for token in source.pieces() {
            match token.kind {
                Kind::Space => {
                    next.indent = token.text.rsplit_once('\n').map(|it| it.1.len()).or(next.indent)
                }
                Kind::Comment => {
                    next.comments.push((token.text, next.indent));
                    if token.text.contains("Created by")
                        && is_generated_header(next.comments.iter().map(|it| it.0))
                    {
                        next.comments.clear();
                    }
                }
                // A Python docstring may also be in ordinary quotes.
                Kind::String
                    if language == Some(Language::Python)
                        && depth == 0
                        && next.indent.is_some()
                        && self.words.last().is_some_and(|word| word.text == ":") =>
                {
                    next.comments.push((token.text, next.indent))
                }
                kind => {
                    depth = depth.saturating_sub(matches!(token.text, ")" | "]" | "}").into());
                    let is_name = kind == Kind::Word && !token.text.starts_with(char::is_numeric);
                    self.words.push(Word {
                        text: token.text,
                        is_name,
                        depth,
                        ..std::mem::take(&mut next)
                    });
                    depth += usize::from(matches!(token.text, "(" | "[" | "{"));
                }
            }
        }
        self.words.push(Word { indent: Some(0), ..next });
    }

    fn add_function(&mut self, at: usize, language: Option<Language>) {
        // In C++, `Snake(int h) : head(h) {` looks like two functions with one body.
        let last = self.functions.last().map(|it| it.body.clone());
        let function = self.function_at(at, language).filter(|it| Some(&it.body) != last.as_ref());
        self.functions.extend(function);
    }

    pub(super) fn text(&self, at: usize) -> &'a str {
        self.words.get(at).map_or("", |word| word.text)
    }

    /// Returns the index of the first word, from `start` onwards, for which `is_it` returns true.
    /// If there is no such word, returns the index of the end of the file.
    pub(super) fn find(&self, start: usize, is_it: impl Fn(&Word) -> bool) -> usize {
        let mut rest = self.words.iter().skip(start);
        rest.position(|word| word.text.is_empty() || is_it(word))
            .map_or(self.words.len() - 1, |it| start + it)
    }

    /// The names that `body` uses after `self.` or `this.`, such as `x` in `self.x`.
    fn own_fields(&self, body: Range<usize>) -> impl Iterator<Item = &'a str> {
        let is_field =
            |&at: &usize| matches!(self.text(at), "self" | "this") && self.text(at + 1) == ".";
        body.filter(is_field).map(|at| self.text(at + 2))
    }

    fn python_class(&mut self, at: usize) {
        let is_record = self.text(at + 1) == "="
            && (2..5).any(|it| self.text(at + it).eq_ignore_ascii_case("namedtuple"));
        let Some(indent) = self.words[at].indent.filter(|_| is_record || self.text(at) == "class")
        else {
            return;
        };
        let begins = |word: &Word| word.statement_indent();
        let end = self.find(at + 1, |word| begins(word).is_some_and(|it| it <= indent));
        let colon = self.find(at, |word| word.depth == 0 && word.text == ":").min(end);
        let inner = self.words.get(colon + 1).and_then(begins);
        let is_member = |&it: &usize| {
            let is_field = (it == colon + 1
                || (inner.is_some() && begins(&self.words[it]) == inner))
                && matches!(self.text(it + 1), "=" | ":" | ",");
            self.text(it - 1) == "def" || is_field
        };
        let members = (colon + 1..end)
            .filter(is_member)
            .map(|it| self.text(it))
            .chain(self.own_fields(colon..end));
        let members = members.chain(is_record.then_some("its fields")).collect();
        // Start the class at its first decorator, because the class's comment is above the decorators.
        let lines = (0..at).rev().filter(|&it| begins(&self.words[it]).is_some());
        let start = lines.take_while(|&it| self.text(it) == "@").last().unwrap_or(at);
        let last_comments =
            self.words[end].comments.iter().filter(|it| it.1.is_none_or(|it| it > indent));
        let comments = last_comments.map(|it| it.0).collect();
        let header = (at + 2..colon).map(|it| self.text(it)).collect();
        let names = vec![self.text(at + usize::from(!is_record))];
        self.add(
            DeclaredClass { names, members, header, comments, ..DeclaredClass::default() },
            start..end,
        );
    }

    fn braced_class(&mut self, at: usize, is_rust: bool) {
        let (word, depth) = (self.text(at), self.words[at].depth);
        let (before, after) = (self.text(at.wrapping_sub(1)), self.text(at + 1));
        let is_name = |at: usize| self.words.get(at).is_some_and(|word| word.is_name);
        let is_typedef = before == "typedef" && KEYWORDS.contains(&word);
        let is_declared = KEYWORDS.contains(&word)
            && is_name(at + 1)
            && AFTER_A_NAME.contains(&self.text(at + 2));
        // C++ may write `Game::play() {` outside the class, and Rust always writes `impl Game {`.
        let is_method = depth <= 1
            && after == ":"
            && self.text(at + 2) == ":"
            && (3..6).any(|it| self.text(at + it) == "(")
            && self.is_outside_functions(at);
        let is_impl = word == "impl" && matches!(before, "" | "}" | ";" | "{" | "]");
        if !(is_typedef || is_declared || is_method || is_impl) {
            return;
        }
        let open = self.find(at, |word| {
            word.depth < depth || (word.depth == depth && matches!(word.text, "{" | ";"))
        });
        let close = if self.text(open) == "{" {
            self.find(open + 1, |word| word.depth <= depth)
        } else {
            open
        };
        let end = if is_typedef { self.find(close, |word| word.text == ";") } else { close };
        let names: Vec<usize> = match () {
            () if is_typedef => vec![at + 1, end - 1],
            () if is_declared => vec![at + 1],
            () if is_method && close > open => vec![at],
            () if is_impl => {
                let subject = (at..open).find(|&it| self.text(it) == "for").unwrap_or(at);
                let is_subject = |&it: &usize| {
                    is_name(it) && !matches!(self.text(it - 1), "<" | "'" | "," | ":")
                };
                Vec::from_iter((subject + 1..open).find(is_subject))
            }
            () => return,
        };
        let names = names.into_iter().filter(|&it| is_name(it)).map(|it| self.text(it)).collect();

        let is_member = |&it: &usize| {
            let is_in_body = self.words[it].depth == depth + 1 && (it > open || is_declared);
            let is_named =
                matches!(self.text(it + 1), "(" | ";" | "=" | "," | ":" | "}" | "[" | "{" | ")");
            is_in_body && is_name(it) && is_named && !NO_MEMBERS.contains(&self.text(it))
        };
        let members = (at..close)
            .filter(is_member)
            .map(|it| self.text(it))
            .chain(self.own_fields(open..close));
        let members = members.filter(|_| !is_method).collect();
        let header = (at + 2..open).filter(|_| is_declared).map(|it| self.text(it)).collect();
        // Find where the declaration starts. Modifiers such as `public`, annotations, and C++
        // forward declarations (`class Other;`) can come between a class and its comment.
        let is_forward = |end: usize| {
            !is_rust && self.text(end) == ";" && KEYWORDS.contains(&self.text(end.wrapping_sub(2)))
        };
        let is_earlier = |&it: &usize| {
            let ends = self.words[it].depth <= depth && matches!(self.text(it), ";" | "{" | "}");
            self.text(it).is_empty() || (ends && !is_forward(it))
        };
        let start =
            if is_forward(end) { at + 1 } else { (0..at).rfind(is_earlier).map_or(0, |it| it + 1) };
        // Start a method at the line that has its name. A return type on an earlier line then stays
        // outside the method, and counts as a use of that type.
        let start = if is_method {
            (start..=at).rfind(|&it| self.words[it].indent.is_some()).unwrap_or(at)
        } else {
            start
        };
        self.add(
            DeclaredClass { names, members, header, ..DeclaredClass::default() },
            start..end + 1,
        );
    }

    fn is_outside_functions(&self, at: usize) -> bool {
        let opener = self.words[..at].iter().rposition(|word| word.depth < self.words[at].depth);
        opener.is_none_or(|it| self.text(it.wrapping_sub(2)) == "namespace")
    }

    /// Records one part of a class, such as a declaration or an `impl` block. If a class with the
    /// same name is already known, the new part is merged into that class.
    fn add(&mut self, mut new: DeclaredClass<'a>, part: Range<usize>) {
        let indent = self.words[part.start].indent;
        let above = self.words[part.start]
            .comments
            .iter()
            .filter(|it| it.1.is_some() && it.1 <= indent.map(|it| it + 1));
        let inside = self.words[part.clone()].iter().skip(1).flat_map(|word| &word.comments);
        // A comment at the end of the class's last line is stored with the next line's first word.
        let next_line = self.words.iter().skip(part.end).find(|word| word.indent.is_some());
        let beside =
            next_line.into_iter().flat_map(|word| &word.comments).filter(|it| it.1.is_none());
        new.comments.extend(above.chain(inside).chain(beside).map(|it| it.0));
        new.parts.push(part);
        match self
            .classes
            .iter_mut()
            .find(|old| old.names.iter().any(|name| new.names.contains(name)))
        {
            Some(old) => {
                old.names.append(&mut new.names);
                old.parts.append(&mut new.parts);
                old.members.append(&mut new.members);
                old.header.append(&mut new.header);
                old.comments.append(&mut new.comments);
            }
            None => self.classes.push(new),
        }
    }

    /// The fields and methods of `class`, including any that it inherits from the student's other
    /// classes.
    pub(super) fn members(&self, class: &DeclaredClass<'a>) -> BTreeSet<&'a str> {
        let mut line = vec![class];
        for at in 0..self.classes.len() {
            let Some(&heir) = line.get(at) else { break };
            line.extend(
                self.classes
                    .iter()
                    .filter(|it| it.names.iter().any(|name| heir.header.contains(name))),
            );
        }
        line.iter().flat_map(|class| class.members.iter().copied()).collect()
    }

    /// The methods that are written in `class`.
    pub(super) fn methods(&self, class: &DeclaredClass) -> impl Iterator<Item = &Function<'a>> {
        // An empty body may start after the class's last word, so look at the word before the body.
        self.functions.iter().filter(|it| class.contains(it.body.start - 1))
    }

    /// Whether the class's name is used outside the class, or in a `main` that the class holds.
    pub(super) fn uses(&self, class: &DeclaredClass) -> bool {
        let is_in_main =
            |at: usize| self.methods(class).any(|it| it.name == "main" && it.body.contains(&at));
        let mut uses = (0..self.words.len()).filter(|&at| class.names.contains(&self.text(at)));
        uses.any(|at| !class.contains(at) || is_in_main(at))
    }

    /// The words of each line of code.
    pub(super) fn lines(&self) -> impl Iterator<Item = Vec<&'a str>> {
        let lines = self.words.chunk_by(|_, next| next.indent.is_none());
        lines.map(|line| line.iter().map(|word| word.text).collect())
    }

    pub(super) fn comments(&self) -> impl Iterator<Item = &'a str> {
        self.words.iter().flat_map(|word| &word.comments).map(|it| it.0)
    }
}

//! The topic `design`: checks that each class in the handout is declared, has members, is used, and
//! has a comment.
//!
//! These checks show that the classes exist. They do not show that the classes are well designed.

mod classes;
mod comments;
mod functions;
mod logic;

use std::collections::BTreeSet;

use crate::game::Rules;
use crate::grader::programs::Source;
use crate::support::text::words::folded;
use classes::{DeclaredClass, ParsedCode};
use comments::{says_something, words_in};

/// The classes that the handout asks for, each with the words to look for in a student's class names.
const CLASSES: [(&str, &[&str]); 8] = [
    ("Game", &["game"]),
    ("Board", &["board"]),
    ("Player", &["player"]),
    ("Dice", &["dice", "die"]),
    ("Snake", &["snake"]),
    ("Ladder", &["ladder"]),
    ("Biscuit", &["biscuit"]),
    ("BigStick", &["bigstick", "stick"]),
];
/// If the rules have no biscuits or big sticks, only this many classes from the start of `CLASSES`
/// are required.
const CLASSES_WITHOUT_ITEMS: usize = 6;
/// For each class in the handout, only this many of the student's best matching classes are tried.
/// This keeps the search small.
const MOST_CANDIDATES: usize = 3;

pub(crate) struct DesignReport {
    /// Each class in the handout, with the result of the checks on the student's matching class.
    pub(crate) classes: Vec<ClassResult>,
    /// Whether nearly all the logic is outside those classes, or inside one function.
    pub(crate) has_thin_classes: bool,
}

#[derive(Clone)]
pub(crate) struct ClassResult {
    /// The class's name in the handout.
    pub(crate) name: &'static str,
    /// The student's name for it, if they have such a class.
    pub(crate) declared_as: Option<String>,
    pub(crate) progress: Progress,
}

/// The first check that a student's class failed, or `Complete`. The values go from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Progress {
    NotDeclared,
    NoMembers,
    NeverUsed,
    NoComment,
    Complete,
}

impl Progress {
    /// How much of its marks the class earns, in thirds: 0 is no marks and 3 is full marks.
    fn thirds(self) -> usize {
        match self {
            Self::NotDeclared | Self::NoMembers | Self::NeverUsed => 0,
            Self::NoComment => 2,
            Self::Complete => 3,
        }
    }
}

impl DesignReport {
    /// The fraction of the design marks that the student earned, from 0 to 1.
    pub(crate) fn share(&self) -> f64 {
        let thirds: usize = self.classes.iter().map(|class| class.progress.thirds()).sum();
        thirds as f64 / (3 * self.classes.len()) as f64
    }
}

/// A possible match for a class in the handout: the result of the checks, and the index of the
/// student's class. The index is `None` if no class is matched.
type ClassMatch = (Progress, Option<usize>);

pub(crate) fn read(sources: &[&Source], starter: &[Source], rules: Rules) -> DesignReport {
    let (code, starter) = (ParsedCode::read(sources.iter().copied()), ParsedCode::read(starter));
    let wanted = &CLASSES[..if rules.items() { CLASSES.len() } else { CLASSES_WITHOUT_ITEMS }];
    let candidates =
        Vec::from_iter(wanted.iter().map(|(_, words)| candidates(words, &code, &starter)));
    let chosen = best_choice(&candidates, &mut Vec::new());

    let earning = chosen.iter().filter(|(progress, _)| progress.thirds() > 0);
    let earning = Vec::from_iter(earning.filter_map(|(_, class)| Some(&code.classes[(*class)?])));
    DesignReport {
        has_thin_classes: !earning.is_empty() && logic::are_thin(&earning, &code, &starter),
        classes: wanted
            .iter()
            .zip(chosen)
            .map(|(&(name, _), (progress, class))| {
                let declared_as =
                    class.and_then(|it| code.classes[it].names.last().map(|it| it.to_string()));
                ClassResult { name, declared_as, progress }
            })
            .collect(),
    }
}

/// The student's classes that have one of these `words` in their names, with the best first. The
/// list always ends with `NotDeclared`, which is the choice of matching no class.
fn candidates(words: &[&str], code: &ParsedCode, starter: &ParsedCode) -> Vec<ClassMatch> {
    let is_exact = |class: &DeclaredClass| {
        class.names.iter().any(|name| words.contains(&folded(name).as_str()))
    };
    let has_word = |class: &DeclaredClass| {
        class.names.iter().flat_map(|name| words_in(name)).any(|it| words.contains(&it.as_str()))
    };
    let given_classes = || starter.classes.iter().filter(|it| is_exact(it));
    let given: BTreeSet<&str> = given_classes().flat_map(|it| starter.members(it)).collect();
    let given_methods = Vec::from_iter(given_classes().flat_map(|it| starter.methods(it)));
    let was_left_empty = |name: &str| {
        let mut in_each_language = given_methods.iter().filter(|it| it.name == name).peekable();
        in_each_language.peek().is_some() && in_each_language.all(|it| starter.is_empty(it))
    };
    let has_own_member = |class: &DeclaredClass| {
        !code.members(class).is_subset(&given)
            || code.methods(class).any(|it| was_left_empty(it.name) && !code.is_empty(it))
    };
    let given_comments: Vec<String> = starter.comments().map(folded).collect();
    let progress = |class: &DeclaredClass| {
        let name_words = class.names.iter().chain(words);
        let name_words = Vec::from_iter(
            name_words.flat_map(|name| [words_in(name), vec![folded(name)]].concat()),
        );
        let is_own = |comment: &&str| {
            !given_comments.contains(&folded(comment)) && says_something(comment, &name_words)
        };
        let names_it = |comment: &&str| {
            comment
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| class.names.contains(&word))
        };
        let mut comments = class
            .comments
            .iter()
            .copied()
            .chain(class.file_heading.iter().copied().filter(names_it));
        match () {
            () if !has_own_member(class) => Progress::NoMembers,
            () if !code.uses(class) => Progress::NeverUsed,
            () if !comments.any(|comment| is_own(&comment)) => Progress::NoComment,
            () => Progress::Complete,
        }
    };
    let named =
        code.classes.iter().enumerate().filter(|(_, class)| is_exact(class) || has_word(class));
    let mut found =
        Vec::from_iter(named.map(|(index, class)| (progress(class), is_exact(class), index)));
    found.sort_by(|a, b| b.cmp(a));
    let best =
        found.into_iter().take(MOST_CANDIDATES).map(|(progress, _, index)| (progress, Some(index)));
    best.chain([(Progress::NotDeclared, None)]).collect()
}

/// Picks a candidate for each class in the handout, so that the student earns the most marks. Each
/// of the student's classes can be picked only once. `taken` has the indexes already picked.
fn best_choice(candidates: &[Vec<ClassMatch>], taken: &mut Vec<usize>) -> Vec<ClassMatch> {
    let Some((first, rest)) = candidates.split_first() else { return Vec::new() };
    let mut choices = Vec::new();
    for &candidate @ (_, class) in first {
        if class.is_none_or(|class| !taken.contains(&class)) {
            let taken_before = taken.len();
            taken.extend(class);
            choices.push([vec![candidate], best_choice(rest, taken)].concat());
            taken.truncate(taken_before);
        }
    }
    let merit = |choice: &Vec<ClassMatch>| {
        let thirds: usize = choice.iter().map(|(progress, _)| progress.thirds()).sum();
        (thirds, choice.iter().filter(|(_, class)| class.is_some()).count())
    };
    choices.into_iter().rev().max_by_key(merit).unwrap_or_default()
}

#[cfg(test)]
mod tests;

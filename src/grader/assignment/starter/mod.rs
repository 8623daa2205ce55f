//! The code that students are given: the classes as empty shells with the input already read, and
//! checkers that run the visible tests.
//!
//! In a template, the lines between one that holds `@if WORD` and one that holds `@end` are kept
//! only for `items`, for the form `full` or `scripted`, or for the feed `plain` or `yaml`.

use crate::game::Rules;
use crate::grader::marks::Feed;
use crate::grader::programs::Source;
use crate::support::text::Keyword;

const TEMPLATES: [(&str, &str); 5] = [
    ("starter/python/game.py", include_str!("game.py")),
    ("starter/java/Main.java", include_str!("Main.java")),
    ("starter/cpp/main.cpp", include_str!("main.cpp")),
    ("check.py", include_str!("check.py")),
    ("Check.java", include_str!("Check.java")),
];

pub(super) fn files(
    rules: Rules,
    feed: Feed,
    is_full: bool,
) -> impl Iterator<Item = (&'static str, String)> {
    let form = if is_full { "full" } else { "scripted" };
    let holds =
        move |word: &str| [feed.word(), form].contains(&word) || (word == "items" && rules.items());
    TEMPLATES.into_iter().map(move |(name, template)| (name, fill(template, holds)))
}

/// The same files, to tell a student's own work from them.
pub(crate) fn starter_code(rules: Rules, feed: Feed, is_full: bool) -> Vec<Source> {
    files(rules, feed, is_full).map(|(name, text)| Source::new(name.into(), &text)).collect()
}

fn fill(template: &str, holds: impl Fn(&str) -> bool) -> String {
    let (mut text, mut is_kept) = (String::new(), true);
    for line in template.split_inclusive('\n') {
        match line.split_once("@if ") {
            Some((_, word)) => is_kept = holds(word.trim()),
            None if line.contains("@end") => is_kept = true,
            None if is_kept => text += line,
            None => {}
        }
    }
    text
}

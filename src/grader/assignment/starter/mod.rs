//! Starter code: the classes as empty shells, and the input already read.
//!
//! In a template, the lines between one that holds `@if WORD` and one that holds `@end` are kept
//! only for `items`, or for the feed `plain` or `yaml`.

use crate::game::Rules;
use crate::grader::marks::Feed;
use crate::support::text::Keyword;

const TEMPLATES: [(&str, &str); 3] = [
    ("python/game.py", include_str!("game.py")),
    ("java/Main.java", include_str!("Main.java")),
    ("cpp/main.cpp", include_str!("main.cpp")),
];

pub(super) fn files(rules: Rules, feed: Feed) -> impl Iterator<Item = (&'static str, String)> {
    let holds = move |word: &str| word == feed.word() || (word == "items" && rules.items());
    TEMPLATES.into_iter().map(move |(name, template)| (name, fill(template, holds)))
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

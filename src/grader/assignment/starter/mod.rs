//! The code that students are given: starter programs that have empty classes and already read the
//! input, and checker programs that run the visible tests.

use minijinja::{Value, context};

use super::template;
use crate::game::{DiceCount, Sixes};
use crate::grader::live::Request;
use crate::grader::programs::Source;
use crate::grader::suite::{Feed, Scheme, Task};

const TEMPLATES: [(&str, &str); 5] = [
    ("starter/python/game.py", include_str!("game.py")),
    ("starter/java/Main.java", include_str!("Main.java")),
    ("starter/cpp/main.cpp", include_str!("main.cpp")),
    ("check.py", include_str!("check.py")),
    ("Check.java", include_str!("Check.java")),
];

pub(super) fn files(scheme: &Scheme) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let live_games = Request::all(scheme.rules, scheme.squares).map(|request| {
        let Request { snakes, ladders, items, .. } = request;
        context! { answers => request.answers().join(" "), snakes, ladders, items }
    });
    let values = context! {
        full => scheme.task == Task::Full,
        scripted => scheme.task != Task::Full,
        items => scheme.rules.items(),
        plain => scheme.feed == Feed::Plain,
        yaml => scheme.feed == Feed::Yaml,
        faces => scheme.rules.die().faces(),
        two_dice => scheme.rules.dice_count() == DiceCount::Two,
        adds_sixes => scheme.rules.sixes() == Sixes::Sum,
        last => scheme.squares,
        live_games => Value::from_iter(live_games),
    };
    TEMPLATES.into_iter().map(move |file @ (name, _)| {
        (
            name,
            template::fill(&[file], name, values.clone()).expect("the tests fill in this template"),
        )
    })
}

/// The starter files as `Source` values, so that the grader can tell a student's own code from the
/// code that the student was given.
pub(crate) fn starter_code(scheme: &Scheme) -> Vec<Source> {
    files(scheme).map(|(name, text)| Source::new(name.into(), &text)).collect()
}

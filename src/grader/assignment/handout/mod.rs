//! The page for students, filled in from the Markdown templates in this folder.
//!
//! Its rules come from the rulebook, and its examples from the tests.

mod example;
mod sample;

use std::collections::BTreeMap;

use minijinja::{Error, Value, context};

use super::suite::Test;
use super::template;
use crate::game::{DiceCount, Ends, Game};
use crate::grader::live::fitted;
use crate::grader::mistakes::Played;
use crate::grader::suite::{Scheme, Task};
use crate::rulebook::{self, Requirement, Rule, Topic};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::support::text::Keyword;

const TEMPLATES: [(&str, &str); 7] = [
    ("live_game.md", include_str!("live_game.md")),
    ("levels.md", include_str!("levels.md")),
    ("exact_task.md", include_str!("exact_task.md")),
    ("open_task.md", include_str!("open_task.md")),
    ("rules.md", include_str!("rules.md")),
    ("design.md", include_str!("design.md")),
    ("marks.md", include_str!("marks.md")),
];

pub(super) const DESIGN_RULE: &str = include_str!("design_rule.md");

/// The handout for a program that is given its board and rolls, and prints the exact lines.
pub(super) fn exact_task(scheme: &Scheme, game: &Game, tests: &[Test]) -> String {
    let example = example::choose(tests);
    let played: Vec<_> = tests.iter().map(|test| Played::right(&test.game, &test.rolls)).collect();
    let mut first_of_each_kind = BTreeMap::new();
    for event in played.iter().flat_map(Played::events) {
        first_of_each_kind.entry(rulebook::when_printed(event.action())).or_insert(event);
    }
    let lines = first_of_each_kind
        .iter()
        .map(|((_, when), event)| context! { when => *when, text => event.to_string() });
    let longest_closing = |start: &str| {
        let closings =
            played.iter().map(Played::closing).filter(|lines| lines[0].starts_with(start));
        closings.max_by_key(Vec::len).unwrap_or_default().join("\n")
    };
    let values = context! {
        feed => scheme.feed.word(),
        sample => (scheme.task == Task::Full).then(|| sample::sample(game)),
        lines => Value::from_iter(lines),
        game_over => longest_closing("Game over"),
        game_paused => (!example::is_paused(example)).then(|| longest_closing("Game paused")),
        pause_rule => Requirement::PausedLines.in_words(game),
        example => example::values(example, scheme.feed),
        may_not_walk => rulebook::may_not_walk(game),
        plays_on => game.rules().ends() == Ends::AllButOne,
        several_rolls => rulebook::has_several_rolls(game),
        two_dice => game.rules().dice_count() == DiceCount::Two,
        ..shared_values(scheme, game)
    };
    fill("exact_task.md", values).expect("the tests fill in this template")
}

/// The handout for a program that makes its own board and rolls its own dice.
pub(super) fn open_task(scheme: &Scheme, game: &Game) -> String {
    fill("open_task.md", shared_values(scheme, game)).expect("the tests fill in this template")
}

/// The values that every template may use.
fn shared_values(scheme: &Scheme, game: &Game) -> Value {
    let sentences = |rules: &[Rule]| {
        let in_force = rules.iter().filter(|rule| rule.is_in_force(game));
        in_force.map(|rule| rule.in_words(game)).collect::<Vec<_>>().join(" ")
    };
    let steps = rulebook::steps(game).into_iter().map(|(name, words)| context! { name, words });
    let topics = scheme.marks.iter().map(|(topic, marks)| {
        let name = topic.name(scheme.rules);
        context! { name, marks => marks.to_string(), summary => topic.summary() }
    });
    let levels = Difficulty::all().map(|level| {
        let Recipe { snakes, ladders, items, .. } = level.recipe();
        let [snakes, ladders, items] =
            [snakes, ladders, items].map(|it| fitted(it, scheme.squares));
        context! { name => level.word(), snakes, ladders, items }
    });
    context! {
        levels => Value::from_iter(levels),
        full => scheme.task == Task::Full,
        design_rule => scheme.has(Topic::Design).then(|| DESIGN_RULE.replace('\r', "").trim_end().to_owned()),
        late_rule => late_rule(scheme),
        title => as_plain_text(&scheme.title),
        items => game.rules().items(),
        last => game.board().last().number(),
        fewest_players => *game.rules().players().start(),
        most_players => *game.rules().players().end(),
        start_rule => sentences(&[Rule::Start]),
        steps => Value::from_iter(steps),
        ending_rules => sentences(&[Rule::Ending, Rule::Places, Rule::Points]),
        topics => Value::from_iter(topics),
    }
}

/// The start of the handout's line about late work. `--refresh` searches for this text to find and
/// update the line.
pub(super) const LATE_WORK: &str = "Late work:";

pub(super) fn late_rule(scheme: &Scheme) -> String {
    match scheme.late_penalty {
        0.0 => format!("{LATE_WORK} ask your teacher. No penalty is set here."),
        penalty => format!("{LATE_WORK} it loses {penalty}% of the full marks."),
    }
}

/// Returns `text` with a backslash before each character that has a special meaning in Markdown.
pub(super) fn as_plain_text(text: &str) -> String {
    let escaped = |c| "\\`*_[]<>#&".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escaped).collect()
}

fn fill(name: &str, values: Value) -> Result<String, Error> {
    template::fill(&TEMPLATES, name, values)
}

//! `assignment.yaml`: an assignment's settings, and what each topic is worth.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::test_case::Feed;
use crate::game::{Board, Rules};
use crate::grader::class::Submission;
use crate::rulebook::Topic;
use crate::scenario::{Setup, write};
use crate::support::text::words::{self, Parsed};
use crate::support::text::{Keyword, excerpt};

/// Deep nesting makes the parser slow, and no real file has this many brackets.
const MOST_BRACKETS: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Scheme {
    pub(crate) title: String,
    pub(crate) rules: Rules,
    pub(crate) squares: u8,
    pub(crate) feed: Feed,
    /// Whether the program asks its own questions, and has its own board and dice.
    pub(crate) is_interactive: bool,
    /// In the order of the topics.
    pub(crate) marks: Vec<(Topic, f64)>,
    /// What to run in place of the program that would be found: for one student, by name or id,
    /// or with no name for everyone.
    pub(crate) commands: BTreeMap<Option<String>, Vec<OsString>>,
}

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: String,
    rules: serde_yaml::Value,
    squares: u8,
    feed: String,
    #[serde(default)]
    interactive: bool,
    marks: serde_yaml::Mapping,
    command: Option<Words>,
    commands: Option<BTreeMap<String, Words>>,
}

/// A command, as one line or as a list for words that hold spaces.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a command, as in: python3 game.py")]
enum Words {
    Line(String),
    List(Vec<String>),
}

impl Scheme {
    pub(crate) const FILE: &str = "assignment.yaml";

    /// Whether a file is meant for one of these, and not for a scenario that has the same name.
    pub(crate) fn is_meant(text: &str) -> bool {
        let keys = text
            .lines()
            .filter_map(|line| Some(line.split_once(':')?.0.trim_matches([' ', '"', '{'])));
        keys.into_iter().any(|key| ["marks", "feed", "title"].contains(&key))
    }

    pub(crate) fn read(text: &str) -> Parsed<Self> {
        if text.matches(['[', '{', '*']).count() > MOST_BRACKETS {
            return Err("there are too many brackets or aliases; write the values out".into());
        }
        let written: Written =
            serde_yaml::from_str(text).map_err(|error| excerpt(&error.to_string(), 300))?;
        let rules = serde_json::to_vec(&BTreeMap::from([("rules", written.rules)]))
            .map_err(|error| format!("rules: {error}"))?;
        let rules = Setup::read(&rules).map_err(|error| error.without_line().to_string())?.rules();
        rules.check().map_err(|error| format!("rules: {error}"))?;
        Board::new(written.squares).map_err(|error| format!("squares: {error}"))?;
        let each = written.commands.into_iter().flatten().map(|(name, words)| (Some(name), words));
        let commands: BTreeMap<_, Vec<OsString>> = (each
            .chain(written.command.map(|words| (None, words))))
        .map(|(name, words)| match words {
            Words::Line(line) => (name, line.split_whitespace().map(OsString::from).collect()),
            Words::List(list) => (name, list.into_iter().map(OsString::from).collect()),
        })
        .collect();
        if commands.values().any(Vec::is_empty) {
            return Err("a command is empty; fill it in or remove it".into());
        }
        Ok(Self {
            commands,
            is_interactive: written.interactive,
            title: excerpt(&written.title, 200),
            rules,
            squares: written.squares,
            feed: words::keyword(&written.feed).map_err(|fault| format!("feed: {fault}"))?,
            marks: marks(&written.marks, rules).map_err(|fault| format!("marks: {fault}"))?,
        })
    }

    pub(crate) fn yaml(&self) -> String {
        let marks = self
            .marks
            .iter()
            .map(|(topic, weight)| format!("  {}: {weight}\n", topic.name(self.rules)));
        format!(
            "title: {}\n# The tests were made for these rules and this size. For others, write a new assignment.\n{}squares: {}\nfeed: {}\n{}# What each topic is worth. They must add up to 100.\nmarks:\n{}",
            write::in_quotes(&self.title),
            write::rules(self.rules),
            self.squares,
            self.feed.word(),
            if self.is_interactive { "interactive: true\n" } else { "" },
            marks.collect::<String>(),
        )
    }

    pub(super) fn command_for(&self, submission: &Submission) -> Option<&[OsString]> {
        let names =
            [submission.id.clone(), Some(submission.name.clone())].into_iter().flatten().map(Some);
        names.chain([None]).find_map(|name| self.commands.get(&name)).map(Vec::as_slice)
    }

    /// The folders of an assignment that hold tests. The teacher's has the first two.
    pub(crate) fn test_folders(folder: &Path) -> impl Iterator<Item = PathBuf> {
        ["students/tests", "hidden", "tests"]
            .map(|name| folder.join(name))
            .into_iter()
            .filter(|path| path.is_dir())
    }

    /// A test's topic, with which the name of its file starts.
    pub(crate) fn topic_of(&self, file: &Path) -> Parsed<Topic> {
        let stem = words::folded(&file.file_stem().unwrap_or_default().to_string_lossy());
        let mut topics = Topic::all().filter(|&topic| topic != Topic::Wording);
        topics.find(|topic| stem.starts_with(&words::folded(topic.name(self.rules)))).ok_or_else(|| {
            "the name of a test must start with its topic, as in rules-together-9.yaml; rename it".into()
        })
    }
}

fn marks(written: &serde_yaml::Mapping, rules: Rules) -> Parsed<Vec<(Topic, f64)>> {
    let names: Vec<&str> = Topic::all().map(|topic| topic.name(rules)).collect();
    let mut marks = BTreeMap::new();
    for (key, value) in written {
        let key = key.as_str().unwrap_or_default();
        let topic =
            Topic::all().find(|topic| words::folded(topic.name(rules)) == words::folded(key));
        let topic = topic.ok_or_else(|| words::unknown(key, "topic", &names))?;
        let weight = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let weight = weight.filter(|weight| (0.0..=100.0).contains(weight));
        if marks
            .insert(topic, weight.ok_or(format!("{key} needs a number from 0 to 100"))?)
            .is_some()
        {
            return Err(format!("{key} is repeated; keep only one"));
        }
    }
    match marks.values().sum::<f64>() {
        total if (total - 100.0).abs() < 1e-6 => Ok(marks.into_iter().collect()),
        total => Err(format!("they add up to {total}; change them so that they add up to 100")),
    }
}

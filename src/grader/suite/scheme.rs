//! `assignment.yaml`: an assignment's settings, and what each topic is worth.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::task::Task;
use super::test_case::Feed;
use crate::game::{Board, Rules};
use crate::grader::class::Submission;
use crate::rulebook::Topic;
use crate::scenario::yaml::{self, Entry, Field, keys};
use crate::scenario::{Origin, Result, write};
use crate::support::text::words::{self, Parsed};
use crate::support::text::{Keyword, excerpt, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Scheme {
    pub(crate) title: String,
    pub(crate) rules: Rules,
    pub(crate) squares: u8,
    pub(crate) feed: Feed,
    pub(crate) task: Task,
    /// The percentage of the highest mark that late work loses.
    pub(crate) late_penalty: f64,
    /// Each automatically marked topic and its weight, in the order of the `Topic` enum.
    pub(crate) marks: Vec<(Topic, f64)>,
    /// The topics that the teacher marks, and their weights. With `marks`, they add up to 100.
    pub(crate) by_hand: Vec<(String, f64)>,
    /// Commands to run in place of the program that the grader would find. The key is a student's
    /// name or id, or `None` for the command that applies to all other students.
    pub(crate) commands: BTreeMap<Option<String>, Vec<OsString>>,
}

impl Scheme {
    pub(crate) const FILE: &str = "assignment.yaml";

    /// Whether a file holds an assignment's settings. A scenario may also be called `assignment.yaml`.
    pub(crate) fn is_meant(text: &str) -> bool {
        let mut keys = text.lines().filter_map(|line| Some(words::folded(line.split_once(':')?.0)));
        keys.any(|key| ["marks", "feed", "title"].contains(&&*key))
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        yaml::read_with(&crate::scenario::text(bytes)?, Self::from_yaml).map(|(scheme, _)| scheme)
    }

    fn from_yaml(root: Field) -> Result<Self> {
        let entries = root.entries(&keys::ASSIGNMENT)?;
        let given = |key| entries.iter().find(|it| it.key == key).map(|Entry { field, .. }| *field);
        let needed = |key| {
            given(key)
                .ok_or_else(|| Origin::default().error(format!("`{key}` is missing; put it back")))
        };
        let is_set = |key| given(key).map_or(Ok(false), |it| Ok(it.parse(words::keyword)?.value));
        let (title, rules) =
            (excerpt(needed("title")?.phrase()?, 200), yaml::rules(needed("rules")?)?);
        needed("rules")?.origin().blame(rules.check())?;

        let task = match (is_set("interactive")?, is_set("full")?) {
            (true, true) => {
                return Err(
                    needed("full")?.error("an assignment is full or interactive; remove one")
                );
            }
            (true, false) => Task::INTERACTIVE,
            (false, true) => Task::Full,
            (false, false) => Task::Scripted,
        };
        let mut commands = BTreeMap::new();
        for (name, field) in given("commands").map_or(Ok(Vec::new()), mapping)? {
            commands.insert(Some(name.phrase()?.into()), command(field)?);
        }
        commands.extend(given("command").map(command).transpose()?.map(|words| (None, words)));
        let by_hand = given("by_hand").map_or(Ok(Vec::new()), |field| by_hand(field, rules))?;
        Ok(Self {
            title,
            rules,
            squares: needed("squares")?.parse(|text| words::number(text, Board::SIZES))?.value,
            feed: needed("feed")?.parse(words::keyword)?.value,
            task,
            late_penalty: given("late_penalty").map_or(Ok(0.0), percentage)?,
            marks: marks(needed("marks")?, rules, &by_hand)?,
            by_hand,
            commands,
        })
    }

    pub(crate) fn yaml(&self) -> String {
        let marks = self
            .marks
            .iter()
            .map(|(topic, weight)| format!("  {}: {weight}\n", topic.name(self.rules)));
        let by_hand = self
            .by_hand
            .iter()
            .map(|(name, weight)| format!("  {}: {weight}\n", write::in_quotes(name)));
        let by_hand = self.by_hand.first().map(|_| "by_hand:\n".into()).into_iter().chain(by_hand);
        format!(
            "title: {}\n# The tests were made for these rules and this size. For others, write a new assignment.\n{}squares: {}\nfeed: {}\n{}# What each topic is worth. They must add up to 100.\nmarks:\n{}",
            write::in_quotes(&self.title),
            write::rules(self.rules),
            self.squares,
            self.feed.word(),
            match self.task {
                Task::Open { .. } => "interactive: true\n",
                Task::Full => "full: true\n",
                Task::Scripted | Task::OwnDice => "",
            },
            marks.chain(by_hand).collect::<String>(),
        )
    }

    /// Whether the topic is worth anything.
    pub(crate) fn has(&self, topic: Topic) -> bool {
        self.marks.iter().any(|&(other, weight)| other == topic && weight > 0.0)
    }

    /// Whether the topic's marks come from tests of its own.
    pub(crate) fn has_tests_of(&self, topic: Topic) -> bool {
        let is_live = self.task == Task::Full
            && matches!(topic, Topic::Board | Topic::Dice | Topic::LiveGame);
        !is_live && !matches!(topic, Topic::Wording | Topic::Design)
    }

    pub(crate) fn command_for(&self, submission: &Submission) -> Option<&[OsString]> {
        let names =
            [submission.id.clone(), Some(submission.name.clone())].into_iter().flatten().map(Some);
        names.chain([None]).find_map(|name| self.commands.get(&name)).map(Vec::as_slice)
    }

    /// The folders of an assignment that contain tests. The teacher's copy has `students/tests` and
    /// `hidden`, and the students' copy has `tests`.
    pub(crate) fn test_folders(folder: &Path) -> impl Iterator<Item = PathBuf> {
        [folder.join("students").join("tests"), folder.join("hidden"), folder.join("tests")]
            .into_iter()
            .filter(|path| path.is_dir())
    }

    /// Finds a test's topic from its file name, which must start with the topic's name.
    pub(crate) fn topic_of(&self, file: &Path) -> Parsed<Topic> {
        let stem = words::folded(&file.file_stem().unwrap_or_default().to_string_lossy());
        let mut topics =
            Topic::all().filter(|&topic| self.has_tests_of(topic) && topic != Topic::LiveGame);
        topics.find(|topic| stem.starts_with(&words::folded(topic.name(self.rules)))).ok_or_else(|| {
            "the name of a test must start with its topic, as in rules-together-9.yaml; rename it".into()
        })
    }
}

fn mapping(field: Field<'_>) -> Result<Vec<(Field<'_>, Field<'_>)>> {
    let advice = "give each its own line, indented, as in `name: value`";
    field.pairs(str::to_owned).map_err(|_| field.error(advice))
}

/// Parses a command. It is written as one line, or as a YAML list if an argument contains spaces.
fn command(field: Field) -> Result<Vec<OsString>> {
    let words: Vec<&str> = match field.phrase() {
        Ok(line) => line.split_whitespace().collect(),
        Err(_) => field.items().into_iter().map(Field::phrase).collect::<Result<_>>()?,
    };
    match words.is_empty() {
        true => Err(field.error("a command is empty; fill it in or remove it")),
        false => Ok(words.into_iter().map(OsString::from).collect()),
    }
}

fn percentage(field: Field) -> Result<f64> {
    let text = field.text()?;
    let number = text.trim().trim_end_matches(['%', ' ']).replace(',', ".").parse().ok();
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    number.ok_or_else(|| {
        field.error(format!("this needs a number from 0 to 100, not {}", quoted(text)))
    })
}

/// Parses the topics that the teacher marks by hand. Each topic gets a column in `marks.csv`, so
/// its name must be different from the name of every other column.
fn by_hand(field: Field, rules: Rules) -> Result<Vec<(String, f64)>> {
    const COLUMNS: [&str; 11] = [
        "name",
        "id",
        "late",
        "mark",
        "status",
        "first mistake",
        "comment",
        "automatic mark",
        "flags",
        "key",
        "revision",
    ];
    let taken = Topic::all().map(|topic| topic.name(rules)).chain(COLUMNS);
    let mut taken: Vec<String> = taken.map(words::folded).collect();
    let mut topics = Vec::new();
    for (key, value) in mapping(field)? {
        let name = excerpt(key.phrase()?.trim(), 60);
        if taken.contains(&words::folded(&name)) {
            return Err(key.error(format!(
                "marks.csv has a column {} already; choose another name",
                quoted(&name)
            )));
        } else if !name.starts_with(char::is_alphanumeric) || name.contains(['|', ';']) {
            return Err(key.error("a topic's name must begin with a letter, and have no | or ;"));
        }
        taken.push(words::folded(&name));
        topics.push((name, percentage(value)?));
    }
    Ok(topics)
}

fn marks(field: Field, rules: Rules, by_hand: &[(String, f64)]) -> Result<Vec<(Topic, f64)>> {
    let names: Vec<&str> = Topic::all().map(|topic| topic.name(rules)).collect();
    let mut marks = BTreeMap::new();
    for (key, value) in mapping(field)? {
        let name = key.phrase()?;
        let topic = Topic::all().find(|it| words::folded(it.name(rules)) == words::folded(name));
        let topic = topic.ok_or_else(|| key.error(words::unknown(name, "topic", &names)))?;
        if marks.insert(topic, percentage(value)?).is_some() {
            return Err(key.error(format!("{name} is repeated; keep only one")));
        }
    }
    let total: f64 = marks.values().chain(by_hand.iter().map(|(_, weight)| weight)).sum();
    let with = if by_hand.is_empty() { "" } else { "with `by_hand`, " };
    match (total * 100.0).round() / 100.0 {
        100.0 => Ok(marks.into_iter().collect()),
        total => Err(field.error(format!(
            "{with}they add up to {total}; change them so that they add up to 100"
        ))),
    }
}

//! A handout, tests and starter code for any rules.

mod autograder;
mod handout;
mod open_task;
pub(crate) mod refresh;
mod starter;
mod suite;
mod template;

use std::collections::BTreeSet;
use std::fmt::Display;

pub(crate) use starter::starter_code;

use crate::game::{Board, Colour, Game, Player, Rules};
use crate::grader::suite::{Feed, Scheme, Task};
use crate::rulebook::Topic;
use crate::scenario::{self, Origin, Scenario, Visibility, values};
use crate::support::text::Keyword;

const FULL_MARKS: usize = 100;

/// What the teacher has asked for.
pub(crate) struct Assignment {
    pub(crate) title: String,
    pub(crate) rules: Rules,
    pub(crate) squares: u8,
    pub(crate) feed: Feed,
    pub(crate) task: Task,
    /// The random seed for the hidden tests. It has no effect on the files that students are given.
    pub(crate) seed: u64,
}

/// A file of the assignment: its path in the folder, and its text.
pub(crate) type File = (String, String);

impl Assignment {
    pub(crate) fn files(&self) -> scenario::Result<Vec<File>> {
        let game = self.bare_game()?;
        Ok(if self.task.has_own_dice() { self.open_files(&game) } else { self.exact_files(&game) })
    }

    fn exact_files(&self, game: &Game) -> Vec<File> {
        let [visible, hidden] = suite::find(game, self.seed);
        let scheme = self.scheme(exact_marks(visible.iter().map(|test| test.topic), self.task));
        let mut files = self.main_files(&scheme, handout::exact_task(&scheme, game, &visible));
        files.extend(in_folder("students", starter::files(&scheme)));
        files.extend(in_folder("autograder", autograder::files()));
        for test in &visible {
            let path = |extension| format!("students/tests/{}.{extension}", test.stem);
            files.push((path("yaml"), test.yaml(Visibility::Visible)));
            files.push((path("in"), test.input(self.feed)));
            files.push((path("out"), test.output()));
        }
        for test in &hidden {
            files.push((format!("hidden/{}.yaml", test.stem), test.yaml(Visibility::Hidden)));
        }
        files
    }

    fn open_files(&self, game: &Game) -> Vec<File> {
        let scheme = self.scheme(share_out(FULL_MARKS, open_task::topics(game)));
        let mut files = self.main_files(&scheme, handout::open_task(&scheme, game));
        files.extend(in_folder("autograder", autograder::files()));
        files.extend(in_folder("students/tests", open_task::tests(game, None)));
        files.extend(in_folder("hidden", open_task::tests(game, Some(self.seed))));
        files
    }

    /// Creates a game with these rules, an empty board and a player of every colour. Returns an
    /// error if such a game cannot end.
    fn bare_game(&self) -> scenario::Result<Game> {
        let players = Colour::all()
            .map(|colour| Player::new(&values::default_name(colour), colour, self.rules.start()));
        let game = (|| {
            Game::new(self.rules, Board::new(self.squares)?, players.collect::<Result<_, _>>()?)
        })();
        let game = Origin::default().blame(game)?;
        Scenario::new(None, game.clone(), None).check_for_traps().map(|()| game)
    }

    fn scheme(&self, marks: impl Iterator<Item = (Topic, usize)>) -> Scheme {
        let Self { rules, squares, feed, task, .. } = *self;
        Scheme {
            title: self.title.clone(),
            rules,
            squares,
            feed,
            task,
            marks: marks.map(|(topic, weight)| (topic, weight as f64)).collect(),
            by_hand: Vec::new(),
            commands: Default::default(),
            late_penalty: 0.0,
        }
    }

    /// The teacher's `assignment.yaml`, the students' copy of that file, and the handout.
    fn main_files(&self, scheme: &Scheme, handout: String) -> Vec<File> {
        let seed = format!("# The hidden tests were made with --seed {}.\n", self.seed);
        vec![
            (Scheme::FILE.into(), seed + &scheme.yaml()),
            (format!("students/{}", Scheme::FILE), scheme.yaml()),
            ("students/HANDOUT.md".into(), handout),
        ]
    }
}

fn in_folder(folder: &str, files: impl Iterator<Item = (impl Display, String)>) -> Vec<File> {
    files.map(|(name, text)| (format!("{folder}/{name}"), text)).collect()
}

/// Divides the marks among the topics. Some topics have fixed marks, and the other topics share the
/// rest evenly. The numbers are chosen so that no single mistake should cost more than 40 marks.
fn exact_marks(
    topics: impl Iterator<Item = Topic>,
    task: Task,
) -> impl Iterator<Item = (Topic, usize)> {
    use Topic::{Board, Design, Dice, LiveGame, Results, Together, Wording};
    let fixed: &[(Topic, usize)] = match task == Task::Full {
        false => &[(Together, 12), (Results, 8), (Wording, 10)],
        true => &[
            (Together, 9),
            (Results, 5),
            (Wording, 5),
            (Board, 8),
            (Dice, 4),
            (LiveGame, 8),
            (Design, 16),
        ],
    };
    let single = topics.filter(|topic| fixed.iter().all(|(other, _)| other != topic));
    let left = FULL_MARKS - fixed.iter().map(|(_, weight)| weight).sum::<usize>();
    share_out(left, single).chain(fixed.iter().copied())
}

/// Divides whole marks among the topics, as evenly as it can.
fn share_out(
    marks: usize,
    topics: impl Iterator<Item = Topic>,
) -> impl Iterator<Item = (Topic, usize)> {
    let topics: BTreeSet<Topic> = topics.collect();
    let count = topics.len();
    let share = move |(index, topic)| (topic, marks / count + usize::from(index < marks % count));
    topics.into_iter().enumerate().map(share)
}

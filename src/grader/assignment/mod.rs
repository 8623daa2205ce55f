//! A handout, tests and starter code for any rules.

mod autograder;
mod handout;
mod open_task;
mod starter;
mod suite;

use std::collections::BTreeSet;

use crate::game::{Board, Colour, Game, Player, Rules};
use crate::grader::marks::{Feed, Scheme};
use crate::rulebook::Topic;
use crate::scenario::{self, Origin, Scenario, Visibility, plain, values, write};
use crate::support::text::Keyword;
use suite::Test;

/// What the teacher has asked for.
pub(crate) struct Assignment {
    pub(crate) title: String,
    pub(crate) rules: Rules,
    pub(crate) squares: u8,
    pub(crate) feed: Feed,
    pub(crate) is_interactive: bool,
    /// It decides the hidden tests, and nothing that is handed out.
    pub(crate) seed: u64,
}

/// A file of the assignment: its path in the folder, and its text.
pub(crate) type File = (String, String);

impl Assignment {
    pub(crate) fn files(&self) -> scenario::Result<Vec<File>> {
        let game = self.bare_game()?;
        if self.is_interactive {
            return Ok(self.open_files(&game));
        }
        let [visible, hidden] = suite::find(&game, self.seed);
        let scheme = self.scheme(visible.iter().map(|test| test.topic));

        let mut files = self.scheme_files(&scheme);
        files.push(("students/HANDOUT.md".into(), handout::write(&scheme, &game, &visible)));
        files.extend(
            starter::files(self.rules, self.feed)
                .map(|(name, text)| (format!("students/starter/{name}"), text)),
        );
        files.extend(autograder::files());
        for test in &visible {
            let path = |extension| format!("students/tests/{}.{extension}", test.stem);
            files.push((path("yaml"), test.yaml(Visibility::Visible)));
            files.push((path("in"), test.input(self.feed)));
            files.push((path("out"), test.output()));
        }
        files.extend(
            hidden
                .iter()
                .map(|test| (format!("hidden/{}.yaml", test.stem), test.yaml(Visibility::Hidden))),
        );
        Ok(files)
    }

    /// The rules on an empty board with every seat taken, if such a game can end.
    fn bare_game(&self) -> scenario::Result<Game> {
        let players = Colour::all()
            .map(|colour| Player::new(&values::default_name(colour), colour, self.rules.start()));
        let game = (|| {
            Game::new(self.rules, Board::new(self.squares)?, players.collect::<Result<_, _>>()?)
        })();
        let game = Origin::default().blame(game)?;
        Scenario::new(None, game.clone(), None).check_for_traps().map(|()| game)
    }

    /// The single topics share what the others leave. No one mistake should cost more than 40.
    fn scheme(&self, topics: impl Iterator<Item = Topic>) -> Scheme {
        let fixed = [(Topic::Together, 12), (Topic::Results, 8), (Topic::Wording, 10)];
        let single = topics.filter(|topic| fixed.iter().all(|(other, _)| other != topic));
        let shares = share_out(100 - fixed.iter().map(|(_, weight)| weight).sum::<usize>(), single);
        let marks = shares.chain(fixed).map(|(topic, weight)| (topic, weight as f64)).collect();
        Scheme { marks, ..self.bare_scheme() }
    }

    fn bare_scheme(&self) -> Scheme {
        let Self { rules, squares, feed, is_interactive, .. } = *self;
        Scheme {
            title: self.title.clone(),
            rules,
            squares,
            feed,
            is_interactive,
            marks: Vec::new(),
            commands: Default::default(),
        }
    }

    /// The teacher's `assignment.yaml`, and the students'.
    fn scheme_files(&self, scheme: &Scheme) -> Vec<File> {
        let seed = format!("# The hidden tests were made with --seed {}.\n", self.seed);
        vec![
            (Scheme::FILE.into(), seed + &scheme.yaml()),
            (format!("students/{}", Scheme::FILE), scheme.yaml()),
        ]
    }
}

impl Test {
    fn yaml(&self, visibility: Visibility) -> String {
        let (name, game) =
            (write::in_quotes(&self.name), write::yaml(&self.game, Some(&self.rolls)));
        format!("name: {name}\nvisibility: {}\n{game}", visibility.word())
    }

    fn input(&self, feed: Feed) -> String {
        match feed {
            Feed::Yaml => write::yaml(&self.game, Some(&self.rolls)),
            Feed::Plain | Feed::Short => plain::write(&self.game, &self.rolls),
        }
    }

    fn output(&self) -> String {
        crate::grader::mistakes::Played::right(&self.game, &self.rolls)
            .lines()
            .map(|line| line + "\n")
            .collect()
    }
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

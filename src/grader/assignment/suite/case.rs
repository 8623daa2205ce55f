//! One test: a game and its rolls, and the files that are made of them.

use crate::game::Game;
use crate::grader::mistakes::Played;
use crate::grader::suite::Feed;
use crate::rulebook::{Rule, Topic};
use crate::scenario::{Visibility, plain, write};
use crate::support::text::{Keyword, counted, listing};

/// A test's name lists the rules that it meets, or only counts them if there are more than this.
const MOST_RULES_NAMED: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) topic: Topic,
    /// The file's name without its extension, which starts with the topic.
    pub(crate) stem: String,
    name: String,
    pub(crate) game: Game,
    pub(crate) rolls: Vec<u8>,
}

impl Test {
    /// The name is made from what happens, so it is true.
    pub(super) fn new(topic: Topic, game: Game, rolls: Vec<u8>) -> Self {
        let mut met = Played::rules_met(&game, &rolls);
        met.retain(|&rule| rule != Rule::Walk && rule.is_in_force(&game));
        let moves =
            Played::right(&game, &rolls).events().filter(|event| event.is_move_line()).count();
        let size =
            format!("{} by {}", counted(moves, "move"), counted(game.players().len(), "player"));
        let name = match listing(met.iter().map(|rule| rule.name(game.rules())), "and") {
            _ if met.len() > MOST_RULES_NAMED => format!("{size}, with {} of the rules", met.len()),
            rules if rules.is_empty() => format!("{size}, who only walk"),
            rules => format!("{size}, with {rules}"),
        };
        Self { topic, stem: topic.word().into(), name, game, rolls }
    }

    pub(crate) fn yaml(&self, visibility: Visibility) -> String {
        let (name, game) =
            (write::in_quotes(&self.name), write::yaml(&self.game, Some(&self.rolls)));
        format!("name: {name}\nvisibility: {}\n{game}", visibility.word())
    }

    pub(crate) fn input(&self, feed: Feed) -> String {
        match feed {
            Feed::Yaml => write::yaml(&self.game, Some(&self.rolls)),
            Feed::Plain | Feed::Short => plain::write(&self.game, &self.rolls),
        }
    }

    pub(crate) fn output(&self) -> String {
        Played::right(&self.game, &self.rolls).lines().map(|line| line + "\n").collect()
    }
}

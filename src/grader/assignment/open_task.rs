//! The open form of the task: the program asks its own questions, makes its own board, and rolls
//! its own die.

use super::{Assignment, File, autograder, handout, share_out};
use crate::game::Game;
use crate::grader::marks::Scheme;
use crate::rulebook::{Rule, Topic};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::scenario::write;
use crate::support::text::{Keyword, wrap};

const NAMES: [&str; 8] = ["Jane", "Ben", "Amy", "Raj", "Omar", "Lucy", "Chen", "Ivy"];

impl Assignment {
    pub(super) fn open_files(&self, game: &Game) -> Vec<File> {
        // An unknown board cannot show items apart from its snakes and ladders.
        let is_seen = |topic: &Topic| {
            *topic < Topic::Together
                && !matches!(topic, Topic::PickUps | Topic::Biscuits | Topic::BigSticks)
        };
        let topics = Rule::in_force(game).map(Rule::topic).filter(is_seen);
        let shares = share_out(100, topics.chain([Topic::Board, Topic::Dice]));
        let marks = shares.map(|(topic, weight)| (topic, weight as f64));
        let scheme = Scheme { marks: marks.collect(), ..self.bare_scheme() };

        let mut files = self.scheme_files(&scheme);
        files.push(("students/HANDOUT.md".into(), page(&scheme, game)));
        files.extend(autograder::files());
        for (folder, shift) in [("students/tests", 0), ("hidden", 1 + (self.seed % 3) as usize)] {
            for (index, level) in Difficulty::all().enumerate() {
                files.push((
                    format!("{folder}/{}.yaml", level.word()),
                    self.open_test(level, index, shift),
                ));
            }
        }
        files
    }

    fn open_test(&self, level: Difficulty, index: usize, shift: usize) -> String {
        let players = &NAMES[4 * shift.min(1)..][..2 + (index + shift) % 3];
        let Recipe { snakes, ladders, .. } = level.recipe();
        let scaled = |count: u8| {
            (usize::from(count) * usize::from(self.squares).min(100) / 100)
                .saturating_sub(shift % 2)
                .max(1)
        };
        format!(
            "name: {} players on a board that is {}\n{}players: [{}]\nsquares: {}\ndifficulty: {1}\nsnakes: {}\nladders: {}\n",
            players.len(),
            level.word(),
            write::rules(self.rules),
            players.join(", "),
            self.squares,
            scaled(snakes),
            scaled(ladders),
        )
    }
}

fn page(scheme: &Scheme, game: &Game) -> String {
    let has_items = scheme.rules.items();
    let row = |level: Difficulty| {
        let Recipe { snakes, ladders, items, .. } = level.recipe();
        format!(
            "| {} | {snakes} | {ladders} |{}\n",
            level.word(),
            if has_items { format!(" {items} | {items} |") } else { String::new() }
        )
    };
    let (items, rule) = if has_items { (" biscuits | big sticks |", "---|---|") } else { ("", "") };
    let unseen = if has_items {
        "the items, the places and your classes"
    } else {
        "the places and your classes"
    };
    [
        handout::heading(scheme),
        wrap("", "Write a game of Snakes and Ladders for the terminal. It asks its own questions, makes a random board, rolls its own dice, and exits with status 0 when the game is over."),
        "## Questions\n".into(),
        wrap("", "Ask these in your own words, one at a time: the number of players, each player's name, the difficulty (easy, medium or hard), the number of snakes, and the number of ladders. You may wait for Enter before each roll. Do not make the program sleep: it has only a few seconds for a whole game."),
        "## The board\n".into(),
        wrap("", "Make a new random board for every game, with just as many snakes and ladders as were asked for. A snake goes down and a ladder goes up. It must be possible to finish. These are the usual counts:"),
        format!("| difficulty | snakes | ladders |{items}\n|---|---|---|{rule}\n{}", Difficulty::all().map(row).collect::<String>()),
        handout::rules(game, "when they gave their names"),
        "## Output\n".into(),
        wrap("", "Print this line for every move, also if the piece cannot move. Its last number is where the walk ended, before any snake or ladder."),
        "```text\n[Jane] rolled a [5] and moved from square [10] to [15].\n```\n".into(),
        wrap("", "Then say what else happens, in your own words. Give both ends of each snake and ladder on a line of its own. At the end, name the winner, and list everyone by place."),
        handout::design(game),
        format!("## Marks\n\n{}", handout::marks_table(scheme)),
        wrap("", &format!("Several games are played on each test, and checked by the rolls that you print. A topic earns its marks if no game breaks it. Otherwise it earns half of them, times the share of the tests that kept it. A board that is the same in every game, or on which nobody ever meets a snake or a ladder, costs marks. Your teacher checks {unseen} by reading.")),
        "## Check your work\n\nIn this folder, this finds your program, plays it, and gives your marks:\n\n```sh\nladders grade .\n```\n".into(),
    ]
    .join("\n")
}

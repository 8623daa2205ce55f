//! Scenarios and boards, written so that they read back the same.
//!
//! The YAML is laid out here and not by a library, because people read and edit it: a player to a
//! line, and the rolls in rows.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Scenario;
use crate::game::{Board, Game, Rules, Square};
use crate::rulebook::{SETTINGS, spelled};
use crate::support::text::{Keyword, is_control};

const ROLLS_PER_ROW: usize = 20;

/// A board under the scenario keys.
#[derive(Serialize)]
pub(crate) struct BoardKeys {
    squares: u8,
    snakes: BTreeMap<u8, u8>,
    ladders: BTreeMap<u8, u8>,
    biscuits: Vec<u8>,
    sticks: Vec<u8>,
}

impl BoardKeys {
    pub(crate) fn new(board: &Board) -> Self {
        let pair = |start: Square, end: Square| (start.number(), end.number());
        Self {
            squares: board.last().number(),
            snakes: board.snakes().map(|snake| pair(snake.head(), snake.tail())).collect(),
            ladders: board.ladders().map(|ladder| pair(ladder.foot(), ladder.top())).collect(),
            biscuits: board.biscuits().map(Square::number).collect(),
            sticks: board.big_sticks().map(Square::number).collect(),
        }
    }

    pub(crate) fn yaml(&self) -> String {
        let pairs = |links: &BTreeMap<u8, u8>| {
            commas(links.iter().map(|(start, end)| format!("{start}: {end}")))
        };
        format!(
            "squares: {}\nsnakes: {{{}}}\nladders: {{{}}}\nbiscuits: [{}]\nsticks: [{}]\n",
            self.squares,
            pairs(&self.snakes),
            pairs(&self.ladders),
            commas(&self.biscuits),
            commas(&self.sticks),
        )
    }
}

/// The `rules` key, with the options spelled out.
pub(crate) fn rules(rules: Rules) -> String {
    let preset = Rules::all().find(|preset| preset.word() == rules.word()).unwrap_or(rules);
    let written =
        SETTINGS.iter().filter(|it| it.is_always_written || (it.of)(rules) != (it.of)(preset));
    let options = written.map(|setting| spelled((setting.of)(rules)));
    let lines: String = options.map(|(key, value)| format!("  {key}: {value}\n")).collect();
    format!("rules:\n  preset: {}\n{lines}", rules.word())
}

/// A game before its first move, with nothing left to a default or a generator.
pub(crate) fn yaml(game: &Game, rolls: Option<&[u8]>) -> String {
    let mut text = rules(game.rules());
    text += "players:\n";
    for player in game.players() {
        text += &format!(
            "  - {{name: {}, colour: {}, square: {}, biscuits: {}, sticks: {}}}\n",
            in_quotes(player.name()),
            player.colour().word(),
            player.square(),
            player.biscuits(),
            player.big_sticks(),
        );
    }
    text += &BoardKeys::new(game.board()).yaml();
    if let Some(rolls) = rolls {
        text += &roll_list("rolls", rolls);
    }
    text
}

/// A game for a program that makes its own board: the rules, the players, and what is asked of it.
#[cfg(feature = "grader")]
pub(crate) fn yaml_without_board(game: &Game, request: super::BoardRequest) -> String {
    let asked = [
        request.difficulty.map(|level| format!("difficulty: {}\n", level.word())),
        request.snakes.map(|count| format!("snakes: {count}\n")),
        request.ladders.map(|count| format!("ladders: {count}\n")),
    ];
    let whole = yaml(game, None);
    let up_to_the_size =
        whole.split_inclusive('\n').take_while(|line| !line.starts_with("snakes:"));
    up_to_the_size.map(String::from).chain(asked.into_iter().flatten()).collect()
}

/// A saved game: the scenario as it began, its seed, the rolls so far, and any prepared rolls
/// that are still to come.
pub(crate) fn saved_game(scenario: &Scenario, rolls: &[u8]) -> String {
    let unplayed: Vec<u8> = scenario.prepared_rolls().skip(rolls.len()).collect();
    let keys = [
        scenario.name.as_ref().map(|name| format!("name: {}\n", in_quotes(name))),
        scenario.points.map(|points| format!("points: {points}\n")),
        scenario.visibility.map(|visibility| format!("visibility: {}\n", visibility.word())),
        scenario.seed.map(|seed| format!("seed: {seed}\n")),
        Some(yaml(&scenario.game, Some(rolls))),
        (!unplayed.is_empty()).then(|| roll_list("next_rolls", &unplayed)),
    ];
    keys.into_iter().flatten().collect()
}

/// A key with its rolls, in rows.
fn roll_list(key: &str, rolls: &[u8]) -> String {
    let rows: Vec<String> = rolls.chunks(ROLLS_PER_ROW).map(commas).collect();
    format!("{key}: [{}]\n", rows.join(",\n  "))
}

fn commas<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Text that no YAML parser can take for a number, a `no` or a `null`.
pub(crate) fn in_quotes(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}') => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

//! The lines that close a transcript.

use std::fmt;

use super::{Game, Player};

/// A finishing position, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(usize);

impl Place {
    pub(crate) fn new(number: usize) -> Self {
        Self(number)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.0 {
            1 => "st",
            2 => "nd",
            3 => "rd",
            _ => "th",
        };
        write!(f, "{}{suffix}", self.0)
    }
}

impl Game {
    /// The transcript's last lines: the standings, or where everyone is if the game is not over.
    pub fn closing(&self) -> Vec<String> {
        if let Some(next) = self.next_player() {
            let players = self.players().iter().map(|player| format!("{}.", self.summary(player)));
            return [format!("Game paused. [{}] is next.", next.name())]
                .into_iter()
                .chain(players)
                .collect();
        }
        let standings = self.standings();
        let mut lines = vec![format!("Game over. [{}] wins.", standings[0].name())];
        for (place, player) in (1..).map(Place).zip(standings) {
            let summary = self.summary(player);
            lines.push(if self.rules().items() {
                format!("[{place}] {summary}, extra points [{}].", player.extra_points())
            } else {
                format!("[{place}] {summary}.")
            });
        }
        lines
    }

    fn summary(&self, player: &Player) -> String {
        let position = format!("[{}] square [{}]", player.name(), player.square());
        if !self.rules().items() {
            return position;
        }
        format!(
            "{position}, biscuits [{}], big sticks [{}]",
            player.biscuits(),
            player.big_sticks()
        )
    }
}

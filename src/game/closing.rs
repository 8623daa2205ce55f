//! The last lines of a transcript, which is the printed record of a game.

use super::{Game, Player};
use crate::support::text::ordinal;

impl Game {
    /// The transcript's last lines: the standings, or where everyone is if the game is not over.
    pub fn closing(&self) -> Vec<String> {
        match self.next_player() {
            Some(next) => self.paused_lines(next),
            None => self.final_lines(&self.standings(), Player::extra_points),
        }
    }

    /// The last lines of a game that stopped early.
    pub(crate) fn paused_lines(&self, next: &Player) -> Vec<String> {
        let mut lines = vec![format!("Game paused. [{}] is next.", next.name())];
        for player in self.players() {
            lines.push(format!("{}.", self.summary(player)));
        }
        lines
    }

    /// The last lines of a game that is over. `points` counts a player's extra points.
    pub(crate) fn final_lines(
        &self,
        standings: &[&Player],
        points: impl Fn(&Player) -> usize,
    ) -> Vec<String> {
        let mut lines = vec![format!("Game over. [{}] wins.", standings[0].name())];
        for (index, player) in standings.iter().enumerate() {
            let mut line = format!("[{}] {}", ordinal(index + 1), self.summary(player));
            if self.rules().items() {
                line += &format!(", extra points [{}]", points(player));
            }
            lines.push(line + ".");
        }
        lines
    }

    /// A player's name and square, and their items if the rules have any.
    fn summary(&self, player: &Player) -> String {
        let mut line = format!("[{}] square [{}]", player.name(), player.square());
        if self.rules().items() {
            line += &format!(
                ", biscuits [{}], big sticks [{}]",
                player.biscuits(),
                player.big_sticks()
            );
        }
        line
    }
}

//! Draws the podium at the end of a game. As in a sports event, each player stands on a step, and
//! the winner's step is the highest.

use console::{Alignment, Style, pad_str};

use super::Look;
use super::look::ink;
use crate::game::{Game, Player};
use crate::support::text::{counted, fit, ordinal};

/// The width of one step of the podium, in columns. Four steps of this width fit in 80 columns.
const STEP_WIDTH: usize = 19;
/// The colours for first to fourth place are gold, silver, bronze and wood.
pub(super) const METALS: [u8; 4] = [220, 251, 173, 144];
/// The order of the podium's steps from left to right: second place, first, third and fourth.
const ORDER: [usize; 4] = [2, 1, 3, 4];

/// Draws the podium, with one step for each player. The player's name is above the step. Their
/// place (such as `1st`) and any extra points are written on the step.
pub(super) fn podium(game: &Game, width: usize, look: Look) -> Vec<String> {
    let standings = game.standings();
    let steps: Vec<Vec<String>> = (ORDER.into_iter())
        .filter_map(|place| Some(step(game, standings.get(place - 1)?, place, look)))
        .collect();
    let indent = " ".repeat(width.saturating_sub(steps.len() * STEP_WIDTH) / 2);
    let line = |index: usize| steps.iter().fold(indent.clone(), |line, step| line + &step[index]);
    (0..steps[0].len()).map(|index| line(index).trim_end().to_owned()).collect()
}

fn step(game: &Game, player: &Player, place: usize, look: Look) -> Vec<String> {
    let centred = |text: &str, width| pad_str(text, width, Alignment::Center, None).into_owned();
    let metal = Style::new().bold().color256(16).on_color256(METALS[place - 1]);
    let side = if look.colour { " " } else { "|" };
    let block =
        |text: &str| look.paint(&metal, &format!("{side}{}{side}", centred(text, STEP_WIDTH - 2)));
    let name = look.paint(&ink(player.colour()), &fit(player.name(), STEP_WIDTH - 5));
    let star = if place == 1 { "*" } else { " " };

    let mut lines = vec![" ".repeat(STEP_WIDTH); place - 1];
    lines.push(centred(&format!("{star} {name} {star}"), STEP_WIDTH));
    if !look.colour {
        lines.push(format!("+{}+", "-".repeat(STEP_WIDTH - 2)));
    }
    lines.push(block(&ordinal(place)));
    if game.players().iter().any(|player| player.extra_points() > 0) {
        let points = Some(player.extra_points()).filter(|&points| points > 0);
        lines.push(block(&points.map_or(String::new(), |it| counted(it, "extra point"))));
    }
    lines.extend(vec![block(""); game.players().len() - place]);
    lines
}

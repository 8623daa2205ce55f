//! Builds the text that shows a game: the board, the animation of a move, the dice and the bar
//! charts.

mod board;
mod dice;
mod geometry;
mod grid;
mod highlight;
mod histogram;
mod line;
mod listing;
mod look;
mod motion;
mod odds;
mod palette;
mod panel;
mod picture;
mod players;
mod podium;
mod point;
mod scene;
mod sidebar;
mod svg;

pub(crate) use highlight::move_lines;
pub(crate) use line::Line;
pub(crate) use listing::listing;
pub(crate) use look::{Look, Size};
pub(crate) use motion::motion;
pub(crate) use odds::{analysis, caveats, forecast, simulation};
pub(crate) use panel::{example_panel, panel, whole_board};
pub(crate) use players::{buttons, holdings, next_up, status};
pub(crate) use scene::Scene;
pub(crate) use svg::svg;

//! Snakes and Ladders for the classroom.

mod game;
mod generator;
mod odds;
mod render;
mod scenario;

pub use game::{
    BigStick, Biscuit, Board, Colour, Dice, Die, Ends, Event, Game, Ladder, MoveError, Overshoot,
    Player, RuleOption, Rules, SetupError, Sixes, Snake, Square, Start,
};
pub use scenario::{Scenario, ScenarioError};

//! Snakes and Ladders for the classroom.

mod game;

pub use game::{
    BigStick, Biscuit, Board, Colour, Dice, Die, Ends, Event, Game, Ladder, MoveError, Overshoot,
    Player, RuleOption, Rules, SetupError, Sixes, Snake, Square, Start,
};

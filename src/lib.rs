//! Snakes and Ladders for the classroom: the library behind the `ladders` command.
//!
//! # Making a move
//!
//! A [`Game`] is built from [`Rules`], a [`Board`] and [`Player`]s. [`Dice`] go into each move,
//! and [`Event`]s come out, each of which displays as a line of the transcript.
//!
//! ```
//! use snakes_and_ladders::{Board, Colour, Dice, Game, Ladder, Player, Rules, Square};
//!
//! let rules = Rules::ASSIGNMENT;
//! let mut board = Board::new(100)?;
//! board.add_ladder(Ladder::new(Square::new(4), Square::new(14))?)?;
//! let jane = Player::new("Jane", Colour::Red, rules.start())?;
//! let mut game = Game::new(rules, board, vec![jane])?;
//!
//! let events = game.make_move(&mut Dice::listed([3]))?;
//! assert_eq!(events[0].to_string(), "[Jane] rolled a [3] and moved from square [1] to [4].");
//! assert_eq!(events[1].to_string(), "[Jane] climbed a ladder from square [4] to [14].");
//! assert_eq!(game.players()[0].square(), Square::new(14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Asking what happened
//!
//! Each event has an [`Action`] to match on. More kinds may be added, so end with a `_` arm.
//!
//! ```
//! use snakes_and_ladders::{Action, Scenario};
//!
//! let scenario: Scenario = "{players: [Jane], snakes: {5: 2}, rolls: [4]}".parse()?;
//! let mut game = scenario.game().clone();
//!
//! let mut squares_lost = 0;
//! for event in game.make_move(&mut scenario.dice()?)? {
//!     match event.action() {
//!         Action::Slid(snake) => squares_lost += snake.head().number() - snake.tail().number(),
//!         Action::Finished { place } => println!("{} took place {place}", event.player()),
//!         _ => {}
//!     }
//! }
//! assert_eq!(squares_lost, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Playing a whole game
//!
//! A variation is a preset with an option changed. Seeded dice roll the same on every computer.
//!
//! ```
//! use snakes_and_ladders::{Board, Colour, Dice, Game, Overshoot, Player, RuleOption, Rules};
//!
//! let rules = Rules::BASIC.with(RuleOption::Overshoot(Overshoot::Win));
//! let players = vec![
//!     Player::new("Jane", Colour::Red, rules.start())?,
//!     Player::new("Ben", Colour::Blue, rules.start())?,
//! ];
//! let mut game = Game::new(rules, Board::new(10)?, players)?;
//!
//! let mut dice = Dice::seeded(42); // 4, 5, 5, 6, ...
//! while !game.is_over() {
//!     game.make_move(&mut dice)?;
//! }
//! assert_eq!(game.closing()[0], "Game over. [Ben] wins.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Replaying a scenario
//!
//! A [`Scenario`] is a game and its dice, written as YAML.
//!
//! ```
//! use snakes_and_ladders::Scenario;
//!
//! let scenario: Scenario = "{players: [Jane], snakes: {5: 2}, rolls: [4]}".parse()?;
//! assert!(scenario.transcript()?.contains("[Jane] slid down a snake from square [5] to [2]."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module uses only those below it.
mod cli;

#[cfg(feature = "grader")]
mod grader;

mod scenario;

mod render;

mod rulebook;

mod odds;

mod game;

mod support;

#[cfg(test)]
mod sample;

pub use cli::run;
pub use game::{
    Action, BigStick, Biscuit, Board, Colour, Dice, DiceCount, Die, Ends, Enter, Event, Game, Item,
    Ladder, MoveError, Overshoot, Player, RuleOption, Rules, SetupError, Sixes, Snake, Square,
    Start, Throw,
};
pub use scenario::{Scenario, ScenarioError};

//! Snakes and Ladders for the classroom: the library behind the `ladders` command.
//!
//! # Playing a whole game
//!
//! A [`Scenario`] with a difficulty and a seed has a random board. A seed gives the same board and the
//! same dice on every computer.
//!
//! ```
//! use snakes_and_ladders::{Colour, Dice, Game, Player, Rules, Scenario};
//!
//! // Make a random board.
//! let scenario: Scenario = "{players: 2, difficulty: easy, seed: 7}".parse()?;
//! let board = scenario.game().board().clone();
//! assert_eq!((board.snakes().count(), board.ladders().count()), (5, 10));
//!
//! // Seat the players.
//! let rules = Rules::ASSIGNMENT;
//! let players = vec![
//!     Player::new("Jane", Colour::Red, rules.start())?,
//!     Player::new("Ben", Colour::Blue, rules.start())?,
//! ];
//! let mut game = Game::new(rules, board, players)?;
//!
//! // Play until the game is over. Each event is one line of the transcript.
//! let mut dice = Dice::seeded(7);
//! while !game.is_over() {
//!     for event in game.make_move(&mut dice)? {
//!         println!("{event}");
//!     }
//! }
//!
//! // Name the winner, and list the places.
//! for line in game.closing() {
//!     println!("{line}");
//! }
//! let winner = game.standings()[0];
//! assert_eq!(winner.square(), game.board().last());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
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
//! # Replaying a scenario
//!
//! A scenario can also list its board and its rolls.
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

//! The smallest game that shows each rule.

use super::Rule;
use crate::game::{Board, Colour, Game, Player, Rules, SetupError, Square, Throw};

/// A game of a move or two on the usual board, and its rolls.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) game: Game,
    pub(crate) rolls: Vec<u8>,
}

/// An example while it is being laid out. Jane moves first.
struct Draft {
    rules: Rules,
    board: Board,
    players: Vec<Player>,
    throws: Vec<Throw>,
}

impl Rule {
    /// The example under these rules, unless the rule is not in force.
    pub(crate) fn example(self, rules: Rules) -> Option<Example> {
        self.lay_out(rules).ok().filter(|example| self.is_in_force(&example.game))
    }

    fn lay_out(self, rules: Rules) -> Result<Example, SetupError> {
        let throws = rules.every_throw();
        // An ordinary throw: no six, and as near to 4 as the dice allow.
        let ordinary = throws.iter().filter(|throw| !throw.is_six(rules));
        let plain = *ordinary.min_by_key(|throw| throw.value().abs_diff(4)).unwrap_or(&throws[0]);
        let six = *throws.iter().find(|throw| throw.is_six(rules)).unwrap_or(&plain);
        let three_sixes = *throws.iter().find(|throw| throw.is_three_sixes()).unwrap_or(&plain);
        // A second player needs another throw to reach the same square from a different square.
        let others = throws.iter().filter(|throw| ![0, plain.value()].contains(&throw.value()));
        let other = *others
            .min_by_key(|throw| (throw.is_six(rules), throw.value().abs_diff(plain.value())))
            .unwrap_or(&plain);
        let start = rules.start().number();

        let board = Board::new(Board::USUAL_SQUARES)?;
        let mut game = Draft { rules, board, players: Vec::new(), throws: Vec::new() };
        let laid_out = match self {
            Self::Start => game.seat(start)?.throw(plain),
            Self::Turns => game.lands(16, plain)?.seat(23)?.throw(plain).throw(plain),
            Self::Enter => game.seat(start)?.throw(plain).throw(six),
            Self::Walk => game.lands(16, plain)?,
            Self::SummedSixes => game.lands(25, six)?,
            Self::ThreeSixes => game.seat(15)?.throw(three_sixes),
            Self::Overshoot => game.lands(101, plain)?,
            Self::Snake => game.lands(36, plain)?.link(36, 17)?,
            Self::Ladder => game.lands(16, plain)?.link(16, 44)?,
            Self::Chain => game.lands(16, plain)?.link(16, 44)?.link(44, 27)?,
            Self::PickUp => game.lands(16, plain)?.biscuit(16)?,
            Self::Biscuit => game.lands(36, plain)?.holding(1, 0).link(36, 17)?,
            Self::BigStick => game.lands(16, plain)?.holding(0, 1).link(16, 44)?,
            Self::StickKept => game.lands(76, plain)?.holding(0, 1).link(76, 91)?,
            Self::KnockBack => game.lands(36, plain)?.seat(36)?,
            Self::SafeSquare if start == 1 => game.lands(16, plain)?.link(16, 1)?,
            Self::SafeSquare | Self::Ending | Self::Places => {
                game.lands(100, plain)?.lands(100, other)?.seat(47)?
            }
            Self::LadderToLast => game.lands(80, plain)?.link(80, 100)?,
            Self::ExtraTurn => game.lands(25, six)?.throw(plain),
            Self::Points => game.lands(100, plain)?.holding(1, 0).seat(47)?.holding(2, 1),
        };
        laid_out.finish()
    }
}

impl Draft {
    fn seat(&mut self, square: u8) -> Result<&mut Self, SetupError> {
        let seats = [("Jane", Colour::Red), ("Ben", Colour::Green), ("Amy", Colour::Blue)];
        let (name, colour) = seats[self.players.len()];
        self.players.push(Player::new(name, colour, Square::new(square))?);
        Ok(self)
    }

    fn throw(&mut self, throw: Throw) -> &mut Self {
        self.throws.push(throw);
        self
    }

    /// Seats a player whose first throw takes them to `square`.
    fn lands(&mut self, square: u8, throw: Throw) -> Result<&mut Self, SetupError> {
        Ok(self.seat(square - throw.value())?.throw(throw))
    }

    /// Gives items to the player who was seated last.
    fn holding(&mut self, biscuits: u16, sticks: u16) -> &mut Self {
        let player = self.players.pop().map(|player| player.holding(biscuits, sticks));
        self.players.extend(player);
        self
    }

    /// Adds a snake or a ladder.
    fn link(&mut self, from: u8, to: u8) -> Result<&mut Self, SetupError> {
        self.board.add_link(Square::new(from), Square::new(to))?;
        Ok(self)
    }

    fn biscuit(&mut self, square: u8) -> Result<&mut Self, SetupError> {
        self.board.add_biscuit(Square::new(square))?;
        Ok(self)
    }

    /// Seats a second player if there is none, and drops the throws that come after the end.
    fn finish(&mut self) -> Result<Example, SetupError> {
        if self.players.len() < 2 {
            self.seat(self.rules.start().number())?;
        }
        let game = Game::new(self.rules, self.board.clone(), self.players.clone())?;
        let (mut played, mut rolls) = (game.clone(), Vec::new());
        for &throw in &self.throws {
            if !played.is_over() {
                played.move_by(throw);
                rolls.extend(throw.faces());
            }
        }
        Ok(Example { game, rolls })
    }
}

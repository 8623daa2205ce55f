//! The squares, and what is on them.

use std::ops::RangeInclusive;

use super::{BigStick, Biscuit, Ladder, SetupError, Snake, Square};

/// Something that a player can pick up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A biscuit, for a snake.
    Biscuit(Biscuit),
    /// A big stick, for a ladder.
    BigStick(BigStick),
}

/// The one thing that a square can hold. Tails and tops have no effect, so are not stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Head(Snake),
    Foot(Ladder),
    Item(Item),
}

/// A board. Each thing is checked as it is added, so every board is a valid one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    last: Square,
    /// One entry for each square, from square 0.
    features: Vec<Option<Feature>>,
}

impl Board {
    /// How many squares a board may have.
    pub(crate) const SIZES: RangeInclusive<u8> = 10..=250;
    /// The size of the usual board.
    pub(crate) const USUAL_SQUARES: u8 = 100;

    /// An empty board of 10 to 250 squares.
    pub fn new(squares: u8) -> Result<Self, SetupError> {
        if !Self::SIZES.contains(&squares) {
            return Err(SetupError::BoardSize);
        }
        let last = Square::new(squares);
        Ok(Self { last, features: vec![None; last.index() + 1] })
    }

    /// Adds a snake, unless it is off the board, its square is taken, or it makes a loop.
    pub fn add_snake(&mut self, snake: Snake) -> Result<(), SetupError> {
        self.put(snake.head(), Feature::Head(snake))
    }

    /// Adds a ladder, unless it is off the board, its square is taken, or it makes a loop.
    pub fn add_ladder(&mut self, ladder: Ladder) -> Result<(), SetupError> {
        self.put(ladder.foot(), Feature::Foot(ladder))
    }

    /// Adds a snake if `to` is below `from`, and otherwise a ladder.
    pub(crate) fn add_link(&mut self, from: Square, to: Square) -> Result<(), SetupError> {
        if to < from {
            self.add_snake(Snake::new(from, to)?)
        } else {
            self.add_ladder(Ladder::new(from, to)?)
        }
    }

    /// Lays a biscuit on a free square.
    pub fn add_biscuit(&mut self, square: Square) -> Result<(), SetupError> {
        self.put(square, Feature::Item(Item::Biscuit(Biscuit)))
    }

    /// Lays a big stick on a free square.
    pub fn add_big_stick(&mut self, square: Square) -> Result<(), SetupError> {
        self.put(square, Feature::Item(Item::BigStick(BigStick)))
    }

    /// The square that the players race to.
    pub fn last(&self) -> Square {
        self.last
    }

    /// Every square on the board, lowest first.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (1..=self.last.number()).map(Square::new)
    }

    /// What a square holds.
    pub(crate) fn at(&self, square: Square) -> Option<&Feature> {
        self.features.get(square.index())?.as_ref()
    }

    /// The snakes, lowest head first.
    pub fn snakes(&self) -> impl Iterator<Item = Snake> {
        self.features.iter().filter_map(|feature| match feature {
            Some(Feature::Head(snake)) => Some(*snake),
            _ => None,
        })
    }

    /// The ladders, lowest foot first.
    pub fn ladders(&self) -> impl Iterator<Item = Ladder> {
        self.features.iter().filter_map(|feature| match feature {
            Some(Feature::Foot(ladder)) => Some(*ladder),
            _ => None,
        })
    }

    /// The squares where a biscuit lies, lowest first.
    pub fn biscuits(&self) -> impl Iterator<Item = Square> {
        self.squares_with(Item::Biscuit(Biscuit))
    }

    /// The squares where a big stick lies, lowest first.
    pub fn big_sticks(&self) -> impl Iterator<Item = Square> {
        self.squares_with(Item::BigStick(BigStick))
    }

    /// Takes the item on a square off the board. It does not come back.
    pub(super) fn take_item(&mut self, square: Square) -> Option<Item> {
        let Some(Feature::Item(item)) = self.at(square).cloned() else {
            return None;
        };
        self.clear(square);
        Some(item)
    }

    /// Removes whatever a square holds.
    pub(crate) fn clear(&mut self, square: Square) {
        self.features[square.index()] = None;
    }

    /// The squares where this kind of item lies, lowest first.
    fn squares_with(&self, item: Item) -> impl Iterator<Item = Square> {
        let wanted = Feature::Item(item);
        self.squares().filter(move |&square| self.at(square) == Some(&wanted))
    }

    /// Checks a snake, a ladder or an item, and then stores it on its square.
    fn put(&mut self, square: Square, feature: Feature) -> Result<(), SetupError> {
        for end in [square].into_iter().chain(feature.leads_to()) {
            if !(Square::FIRST..=self.last).contains(&end) {
                return Err(SetupError::NotOnBoard { square: end, last: self.last });
            }
        }
        if square == self.last {
            return Err(SetupError::LastSquareUsed { last: self.last });
        }
        if let Some(other) = self.at(square) {
            return Err(SetupError::SquareTaken { square, by: other.name() });
        }
        // The board had no loop so far, so a new one must lead back to this square.
        let mut next = feature.leads_to();
        while let Some(reached) = next {
            if reached == square {
                return Err(SetupError::Loop { square });
            }
            next = self.at(reached).and_then(Feature::leads_to);
        }
        self.features[square.index()] = Some(feature);
        Ok(())
    }
}

impl Item {
    /// What the transcript calls it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Biscuit(_) => "a biscuit",
            Self::BigStick(_) => "a big stick",
        }
    }
}

impl Feature {
    /// The other end of a snake or a ladder.
    pub(crate) fn leads_to(&self) -> Option<Square> {
        match self {
            Self::Head(snake) => Some(snake.tail()),
            Self::Foot(ladder) => Some(ladder.top()),
            Self::Item(_) => None,
        }
    }

    /// What an error message calls it.
    fn name(&self) -> &'static str {
        match self {
            Self::Head(_) => "a snake's head",
            Self::Foot(_) => "a ladder's foot",
            Self::Item(item) => item.name(),
        }
    }
}

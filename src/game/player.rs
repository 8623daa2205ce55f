//! A person at the table, with their piece and what they carry.

use super::{BigStick, Biscuit, Board, Colour, Item, Ladder, Name, SetupError, Snake, Square};

/// A player. Only the game can move one, or change what they hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: Name,
    colour: Colour,
    square: Square,
    biscuits: Vec<Biscuit>,
    big_sticks: Vec<BigStick>,
}

impl Player {
    /// An empty-handed player who begins on `square`, which is usually [`Rules::start`].
    ///
    /// A name has 1 to 32 characters, with no control character or square bracket.
    ///
    /// [`Rules::start`]: super::Rules::start
    pub fn new(name: &str, colour: Colour, square: Square) -> Result<Self, SetupError> {
        let name = Name::new(name)?;
        Ok(Self { name, colour, square, biscuits: Vec::new(), big_sticks: Vec::new() })
    }

    /// The same player, beginning with these numbers of items.
    #[must_use]
    pub fn holding(mut self, biscuits: u16, big_sticks: u16) -> Self {
        self.biscuits = vec![Biscuit; biscuits.into()];
        self.big_sticks = vec![BigStick; big_sticks.into()];
        self
    }

    /// What the player is called.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// The colour of their piece.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Where their piece stands.
    pub fn square(&self) -> Square {
        self.square
    }

    /// How many biscuits they hold.
    pub fn biscuits(&self) -> usize {
        self.biscuits.len()
    }

    /// How many big sticks they hold.
    pub fn big_sticks(&self) -> usize {
        self.big_sticks.len()
    }

    /// What the items they hold are worth. Points never change places.
    pub fn extra_points(&self) -> usize {
        self.biscuits() * Biscuit::POINTS + self.big_sticks() * BigStick::POINTS
    }

    pub(crate) fn has_items(&self) -> bool {
        self.biscuits() + self.big_sticks() > 0
    }

    /// The same player, beginning on another square.
    pub(crate) fn on(mut self, square: Square) -> Self {
        self.square = square;
        self
    }

    /// The name, for an event to keep.
    pub(super) fn shared_name(&self) -> Name {
        self.name.clone()
    }

    pub(super) fn move_to(&mut self, square: Square) {
        self.square = square;
    }

    pub(super) fn pick_up(&mut self, item: Item) {
        match item {
            Item::Biscuit(biscuit) => self.biscuits.push(biscuit),
            Item::BigStick(big_stick) => self.big_sticks.push(big_stick),
        }
    }

    /// Feeds the snake if the player has a biscuit, and gives the square where they then rest.
    pub(super) fn feed(&mut self, snake: Snake) -> Option<Square> {
        self.square = self.biscuits.pop()?.feed_to(snake);
        Some(self.square)
    }

    /// Climbs on from the ladder's top if the player has a big stick that fits, and gives the
    /// square reached. A stick that does not fit is kept.
    pub(super) fn use_big_stick(&mut self, ladder: Ladder, board: &Board) -> Option<Square> {
        self.square = self.big_sticks.last()?.extend(ladder, board)?;
        self.big_sticks.pop();
        Some(self.square)
    }
}

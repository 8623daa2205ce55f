//! A player, with their piece and the items that they hold.

use std::sync::Arc;

use super::{BigStick, Biscuit, Colour, Item, SetupError, Square};
use crate::support::text::is_control;

/// A player. Only the game can move one, or change what they hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Every event holds the name too. An `Arc` lets them share it without copying the text.
    name: Arc<str>,
    colour: Colour,
    square: Square,
    biscuits: Vec<Biscuit>,
    big_sticks: Vec<BigStick>,
}

impl Player {
    /// A player with no items who begins on `square`, which is usually [`Rules::start`].
    ///
    /// A name has 1 to 32 characters, with no control character or square bracket.
    ///
    /// [`Rules::start`]: super::Rules::start
    pub fn new(name: &str, colour: Colour, square: Square) -> Result<Self, SetupError> {
        let name = name.trim_matches(|c: char| c.is_whitespace() && !is_control(c));
        if !(1..=32).contains(&name.chars().count()) {
            return Err(SetupError::NameLength);
        }
        if name.chars().any(|c| is_control(c) || c == '[' || c == ']') {
            return Err(SetupError::NameCharacter);
        }
        Ok(Self { name: name.into(), colour, square, biscuits: Vec::new(), big_sticks: Vec::new() })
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
        &self.name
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

    /// What the items they hold are worth. Extra points do not affect the ranking.
    pub fn extra_points(&self) -> usize {
        self.biscuits() * Biscuit::POINTS + self.big_sticks() * BigStick::POINTS
    }

    /// The name, for an event to hold.
    pub(super) fn shared_name(&self) -> Arc<str> {
        self.name.clone()
    }

    /// Puts their piece on a square.
    pub(crate) fn move_to(&mut self, square: Square) {
        self.square = square;
    }

    /// Adds an item to those that they hold.
    pub(super) fn pick_up(&mut self, item: Item) {
        match item {
            Item::Biscuit(biscuit) => self.biscuits.push(biscuit),
            Item::BigStick(big_stick) => self.big_sticks.push(big_stick),
        }
    }

    /// One of their big sticks, if they hold any. The player keeps it.
    pub(super) fn big_stick(&self) -> Option<&BigStick> {
        self.big_sticks.last()
    }

    /// Takes one biscuit from them, if they hold any.
    pub(super) fn take_biscuit(&mut self) -> Option<Biscuit> {
        self.biscuits.pop()
    }

    /// Takes one big stick from them, if they hold any.
    pub(super) fn take_big_stick(&mut self) -> Option<BigStick> {
        self.big_sticks.pop()
    }
}

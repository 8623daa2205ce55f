//! The options in which one version of Snakes and Ladders differs from another.

use std::ops::RangeInclusive;

use super::{Die, SetupError, Square};

/// Where the pieces begin, and where a piece is knocked back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// On square 0, so a first roll of 1 reaches square 1.
    OffBoard,
    /// On square 1.
    FirstSquare,
}

/// What rolling a 6 does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sixes {
    /// Nothing special.
    Normal,
    /// The player moves, and then moves again.
    Again,
    /// The die is rolled again and the faces are added. Three sixes count as zero.
    Sum,
}

/// What a throw does that would walk past the last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overshoot {
    /// The piece does not move.
    Stay,
    /// The piece walks to the last square, and then walks the remaining steps backwards.
    Bounce,
    /// The piece stops on the last square.
    Win,
}

/// When the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// When the first player finishes.
    First,
    /// When a player finishes and at most one other is still playing.
    AllButOne,
}

/// How many dice make a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiceCount {
    /// One die.
    One,
    /// Two, added up. A double, which is two equal faces, counts as a six.
    Two,
}

/// Which throws let a piece leave the start square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Enter {
    /// Any throw.
    Any,
    /// Only a throw that begins with a six, or a double with two dice.
    Six,
}

/// One option with its value, for changing a preset with [`Rules::with`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described at the method of `Rules` that reads it")]
pub enum RuleOption {
    Start(Start),
    Sixes(Sixes),
    Overshoot(Overshoot),
    KnockBack(bool),
    Items(bool),
    Ends(Ends),
    Die(Die),
    Chains(bool),
    DiceCount(DiceCount),
    Enter(Enter),
}

/// The rules of one game: a ready-made set, called a preset, perhaps with options changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    preset: &'static str,
    fewest_players: usize,
    start: Start,
    sixes: Sixes,
    overshoot: Overshoot,
    knock_back: bool,
    items: bool,
    ends: Ends,
    die: Die,
    chains: bool,
    dice_count: DiceCount,
    enter: Enter,
}

impl Rules {
    /// The full game: extra turns, knock-backs, items, and a place for everyone.
    pub const ASSIGNMENT: Self = Self {
        preset: "assignment",
        fewest_players: 1,
        start: Start::FirstSquare,
        sixes: Sixes::Again,
        overshoot: Overshoot::Stay,
        knock_back: true,
        items: true,
        ends: Ends::AllButOne,
        die: Die::STANDARD,
        chains: true,
        dice_count: DiceCount::One,
        enter: Enter::Any,
    };

    /// Sixes are added up, and the first to finish ends the game.
    pub const CLASSIC: Self = Self {
        preset: "classic",
        fewest_players: 2,
        sixes: Sixes::Sum,
        knock_back: false,
        items: false,
        ends: Ends::First,
        ..Self::ASSIGNMENT
    };

    /// Only snakes and ladders. The pieces start off the board.
    pub const BASIC: Self = Self {
        preset: "basic",
        fewest_players: 1,
        start: Start::OffBoard,
        sixes: Sixes::Normal,
        ..Self::CLASSIC
    };

    /// The most players that any rules allow: one for each colour.
    pub(crate) const MOST_PLAYERS: usize = 4;

    /// These rules with one option changed.
    #[must_use]
    pub fn with(mut self, option: RuleOption) -> Self {
        match option {
            RuleOption::Start(start) => self.start = start,
            RuleOption::Sixes(sixes) => self.sixes = sixes,
            RuleOption::Overshoot(overshoot) => self.overshoot = overshoot,
            RuleOption::KnockBack(knock_back) => self.knock_back = knock_back,
            RuleOption::Items(items) => self.items = items,
            RuleOption::Ends(ends) => self.ends = ends,
            RuleOption::Die(die) => self.die = die,
            RuleOption::Chains(chains) => self.chains = chains,
            RuleOption::DiceCount(count) => self.dice_count = count,
            RuleOption::Enter(enter) => self.enter = enter,
        }
        self
    }

    /// The start square.
    pub fn start(self) -> Square {
        match self.start {
            Start::OffBoard => Square::OFF_BOARD,
            Start::FirstSquare => Square::FIRST,
        }
    }

    /// The name of the preset that these rules began as.
    pub const fn preset(self) -> &'static str {
        self.preset
    }

    /// How many may play.
    pub fn players(self) -> RangeInclusive<usize> {
        self.fewest_players..=Self::MOST_PLAYERS
    }

    /// What a 6 does.
    pub fn sixes(self) -> Sixes {
        self.sixes
    }

    /// What happens past the last square.
    pub fn overshoot(self) -> Overshoot {
        self.overshoot
    }

    /// Whether landing on other players sends them back to the start.
    pub fn knock_back(self) -> bool {
        self.knock_back
    }

    /// Whether there are biscuits and big sticks.
    pub fn items(self) -> bool {
        self.items
    }

    /// When the game is over.
    pub fn ends(self) -> Ends {
        self.ends
    }

    /// The die that is rolled.
    pub fn die(self) -> Die {
        self.die
    }

    /// Whether a piece also takes a snake or ladder that starts where the last one ended.
    pub fn chains(self) -> bool {
        self.chains
    }

    /// How many dice make a throw.
    pub fn dice_count(self) -> DiceCount {
        self.dice_count
    }

    /// Which throws let a piece leave the start square.
    pub fn enter(self) -> Enter {
        self.enter
    }

    /// Whether a piece on this square needs a six before it may walk.
    pub(crate) fn needs_six_on(self, square: Square) -> bool {
        self.enter == Enter::Six && square == self.start()
    }

    /// Checks that the options can be used together.
    pub(crate) fn check(self) -> Result<(), SetupError> {
        match self.dice_count {
            DiceCount::Two if self.sixes == Sixes::Sum => Err(SetupError::SumOfTwoDice),
            DiceCount::One if self.enter == Enter::Six && !self.die.has_face(6) => {
                Err(SetupError::NoSixToEnter)
            }
            _ => Ok(()),
        }
    }
}

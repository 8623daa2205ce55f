//! A scenario as it was written, before its parts are checked against each other.

use super::{Given, Origin, Result};
use crate::game::{Colour, RuleOption, Rules, Square};
use crate::scenario::generator::Difficulty;
use crate::support::text::{encoding, keywords};

/// What a file, the flags and the answers have said. [`Setup::build`] makes it a scenario.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    pub(super) name: Option<String>,
    pub(super) points: Option<f64>,
    pub(super) visibility: Option<Visibility>,
    pub(super) rules: Option<Rules>,
    pub(super) players: Option<Given<Players>>,
    pub(super) squares: Option<Given<u8>>,
    pub(super) difficulty: Option<Given<Difficulty>>,
    pub(super) snakes: Option<Given<Links>>,
    pub(super) ladders: Option<Given<Links>>,
    pub(super) biscuits: Option<Vec<Given<Square>>>,
    pub(super) sticks: Option<Vec<Given<Square>>>,
    pub(super) rolls: Option<Vec<Given<u8>>>,
    pub(super) next_rolls: Vec<Given<u8>>,
    /// The plain form's count of 0 rolls leaves the dice to a seed, if there is one.
    pub(super) rolls_yield_to_seed: bool,
    pub(super) seed: Option<u64>,
    pub(super) warnings: Vec<String>,
    /// The YAML that was read, if any, in which to look up the line of a fault.
    pub(super) yaml: String,
}

/// When Gradescope shows a scenario's result to the student.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Visibility {
    #[default]
    Visible,
    Hidden,
    AfterDueDate,
    AfterPublished,
}

keywords!(Visibility {
    Visible => "visible",
    Hidden => "hidden",
    AfterDueDate => "after_due_date",
    AfterPublished => "after_published",
});

/// Who plays.
#[derive(Clone, Debug)]
pub(crate) enum Players {
    Count(usize),
    Listed(Vec<Seat>),
}

/// One player. Whatever is missing takes its default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seat {
    pub(super) origin: Origin,
    pub(super) name: Option<String>,
    pub(super) colour: Option<Colour>,
    pub(super) square: Option<Given<Square>>,
    pub(super) biscuits: u8,
    pub(super) sticks: u8,
    /// Why the name may not be what was meant.
    pub(super) warning: Option<String>,
}

/// The snakes, or the ladders.
#[derive(Clone, Debug)]
pub(super) enum Links {
    /// This many, placed at random.
    Count(u8),
    /// Exactly these, each from its start to its end.
    Listed(Vec<Given<(Square, Square)>>),
}

/// What flags or answers can say. Each replaces the scenario's key of that name, whole.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) seed: Option<u64>,
    pub(crate) players: Option<Players>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) snakes: Option<u8>,
    pub(crate) ladders: Option<u8>,
    pub(crate) preset: Option<Rules>,
    /// Applied last.
    pub(crate) options: Vec<RuleOption>,
}

impl Players {
    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Count(count) => *count,
            Self::Listed(seats) => seats.len(),
        }
    }
}

impl Given<Links> {
    /// How many to place at random, unless they are listed.
    pub(super) fn count(&self) -> Option<u8> {
        if let Links::Count(count) = self.value { Some(count) } else { None }
    }
}

impl Overrides {
    /// The rules that these make of a scenario's own.
    pub(crate) fn applied_to(&self, rules: Rules) -> Rules {
        self.options.iter().copied().fold(self.preset.unwrap_or(rules), Rules::with)
    }
}

impl Seat {
    pub(crate) fn named(name: &str, origin: Origin) -> Self {
        Self { origin, name: Some(encoding::tidy(name.into()).into_owned()), ..Self::default() }
    }
}

impl Setup {
    /// This setup with the overrides in place of its own keys.
    pub(crate) fn with(mut self, overrides: &Overrides) -> Result<Self> {
        if let Some(level) = overrides.difficulty {
            self.difficulty = Some(self.random_board_flag("--difficulty")?.attach(level));
        }
        if let Some(count) = overrides.snakes {
            self.snakes = Some(self.random_board_flag("--snakes")?.attach(Links::Count(count)));
        }
        if let Some(count) = overrides.ladders {
            self.ladders = Some(self.random_board_flag("--ladders")?.attach(Links::Count(count)));
        }
        if let Some(players) = &overrides.players {
            self.players = Some(Origin::key("--players").attach(players.clone()));
        }
        self.seed = overrides.seed.or(self.seed);
        self.rules = Some(overrides.applied_to(self.rules()));
        Ok(self)
    }

    /// The origin of a flag for a random board, which is an error if the board is listed.
    fn random_board_flag(&self, flag: &'static str) -> Result<Origin> {
        let fault =
            "this is for a random board, but the scenario lists its own; leave the flag out";
        if self.lists_board() { Err(Origin::key(flag).error(fault)) } else { Ok(Origin::key(flag)) }
    }

    /// Seats the fewest players that the rules allow, if none are given.
    pub(crate) fn or_fewest_players(mut self) -> Self {
        let fewest = Players::Count(*self.rules().players().start());
        self.players.get_or_insert(Origin::default().attach(fewest));
        self
    }

    /// Uses this seed if the setup has none. Returns the seed if it was used.
    pub(crate) fn offer_seed(&mut self, seed: impl FnOnce() -> u64) -> Option<u64> {
        self.seed.is_none().then(|| *self.seed.insert(seed()))
    }

    /// Whether the board is listed, as opposed to random.
    pub(crate) fn lists_board(&self) -> bool {
        let mut links = self.snakes.iter().chain(&self.ladders);
        links.any(|links| links.count().is_none())
            || self.biscuits.is_some()
            || self.sticks.is_some()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules.unwrap_or(Rules::ASSIGNMENT)
    }
}

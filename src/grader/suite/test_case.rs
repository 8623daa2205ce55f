//! One scenario as a test: what a program is sent, and how its output is judged.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::game::Game;
use crate::grader::compare::CapturedOutput;
use crate::grader::mistakes::{self, Played, Shows};
use crate::rulebook::Topic;
use crate::scenario::{self, BoardRequest, Origin, Scenario, Visibility, plain, write};
use crate::support::fingerprint::fingerprint;
use crate::support::text::{Keyword, excerpt, keywords, listing};

/// The form in which a program is sent its scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Yaml,
    Plain,
    /// The first three sections of the plain form.
    Short,
}

keywords!(Feed { Yaml => "yaml", Plain => "plain", Short => "short" });

/// How a program is run and judged.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mode {
    /// It is sent the rolls, so there is one right game.
    GivenRolls(Matching),
    /// It rolls its own dice, and any legal game is right.
    OwnDice {
        games: usize,
        /// More games are played, up to this many, while the die has been seen too seldom.
        most_games: usize,
        /// What the scenario asks of the board, if the program makes its own.
        own_board: Option<BoardRequest>,
    },
}

/// How much of the right game the output must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    /// The whole transcript.
    Exact,
    /// Its moves, in any words.
    Moves,
    /// What one topic of an assignment is about. The wording is judged apart.
    Topic(Topic),
}

/// The values of `--match`.
impl Keyword for Matching {
    const WORDS: &[(Self, &str)] = &[(Self::Exact, "exact"), (Self::Moves, "moves")];
}

/// A scenario, prepared once for all the programs that are run on it.
#[derive(Clone)]
pub(crate) struct TestCase {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) points: f64,
    pub(crate) visibility: Visibility,
    pub(crate) game: Game,
    pub(crate) input: Arc<str>,
    pub(crate) feed: Feed,
    pub(crate) mode: Mode,
    /// `None` if the program rolls its own dice.
    pub(crate) right_game: Option<RightGame>,
}

/// The rolls that are sent, and the engine's answer to them.
#[derive(Clone)]
pub(crate) struct RightGame {
    pub(crate) rolls: Vec<u8>,
    pub(crate) transcript: String,
    /// A cache of the parsed transcript, since most runs print exactly that.
    pub(crate) captured: OnceLock<Option<CapturedOutput>>,
}

impl TestCase {
    pub(crate) fn new(
        scenario: &Scenario,
        file: &Path,
        feed: Feed,
        mode: Mode,
    ) -> scenario::Result<Self> {
        let game = scenario.game().clone();
        if feed == Feed::Short && !plain::fits_short_form(&game) {
            return Err(Origin::default().error(
                "--feed short has no room for items, or for players who are not on the start square; add --rules basic or --items false, or use --feed plain",
            ));
        }
        let right_game = match mode {
            Mode::OwnDice { .. } => scenario.check_for_traps().map(|()| None)?,
            Mode::GivenRolls(_) if feed == Feed::Plain && scenario.rolls() == Some(&[]) => {
                return Err(Origin::key("rolls").error(
                    "in the plain form, no rolls tells a program to roll its own; list some, or use --feed yaml",
                ));
            }
            Mode::GivenRolls(_) => {
                let replay = scenario.replay()?;
                // Listed rolls that the game leaves over are sent too, to see that the program stops.
                let rolls = scenario.rolls().unwrap_or(replay.dice.rolled()).to_vec();
                Some(RightGame { rolls, transcript: replay.transcript, captured: OnceLock::new() })
            }
        };
        let rolls = right_game.as_ref().map(|right| &right.rolls[..]);
        let input = match (feed, mode) {
            (Feed::Yaml, Mode::OwnDice { own_board: Some(request), .. }) => {
                write::yaml_without_board(&game, request)
            }
            (Feed::Yaml, _) => write::yaml(&game, rolls),
            (Feed::Plain, _) => plain::write(&game, rolls.unwrap_or_default()),
            (Feed::Short, _) => plain::write_short(&game),
        };
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: excerpt(scenario.name().unwrap_or(&file_name), 200),
            path: file.to_owned(),
            points: scenario.points(),
            visibility: scenario.visibility(),
            input: input.into(),
            game,
            feed,
            mode,
            right_game,
        })
    }

    pub(crate) fn topic(&self) -> Option<Topic> {
        match self.mode {
            Mode::GivenRolls(Matching::Topic(topic)) => Some(topic),
            _ => None,
        }
    }

    /// What the scenario asks of the board, if the program makes its own.
    pub(crate) fn own_board(&self) -> Option<BoardRequest> {
        match self.mode {
            Mode::OwnDice { own_board, .. } => own_board,
            Mode::GivenRolls(_) => None,
        }
    }

    /// How many times a program is usually run on it.
    pub(crate) fn games(&self) -> usize {
        match self.mode {
            Mode::OwnDice { games, .. } => games,
            Mode::GivenRolls(_) => 1,
        }
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.visibility == Visibility::Visible
    }

    /// The same input, judged as if it began like `game`.
    pub(crate) fn played_from(&self, game: Game) -> Option<Self> {
        let scenario =
            Scenario::new(Some(self.name.clone()), game, self.rolls().map(<[u8]>::to_vec));
        let test = Self::new(&scenario, &self.path, self.feed, self.mode).ok()?;
        Some(Self { input: self.input.clone(), visibility: self.visibility, ..test })
    }

    /// All that a result on it depends on, as text.
    pub(crate) fn description(&self) -> String {
        let Self { name, points, visibility, input, mode, game, .. } = self;
        format!(
            "{name} {:?} {points} {visibility:?} {mode:?} {game:?} {input}",
            self.path.file_name()
        )
    }

    /// The same for the same game, whatever its name and its feed.
    pub(crate) fn fingerprint(&self) -> String {
        fingerprint([match self.own_board() {
            Some(request) => write::yaml_without_board(&self.game, request),
            None => write::yaml(&self.game, self.rolls()),
        }])
    }

    pub(crate) fn rolls(&self) -> Option<&[u8]> {
        self.right_game.as_ref().map(|right| &right.rolls[..])
    }

    /// Whether two tests have the same rules and size. The plain form cannot tell a program either.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        crate::rulebook::options_of(self.game.rules())
            == crate::rulebook::options_of(other.game.rules())
            && self.game.board().last() == other.game.board().last()
    }

    /// A warning if a program could leave out a rule that the scenario meets, and still pass.
    pub(crate) fn warning(&self) -> Option<String> {
        let is_by_moves = matches!(self.mode, Mode::GivenRolls(Matching::Moves));
        let (game, rolls) = (&self.game, self.rolls().filter(|_| is_by_moves)?);
        let (right, met) = (Played::right(game, rolls), Played::rules_met(game, rolls));
        let mut unseen: Vec<_> = (mistakes::catalogue(game.rules(), None).iter())
            .filter(|mistake| mistake.is_omission && met.contains(&mistake.rule))
            .filter(|mistake| {
                matches!(right.shows(game, rolls, &[mistake]), Shows::InEvents | Shows::InClosing)
            })
            .map(|mistake| mistake.rule)
            .collect();
        unseen.sort();
        unseen.dedup();
        let rules = listing(unseen.iter().map(|rule| rule.name(game.rules())), "or");
        (!unseen.is_empty())
            .then(|| format!("--match moves cannot see {rules} here, as no later move shows it"))
    }
}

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
    /// The program is sent the rolls, so there is only one correct game.
    GivenRolls(Matching),
    /// The program rolls its own dice, and any game that follows the rules is correct.
    OwnDice {
        games: usize,
        /// If there are too few rolls to check the die, more games are played, up to this many in all.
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
    /// Only the moves must match. The program may describe them in any words.
    Moves,
    /// Only the parts of the output that this topic is about must match. The wording is marked
    /// separately.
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

/// The rolls that are sent to the program, and the correct transcript for those rolls.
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
                // Send all the listed rolls, even any that are left when the game ends. This tests
                // that the program stops at the end of the game.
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

    /// How many times a program is usually run on this test.
    pub(crate) fn games(&self) -> usize {
        match self.mode {
            Mode::OwnDice { games, .. } => games,
            Mode::GivenRolls(_) => 1,
        }
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.visibility == Visibility::Visible
    }

    /// Returns a test that sends the same input, but whose correct output is played from the
    /// starting position in `game`.
    pub(crate) fn played_from(&self, game: Game) -> Option<Self> {
        let scenario =
            Scenario::new(Some(self.name.clone()), game, self.rolls().map(<[u8]>::to_vec));
        let test = Self::new(&scenario, &self.path, self.feed, self.mode).ok()?;
        Some(Self { input: self.input.clone(), visibility: self.visibility, ..test })
    }

    /// Everything about this test that can affect its result, as one string.
    pub(crate) fn description(&self) -> String {
        let Self { name, points, visibility, input, mode, game, .. } = self;
        format!(
            "{name} {:?} {points} {visibility:?} {mode:?} {game:?} {input}",
            self.path.file_name()
        )
    }

    /// A hash of the test's game and rolls. The test's name and its input format do not change the
    /// hash.
    pub(crate) fn fingerprint(&self) -> String {
        fingerprint([match self.own_board() {
            Some(request) => write::yaml_without_board(&self.game, request),
            None => write::yaml(&self.game, self.rolls()),
        }])
    }

    pub(crate) fn rolls(&self) -> Option<&[u8]> {
        self.right_game.as_ref().map(|right| &right.rolls[..])
    }

    /// Whether two tests have the same rules and board size. The plain input form includes neither,
    /// so tests that are sent in that form must all agree on both.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        crate::rulebook::options_of(self.game.rules())
            == crate::rulebook::options_of(other.game.rules())
            && self.game.board().last() == other.game.board().last()
    }

    /// Returns a warning if a program could leave out a rule that this scenario uses, and still pass.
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

//! One scenario as a test: what a program is sent, and how its output is judged.

use std::path::Path;
use std::sync::Arc;

use super::blind_spots::blind_spots;
use super::compare::plain_text;
use super::exact;
use super::process::Run;
use super::referee::{self, Evidence};
use crate::game::{Board, Dice, Game, Keyword, Throw};
use crate::render::text::{excerpt, listing};
use crate::scenario::{self, Origin, Scenario, Visibility, plain, write};

/// The form in which a program is sent its scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Yaml,
    Plain,
}

/// What a program's output must do to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judging {
    /// Be the transcript.
    Exact,
    /// Make the transcript's moves, in any words.
    Moves,
    /// Be a legal game with the program's own rolls.
    OwnDice,
}

impl Keyword for Feed {
    const WORDS: &[(Self, &str)] = &[(Self::Yaml, "yaml"), (Self::Plain, "plain")];
}

/// The values of `--match`.
impl Keyword for Judging {
    const WORDS: &[(Self, &str)] = &[(Self::Exact, "exact"), (Self::Moves, "moves")];
}

/// A scenario, prepared once for all the programs that are run on it.
pub(crate) struct TestCase {
    pub(super) name: String,
    /// The file's name without its extension.
    pub(super) stem: String,
    pub(super) points: f64,
    pub(super) visibility: Visibility,
    pub(super) game: Game,
    pub(super) input: Arc<str>,
    judging: Judging,
    /// The right answer, from the engine. Both are empty if the program rolls its own dice.
    throws: Vec<Throw>,
    transcript: String,
}

impl TestCase {
    pub(crate) fn new(
        scenario: &Scenario,
        file: &Path,
        feed: Feed,
        judging: Judging,
    ) -> scenario::Result<Self> {
        let game = scenario.game().clone();
        if feed == Feed::Plain && game.board().last().number() != Board::USUAL_SQUARES {
            return Err(Origin::key("squares")
                .error("the plain form is for 100 squares only; use --feed yaml"));
        }
        let replay = match judging {
            Judging::OwnDice => scenario.check_for_traps().map(|()| None)?,
            _ => Some(scenario.replay()?),
        };
        // Listed rolls that the game leaves over are sent too, to see that the program stops.
        let rolls = replay.as_ref().map(|replay| scenario.rolls().unwrap_or(replay.dice.rolled()));
        let input = match feed {
            Feed::Yaml => write::yaml(&game, rolls),
            Feed::Plain => plain::write(&game, rolls.unwrap_or_default()),
        };
        let mut used = Dice::listed(replay.iter().flat_map(|replay| replay.dice.rolled()).copied());
        let part = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        Ok(Self {
            name: excerpt(scenario.name().unwrap_or(&part(file.file_name())), 200),
            stem: part(file.file_stem()),
            points: scenario.points(),
            visibility: scenario.visibility(),
            input: input.into(),
            judging,
            throws: std::iter::from_fn(|| used.throw(game.rules()).ok()).collect(),
            transcript: replay.map(|replay| replay.transcript).unwrap_or_default(),
            game,
        })
    }

    /// How many lines a program is sent.
    pub(crate) fn input_lines(&self) -> usize {
        self.input.lines().count()
    }

    /// Whether a program that is not told the rules could play both.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.game.rules().options() == other.game.rules().options()
    }

    /// A warning if a program could get the scenario's point wrong and still pass.
    pub(crate) fn warning(&self) -> Option<String> {
        let unseen = if self.judging == Judging::Moves {
            blind_spots(&self.game, &self.throws)
        } else {
            Vec::new()
        };
        let rules = listing(unseen.iter().map(|rule| rule.word()), "or");
        (!unseen.is_empty())
            .then(|| format!("--match moves cannot see {rules} here, as no later move shows it"))
    }

    /// What a passing run has shown, or why the run fails.
    pub(super) fn judge(&self, run: &Run) -> Result<Evidence, String> {
        if let Some(trouble) = run.trouble() {
            return Err(trouble);
        }
        let output = plain_text(&run.output);
        let verdict = |script| {
            let verdict = referee::judge(&self.game, &output, script);
            verdict.reason.map_or(Ok(verdict.evidence), Err)
        };
        let judged = match self.judging {
            Judging::Exact => {
                exact::difference(&self.game, &self.throws, &self.transcript, &output)
                    .map_or(Ok(Evidence::default()), Err)
            }
            Judging::Moves => verdict(Some(&self.throws)),
            Judging::OwnDice => verdict(None),
        };
        judged.map_err(|reason| match referee::has_moves(&self.game, &plain_text(&run.errors)) {
            true => reason + "\nHint: There are move lines on standard error. Print them to standard output.",
            false => reason,
        })
    }
}

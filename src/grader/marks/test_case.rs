//! One scenario as a test: what a program is sent, and how its output is judged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::failure::{Cause, Failure};
use super::findings::Printed;
use super::topics::{self, WrongLines};
use super::{Openness, exact, results};
use crate::game::Game;
use crate::grader::mistakes::{self, Played, Shows};
use crate::grader::programs::{Ending, Run};
use crate::grader::referee::{self, Evidence, Verdict};
use crate::rulebook::{Requirement, Topic};
use crate::scenario::{self, Origin, Scenario, Visibility, plain, write};
use crate::support::text::compare::first_difference;
use crate::support::text::encoding::plain_text;
use crate::support::text::{Keyword, excerpt, listing};

/// Each requirement that an open program broke, with the first time that it did in words.
pub(super) type Broken = BTreeMap<Requirement, String>;

/// The form in which a program is sent its scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Yaml,
    Plain,
    /// The first three sections of the plain form.
    Short,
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
    /// Be right in what a topic of an assignment is about. The wording is judged apart.
    Topic(Topic),
}

impl Keyword for Feed {
    const WORDS: &[(Self, &str)] =
        &[(Self::Yaml, "yaml"), (Self::Plain, "plain"), (Self::Short, "short")];
}

/// The values of `--match`.
impl Keyword for Judging {
    const WORDS: &[(Self, &str)] = &[(Self::Exact, "exact"), (Self::Moves, "moves")];
}

/// What came of a test.
#[derive(Debug)]
pub(super) enum Outcome {
    Passed(Evidence),
    Failed(Box<Failure>),
    NotStarted(String),
    /// The run says nothing about the program, for this reason.
    NotJudged(String),
}

/// An outcome, and what the runs that came to their end printed.
#[derive(Debug)]
pub(super) struct Judged {
    pub(super) outcome: Outcome,
    pub(super) printed: Vec<Printed>,
    /// In an assignment, and if the moves are right: the kinds of line that are not, and the first.
    pub(super) wrong_lines: Option<WrongLines>,
    pub(super) first_wrong_line: Option<Failure>,
    /// For a program with its own words or board: all that it broke, what its game showed even if
    /// it was illegal, and how it was read.
    pub(super) broken: Broken,
    pub(super) evidence: Option<Evidence>,
    pub(super) reading: Option<String>,
    /// Whether it hung or flooded, so that another game would cost as much.
    pub(super) was_stopped: bool,
}

impl From<Outcome> for Judged {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            printed: Vec::new(),
            wrong_lines: None,
            first_wrong_line: None,
            broken: Broken::new(),
            evidence: None,
            reading: None,
            was_stopped: false,
        }
    }
}

impl Judged {
    /// What the game showed, if it was read.
    pub(super) fn shown(&self) -> Option<&Evidence> {
        match &self.outcome {
            Outcome::Passed(evidence) => Some(evidence),
            _ => self.evidence.as_ref(),
        }
    }

    /// What cost marks, in the test or in its wording.
    pub(super) fn failure(&self) -> Option<&Failure> {
        self.outcome.failure().or(self.first_wrong_line.as_ref())
    }
}

impl Outcome {
    pub(super) fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// Why the test was not passed, or nothing if it was.
    pub(super) fn in_words(&self, game: &Game) -> String {
        match self {
            Self::Passed(_) => String::new(),
            Self::Failed(failure) => failure.in_words(game),
            Self::NotStarted(reason) => format!("The program did not run ({reason})."),
            Self::NotJudged(reason) => format!("Not judged. {reason}"),
        }
    }
}

/// A scenario, prepared once for all the programs that are run on it.
pub(crate) struct TestCase {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(crate) topic: Option<Topic>,
    pub(super) points: f64,
    pub(crate) visibility: Visibility,
    pub(super) game: Game,
    pub(crate) input: Arc<str>,
    pub(super) openness: Option<Openness>,
    pub(super) feed: Feed,
    judging: Judging,
    /// The rolls that are sent, and the engine's answer to them, unless the program rolls its own.
    rolls: Option<Vec<u8>>,
    transcript: String,
    /// What every run that matches the transcript has printed, read only once.
    right_output: OnceLock<Option<Printed>>,
}

impl TestCase {
    pub(crate) fn new(
        scenario: &Scenario,
        file: &Path,
        feed: Feed,
        judging: Judging,
    ) -> scenario::Result<Self> {
        let game = scenario.game().clone();
        if feed == Feed::Short && !plain::fits_short_form(&game) {
            return Err(Origin::default().error(
                "--feed short has no room for items, or for players who are not on the start square; add --rules basic or --items false, or use --feed plain",
            ));
        }
        if feed == Feed::Plain && judging != Judging::OwnDice && scenario.rolls() == Some(&[]) {
            return Err(Origin::key("rolls").error(
                "in the plain form, no rolls tells a program to roll its own; list some, or use --feed yaml",
            ));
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
            Feed::Short => plain::write_short(&game),
        };
        Ok(Self {
            name: excerpt(
                scenario.name().unwrap_or(&file.file_name().unwrap_or_default().to_string_lossy()),
                200,
            ),
            path: file.to_owned(),
            topic: if let Judging::Topic(topic) = judging { Some(topic) } else { None },
            points: scenario.points(),
            visibility: scenario.visibility(),
            input: input.into(),
            feed,
            judging,
            rolls: rolls.map(<[u8]>::to_vec),
            transcript: replay.map(|replay| replay.transcript).unwrap_or_default(),
            game,
            openness: None,
            right_output: OnceLock::new(),
        })
    }

    /// The same test for a program that has its own questions, words or board.
    pub(crate) fn opened(mut self, openness: Openness) -> Self {
        if let (Some(wishes), Feed::Yaml) = (openness.own_board, self.feed) {
            self.input = write::yaml_without_board(&self.game, wishes).into();
        }
        Self { openness: Some(openness), ..self }
    }

    /// Whether a program that is told neither the rules nor the size could play both.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.game.rules().options() == other.game.rules().options()
            && self.game.board().last() == other.game.board().last()
    }

    pub(super) fn rolls(&self) -> Option<&[u8]> {
        self.rolls.as_deref()
    }

    /// A warning if a program could leave out a rule that the scenario meets, and still pass.
    pub(crate) fn warning(&self) -> Option<String> {
        let (game, rolls) = (&self.game, self.rolls().filter(|_| self.judging == Judging::Moves)?);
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

    pub(super) fn judge(&self, run: &Run) -> Judged {
        if let Some(trouble) = run.grader_trouble() {
            return Outcome::NotJudged(trouble).into();
        }
        if let Ending::NotStarted(reason) = &run.ending {
            return Outcome::NotStarted(reason.clone()).into();
        }
        let failed =
            |cause| Outcome::Failed(Box::new(Failure { cause, game: None, hint: self.hint(run) }));
        if !run.ended_well() {
            return failed(self.bad_ending(run)).into();
        }
        let output = plain_text(&run.output);
        let rolls = self.rolls().unwrap_or_default();
        let difference = |fault| {
            exact::difference(&self.game, rolls, &self.transcript, &output, fault)
                .map(Cause::Differs)
        };
        let outcome =
            |cause: Option<Cause>, evidence| cause.map_or(Outcome::Passed(evidence), failed);

        let is_exact =
            self.rolls.is_some() && first_difference(&self.transcript, &output).is_none();
        if is_exact {
            let printed = Vec::from_iter(
                self.right_output.get_or_init(|| Printed::new(self, &output)).clone(),
            );
            return Judged {
                printed,
                wrong_lines: Some(WrongLines::new()),
                ..outcome(None, Evidence::default()).into()
            };
        }
        let printed = Vec::from_iter(Printed::new(self, &output));
        let Verdict { fault, evidence, .. } = referee::judge(&self.game, &output, self.rolls());
        if self.judging == Judging::Exact {
            return Judged { printed, ..outcome(difference(fault), Evidence::default()).into() };
        }
        let is_worded = self.topic.is_some() && fault.is_none();
        let cause = match self.topic {
            Some(Topic::Results) => {
                let closing = Played::right(&self.game, rolls).closing();
                let missing = results::missing_line(&self.game, &closing, &output);
                missing
                    .map(|line| fault.map_or_else(|| Cause::NoResult(line.clone()), Cause::Illegal))
            }
            _ => fault.map(Cause::Illegal),
        };
        Judged {
            printed,
            wrong_lines: is_worded.then(|| topics::wrong_lines(&self.transcript, &output)),
            first_wrong_line: is_worded.then(|| difference(None)).flatten().map(Failure::from),
            ..outcome(cause, evidence).into()
        }
    }

    /// A program that has to be stopped has often broken a rule first, such as missing a win.
    pub(super) fn bad_ending(&self, run: &Run) -> Cause {
        const LOOKED_AT: usize = 1 << 18;
        let looked_at = if run.was_stopped() { LOOKED_AT } else { 0 };
        let text = plain_text(&run.output[..run.output.len().min(looked_at)]);
        let whole_lines = text.rsplit_once('\n').map_or("", |(whole_lines, _)| whole_lines);
        let fault = referee::judge(&self.game, whole_lines, self.rolls()).fault;
        Cause::BadEnding {
            ending: run.ending.to_string(),
            errors: run.error_lines(),
            fault: fault.filter(|fault| fault.line.is_some()),
            last_line: whole_lines.lines().last().map(String::from),
        }
    }

    /// Common causes of a failure that are not about the rules.
    fn hint(&self, run: &Run) -> Option<&'static str> {
        let errors = &plain_text(&run.errors);
        let signs_of_numbers_expected = ["'rules:'", "\"rules:\"", "InputMismatchException"];
        if self.feed == Feed::Yaml
            && signs_of_numbers_expected.iter().any(|sign| errors.contains(sign))
        {
            Some(
                "The program was sent YAML. If it reads the plain form, grade it with --feed plain.",
            )
        } else if errors.contains("NoSuchElementException") && errors.contains("Scanner") {
            Some(
                "Make one Scanner for the whole program: each takes more input than it uses. --feed-delay 20 allows several.",
            )
        } else if !referee::move_lines(&self.game, errors).is_empty() {
            Some("There are move lines on standard error. Print them to standard output.")
        } else if (self.feed, self.judging) == (Feed::Plain, Judging::OwnDice)
            && plain::fits_short_form(&self.game)
            && referee::move_lines(&self.game, &plain_text(&run.output)).is_empty()
        {
            Some("If the program reads only snakes, ladders and names, grade it with --feed short.")
        } else {
            None
        }
    }
}

//! Judging one run of a program that has its own questions, words or board.

use std::sync::Mutex;

use super::answers::Asked;
use super::failure::Cause;
use super::test_case::{Judged, Outcome, TestCase};
use crate::grader::programs::{Ending, Run};
use crate::grader::referee::{self, Bounds, Freedom, Unreadable};
use crate::scenario::Wishes;
use crate::support::text::encoding::plain_text;
use crate::support::threads::lock;

/// What such a program may do in its own way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Openness {
    pub(crate) any_wording: bool,
    /// What the scenario says of the board, if the program makes its own.
    pub(crate) own_board: Option<Wishes>,
    pub(crate) is_interactive: bool,
}

impl Wishes {
    /// The bounds for a program that was told all of this.
    pub(crate) fn bounds(self) -> Bounds {
        let items = self.difficulty.map(|level| usize::from(level.recipe().items));
        Bounds {
            snakes: self.snakes.map(usize::from),
            ladders: self.ladders.map(usize::from),
            biscuits: items,
            sticks: items,
        }
    }
}

/// A program's other games on one test, from which to learn the wording of a short one.
#[derive(Default)]
pub(super) struct Sample(Mutex<Vec<String>>);

impl Sample {
    /// This many games are plenty.
    pub(super) const GAMES: usize = 4;
    const MOST_BYTES: usize = 1 << 17;

    pub(super) fn add(&self, run: &Run) {
        let mut games = lock(&self.0);
        if games.len() < Self::GAMES && run.output.len() < Self::MOST_BYTES {
            let text = plain_text(&run.output).into_owned();
            // The same game again would only count its evidence twice.
            if !games.contains(&text) {
                games.push(text);
            }
        }
    }

    /// The games other than this one.
    pub(super) fn without(&self, run: &Run) -> Vec<String> {
        let games = lock(&self.0);
        let text = plain_text(&run.output);
        games.iter().filter(|game| **game != text).cloned().collect()
    }
}

impl TestCase {
    pub(super) fn judge_openly(
        &self,
        openness: Openness,
        run: &Run,
        asked: Asked,
        sample: &str,
    ) -> Judged {
        if let Ending::NotStarted(reason) = &run.ending {
            return Outcome::NotStarted(reason.clone()).into();
        }
        // A program that had to be stopped may have been cut off in the middle of a move.
        let was_cut_off = !run.ended_well();
        let text = plain_text(
            &run.output
                [..if was_cut_off { run.output.len().min(1 << 19) } else { run.output.len() }],
        );
        let freedom = Freedom {
            any_wording: openness.any_wording,
            own_board: openness.own_board.map(|_| asked.bounds),
            own_players: !asked.players,
            sample,
        };
        let mut opinion = referee::judge_freely(&self.game, &text, freedom);
        if asked.turns {
            let reading = opinion.reading.take().map_or(String::new(), |reading| reading + " ");
            opinion.reading = Some(reading + "It asks whose turn it is, so that was not judged.");
        }
        let failed = |cause: Cause| Outcome::Failed(Box::new(cause.into()));
        let lines = text.lines().count();
        let is_sure = |fault: &referee::Fault| {
            !was_cut_off || fault.line.is_some_and(|line| line + 10 < lines)
        };

        let mut judged = Judged::from(match &opinion.verdict {
            Ok(verdict) if verdict.fault.as_ref().is_some_and(is_sure) => {
                let fault = verdict.fault.clone().expect("it has a fault");
                failed(Cause::IllegalAsRead {
                    fault,
                    game: opinion.game.clone(),
                    reading: opinion.reading.clone(),
                })
            }
            // A whole legal game is enough, whatever the program asks or waits for after it.
            Ok(verdict)
                if verdict.fault.is_none()
                    && (!was_cut_off || matches!(run.ending, Ending::Unanswered(_))) =>
            {
                Outcome::Passed(verdict.evidence.clone())
            }
            _ if run.grader_trouble().is_some() => {
                Outcome::NotJudged(run.grader_trouble().unwrap_or_default())
            }
            _ if was_cut_off && !openness.is_interactive => failed(self.bad_ending(run)),
            // Our answers, or its pauses for a person, may be the cause.
            _ if was_cut_off => {
                let last = run
                    .error_lines()
                    .pop()
                    .map_or(String::new(), |line| format!(" It ended with: {line}"));
                let what = if run.was_stopped() {
                    "did not end in time. If it pauses between moves, raise --timeout".into()
                } else {
                    run.ending.to_string()
                };
                let is_legal = !run.was_stopped()
                    && opinion.verdict.as_ref().is_ok_and(|it| it.fault.is_none());
                let start = if is_legal { "The game is legal, but the" } else { "The" };
                Outcome::NotJudged(format!("{start} program {what}.{last}"))
            }
            _ if text.trim().is_empty() => failed(Cause::Illegal(
                referee::judge(&self.game, "", None).fault.expect("no output is no game"),
            )),
            Err(Unreadable(reason)) => Outcome::NotJudged(reason.clone()),
            Ok(_) => Outcome::NotJudged("The output could not be understood.".into()),
        });
        if let Ok(verdict) = opinion.verdict {
            judged.broken = verdict
                .fault
                .iter()
                .chain(&opinion.later_faults)
                .filter(|fault| is_sure(fault))
                .rev()
                .map(|fault| (fault.rule, fault.in_words(&opinion.game)))
                .collect();
            judged.evidence = Some(verdict.evidence);
        }
        (judged.reading, judged.was_stopped) = (opinion.reading, run.was_stopped());
        judged
    }
}

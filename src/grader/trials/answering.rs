//! Finding answers that a program accepts, and making sure that ours did not cause its fault.

use std::sync::Mutex;

use super::result::{TestOutcome, TestResult, Unjudged};
use crate::grader::open::answers::{Dialogue, Talk};
use crate::grader::programs::Run;
use crate::support::threads::lock;

/// A program is started again with other answers at most this often. A run that hangs counts for half.
const MOST_RESTARTS: usize = 24;
/// A game has begun once this many lines have numbers in them.
const LINES_OF_A_BEGUN_GAME: usize = 30;
/// A fault may show in only some games. It has gone away if this many in a row do not have it.
const GAMES_TO_CLEAR_A_FAULT: usize = 10;

/// One run, what was typed in it, and its result.
pub(super) struct Attempt {
    pub(super) run: Run,
    pub(super) talk: Talk,
    pub(super) result: TestResult,
}

/// What has been learnt about one program's questions, for all its games.
#[derive(Default)]
pub(super) struct Answering {
    /// The answers that have worked, and how many restarts it took to find them.
    working: Mutex<(Dialogue, usize)>,
    /// Set once a fault has been tried under the other likely answers, and did not go away.
    blame: Mutex<Option<FaultOwner>>,
}

#[derive(Clone)]
enum FaultOwner {
    Program,
    /// With another answer to this question, the game could not be judged.
    Unknown(String),
}

impl Attempt {
    fn has_failed(&self) -> bool {
        self.result.outcome.failure().is_some()
    }

    fn has_begun(&self) -> bool {
        let lines = self.run.output.split(|&byte| byte == b'\n');
        lines.filter(|line| line.iter().any(u8::is_ascii_digit)).count() >= LINES_OF_A_BEGUN_GAME
    }
}

impl Answering {
    /// Plays one game, and tries other answers for as long as ours may be why it has no verdict.
    pub(super) fn play(&self, play: impl Fn(Dialogue) -> Attempt) -> Attempt {
        let dialogue = lock(&self.working).0.clone();
        let (mut latest, mut best) = (play(dialogue), None::<Attempt>);
        loop {
            if latest.result.has_passed() || latest.has_failed() || latest.run.fell_asleep() {
                lock(&self.working).0 = latest.talk.dialogue.clone();
                return latest;
            }
            let next = latest.talk.next_to_try(latest.has_begun(), &latest.run).filter(|_| {
                let restarts = &mut lock(&self.working).1;
                *restarts += if latest.run.was_stopped() { MOST_RESTARTS / 2 } else { 1 };
                *restarts <= MOST_RESTARTS
            });
            // The first run that got as far as playing says the most.
            let kept =
                best.filter(|best| best.has_begun() || !latest.has_begun()).unwrap_or(latest);
            let Some(dialogue) = next else { return kept };
            (latest, best) = (play(dialogue), Some(kept));
        }
    }

    /// If the game failed after a doubtful answer, tries the other likely answers. A fault that goes away
    /// was ours, and a legal game is returned in its place. A program that `sleeps` is too slow for this.
    pub(super) fn check_blame(
        &self,
        attempt: Attempt,
        sleeps: bool,
        play: impl Fn(Dialogue) -> Attempt,
    ) -> Attempt {
        let alternatives = attempt.talk.alternatives();
        let Some(&(first_question, _)) = alternatives.first().filter(|_| attempt.has_failed())
        else {
            return attempt;
        };
        // Other games that fail wait here, so the trying is done only once.
        let mut blame = lock(&self.blame);
        if blame.is_none() {
            let mut unsure =
                (sleeps || alternatives.len() > MOST_RESTARTS).then_some(first_question);
            for (question, dialogue) in
                alternatives.iter().take(if sleeps { 0 } else { MOST_RESTARTS })
            {
                let games = series(|| play(dialogue.clone()));
                if games.iter().any(Attempt::has_failed) {
                    continue;
                }
                let has_begun = games.iter().any(|it| it.has_begun() && it.run.ended_well());
                if let Some(legal) = games.into_iter().rfind(|it| it.result.has_passed()) {
                    lock(&self.working).0 = legal.talk.dialogue.clone();
                    return legal;
                }
                unsure = unsure.or(has_begun.then_some(question));
            }
            *blame = Some(
                unsure.map_or(FaultOwner::Program, |question| FaultOwner::Unknown(question.into())),
            );
        }
        match blame.clone() {
            Some(FaultOwner::Unknown(question)) => Attempt {
                result: TestOutcome::from(Unjudged::OurAnswer(question)).into(),
                ..attempt
            },
            _ => attempt,
        }
    }
}

/// Plays until a game fails, or enough have not. Answers with which no game even begins get one try.
fn series(play: impl Fn() -> Attempt) -> Vec<Attempt> {
    let mut games: Vec<Attempt> = Vec::new();
    let goes_on = |last: &Attempt| {
        last.result.has_passed()
            || (!last.has_failed() && last.has_begun() && last.run.ended_well())
    };
    while games.len() < GAMES_TO_CLEAR_A_FAULT && games.last().is_none_or(goes_on) {
        games.push(play());
    }
    games
}

//! Finding answers that a program accepts for its questions, and checking that the grader's answers
//! did not cause a failure.

use std::sync::Mutex;

use super::result::{TestOutcome, TestResult, Unjudged};
use crate::grader::open::answers::{Dialogue, Talk};
use crate::grader::programs::Run;
use crate::support::threads::lock;

/// The maximum number of times that a program is restarted with other answers. One run that hangs
/// uses up half of this limit.
const MOST_RESTARTS: usize = 24;
/// A game counts as begun when this many lines of the output contain a number.
const LINES_OF_A_BEGUN_GAME: usize = 30;
/// A fault may show in only some games. So it counts as gone only after this many games in a row
/// without the fault.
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
    /// Who caused the fault. Set after the other likely answers have been tried, and the fault
    /// remained.
    blame: Mutex<Option<FaultOwner>>,
    /// The answers under which a game has failed. A rare fault must not be cleared by going back to them.
    failed: Mutex<Vec<Dialogue>>,
}

#[derive(Clone)]
enum FaultOwner {
    Program,
    /// The cause is unknown, because the game could not be judged with another answer to this question.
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
    /// Plays one game. If the game cannot be judged and the grader's answers may be the reason,
    /// restarts the program with other answers.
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
            // Keep the first run in which a game began, because that run gives the most information.
            let kept =
                best.filter(|best| best.has_begun() || !latest.has_begun()).unwrap_or(latest);
            let Some(dialogue) = next else { return kept };
            (latest, best) = (play(dialogue), Some(kept));
        }
    }

    /// If the game failed after a guessed answer, tries the other likely answers. If the fault goes
    /// away, the guess caused it, and a legal game is returned instead. No answers are tried for a
    /// program that `sleeps` (pauses as it plays), because that would take too long.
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
        // Other threads with a failed game wait for this lock, so the other answers are tried only
        // once.
        let mut blame = lock(&self.blame);
        if blame.is_none() {
            let mut failed = lock(&self.failed);
            failed.push(attempt.talk.dialogue.clone());
            let mut unsure =
                (sleeps || alternatives.len() > MOST_RESTARTS).then_some(first_question);
            for (question, dialogue) in
                alternatives.iter().take(if sleeps { 0 } else { MOST_RESTARTS })
            {
                if failed.iter().any(|it| it.agrees_with(dialogue)) {
                    continue;
                }
                let games = series(|| play(dialogue.clone()));
                if games.iter().any(Attempt::has_failed) {
                    failed.push(dialogue.clone());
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

/// Plays games until one fails, or [`GAMES_TO_CLEAR_A_FAULT`] games have been played. It also stops
/// if a game cannot be judged and either did not begin or did not end well.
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

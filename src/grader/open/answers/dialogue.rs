//! What has been typed to one program, and which other answers could be tried.

use std::collections::HashMap;

use super::Asked;
use crate::grader::programs::Run;

/// A question that comes more often than this is the prompt for a roll, so its answer works.
const MOST_SET_UP_TIMES: usize = 20;
/// A program may put a new word in every prompt, so no more answers than this are listed.
const MOST_LISTED: usize = 100;

/// For each question, the rank of the reply that it gets.
#[derive(Clone, Default)]
pub(crate) struct Dialogue(HashMap<String, usize>);

/// All that was typed in one run.
#[derive(Default)]
pub(crate) struct Talk {
    pub(crate) dialogue: Dialogue,
    pub(crate) asked: Asked,
    pub(crate) given: AnswersGiven,
    /// Each question with each reply that it got, in the order in which they were last typed.
    pub(super) steps: Vec<Exchange>,
}

pub(crate) struct Exchange {
    pub(super) key: String,
    pub(super) question: String,
    pub(super) answer: String,
    /// Which reply it was, of how many, and how often it was typed.
    pub(super) rank: usize,
    pub(super) ranks: usize,
    pub(super) times: usize,
    /// Set until what follows shows that the answer was right.
    pub(super) doubt: Option<AnswerDoubt>,
    /// Whether it belongs before a game.
    pub(super) is_set_up: bool,
}

/// Why an answer may be the cause of a fault.
#[derive(Clone, Copy)]
pub(super) enum AnswerDoubt {
    /// The number of players was a guess. It is confirmed when that many names are asked for.
    Count,
    /// The answer was a guess. A name is confirmed when the program prints it. Any guess is confirmed
    /// once it has been typed more than `MOST_SET_UP_TIMES` times.
    Guess,
    /// Nothing confirms a size, which may be read as the side of the board, or a choice during the game.
    Choice,
}

/// Each different answer to each question, in the order in which they were first given.
#[derive(Clone, Debug, Default)]
pub(crate) struct AnswersGiven(pub(crate) Vec<AnswerGiven>);

#[derive(Clone, Debug)]
pub(crate) struct AnswerGiven {
    /// The same for one question, whichever player and squares it is about.
    pub(super) key: String,
    /// Empty if the program waited without asking anything.
    pub(crate) question: String,
    pub(crate) answer: String,
}

impl AnswersGiven {
    pub(crate) fn add(&mut self, others: impl IntoIterator<Item = AnswerGiven>) {
        for new in others {
            let is_known = self.0.iter().any(|it| it.key == new.key && it.answer == new.answer);
            self.0.extend((!is_known && self.0.len() < MOST_LISTED).then_some(new));
        }
    }
}

impl Talk {
    pub(super) fn rank(&self, key: &str) -> usize {
        self.dialogue.0.get(key).copied().unwrap_or_default()
    }

    pub(super) fn times(&self, key: &str, rank: usize) -> usize {
        self.steps.iter().find(|it| it.key == key && it.rank == rank).map_or(0, |it| it.times)
    }

    pub(super) fn add(&mut self, mut step: Exchange) {
        let Exchange { key, question, answer, .. } = &step;
        self.given.add([AnswerGiven {
            key: key.clone(),
            question: question.clone(),
            answer: answer.clone(),
        }]);
        step.times += self.times(&step.key, step.rank);
        self.steps.retain(|it| it.key != step.key || it.rank != step.rank);
        self.dialogue.0.insert(step.key.clone(), step.rank);
        self.steps.push(step);
    }

    /// Whether this question came before the game, so that asking it again begins another.
    pub(super) fn was_set_up_by(&self, question: &str) -> bool {
        self.steps.iter().any(|step| step.is_set_up && step.question == question)
    }

    /// Drops each doubt that `printed` settles.
    pub(crate) fn confirm(&mut self, printed: &str, has_all_names: bool) {
        for step in &mut self.steps {
            let is_a_name = step.answer.len() > 1 && step.answer.parse::<u8>().is_err();
            step.doubt.take_if(|doubt| match doubt {
                AnswerDoubt::MenuChoice => false,
                _ if step.times > MOST_SET_UP_TIMES => true,
                AnswerDoubt::Count => has_all_names,
                AnswerDoubt::Guess => is_a_name && printed.contains(&step.answer),
            });
        }
    }

    /// The next thing to try after a run with no verdict: another reply to its latest question that has
    /// one. Once a game `has_begun`, only the last question or a doubtful answer can be to blame.
    pub(crate) fn next_to_try(&self, has_begun: bool, run: &Run) -> Option<Dialogue> {
        // A key that has worked a few times caused no crash, but it may be why the game never ends.
        let may_blame_last =
            |step: &Exchange| run.was_stopped() || (!run.ended_well() && step.times < 3);
        let mut next = self.dialogue.clone();
        for (age, step) in self.steps.iter().rev().enumerate() {
            if !has_begun || step.doubt.is_some() || (age == 0 && may_blame_last(step)) {
                let has_another = step.rank + 1 < step.ranks;
                next.0.insert(step.key.clone(), if has_another { step.rank + 1 } else { 0 });
                if has_another {
                    return Some(next);
                }
            }
        }
        None
    }

    /// The other likely answers: each doubtful question, with each other reply to it.
    pub(crate) fn alternatives(&self) -> Vec<(&str, Dialogue)> {
        let mut all = Vec::new();
        for step in
            self.steps.iter().filter(|it| it.doubt.is_some() && self.rank(&it.key) == it.rank)
        {
            for rank in (0..step.ranks).filter(|&rank| rank != step.rank) {
                let mut other = self.dialogue.clone();
                other.0.insert(step.key.clone(), rank);
                all.push((step.question.as_str(), other));
            }
        }
        all
    }
}

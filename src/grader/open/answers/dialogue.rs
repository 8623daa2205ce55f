//! What has been tried on one program, so that what worked is kept for its other games.

use std::collections::HashMap;

use super::Asked;

/// No question before a game is asked more often than this.
const KEY_TIMES: usize = 20;

/// For each question, the rank of the reply that it gets.
#[derive(Clone, Default)]
pub(crate) struct Dialogue(HashMap<String, usize>);

/// All that was typed in one run.
#[derive(Default)]
pub(crate) struct Talk {
    pub(crate) dialogue: Dialogue,
    pub(crate) asked: Asked,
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
    /// Set until what follows bears the answer out.
    pub(super) doubt: Option<Doubt>,
    /// Whether it belongs before a game.
    pub(super) is_set_up: bool,
    pub(super) is_about_an_item: bool,
}

/// Why an answer may be the cause of a fault.
#[derive(Clone, Copy)]
pub(super) enum Doubt {
    /// The number of players was typed on a guess. It is borne out when that many names are asked for.
    Count,
    /// A name is borne out when it comes back, and a key when the game goes on asking for it.
    Guess,
    /// 100 may be taken for the side of the board. Only a legal game bears a size out.
    Size,
}

impl Dialogue {
    pub(super) fn rank(&self, key: &str) -> usize {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// The next thing to try after a run that failed: another reply to its latest question that has
    /// one. Once a game `has_begun`, only the last question, a guess or an item can be to blame.
    pub(crate) fn rule_out(talk: &Talk, has_begun: bool, has_crashed: bool) -> Option<Self> {
        let mut next = talk.dialogue.clone();
        for (age, step) in talk.steps.iter().rev().enumerate() {
            if !has_begun
                || step.doubt.is_some()
                || step.is_about_an_item
                || (age == 0 && has_crashed && step.times < 3)
            {
                let has_another = step.rank + 1 < step.ranks;
                next.0.insert(step.key.clone(), if has_another { step.rank + 1 } else { 0 });
                if has_another {
                    return Some(next);
                }
            }
        }
        None
    }
}

impl Talk {
    pub(super) fn times(&self, key: &str, rank: usize) -> usize {
        self.steps.iter().find(|it| it.key == key && it.rank == rank).map_or(0, |it| it.times)
    }

    pub(super) fn add(&mut self, mut step: Exchange) {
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
                Doubt::Size => false,
                _ if step.times > KEY_TIMES => true,
                Doubt::Count => has_all_names,
                Doubt::Guess => is_a_name && printed.contains(&step.answer),
            });
        }
    }

    /// The question whose answer may have spoilt the game.
    pub(crate) fn suspect(&self, may_be_an_item: bool) -> Option<&str> {
        let is_suspect =
            |step: &&Exchange| step.doubt.is_some() || (may_be_an_item && step.is_about_an_item);
        self.steps.iter().find(is_suspect).map(|step| &*step.question)
    }

    /// Each question with the answer that the program took, which is the last that it was given.
    pub(crate) fn answers_taken(&self) -> Vec<AnswerGiven> {
        let mut steps = Vec::from_iter(self.steps.iter().rev());
        steps.dedup_by_key(|step| step.key.split(' ').next());
        let given = |step: &Exchange| AnswerGiven {
            question: step.question.clone(),
            answer: step.answer.clone(),
        };
        steps.into_iter().rev().map(given).collect()
    }
}

/// One of a program's questions, and what we typed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AnswerGiven {
    pub(crate) question: String,
    pub(crate) answer: String,
}

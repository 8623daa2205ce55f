//! What has been typed to one program, and which other answers could be tried.

use std::collections::HashMap;

use super::Asked;
use crate::grader::programs::Run;

/// A question that is asked more times than this must be the prompt for a roll, so we know that its
/// answer works.
const MOST_SET_UP_TIMES: usize = 20;
/// A program may put a new word in every prompt, so no more answers than this are listed.
const MOST_LISTED: usize = 100;

/// For each question, which reply to type, as an index into the question's ranked list of replies.
#[derive(Clone, Default)]
pub(crate) struct Dialogue(HashMap<String, usize>);

/// All that was typed in one run.
#[derive(Clone, Default)]
pub(crate) struct Talk {
    pub(crate) dialogue: Dialogue,
    pub(crate) asked: Asked,
    pub(crate) given: AnswersGiven,
    /// Each question with each reply that it got, in the order in which they were last typed.
    pub(super) steps: Vec<Exchange>,
}

/// The answers of a run, with the reply to one question changed.
pub(crate) struct Alternative<'a> {
    pub(crate) question: &'a str,
    key: &'a str,
    pub(crate) dialogue: Dialogue,
}

#[derive(Clone)]
pub(crate) struct Exchange {
    pub(super) given: AnswerGiven,
    /// `rank` is this reply's index among the question's `ranks` possible replies. `times` is how
    /// many times this reply was typed.
    pub(super) rank: usize,
    pub(super) ranks: usize,
    pub(super) times: usize,
    /// Why the answer may be wrong. Cleared when later output shows that the answer was right.
    pub(super) doubt: Option<AnswerDoubt>,
    /// True if the question sets up a game: it asks for the number of players, a name or the
    /// difficulty.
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
    /// The answer was a size or a choice about an item, and is never confirmed. For example, a
    /// program may take a size as the length of one side of the board.
    Choice,
}

/// Each different answer to each question, in the order in which they were first given.
#[derive(Clone, Debug, Default)]
pub(crate) struct AnswersGiven(pub(crate) Vec<AnswerGiven>);

#[derive(Clone, Debug, Default)]
pub(crate) struct AnswerGiven {
    /// Identifies the question. It is the same for every player and square that the question may name.
    pub(super) key: String,
    /// Empty if the program waited without asking anything.
    pub(crate) question: String,
    pub(crate) answer: String,
}

impl Dialogue {
    fn rank(&self, key: &str) -> usize {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// Whether the two give the same reply to every question that both have met.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(key, rank)| other.0.get(key).is_none_or(|it| it == rank))
    }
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
    /// The talk with a program that asks nothing, and is sent these facts as its input.
    pub(crate) fn told(asked: Asked) -> Self {
        Self { asked, ..Self::default() }
    }

    pub(super) fn rank(&self, key: &str) -> usize {
        self.dialogue.rank(key)
    }

    pub(super) fn times(&self, key: &str, rank: usize) -> usize {
        self.steps.iter().find(|it| it.given.key == key && it.rank == rank).map_or(0, |it| it.times)
    }

    pub(super) fn add(&mut self, mut step: Exchange) {
        self.given.add([step.given.clone()]);
        step.times += self.times(&step.given.key, step.rank);
        self.steps.retain(|it| it.given.key != step.given.key || it.rank != step.rank);
        self.dialogue.0.insert(step.given.key.clone(), step.rank);
        self.steps.push(step);
    }

    /// Whether `question` was asked while setting up the game. If it is asked again, the program is
    /// starting another game.
    pub(super) fn was_set_up_by(&self, question: &str) -> bool {
        self.steps.iter().any(|step| step.is_set_up && step.given.question == question)
    }

    /// Clears the doubt on each answer that is now confirmed, for example by the new output `printed`.
    pub(crate) fn confirm(&mut self, printed: &str, has_all_names: bool) {
        for step in &mut self.steps {
            let is_a_name = step.given.answer.len() > 1 && step.given.answer.parse::<u8>().is_err();
            step.doubt.take_if(|doubt| match doubt {
                AnswerDoubt::Choice => false,
                _ if step.times > MOST_SET_UP_TIMES => true,
                AnswerDoubt::Count => has_all_names,
                AnswerDoubt::Guess => is_a_name && printed.contains(&step.given.answer),
            });
        }
    }

    /// Returns the answers to try after a run with no verdict. The latest question that has an
    /// untried reply gets its next reply. If the game `has_begun`, only the last answer or a
    /// doubtful answer is changed.
    pub(crate) fn next_to_try(&self, has_begun: bool, run: &Run) -> Option<Dialogue> {
        // A key that has already worked a few times did not cause a crash. But if we had to stop
        // the program, that key may be the reason why the game never ended.
        let may_blame_last =
            |step: &Exchange| run.was_stopped() || (!run.ended_well() && step.times < 3);
        let mut next = self.dialogue.clone();
        for (age, step) in self.steps.iter().rev().enumerate() {
            if !has_begun || step.doubt.is_some() || (age == 0 && may_blame_last(step)) {
                let has_another = step.rank + 1 < step.ranks;
                next.0.insert(step.given.key.clone(), if has_another { step.rank + 1 } else { 0 });
                if has_another {
                    return Some(next);
                }
            }
        }
        None
    }

    /// Returns other sets of answers to try: one for every other reply to every doubtful question.
    pub(crate) fn alternatives(&self) -> Vec<Alternative<'_>> {
        let mut all = Vec::new();
        for step in
            self.steps.iter().filter(|it| it.doubt.is_some() && self.rank(&it.given.key) == it.rank)
        {
            let AnswerGiven { key, question, .. } = &step.given;
            for rank in (0..step.ranks).filter(|&rank| rank != step.rank) {
                let mut dialogue = self.dialogue.clone();
                dialogue.0.insert(key.clone(), rank);
                all.push(Alternative { question, key, dialogue });
            }
        }
        all
    }

    /// Whether some question was asked in both runs, and got different replies.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        self.keys().any(|key| other.was_asked(key) && self.rank(key) != other.rank(key))
    }

    /// Whether every question of the `other` run was asked in this one too, and got the same reply.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        other.keys().all(|key| self.was_asked(key) && self.rank(key) == other.rank(key))
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().map(|step| step.given.key.as_str())
    }

    fn was_asked(&self, key: &str) -> bool {
        self.keys().any(|it| it == key)
    }
}

impl Alternative<'_> {
    /// Whether `dialogue` gives this alternative's reply to its question.
    pub(crate) fn is_in(&self, dialogue: &Dialogue) -> bool {
        dialogue.rank(self.key) == self.dialogue.rank(self.key)
    }
}

//! Starting a program once, in one of three ways.

use std::sync::Arc;
use std::time::Duration;

use super::drip::Pace;
use super::process::Person;
use super::run::Run;
use super::slots::Slots;
use super::stage::Stage;

impl Stage<'_> {
    /// Runs the program with `input` as its standard input, and with `argument` at the end of its
    /// command. The pauses of `--feed-delay` may stretch `limit`, but not past `longest`.
    pub(crate) fn feed(
        &self,
        input: &Arc<str>,
        argument: Option<&str>,
        limit: Duration,
        longest: Duration,
    ) -> Run {
        self.run(|program| {
            let mut program = program.clone();
            program.words.extend(argument.map(Into::into));
            program.run(input, longest.min(limit + program.pauses(input)))
        })
    }

    /// Types these lines one by one, and then presses Enter for as long as the program reads.
    pub(crate) fn type_in(&self, lines: &str, pace: Pace, limit: Duration) -> Run {
        self.run(|program| program.answer(lines, pace, limit))
    }

    /// Runs the program on a terminal, where `person` answers its questions.
    pub(crate) fn converse(
        &self,
        person: &mut dyn Person,
        limit: Duration,
        may_sleep: bool,
    ) -> Run {
        self.run(|program| program.converse(person, limit, may_sleep))
    }

    /// Runs a tool, such as a compiler, with no input. If the machine disturbs the run, the tool
    /// is run again while no other program is running.
    pub(super) fn run_tool(&self, limit: Duration, slots: &Slots) -> Run {
        let once = || self.feed(&"".into(), None, limit, limit);
        let run = slots.in_one(once);
        if run.was_disturbed() { slots.alone(once) } else { run }
    }
}

impl Run {
    /// Whether the grader or its machine was seen to fail during this run, or killed the program.
    pub(crate) fn was_disturbed(&self) -> bool {
        self.grader_trouble().is_some() || self.was_killed()
    }
}

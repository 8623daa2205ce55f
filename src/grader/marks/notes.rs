//! What is said of a submission besides its tests: how it was run, and why its mark may not be the
//! student's own doing.

use super::failure::Cause;
use super::judged::Judged;
use super::reason::Reason;
use super::trying::Attempt;
use crate::grader::class::Unready;
use crate::grader::programs::{Oddity, Unbuilt, Work, missing_library};
use crate::rulebook::Topic;
use crate::support::text::{counted, listing, quoted};

/// So many other programs or files are named.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub(super) struct Notes {
    /// Why it could not be run, if that is its own fault.
    pub(super) not_built: Option<String>,
    /// Reasons not to trust the score.
    pub(super) doubts: Vec<String>,
    /// What else should be known. It leaves the score as it is.
    pub(super) cautions: Vec<String>,
    pub(super) unmet_rules: Vec<&'static str>,
    /// The share that is earned of each topic that has no tests, and why any was lost.
    pub(super) shares: Vec<(Topic, f64)>,
    pub(super) reasons: Vec<Reason>,
    pub(super) compiler: Option<String>,
    /// Whether the grader or its machine failed at some point.
    pub(super) have_we_failed: bool,
}

impl From<Unready> for Notes {
    fn from(unready: Unready) -> Self {
        match unready {
            Unready::NotBuilt(reason) => Self { not_built: Some(reason), ..Self::default() },
            Unready::NeedsALook(reason) => Self { doubts: vec![reason], ..Self::default() },
            Unready::OurFailure(reason) => {
                Self { doubts: vec![reason], have_we_failed: true, ..Self::default() }
            }
        }
    }
}

impl Notes {
    /// For work of which nothing runs, or nothing but a program that does not play.
    pub(super) fn unbuilt(work: &Work) -> Self {
        let not_built = work.unbuilt.first().map(|first| {
            let reason = first.reason.reason();
            let is_only_one = work.unbuilt.len() + work.programs.len() == 1;
            if is_only_one { reason.into() } else { format!("In {}: {reason}", first.entry) }
        });
        let compiler = work.unbuilt.first().and_then(|first| first.compiler.clone());
        let mut notes = Self { not_built, compiler, ..Self::default() };
        notes.doubt_what_was_not_run(work);
        notes
    }

    pub(super) fn say_how_it_ran(&mut self, work: &Work, attempt: &Attempt) {
        self.compiler = attempt.program.compiler.clone();
        let built = work.programs.iter().filter_map(|program| program.entry.as_ref());
        let others = built.chain(work.unbuilt.iter().map(|it| &it.entry));
        let others = others.filter(|entry| Some(*entry) != attempt.program.entry.as_ref());
        let others = listing(others.take(MOST_NAMED), "or");
        if let Some(entry) = attempt.program.entry.as_ref().filter(|_| !others.is_empty()) {
            self.cautions.push(format!("Ran {entry}, and not {others}."));
        }
        let unbuilt = work
            .unbuilt
            .first()
            .filter(|it| it.is_likeliest && matches!(it.reason, Unready::NotBuilt(_)));
        self.cautions.extend(unbuilt.map(|it| format!("{} does not compile.", it.entry)));
        self.cautions.extend(attempt.way.oddity.as_ref().map(|oddity| match oddity {
            Oddity::Folder(folder) => format!("It had to be run in the folder ./{}.", folder.display()),
            Oddity::LineAtATime => "It had to be given its input a line at a time. Make one reader, such as a Scanner, for the whole program.".into(),
        }));
    }

    pub(super) fn doubt_lost_marks(&mut self, work: &Work, judged: &[Judged]) {
        let causes = || judged.iter().filter_map(|judged| Some(&judged.outcome.failure()?.cause));
        if causes().next().is_none() {
            return;
        }
        self.doubt_what_was_not_run(work);
        let library = causes().find_map(|cause| match cause {
            Cause::BadEnding { errors, .. } => missing_library(errors),
            _ => None,
        });
        self.doubts.extend(library.map(|name| {
            format!(
                "It needs the library {}, which is not here; install that, and grade it again.",
                quoted(name)
            )
        }));
        let right =
            causes().filter(|it| matches!(it, Cause::BadEnding { was_right: true, .. })).count();
        if right > 0 {
            let tests = counted(right, "test");
            self.doubts.push(format!("On {tests} it printed the right game, and then ended with an error. Look for a last wait for input, or a stray exit status."));
        }
        let is_unreadable =
            |cause: &Cause| matches!(cause, Cause::Illegal(fault) if fault.is_unreadable());
        if causes().filter(|cause| is_unreadable(cause)).count() == judged.len() {
            self.doubts
                .push("It prints something, but no line that could be read as a move.".into());
        }
    }

    /// The real program may be among what could not be opened, or could not be built here.
    fn doubt_what_was_not_run(&mut self, work: &Work) {
        let mut not_their_fault =
            work.unbuilt.iter().filter(|it| !matches!(it.reason, Unready::NotBuilt(_)));
        if let Some(Unbuilt { entry, reason, .. }) = not_their_fault.next() {
            self.have_we_failed |= matches!(reason, Unready::OurFailure(_));
            let place =
                if work.programs.is_empty() { String::new() } else { format!("In {entry}: ") };
            self.doubts.push(place + reason.reason());
        }
        if !work.unopened.is_empty() {
            let files =
                listing(work.unopened.iter().take(MOST_NAMED).map(|it| it.display()), "and");
            self.doubts.push(format!("It also has {files}, which ladders cannot open or build."));
        }
    }
}

//! `grade --out`: marking only what has changed, into a folder that lasts.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use super::args::Args;
use super::marking::Marking;
use crate::cli::interrupt;
use crate::cli::status::{Error, Result};
use crate::grader::class::Submission;
use crate::grader::gradebook::{self, Folder, FolderError, FolderReport, Intake, Policy};
use crate::grader::pipeline::Grader;
use crate::grader::programs::{self, CommandSource};
use crate::render::Look;
use crate::support::text::counted;
use crate::support::threads::{self, lock};

impl From<FolderError> for Error {
    fn from(FolderError { path, fault }: FolderError) -> Self {
        Self::in_file(&path, fault)
    }
}

pub(super) fn open(
    path: &Path,
    args: &Args,
    grader: &Grader,
    wanted: &[Submission],
    policy: Policy,
) -> Result<Folder> {
    let class = &grader.workshop.class;
    let intake = Intake {
        title: grader.suite.scheme.as_ref().map_or("Snakes and Ladders", |scheme| &scheme.title),
        policy,
        roster: args.roster.as_deref(),
        site: class.site,
        blank: gradebook::blank(grader.suite),
        class: &class.submissions,
        wanted,
    };
    Ok(Folder::open(path, &intake)?)
}

/// Marks the students whose results are out of date, and writes the reports.
pub(super) fn update(
    mut folder: Folder,
    args: &Args,
    marking: &Marking,
    wanted: &[Submission],
) -> Result<FolderReport> {
    let Marking { grader, screen, .. } = *marking;
    let (workshop, settings) = (grader.workshop, grader.settings());
    let fingerprint =
        |student: &Submission| workshop.class.fingerprint(student, &workshop.confinement.scratch);
    let work = threads::map(threads::cores(), wanted, fingerprint);
    let work_of = |student: &Submission| {
        let index = wanted.iter().position(|other| other.file_name == student.file_name)?;
        work[index].as_deref()
    };
    let may_keep = args.only.is_empty() && args.keep.is_none();
    let is_kept = |student: &Submission| {
        may_keep
            && matches!(grader.command_source(student), CommandSource::Found)
            && folder.is_up_to_date(student, work_of(student), &settings)
    };
    let changed: Vec<Submission> =
        wanted.iter().filter(|student| !is_kept(student)).cloned().collect();
    if changed.len() < wanted.len() {
        let kept = counted(wanted.len() - changed.len(), "unchanged result");
        let others = changed.len();
        screen.note(&format!(
            "Keeping {kept}, and marking {others} that are new, changed or unsettled.\n"
        ));
    }

    folder.expect(&changed);
    let look = Look { colour: false, ..screen.results };
    let folder = Arc::new(Mutex::new(Some(folder)));
    let so_far = folder.clone();
    interrupt::before_exit(screen, move || {
        programs::end_all();
        let written = lock(&so_far).take().map(|mut folder| folder.write_reports(look));
        Ok(written.transpose().map(drop)?)
    });
    // After a write that failed the marking goes on, so that the other results are not lost too.
    let failure = OnceLock::new();
    marking.run(&changed, |student, marks, sources| {
        let added = lock(&folder)
            .as_mut()
            .map(|it| it.add(student, &marks, sources, work_of(student), &settings));
        added.and_then(std::result::Result::err).map(|error| failure.set(error));
    });
    let written = lock(&folder).take().map(|mut folder| folder.write_reports(look));
    interrupt::exit_if_signalled();
    let outcome = written.expect("only a signal takes the folder away")?;
    failure.into_inner().map_or(Ok(outcome), |error| Err(error.into()))
}

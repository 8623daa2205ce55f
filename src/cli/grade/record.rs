//! Saves the results of `grade` in the folder that `--out` names. When the command is run again, a
//! saved result is used again if the student's work, the tests and the settings have not changed.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use super::args::Args;
use super::marking::Marking;
use crate::cli::interrupt;
use crate::cli::status::{Error, Result};
use crate::grader::class::Submission;
use crate::grader::gradebook::{Folder, FolderError, FolderReport, Intake};
use crate::grader::pipeline::Grader;
use crate::grader::programs::{self, CommandSource, Workshop};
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
) -> Result<Folder> {
    let class = &grader.workshop.class;
    let intake = Intake {
        suite: grader.suite,
        out_of: args.out_of,
        roster: args.roster.as_deref(),
        answers: grader.answers,
        site: class.site,
        class: &class.submissions,
        wanted,
        settings: grader.settings(),
    };
    Ok(Folder::open(path, &intake)?)
}

/// Marks the students in `wanted`, and writes the reports in `folder`. A student whose saved result
/// is still up to date is skipped, except with `--only`, `--keep` or the teacher's own command.
pub(super) fn update(
    mut folder: Folder,
    args: &Args,
    marking: &Marking,
    wanted: &[Submission],
) -> Result<FolderReport> {
    let Marking { grader, screen, .. } = *marking;
    let Workshop { class, confinement, .. } = grader.workshop;
    let fingerprint = |student: &Submission| {
        (student.file_name.clone(), class.fingerprint(student, &confinement.scratch))
    };
    let work: HashMap<_, _> =
        threads::map(threads::cores(), wanted, fingerprint).into_iter().collect();
    let work_of = |student: &Submission| work[&student.file_name].as_deref();
    let mut changed =
        Vec::from_iter(wanted.iter().filter_map(|it| folder.with_edited_files(it, work_of(it))));
    let may_keep = args.only.is_empty() && args.keep.is_none();
    changed.retain(|student| {
        let is_found = matches!(grader.command_source(student), CommandSource::Found);
        !(may_keep && is_found && folder.is_up_to_date(student, work_of(student)))
    });
    if changed.len() < wanted.len() {
        let kept = counted(wanted.len() - changed.len(), "unchanged result");
        let others = changed.len();
        screen.note(&format!("Keeping {kept}, and marking {others} more.\n"));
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
    // `failure` holds the first error from saving a result. The marking continues after such an
    // error, so that the other students' results are not lost.
    let failure = OnceLock::new();
    marking.run(&changed, |graded, marks| {
        let added =
            lock(&folder).as_mut().map(|it| it.add(graded, marks, work_of(graded.submission)));
        added.and_then(std::result::Result::err).map(|error| failure.set(error));
    });
    let written = lock(&folder).take().map(|mut folder| folder.write_reports(look));
    interrupt::exit_if_signalled();
    let outcome = written.expect("only a signal takes the folder away")?;
    failure.into_inner().map_or(Ok(outcome), |error| Err(error.into()))
}

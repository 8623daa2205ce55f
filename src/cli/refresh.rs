//! `ladders assignment --refresh` updates the files in an assignment's `students` folder, such as
//! the handout. A teacher runs this command after editing the marks or the tests.

use std::path::{Path, PathBuf};

use super::load::{self, Source};
use super::screen::Screen;
use super::status::{Error, Result, Status, shown};
use crate::grader::assignment::refresh;
use crate::grader::suite::{Matching, Mode, Scheme, TestCase};
use crate::scenario::{self, Overrides};
use crate::support::files::Limit;
use crate::support::text::counted;
use crate::support::writing;

pub(super) fn run(folder: &Path, screen: &Screen) -> Result<Status> {
    let read =
        |path: &Path| load::blame(Some(path), scenario::text(&load::read(Limit::SCENARIO, path)?));
    let (file, students) = (folder.join(Scheme::FILE), folder.join("students"));
    let scheme = load::blame(Some(&file), Scheme::read(read(&file)?.as_bytes()))?;
    let (copy, handout) = (students.join(Scheme::FILE), students.join("HANDOUT.md"));
    let settings = read(&copy)?;
    let old = Scheme::read(settings.as_bytes()).ok();
    let new_handout =
        refresh::handout(&read(&handout)?, old.as_ref(), &scheme).ok_or_else(|| {
            Error::in_file(
                &handout,
                "it has no table that begins `| topic | marks |`; put that back",
            )
        })?;
    let mut files: Vec<(PathBuf, String)> =
        vec![(handout, new_handout), (copy, refresh::settings(&settings, &scheme))];
    for path in load::find(&[students.join("tests")]).filter(|_| !scheme.task.has_own_dice()) {
        let path = path?;
        scheme.topic_of(&path).map_err(|fault| Error::in_file(&path, fault))?;
        let scenario = Source::read(Some(&path), &Overrides::default())?.build(screen)?;
        let test = TestCase::new(&scenario, &path, scheme.feed, Mode::GivenRolls(Matching::Exact));
        files.push((path.with_extension("in"), load::blame(Some(&path), test)?.input.to_string()));
        files.push((path.with_extension("out"), load::blame(Some(&path), scenario.transcript())?));
    }

    files.retain(|(path, text)| read(path).ok().is_none_or(|old| old.lines().ne(text.lines())));
    let mut numbered = (1..).map(|number| folder.join("replaced").join(number.to_string()));
    let backup = numbered.find(|path| !path.exists()).expect("some number is free");
    for (path, text) in &files {
        let old = backup.join(path.strip_prefix(&students).unwrap_or(path));
        // Keep the old file as a backup, because the teacher may have edited it. The argument
        // `|_| false` tells `replace` that no old file is safe to overwrite.
        writing::replace(path, text.as_bytes(), |_| false, [old])
            .map_err(|error| Error::writing(path, &error))?;
    }
    let kept = if backup.exists() {
        format!(" The old ones are in {}.", shown(&backup))
    } else {
        String::new()
    };
    screen.print(&format!(
        "Wrote {} in {}.{kept}\n",
        counted(files.len(), "file"),
        shown(&students)
    ))?;
    Ok(Status::Success)
}

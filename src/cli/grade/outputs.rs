//! Checks that each report of `grade` can be written, and will not overwrite another report or an
//! important file.

use std::path::{Path, PathBuf};

use super::args::Args;
use crate::cli::outputs::Files;
use crate::cli::status::{Error, Result, shown};
use crate::grader::gradebook::Folder;
use crate::grader::suite::Scheme;
use crate::support::files::{is_stream, resolved};

/// Checks that each report can be written safely to the path that the teacher gave. This check runs
/// before the marking, so that the teacher sees a mistake early.
pub(super) fn check(args: &Args, scenarios: &[PathBuf]) -> Result<()> {
    let mut files = Files::default();
    scenarios
        .iter()
        .chain(&args.submissions)
        .chain(&args.roster)
        .for_each(|scenario| files.reads(scenario));
    args.program
        .iter()
        .map(Path::new)
        .filter(|word| word.is_file())
        .for_each(|file| files.reads(file));

    let class = args.submissions.as_deref().map(resolved);
    let depth_in_class =
        |path: &Path| Some(resolved(path).strip_prefix(class.as_ref()?).ok()?.iter().count());
    for (path, flag) in [(&args.csv, "--csv"), (&args.gradescope, "--gradescope")] {
        let Some(path) = path else { continue };
        let is_zip_or_source = path.extension().is_none_or(|end| end != "csv" && end != "json");
        if path.exists() && depth_in_class(path).is_some_and(|depth| depth > 1 || is_zip_or_source)
        {
            files.reads(path);
        }
        files.writes(path, &format!("the {flag} report"))?;
    }
    for (folder, flag) in [(&args.keep, "--keep"), (&args.out, "--out")] {
        let Some(folder) = folder else { continue };
        if depth_in_class(folder).is_some() {
            return Err(Error::in_file(
                folder,
                format!(
                    "this would be mixed with the students' work; give {flag} a folder outside --submissions"
                ),
            ));
        }
        files.claims(folder, &format!("the {flag} folder"))?;
    }
    check_places(args)?;
    let mut in_out = args.out.iter().flat_map(|folder| Folder::FILES.map(|name| folder.join(name)));
    in_out.try_for_each(|path| files.claims(&path, "a file of --out"))
}

/// Returns an error if an output is in the wrong folder. For example, a report may not be inside
/// the assignment, and the marks may not be inside the folder that students are given.
fn check_places(args: &Args) -> Result<()> {
    let out = args.out.as_deref().map(resolved);
    let is_assignment = |folder: &Path| {
        folder.join(Scheme::FILE).is_file()
            && ["hidden", "students", "HANDOUT.md"].iter().any(|name| folder.join(name).exists())
    };
    let reports =
        [(&args.csv, "--csv"), (&args.gradescope, "--gradescope"), (&args.keep, "--keep")];
    for (path, flag) in reports {
        let Some(path) = path.as_deref().filter(|path| !is_stream(path)) else { continue };
        for folder in resolved(path).ancestors() {
            let what = match () {
                () if out.as_deref() == Some(folder) || Folder::is_at(folder) => "the marks folder",
                () if is_assignment(folder) => "the assignment",
                () => continue,
            };
            let advice =
                format!("this is in {what} {}; give {flag} a place outside it", shown(folder));
            return Err(Error::in_file(path, advice));
        }
    }
    let Some((given, out)) = args.out.as_ref().zip(out) else { return Ok(()) };
    if out.ancestors().any(|folder| folder.ends_with("students") && is_assignment(folder)) {
        let advice = "students are given this folder, and would get the marks too; give --out a folder outside students/";
        return Err(Error::in_file(given, advice));
    }
    let class = args.submissions.as_deref().map(resolved).unwrap_or_default();
    match Folder::FOLDERS.iter().find(|name| class.starts_with(resolved(&out.join(name)))) {
        Some(name) => Err(Error::in_file(
            given,
            format!(
                "the submissions are in its {name}/, where ladders writes; give --out a new folder"
            ),
        )),
        None => Ok(()),
    }
}

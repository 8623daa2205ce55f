//! Making sure that no report of `grade` would be lost or do harm.

use std::path::{Path, PathBuf};

use super::args::Args;
use crate::cli::outputs::Files;
use crate::cli::status::{Error, Result};
use crate::grader::gradebook::Folder;
use crate::support::files::resolved;

/// Finds out now, and not after the whole class has run, if a report would be lost or do harm.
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
    let mut in_out = args.out.iter().flat_map(|folder| Folder::FILES.map(|name| folder.join(name)));
    in_out.try_for_each(|path| files.claims(&path, "a file of --out"))
}

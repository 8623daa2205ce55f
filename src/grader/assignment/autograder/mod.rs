//! The autograder for Gradescope. Its scripts are the same for every assignment and language,
//! since `grade` reads the settings from the folder and finds each program itself.

const SCRIPTS: [(&str, &str); 3] = [
    ("pack.sh", include_str!("pack.sh")),
    ("setup.sh", include_str!("setup.sh")),
    ("run_autograder", include_str!("run_autograder")),
];

pub(super) fn files() -> impl Iterator<Item = (&'static str, String)> {
    // A Git checkout on Windows may have `\r\n` line endings, which a shell cannot read.
    SCRIPTS.into_iter().map(|(name, text)| (name, text.replace('\r', "")))
}

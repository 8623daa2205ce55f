//! Python. A program starts in a file that has a `__main__` check, or that no other imports.

use std::io;

use super::{Candidate, Project, Source, Toolchain, command};
use crate::grader::class::Language;

const PYTHON_3: &str = if cfg!(windows) { "python" } else { "python3" };

pub(super) const PYTHON: Toolchain = Toolchain {
    name: "Python",
    language: Language::Python,
    tools: &[PYTHON_3],
    package: "the package python3",
    needs_a_library: &[],
    programs,
};

fn programs(project: &Project) -> io::Result<Vec<Candidate>> {
    let imported: Vec<&Source> =
        project.sources.iter().flat_map(|source| imports(project, source)).collect();
    let is_entry = |source: &&&Source| {
        let is_library = imported.iter().any(|other| other.path == source.path)
            || ["__init__", "setup"].contains(&source.stem().as_str());
        source.text.contains("__main__")
            || (!is_library && (does_something(source) || project.sources.len() == 1))
    };
    let program = |&entry: &&Source| {
        let parts = project.reached_from(entry, |source| imports(project, source));
        let check = command(
            &format!("{PYTHON_3} -I -m py_compile"),
            parts.iter().map(|part| part.argument()),
        );
        let file = project.work.join(&entry.path);
        // An import may start from any folder above the file.
        let roots = file.ancestors().skip(1).take_while(|folder| folder.starts_with(project.work));
        let is_in_package = entry.code.lines().any(|line| line.starts_with("from ."));
        let start = match is_in_package {
            true => vec![
                "-m".into(),
                entry
                    .path
                    .with_extension("")
                    .iter()
                    .map(|part| part.to_string_lossy())
                    .collect::<Vec<_>>()
                    .join(".")
                    .into(),
            ],
            false => vec![file.clone().into_os_string()],
        };
        let mut candidate = project.candidate(
            entry,
            &parts,
            vec![check],
            command(&format!("{PYTHON_3} -u -X utf8"), start),
        );
        candidate.variables.push(("PYTHONPATH", std::env::join_paths(roots).unwrap_or_default()));
        candidate
    };
    Ok(project.sources.iter().filter(is_entry).map(program).collect())
}

/// Whether a line at the left margin calls something.
fn does_something(source: &Source) -> bool {
    let defines = |line: &str| {
        ["def ", "class ", "import ", "from ", "@", " ", "\t"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    source.code.lines().any(|line| !defines(line) && (line.contains('(') || line.ends_with(':')))
}

fn imports<'a>(project: &Project<'a>, source: &Source) -> Vec<&'a Source> {
    let lines = source
        .code
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "));
    let nearest = |name: &str| {
        let is_it = |other: &&&Source| {
            other.stem() == name || (other.stem() == "__init__" && other.folder().ends_with(name))
        };
        project.sources.iter().filter(is_it).max_by_key(|other| other.nearness(source)).copied()
    };
    let names = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    names
        .filter(|name| !name.is_empty())
        .filter_map(nearest)
        .filter(|other| other.path != source.path)
        .collect()
}

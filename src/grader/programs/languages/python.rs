//! Python. A program starts in a file that has a `__main__` check, or starts by itself, or that no
//! other file imports.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::{Candidate, Project, Source, Toolchain, command};
use crate::grader::class::Language;

const PYTHON_3: &str = "python3";

pub(super) const PYTHON: Toolchain = Toolchain {
    name: "Python",
    language: Language::Python,
    tools: &[PYTHON_3],
    package: "Python 3",
    trial: ("main.py", "print('ready')"),
    programs,
};

fn programs(project: &Project) -> io::Result<Vec<Candidate>> {
    let imported: Vec<&Source> =
        project.sources.iter().flat_map(|source| imports(project, source)).collect();
    let is_entry = |source: &&&Source| {
        let is_imported = imported.iter().any(|other| other.path == source.path);
        let is_library = (is_imported && !source.starts_by_itself())
            || ["__init__", "setup"].contains(&source.stem().as_str());
        source.text.contains("__main__")
            || (!is_library && (does_something(source) || project.sources.len() == 1))
    };
    let program = |&entry: &&Source| {
        let parts = project.reached_from(entry, |source| imports(project, source));
        let check = command(
            &format!("{PYTHON_3} -I -S -m py_compile"),
            parts.iter().map(|part| part.argument()),
        );
        let file = project.work.join(&entry.path);
        // An import may start from any folder above the file.
        let roots = file.ancestors().skip(1).take(entry.path.iter().count() + 1);
        let is_in_package = entry.code.lines().any(|line| line.trim_start().starts_with("from ."));
        let start = match is_in_package {
            true => vec!["-m".into(), module_name(&file, project.work)],
            false => vec![file.clone().into_os_string()],
        };
        let mut candidate = project.candidate(
            entry,
            &parts,
            vec![check],
            command(&format!("{PYTHON_3} -u -B -X utf8"), start),
        );
        candidate
            .run
            .variables
            .push(("PYTHONPATH", std::env::join_paths(roots).unwrap_or_default()));
        candidate
    };
    Ok(project.sources.iter().filter(is_entry).map(program).collect())
}

/// The module name of a file, such as `game.board`. The name starts from the highest parent folder
/// that can be a package.
fn module_name(file: &Path, work: &Path) -> OsString {
    let module = file.with_extension("");
    let within = module.ancestors().take_while(|path| path.starts_with(work));
    let names =
        within.map_while(|path| path.file_name()?.to_str().filter(|name| !name.contains('.')));
    let mut names: Vec<&str> = names.collect();
    // The grader made the top folder `work`, so leave it out of the module name. A file directly in
    // `work` keeps it, because relative imports need a parent package.
    names.pop_if(|_| {
        file.parent() != Some(work)
            && !module.to_string_lossy()[work.as_os_str().len()..].contains('.')
    });
    names.reverse();
    names.join(".").into()
}

/// Whether the file runs code at its top level: an unindented line that calls a function or starts
/// a block, and is not a definition or an import.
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

//! JavaScript, run with Node. A program starts in a file that checks `require.main`, or starts by
//! itself, or that no other file imports.

use std::io;

use super::{Candidate, Project, Source, Toolchain, command};
use crate::grader::class::Language;

pub(super) const JAVASCRIPT: Toolchain = Toolchain {
    name: "JavaScript",
    language: Language::JavaScript,
    tools: &["node"],
    package: "the package nodejs",
    trial: ("main.js", "console.log('ready')"),
    programs,
};

fn programs(project: &Project) -> io::Result<Vec<Candidate>> {
    let loaded: Vec<&Source> =
        project.sources.iter().flat_map(|source| loads(project, source)).collect();
    let is_entry = |source: &&&Source| {
        source.code.contains("require.main")
            || source.starts_by_itself()
            || loaded.iter().all(|other| other.path != source.path)
    };
    let program = |&entry: &&Source| {
        let (check, run) = (
            command("node --check", [entry.argument()]),
            command("node", [project.work.join(&entry.path)]),
        );
        project.candidate(
            entry,
            &project.reached_from(entry, |source| loads(project, source)),
            vec![check],
            run,
        )
    };
    Ok(project.sources.iter().filter(is_entry).map(program).collect())
}

/// The files that `source` refers to by a relative path, such as `./board`.
fn loads<'a>(project: &Project<'a>, source: &Source) -> Vec<&'a Source> {
    let paths = source
        .text
        .split(['"', '\'', '`'])
        .filter(|text| text.starts_with("./") || text.starts_with("../"));
    let nearest = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_it = |other: &&&Source| {
            other.path.ends_with(name)
                || other.stem() == name
                || (other.stem() == "index" && other.folder().ends_with(name))
        };
        project.sources.iter().filter(is_it).max_by_key(|other| other.nearness(source)).copied()
    };
    paths.filter_map(nearest).collect()
}

//! Rust, built with `rustc` only. Cargo is not used, because it would run a student's build script
//! and download crates.

use std::{fs, io};

use super::{Candidate, Project, Source, Toolchain, command};
use crate::grader::class::Language;

pub(super) const RUST: Toolchain = Toolchain {
    name: "Rust",
    language: Language::Rust,
    tools: &["rustc"],
    package: "Rust",
    trial: ("main.rs", "fn main() { println!(\"ready\") }"),
    programs,
};

fn programs(project: &Project) -> io::Result<Vec<Candidate>> {
    let is_entry = |source: &&&Source| source.has_main() && !source.path.ends_with("build.rs");
    let program = |&entry: &&Source| {
        let parts: Vec<&Source> = project
            .sources
            .iter()
            .copied()
            .filter(|other| other.path.starts_with(entry.folder()))
            .collect();
        let mut manifests =
            entry.folder().ancestors().map(|folder| project.work.join(folder).join("Cargo.toml"));
        let manifest = manifests.find_map(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        let edition = ["2024", "2018"]
            .into_iter()
            .find(|year| manifest.contains(&format!("\"{year}\"")))
            .unwrap_or("2021");
        let program = project.build_folder(entry, 0)?.join("game");
        let compiler = format!("rustc --edition {edition} --crate-name game --cap-lints allow -o");
        let build = command(&compiler, [program.clone(), entry.argument()]);
        Ok(project.candidate(entry, &parts, vec![build], vec![program.into()]))
    };
    project.sources.iter().filter(is_entry).map(program).collect()
}

//! C and C++. A source file that another includes is not compiled again.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::{Candidate, Project, Source, Toolchain, command};
use crate::grader::class::Language;

pub(super) const CPP: Toolchain = Toolchain {
    name: "C++",
    language: Language::Cpp,
    tools: &["g++"],
    package: "the package g++",
    needs_a_library: WINDOWS_HEADERS,
    programs: |project| {
        // On a Mac, one standard header brings in many others, so code from there may name too few.
        let with_every_header = "g++ -std=gnu++17 -w -fpermissive -include bits/stdc++.h";
        programs(
            project,
            &[
                "g++ -std=gnu++17 -w -fpermissive",
                "g++ -std=gnu++20 -w -fpermissive",
                with_every_header,
            ],
        )
    },
};

pub(super) const C: Toolchain = Toolchain {
    name: "C",
    language: Language::C,
    tools: &["gcc"],
    package: "the package gcc",
    needs_a_library: WINDOWS_HEADERS,
    programs: |project| programs(project, &["gcc -std=gnu11 -w -fcommon"]),
};

const WINDOWS_HEADERS: &[&str] = &["conio.h: No such", "indows.h: No such"];

fn programs(project: &Project, compilers: &[&str]) -> io::Result<Vec<Candidate>> {
    let is_header = |source: &Source| {
        source
            .path
            .extension()
            .is_some_and(|end| end.to_string_lossy().to_lowercase().starts_with(['h', 't']))
    };
    let has_main = |source: &Source| {
        source.has_main_after(&["int", "void", "auto", "int32_t", "signed", "}", ";", ">"])
    };
    let nearest = |name: &str, from: &Source| {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let named = project.sources.iter().filter(|other| {
            other.path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
        });
        named.max_by_key(|other| other.nearness(from)).copied()
    };
    let includes = |source: &Source| {
        included_names(source).filter_map(|name| nearest(name, source)).collect::<Vec<_>>()
    };
    let bodies = |header: &Source| {
        let named = project
            .toolchain
            .language
            .extensions()
            .iter()
            .filter_map(|end| nearest(&format!("{}.{end}", header.stem()), header));
        named.filter(|body| !is_header(body) && !has_main(body)).collect::<Vec<_>>()
    };

    let mut candidates = Vec::new();
    for &entry in project.sources.iter().filter(|source| !is_header(source) && has_main(source)) {
        let parts =
            project.reached_from(entry, |source| [includes(source), bodies(source)].concat());
        let top = entry
            .folder()
            .ancestors()
            .find(|folder| folder.ends_with("src"))
            .unwrap_or(entry.folder());
        let beside = project
            .sources
            .iter()
            .copied()
            .filter(|other| other.path.starts_with(top) && !has_main(other));
        let everything: Vec<&Source> = parts
            .iter()
            .copied()
            .chain(beside.filter(|other| parts.iter().all(|part| part.path != other.path)))
            .collect();

        let (headers, program) =
            (project.out.join(format!("headers-{}", candidates.len())), project.out.join("game"));
        for source in &everything {
            respell_includes(project, source, &headers, nearest)?;
        }
        // A Mac lacks this header of GCC's, so students there install a copy under a shorter name.
        fs::create_dir_all(&headers)?;
        fs::write(headers.join("stdc++.h"), "#include <bits/stdc++.h>\n")?;
        let build = |compiler: &str, sources: &[&Source]| {
            let included: Vec<&Source> =
                sources.iter().flat_map(|source| includes(source)).collect();
            let is_included = |source: &Source| included.iter().any(|one| one.path == source.path);
            let files = sources
                .iter()
                .filter(|source| !is_header(source) && !is_included(source))
                .map(|source| source.argument().into_os_string());
            let folders = sources.iter().flat_map(|source| {
                source.argument().ancestors().skip(1).map(Path::to_owned).collect::<Vec<_>>()
            });
            let folders: std::collections::BTreeSet<_> =
                folders.filter(|folder| folder != Path::new("")).chain([headers.clone()]).collect();
            let search = folders
                .into_iter()
                .flat_map(|folder| [OsString::from("-idirafter"), folder.into()]);
            command(
                compiler,
                files.chain(search).chain(["-lm".into(), "-o".into(), program.clone().into()]),
            )
        };
        // The widest set goes first, so that a missing function is not what gets reported.
        let mut builds = vec![build(compilers[0], &everything), build(compilers[0], &parts)];
        builds.extend(compilers[1..].iter().map(|compiler| build(compiler, &everything)));
        builds.dedup();
        candidates.push(project.candidate(entry, &parts, builds, vec![program.into()]));
    }
    Ok(candidates)
}

fn included_names(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source
        .text
        .lines()
        .filter_map(|line| line.trim().strip_prefix('#')?.trim_start().strip_prefix("include"));
    lines.filter_map(|rest| rest.split(['"', '<', '>']).nth(1))
}

/// Windows and macOS find a header in any case. For an include that is spelled otherwise than its
/// file, this writes a header of that spelling which includes the real one.
fn respell_includes<'a>(
    project: &Project,
    source: &Source,
    folder: &Path,
    nearest: impl Fn(&str, &Source) -> Option<&'a Source>,
) -> io::Result<()> {
    for name in
        included_names(source).filter(|name| !name.contains("..") && Path::new(name).is_relative())
    {
        if let Some(header) = nearest(name, source).filter(|header| !header.path.ends_with(name)) {
            let file = folder.join(name);
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(
                file,
                format!("#include \"{}\"\n", project.work.join(&header.path).display()),
            )?;
        }
    }
    Ok(())
}

//! C and C++. A source file that another file includes with `#include` is not compiled separately.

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
    trial: ("main.cpp", "#include <iostream>\nint main() { std::cout << \"ready\"; }"),
    programs: |project| {
        // On a Mac, one standard header includes many others, so code written on a Mac may be
        // missing some `#include` lines. The last attempt therefore includes every standard header.
        let versions = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++17 -include bits/stdc++.h"];
        programs(project, &versions.map(|version| format!("g++ {version} {LENIENT} {LENIENT_CPP}")))
    },
};

pub(super) const C: Toolchain = Toolchain {
    name: "C",
    language: Language::C,
    tools: &["gcc"],
    package: "the package gcc",
    trial: ("main.c", "#include <stdio.h>\nint main() { puts(\"ready\"); }"),
    programs: |project| {
        programs(project, &[format!("gcc -std=gnu11 -fcommon {LENIENT} {LENIENT_C}")])
    },
};

/// GCC 14 and clang reject a lot of code that older versions of GCC only warned about. These flags
/// make them accept that code. Each compiler ignores the warning names that it does not know.
const LENIENT: &str = "-w -fpermissive -Wno-return-type";
const LENIENT_C: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-mismatch";
const LENIENT_CPP: &str = "-Wno-narrowing -Wno-register -Wno-reserved-user-defined-literal";

/// Replacements for headers that only some compilers have. A replacement is used only if the compiler
/// has no header of that name. On a Mac, students often install GCC's `bits/stdc++.h` as `stdc++.h`.
const STAND_INS: [(&str, &str); 3] = [
    ("bits/stdc++.h", include_str!("stdc++.h")),
    ("stdc++.h", "#include <bits/stdc++.h>\n"),
    ("conio.h", include_str!("conio.h")),
];

fn programs(project: &Project, compilers: &[String]) -> io::Result<Vec<Candidate>> {
    let is_header = |source: &Source| {
        source
            .path
            .extension()
            .is_some_and(|end| end.to_string_lossy().to_lowercase().starts_with(['h', 't']))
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
        named.filter(|body| !is_header(body) && !body.has_main()).collect::<Vec<_>>()
    };

    let mut candidates = Vec::new();
    for &entry in project.sources.iter().filter(|source| !is_header(source) && source.has_main()) {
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
            .filter(|other| other.path.starts_with(top) && !other.has_main());
        let everything: Vec<&Source> = parts
            .iter()
            .copied()
            .chain(beside.filter(|other| parts.iter().all(|part| part.path != other.path)))
            .collect();

        let headers = project.build_folder(entry, 0)?;
        let program = headers.join("game");
        give_main_a_type(project, entry)?;
        for source in &everything {
            respell_includes(project, source, &headers, nearest)?;
        }
        fs::create_dir_all(headers.join("bits"))?;
        STAND_INS.iter().try_for_each(|(name, text)| fs::write(headers.join(name), text))?;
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
        // Try the build with the most source files first, because only the first build's errors are
        // reported. A build with fewer files could report a missing function and hide the real error.
        let mut builds = vec![build(&compilers[0], &everything), build(&compilers[0], &parts)];
        builds.extend(compilers[1..].iter().map(|compiler| build(compiler, &everything)));
        builds.dedup();
        candidates.push(project.candidate(entry, &parts, builds, vec![program.into()]));
    }
    Ok(candidates)
}

/// Adds `int` before a `main` that has no return type. GCC accepts such a `main` in C++, but clang
/// has no flag to accept it.
fn give_main_a_type(project: &Project, entry: &Source) -> io::Result<()> {
    let is_main = |line: &str| {
        line.trim_start().strip_prefix("main").is_some_and(|it| it.trim_start().starts_with('('))
    };
    let tokens: Vec<&str> = entry.tokens().collect();
    let has_type = tokens.windows(2).any(|two| {
        two[1] == "main" && ["int", "void", "auto", "signed", "int32_t"].contains(&two[0])
    });
    if has_type {
        return Ok(());
    }
    let typed = |line: &str| if is_main(line) { format!("int {line}") } else { line.into() };
    fs::write(
        project.work.join(&entry.path),
        entry.text.split_inclusive('\n').map(typed).collect::<String>(),
    )
}

fn included_names(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source
        .text
        .lines()
        .filter_map(|line| line.trim().strip_prefix('#')?.trim_start().strip_prefix("include"));
    lines.filter_map(|rest| rest.split(['"', '<', '>']).nth(1))
}

/// Windows and macOS ignore upper and lower case in header names, but Linux does not. If an
/// `#include` spells a name differently from the real file, this writes a small header with that
/// spelling, which includes the real file.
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

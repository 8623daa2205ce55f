//! Java. Only the files that a main class uses are compiled, which leaves out tests, other
//! projects and old versions.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Candidate, Project, Source, Toolchain, command};
use crate::grader::class::Language;

pub(super) const JAVA: Toolchain = Toolchain {
    name: "Java",
    language: Language::Java,
    tools: &["javac", "java"],
    package: "a JDK, such as the package default-jdk-headless",
    trial: (
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.println(\"ready\"); } }",
    ),
    programs,
};

/// The flags in these two commands make Java start faster, and use UTF-8 under any locale. Without
/// `stringConcat=inline`, Java generates code in every run for the first `+` of two strings.
const COMPILE: &str = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:-PrintWarnings -encoding UTF-8 -nowarn -proc:none -implicit:none -XDstringConcat=inline -d";
/// No garbage collector is named, because Java 17 starts fastest with its default one.
const RUN: &str = "java -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-PrintWarnings -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstdin.encoding=UTF-8 -cp";

/// The name given to a file whose `main` is in no class.
const UNNAMED: &str = "Unnamed";

struct Main {
    /// The name of the class that contains this `main`, with `$` before each inner class. The name
    /// is empty if `main` is in no class.
    class: String,
    /// Whether this `main` has the short form that Java 25 allows: it is not static, or has no
    /// parameters, or is in no class.
    is_short: bool,
}

/// What one file declares and uses.
struct Unit<'a> {
    source: &'a Source,
    package: String,
    types: Vec<&'a str>,
    public_type: Option<&'a str>,
    mains: Vec<Main>,
    names: HashSet<&'a str>,
    /// The code with no white space, for finding dotted names.
    squeezed: String,
}

fn programs(project: &Project) -> io::Result<Vec<Candidate>> {
    let units: Vec<Unit> = project.sources.iter().map(|source| Unit::new(source)).collect();
    let unit = |source: &Source| units.iter().find(|unit| unit.source.path == source.path);
    let mut candidates = Vec::new();
    for (entry, main) in units.iter().flat_map(|unit| unit.mains.iter().map(move |it| (unit, it))) {
        let parts = project.reached_from(entry.source, |source| {
            unit(source).map_or(Vec::new(), |unit| unit.uses(&units, entry))
        });
        let classes = project.build_folder(entry.source, candidates.len())?;
        let files = parts.iter().filter_map(|part| unit(part)).map(|part| part.file(&classes));
        let files: Vec<PathBuf> = files.collect::<io::Result<_>>()?;
        let build = command(
            COMPILE,
            [classes.clone(), "-cp".into(), classes.clone()].into_iter().chain(files),
        );

        // Resource files are in the same folders as the source files, or in Maven's `resources` folder.
        let folder = project.work.join(entry.source.folder());
        let resources = folder
            .ancestors()
            .take_while(|folder| folder.starts_with(project.work))
            .flat_map(|folder| [folder.join("resources"), folder.to_owned()]);
        let can_be_listed =
            |folder: &PathBuf| folder.is_dir() && std::env::join_paths([folder]).is_ok();
        let class_path =
            std::env::join_paths([classes].into_iter().chain(resources.filter(can_be_listed)))
                .map_err(io::Error::other)?;
        let class = if main.class.is_empty() { UNNAMED } else { &main.class };
        let dotted = [&entry.package, class].join(".").trim_start_matches('.').to_owned();
        let mut temporary = OsString::from("-Djava.io.tmpdir=");
        temporary.push(project.work.with_file_name("tmp"));
        let run = command(RUN, [class_path, temporary, dotted.into()]);
        let mut candidate = project.candidate(entry.source, &parts, vec![build], run);
        if entry.mains.len() > 1 {
            candidate.name += &format!(" (class {class})");
        }
        candidates.push(candidate);
    }
    Ok(candidates)
}

impl<'a> Unit<'a> {
    fn new(source: &'a Source) -> Self {
        let tokens: Vec<&str> = source.tokens().collect();
        let package = tokens
            .iter()
            .position(|&token| token == "package")
            .map(|at| &tokens[at + 1..])
            .unwrap_or_default();
        let mut unit = Self {
            source,
            package: package.iter().copied().take_while(|&token| token != ";").collect(),
            types: Vec::new(),
            public_type: None,
            mains: Vec::new(),
            names: tokens.iter().copied().collect(),
            squeezed: tokens.concat(),
        };
        // `open` has an entry for each unclosed `{`: the name of the type whose body starts there,
        // if any.
        let (mut open, mut declared, mut is_public): (Vec<Option<&str>>, _, _) =
            (Vec::new(), None, false);
        for (at, &token) in tokens.iter().enumerate() {
            let (before, after) =
                (tokens[at.saturating_sub(1)], tokens.get(at + 1).copied().unwrap_or_default());
            match token {
                "public" if open.is_empty() => is_public = true,
                "class" | "interface" | "enum" | "record"
                    if before != "." && after.starts_with(char::is_alphabetic) =>
                {
                    declared = Some(after);
                    if open.is_empty() {
                        unit.types.push(after);
                        unit.public_type = unit.public_type.or(Some(after).filter(|_| is_public));
                    }
                }
                "main" if before == "void" && after == "(" => {
                    let mut modifiers =
                        tokens[..at].iter().rev().take_while(|it| !["{", "}", ";"].contains(it));
                    let is_static = modifiers.any(|&word| word == "static");
                    let class = open.iter().flatten().copied().collect::<Vec<_>>().join("$");
                    let is_short =
                        !is_static || class.is_empty() || tokens.get(at + 2) == Some(&")");
                    unit.mains.push(Main { class, is_short });
                }
                "{" => open.push(declared.take()),
                "}" => drop(open.pop()),
                _ => {}
            }
        }
        // If the file has a standard `static void main(String[])`, any other `main` is just a method.
        if unit.mains.iter().any(|main| !main.is_short) {
            unit.mains.retain(|main| !main.is_short);
        }
        unit
    }

    /// The files that declare the types that this file uses. If several files declare the same
    /// type, the file nearest to `entry` (the file with `main`) is chosen.
    fn uses(&self, units: &[Unit<'a>], entry: &Unit) -> Vec<&'a Source> {
        let imports_all =
            |other: &Unit| self.squeezed.contains(&format!("import{}.*", other.package));
        let nearest = |is_wanted: &dyn Fn(&Unit) -> bool| {
            let wanted = units.iter().filter(|other| is_wanted(other));
            wanted
                .max_by_key(|other| {
                    (
                        other.source.nearness(entry.source),
                        other.public_type == Some(&other.source.stem()),
                    )
                })
                .map(|other| other.source)
        };
        let mut used = Vec::new();
        for other in units {
            for name in other
                .types
                .iter()
                .filter(|name| self.names.contains(**name) && !self.types.contains(name))
            {
                let is_visible = other.package == self.package
                    || imports_all(other)
                    || self.squeezed.contains(&format!("{}.{name}", other.package));
                if is_visible && (!other.package.is_empty() || self.package.is_empty()) {
                    used.extend(nearest(&|twin| {
                        twin.package == other.package && twin.types.contains(name)
                    }));
                }
            }
            // An imported package must exist, even if nothing of it is used.
            if imports_all(other) {
                used.extend(nearest(&|member| {
                    member.package == other.package && member.mains.is_empty()
                }));
            }
        }
        used
    }

    /// Returns the path to compile. Java requires a file to be named after its public class, but a
    /// course website may have renamed the file. In that case, this writes a copy with the right name.
    /// A file whose `main` is in no class is copied too, under a name that Java accepts.
    fn file(&self, build_folder: &Path) -> io::Result<PathBuf> {
        let has_no_class = self.mains.iter().any(|main| main.class.is_empty());
        let name = if has_no_class { Some(UNNAMED) } else { self.public_type };
        let name =
            name.map(|name| format!("{name}.java")).filter(|it| !self.source.path.ends_with(it));
        let Some(name) = name else { return Ok(self.source.argument()) };
        let folder = build_folder.join("renamed").join(&self.package);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(&name), &self.source.text).map(|()| folder.join(name))
    }
}

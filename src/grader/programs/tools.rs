//! Finding the real path of each compiler and interpreter, and the folders that it needs to read.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use crate::support::threads::lock;

/// Some commands are small scripts that choose which version of a tool to run. These arguments make
/// the real tool print its own path or the folders where it is installed. The last line that Python
/// prints is the value of [`USER_BASE`].
const QUESTIONS: [(&str, &[&str]); 3] = [
    (
        "py",
        &[
            "-I",
            "-X",
            "utf8",
            "-c",
            "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages(), 'PYTHONUSERBASE=' + site.getuserbase(), sep='\\n')",
        ],
    ),
    ("node", &["-p", "process.execPath"]),
    ("rustc", &["--print", "sysroot"]),
];

/// The environment variable that says where `pip install --user` puts libraries. Without it, Python
/// would look in the home folder, but we give each program a temporary home folder.
const USER_BASE: &str = "PYTHONUSERBASE";

/// Pairs of a tool and another name to try if that tool is missing. The Microsoft Store's stub for
/// Python prints no path, so the stub counts as missing.
const OTHER_NAMES: [(&str, &str); 4] =
    [("gcc", "clang"), ("g++", "clang++"), ("python3", "py"), ("python3", "python")];

#[derive(Clone, Debug)]
pub(super) struct Tool {
    pub(super) path: PathBuf,
    /// The paths that must be readable in a sandbox for this tool to run.
    pub(super) folders: Vec<PathBuf>,
    pub(super) variables: Vec<(&'static str, OsString)>,
}

impl Tool {
    /// The tool's name and version, as in `gcc 12.2.0`.
    pub(super) fn name_and_version(&self) -> Option<String> {
        let name = self.path.file_stem()?.to_string_lossy();
        let flag = if name == "javac" { "-version" } else { "--version" };
        let said = Command::new(&self.path).arg(flag).stdin(Stdio::null()).output().ok()?;
        let said = String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into_owned();
        let mut words = said.split_whitespace().map(|word| word.trim_start_matches('v'));
        let is_version =
            |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) && !word.ends_with(')');
        let name = if name.starts_with("py") { "Python" } else { &name };
        Some(format!("{name} {}", words.find(is_version)?))
    }
}

/// The tool of this name on the teacher's `PATH`, if there is one that works.
pub(super) fn find(name: &OsStr) -> Option<Tool> {
    static KNOWN: LazyLock<Mutex<HashMap<OsString, Option<Tool>>>> = LazyLock::new(Mutex::default);
    lock(&KNOWN).entry(name.to_owned()).or_insert_with(|| look_for(name)).clone()
}

fn look_for(name: &OsStr) -> Option<Tool> {
    let others =
        OTHER_NAMES.iter().filter(|(tool, _)| name == *tool).map(|(_, other)| OsStr::new(other));
    let folders = std::env::var_os("PATH")?;
    let mut names: Vec<&OsStr> = [name].into_iter().chain(others).collect();
    // Windows users have Python as `py` or `python`.
    names.rotate_left(usize::from(cfg!(windows) && name == "python3"));
    names.into_iter().find_map(|name| {
        let mut file = name.to_owned();
        file.push(std::env::consts::EXE_SUFFIX);
        let found = std::env::split_paths(&folders).map(|folder| folder.join(&file));
        found.filter(|path| path.is_absolute() && path.is_file()).find_map(|path| examine(&path))
    })
}

fn examine(path: &Path) -> Option<Tool> {
    let file = path.file_name()?;
    let question = QUESTIONS.iter().find(|(tool, _)| file.to_string_lossy().starts_with(tool));
    let Some((_, arguments)) = question else {
        // A JDK needs its real path, with links resolved, to find its libraries. But some compilers
        // behave differently under each of their names, so a link with another name is not resolved.
        let (real, called) =
            (dunce::canonicalize(path).ok()?, dunce::canonicalize(path.parent()?).ok()?.join(file));
        let folders = [&real, &called].into_iter().flat_map(|path| needed_by(path));
        let folders = folders.collect();
        let path = if real.ends_with(file) { real } else { called };
        return Some(Tool { path, folders, variables: Vec::new() });
    };
    let answer = Command::new(path).args(*arguments).stdin(Stdio::null()).output().ok()?;
    let answer = String::from_utf8_lossy(&answer.stdout);
    let (folders, user_base) = answer.split_once(&format!("{USER_BASE}=")).unwrap_or((&answer, ""));
    let variables = user_base.lines().map(|folder| (USER_BASE, folder.into())).collect();
    let folders: Vec<PathBuf> = folders.lines().map(PathBuf::from).collect();
    let first = folders.first()?.clone();
    let path = if first.is_dir() { first.join("bin").join(file) } else { first };
    let is_installation = |folder: &PathBuf| folder.join("bin").is_dir();
    let mut folders: Vec<PathBuf> = (folders.into_iter())
        .flat_map(|it| if is_installation(&it) { parts_of(&it, file) } else { vec![it] })
        .collect();
    folders.extend(needed_by(&dunce::canonicalize(&path).ok()?));
    Some(Tool { path, folders, variables })
}

/// The program's own path, and the parts of the folder that it was installed in, above its `bin`.
fn needed_by(program: &Path) -> Vec<PathBuf> {
    let home = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let parts = home.zip(program.file_name()).map(|(home, tool)| parts_of(home, tool));
    parts.into_iter().flatten().chain([program.into()]).collect()
}

/// The parts of the folder `home` that a tool installed there needs. The rest of that folder may be
/// private: `~/.cargo` holds a password, and a virtual environment may be the course's own folder.
fn parts_of(home: &Path, tool: &OsStr) -> Vec<PathBuf> {
    const USUAL: &[&str] = &["bin", "include", "lib", "lib32", "lib64", "libexec", "share"];
    /// The start of a tool's name, and what else that tool needs.
    const EXTRA: [(&str, &[&str]); 3] = [
        ("java", &["conf", "jmods", "jre", "release"]),
        ("go", &["VERSION", "go.env", "pkg", "src"]),
        ("kotlin", &["build.txt"]),
    ];
    let entries = |folder: &Path| {
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten()).into_iter()
    };
    if home.join("pyvenv.cfg").is_file() {
        let libraries = ["lib", "lib64"].into_iter().flat_map(|it| entries(&home.join(it)));
        let libraries = libraries.filter(|it| it.file_name().to_string_lossy().starts_with("py"));
        let rest = ["bin", "pyvenv.cfg"].map(|it| home.join(it));
        return libraries.map(|it| it.path()).chain(rest).collect();
    }
    // Many tools and the user's own files share these folders.
    if std::env::home_dir().is_some_and(|own| own.starts_with(home) || own.join(".local") == home) {
        let libraries = entries(&home.join("lib")).map(|it| it.path());
        let is_python = tool.to_string_lossy().starts_with("py");
        let is_ours = |it: &PathBuf| {
            let name = it.file_name().unwrap_or_default().to_string_lossy();
            is_python && (name.starts_with("python") || name.starts_with("libpython"))
        };
        return libraries.filter(is_ours).collect();
    }
    let extra = EXTRA.iter().filter(|(start, _)| tool.to_string_lossy().starts_with(start));
    let names: Vec<&str> = extra.flat_map(|(_, names)| *names).chain(USUAL).copied().collect();
    // A C compiler keeps its own system libraries in a folder such as `x86_64-conda-linux-gnu`.
    let is_needed = |name: &str| names.contains(&name) || name.contains("-linux-");
    let needed = entries(home).filter(|it| is_needed(&it.file_name().to_string_lossy()));
    needed.map(|it| it.path()).collect()
}

//! Running the binary in a scratch folder.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// Tests that are built on Unix for Windows run under Wine, where `/` is the drive `Z:`.
pub(crate) const LADDERS: &str = match env!("CARGO_BIN_EXE_ladders") {
    path if cfg!(windows) && path.as_bytes()[0] == b'/' => {
        concat!("Z:", env!("CARGO_BIN_EXE_ladders"))
    }
    path => path,
};

/// `python3` may be a script that chooses a version, which takes longer than most tests' programs do. So the
/// real one comes first. On Linux we prefer the system's own, which has few packages to load at each start.
pub(crate) static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let systems =
        Some("/usr/bin/python3").filter(|it| cfg!(target_os = "linux") && Path::new(it).exists());
    let said = Command::new(systems.unwrap_or("python3"))
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    let python = said
        .map(|it| PathBuf::from(String::from_utf8_lossy(&it.stdout).trim()))
        .unwrap_or_default();
    let (first, rest) = (
        python.parent().filter(|_| python.is_file()),
        std::env::var_os("PATH").unwrap_or_default(),
    );
    std::env::join_paths(first.map(Path::to_owned).into_iter().chain(std::env::split_paths(&rest)))
        .unwrap()
});

/// A scenario in which no piece can pass square 55, so the game never ends.
/// Six heads in a row, which nobody can pass.
pub(crate) const WALL: &str = "players: 1\nsnakes: {50: 2, 51: 2, 52: 2, 53: 2, 54: 2, 55: 2}\n";

/// A path in the repository.
pub(crate) fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Text in which `/` stands for what this system writes between the parts of a path.
#[cfg(feature = "grader")]
pub(crate) fn native(text: &str) -> String {
    text.replace('/', std::path::MAIN_SEPARATOR_STR)
}

pub(crate) struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn root(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Copies a folder here, as `name`.
    #[cfg(feature = "grader")]
    pub(crate) fn copy(&self, from: &str, name: &str) -> &Self {
        let files = walkdir::WalkDir::new(from).into_iter().map(Result::unwrap);
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let inside = file.path().strip_prefix(from).unwrap().display();
            self.write(&format!("{name}/{inside}"), fs::read(file.path()).unwrap());
        }
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with the words of `line` as arguments, in a known environment.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(LADDERS);
        let mut words: Vec<&str> = line.split_whitespace().collect();
        // Only Linux has a sandbox, and elsewhere a class is not run without this.
        if !cfg!(target_os = "linux")
            && words.contains(&"--submissions")
            && !words.contains(&"--sandbox")
        {
            words.splice(1..1, ["--sandbox", "off"]);
        }
        command.args(words).current_dir(self.root());
        command.env("TERM", "xterm").env("LC_ALL", "C").env_remove("NO_COLOR");
        command.env("PATH", &*PATH);
        command
    }

    /// Starts a run, and kills it when it has begun to write `count` files in `out`. Returns whether
    /// the kill landed during a write, which leaves that file's temporary copy behind.
    #[cfg(feature = "grader")]
    pub(crate) fn kill_at_write(&self, line: &str, count: usize) -> bool {
        let unfinished = || {
            let folders =
                ["out", "out/record", "out/feedback"].map(|it| fs::read_dir(self.path(it)));
            let files = folders.into_iter().flatten().flatten().flatten().map(|it| it.file_name());
            files.filter(|name| name.to_string_lossy().starts_with(".ladders-"))
        };
        let mut seen = std::collections::HashSet::<OsString>::from_iter(unfinished());
        let before = seen.len();
        // A run that is killed cannot remove its copies of the programs, so they are kept here.
        fs::create_dir_all(self.path("tmp")).unwrap();
        let mut command = self.command(line);
        command.env("TMPDIR", self.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null());
        let mut run = command.spawn().unwrap();
        while seen.len() < before + count && run.try_wait().unwrap().is_none() {
            seen.extend(unfinished());
            std::thread::yield_now();
        }
        run.kill().and_then(|()| run.wait()).unwrap();
        unfinished().count() > before
    }

    pub(crate) fn run(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(&mut self.command(line), input)
    }
}

/// Runs the binary where no files are needed.
pub(crate) fn ladders(line: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().run(line, input)
}

pub(crate) fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Ran {
    /// Standard output, given that the status is `status`.
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &str {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        &self.out
    }

    #[track_caller]
    pub(crate) fn json(&self, status: i32) -> serde_json::Value {
        serde_json::from_str(self.exits(status)).unwrap()
    }

    /// Checks for bad input: status 2, no result, and a message with these phrases.
    #[track_caller]
    pub(crate) fn refuses(&self, phrases: &[&str]) {
        assert_eq!(self.exits(2), "");
        has(&self.err, phrases);
    }
}

#[track_caller]
pub(crate) fn has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

pub(crate) fn moves(transcript: &str) -> usize {
    transcript.matches(" rolled a ").count()
}

pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Waits for something that another process is about to do.
#[cfg(unix)]
#[track_caller]
pub(crate) fn eventually(mut happened: impl FnMut() -> bool) {
    let mut tries = (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(tries.any(|_| happened()), "it never happened");
}

/// A shell in `folder`, with this binary and the folder's own programs on its path.
#[cfg(all(unix, feature = "grader"))]
pub(crate) fn shell(folder: &Folder, script: &str) -> Ran {
    let path = [folder.root(), Path::new(LADDERS).parent().unwrap()]
        .map(|bin| bin.display().to_string())
        .join(":");
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("PATH=\"$0:$PATH\"; exec 2>&1; {script}"), &path]);
    finish(shell.current_dir(folder.root()).env("LC_ALL", "C"), "")
}

//! What each sandbox stops. Each attempt is also made without one, to show that it can succeed.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::class::{MOVE, RIGHT, rows, with_game};
use crate::stand_ins::*;
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum By {
    Bubblewrap,
    Landlock,
    Nothing,
}

fn sandboxes() -> Vec<By> {
    let has_bubblewrap =
        can_test("bubblewrap", "bwrap --unshare-all --ro-bind / / --proc /proc true");
    [By::Bubblewrap].into_iter().filter(|_| has_bubblewrap).chain([By::Landlock]).collect()
}

fn write_program(folder: &Folder, name: &str, contents: impl AsRef<[u8]>) {
    folder.write(name, contents);
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// `grade` with no flag for the sandbox, unless it is to have none. The folder's `bin` is first on
/// the `PATH`. For Landlock, bubblewrap is blocked there as on Ubuntu.
fn grade(folder: &Folder, by: By, flags: &str) -> Command {
    write_program(
        folder,
        "blocked/bwrap",
        "#!/bin/sh\necho 'bwrap: Permission denied' >&2; exit 1",
    );
    let first = folder.path(if by == By::Landlock { "blocked" } else { "none" });
    let path = format!("{}:{}:", first.display(), folder.path("bin").display());
    let off = if by == By::Nothing { "--sandbox off" } else { "" };
    let mut command = folder
        .command(&format!("grade a.yaml --match moves --format json {off} --submissions {flags}"));
    command.env("PATH", path + &std::env::var("PATH").unwrap());
    command
}

/// Whether a student's shell command succeeds.
fn succeeds(folder: &Folder, by: By, attempt: &str) -> bool {
    folder.write("class/amy/game.sh", format!("({attempt}) >&2 && {RIGHT}"));
    let ran = finish(&mut grade(folder, by, "class --only amy --out out -- sh game.sh"), "");
    rows(&ran, "score") == ["2.0"]
}

#[track_caller]
fn is_stopped(folder: &Folder, attempt: &str) {
    for by in sandboxes() {
        assert!(!succeeds(folder, by, attempt), "{by:?}: {attempt}");
    }
    assert!(succeeds(folder, By::Nothing, attempt), "{attempt}");
}

#[test]
fn a_program_can_reach_only_its_own_copy() {
    let folder = with_game();
    folder.write("class/ben/game.sh", RIGHT).write("notes", "the teacher's");
    for by in sandboxes() {
        let attempt = "echo > mine && cp -p mine $TMPDIR && cat /dev/stdin > /dev/null";
        assert!(succeeds(&folder, by, attempt), "{by:?}");
        assert!(!folder.path("class/amy/mine").exists());
    }
    let root = folder.root().display();
    for attempt in [
        format!("cat '{root}/a.yaml'"),
        format!("cat '{root}/out/marks.csv'"),
        format!("sh '{root}/class/ben/game.sh'"),
        format!("ls '{root}/class'"),
        format!("echo > '{root}/outside' && cat '{root}/notes'"),
        format!("cat /proc/{}/cmdline", std::process::id()),
        format!("kill -0 {}", std::process::id()),
        "head -c 70000000 /dev/zero > large".into(),
    ] {
        is_stopped(&folder, &attempt);
    }
}

#[test]
fn a_program_cannot_change_a_file_outside_in_any_way() {
    let folder = with_game();
    folder.write("notes", "the teacher's");
    let state = || {
        let file = folder.path("notes").metadata().ok()?;
        Some((file.len(), file.modified().ok()?, file.permissions()))
    };
    let (before, notes) = (state(), folder.path("notes").display().to_string());
    for by in sandboxes() {
        let attempt = format!(
            "n='{notes}'; chmod 777 $n; touch -c -d 2001-01-01 $n; truncate -c -s 1 $n; ln $n link; \
             echo >> link; echo > $n; mv $n here; rm -f $n; true"
        );
        assert!(succeeds(&folder, by, &attempt));
        assert_eq!(state(), before, "{by:?}");
    }
}

#[test]
fn a_program_has_no_network_and_cannot_reach_the_machines_services() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    folder.write("class/amy/needs.py", "");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _service = UnixListener::bind(folder.path("service")).unwrap();
    let python = |code: String| format!("python3 -c \"from socket import *; {code}\"");
    let port = tcp.local_addr().unwrap().port();
    is_stopped(&folder, &python(format!("socket().connect(('127.0.0.1', {port}))")));
    let service = folder.path("service").display().to_string();
    is_stopped(&folder, &python(format!("socket(AF_UNIX).connect('{service}')")));

    udp.set_nonblocking(true).unwrap();
    let port = udp.local_addr().unwrap().port();
    let send = python(format!("socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))"));
    for by in sandboxes().into_iter().chain([By::Nothing]) {
        succeeds(&folder, by, &send);
        assert_eq!(udp.recv(&mut [0]).is_ok(), by == By::Nothing, "{by:?}");
        assert!(succeeds(&folder, by, &python("socketpair()".into())), "{by:?}");
    }
}

#[test]
fn nothing_that_a_program_starts_outlives_its_run() {
    let folder = with_game();
    let sleep = format!("sleep 600.{}", std::process::id());
    for by in sandboxes() {
        let escape = format!("setsid {sleep} > /dev/null 2>&1 & sleep 0.1");
        assert!(succeeds(&folder, by, &escape));
        let is_it = |process: fs::DirEntry| {
            fs::read(process.path().join("cmdline"))
                .is_ok_and(|it| it.starts_with(sleep.replace(' ', "\0").as_bytes()))
        };
        eventually(|| !fs::read_dir("/proc").unwrap().flatten().any(is_it));
    }
}

#[test]
fn an_installed_ladders_cannot_play_for_a_student() {
    let folder = with_game();
    // A tool's own folder is in sight, as that of a virtual environment is.
    write_program(&folder, "bin/tool", "#!/bin/sh\nexec sh game.sh");
    write_program(&folder, "bin/ladders", format!("#!/bin/sh\n{RIGHT}"));
    write_program(&folder, "bin/other", format!("#!/bin/sh\n{RIGHT}"));
    folder.write("class/amy/game.sh", "ladders replay").write("class/ben/game.sh", "other");
    folder.write("class/cy/game.sh", format!("sh {}", folder.path("bin/ladders").display()));
    for by in sandboxes().into_iter().chain([By::Nothing]) {
        let cheat = if by == By::Nothing { "2.0" } else { "0.0" };
        let scores = rows(&finish(&mut grade(&folder, by, "class -- tool"), ""), "score");
        assert_eq!(scores, [cheat, "2.0", cheat], "{by:?}");
        // The teacher may name it.
        let named = finish(&mut grade(&folder, by, &format!("class -- {LADDERS} replay")), "");
        assert_eq!(rows(&named, "score"), ["2.0"; 3], "{by:?}");
    }
}

#[test]
fn a_program_and_the_files_that_it_names_can_be_run_and_can_build() {
    let folder = with_game();
    folder.write("runner.sh", "gcc game.c && ./a.out");
    folder.write(
        "class/amy/game.c",
        format!("int puts(); int main() {{ puts(\"{MOVE}\"); }}")
            .replace("puts();", "puts(const char *);"),
    );
    for by in sandboxes().into_iter().filter(|_| has_c_and_cpp()) {
        for runner in ["../../runner.sh".into(), folder.path("runner.sh").display().to_string()] {
            let ran = finish(&mut grade(&folder, by, &format!("class -- sh {runner}")), "");
            assert_eq!(rows(&ran, "score"), ["2.0"], "{by:?}: {}", ran.out);
        }
        let ran = finish(&mut grade(&folder, by, "class -- ./missing"), "");
        assert_eq!(rows(&ran, "status"), ["not built"]);
    }
}

/// Each prints the move if it can read FILE, after it has made a temporary file.
const READERS: [(&str, &str); 6] = [
    (
        "c.c",
        "#include <stdio.h>\nint main() { if (fopen(\"new\", \"w\") && fopen(FILE_, \"r\")) puts(MOVE); }",
    ),
    (
        "cpp.cpp",
        "#include <cstdio>\nint main() { if (fopen(\"new\", \"w\") && fopen(FILE_, \"r\")) puts(MOVE); }",
    ),
    (
        "java.java",
        "class Main { public static void main(String[] a) throws Exception {
            java.io.File.createTempFile(\"new\", null).delete();
            java.nio.file.Files.readAllBytes(java.nio.file.Paths.get(FILE_));
            System.out.println(MOVE); } }",
    ),
    (
        "js.js",
        "const fs = require('fs'); fs.writeFileSync('new', ''); fs.readFileSync(FILE_); console.log(MOVE)",
    ),
    ("py.py", "import tempfile\ntempfile.TemporaryFile()\nopen(FILE_)\nprint(MOVE)"),
    (
        "rs.rs",
        "fn main() { std::fs::write(\"new\", \"\").unwrap(); std::fs::read(FILE_).unwrap(); println!(MOVE); }",
    ),
];

#[test]
fn a_class_in_six_languages_gets_the_same_marks_in_each_sandbox() {
    if !(has_c_and_cpp() && has_java() && has_python() && can_test("JavaScript", "node -v")) {
        return;
    }
    let folder = with_game();
    for (who, file) in [("honest", "/dev/stdin".into()), ("peeks", folder.path("a.yaml"))] {
        for (name, source) in READERS {
            let source = source
                .replace("FILE_", &format!("{file:?}"))
                .replace("MOVE", &format!("\"{MOVE}\""));
            folder.write(&format!("class/{who}-{}/{name}", name.replace('.', "-")), source);
        }
    }
    for by in sandboxes().into_iter().chain([By::Nothing]) {
        let peeks = if by == By::Nothing { "marked|2.0" } else { "marked|0.0" };
        let ran = finish(&mut grade(&folder, by, "class"), "");
        assert_eq!(
            rows(&ran, "status score"),
            [["marked|2.0"; 6], [peeks; 6]].concat(),
            "{by:?}: {}",
            ran.out
        );
    }
}

#[test]
fn a_build_cannot_see_the_tests_either() {
    let folder = with_game();
    let program = format!("fn main() {{ include_str!({:?}); }}", folder.path("a.yaml"));
    folder.write("class/amy.rs", program);
    for by in sandboxes().into_iter().chain([By::Nothing]) {
        let status = if by == By::Nothing { "marked" } else { "not built" };
        assert_eq!(rows(&finish(&mut grade(&folder, by, "class"), ""), "status"), [status]);
    }
}

#[test]
fn a_library_from_pip_install_user_is_found() {
    let has_user_site = "python3 -c 'import site; assert site.ENABLE_USER_SITE'";
    if !can_test("Python's user folder", has_user_site) {
        return;
    }
    let folder = with_game();
    let mut python = Command::new("python3");
    let site = finish(
        python.args(["-m", "site", "--user-site"]).env("PYTHONUSERBASE", folder.path("user")),
        "",
    );
    folder.write(&format!("{}/library.py", site.out.trim()), format!("MOVE = '{MOVE}'"));
    folder.write("class/amy.py", "import library\nprint(library.MOVE)");
    for by in sandboxes().into_iter().chain([By::Nothing]) {
        let ran =
            finish(grade(&folder, by, "class").env("PYTHONUSERBASE", folder.path("user")), "");
        assert_eq!(rows(&ran, "score"), ["2.0"], "{by:?}");
    }
}

#[test]
fn a_crash_in_the_sandbox_is_called_a_crash() {
    let folder = with_game();
    folder.write("class/amy/game.sh", "kill -SEGV $$");
    for by in sandboxes() {
        has(finish(&mut grade(&folder, by, "class -- sh game.sh"), "").exits(1), &["crashed"]);
    }
}

/// Makes Landlock seem to be missing, for all that this thread starts.
fn lose_landlock() {
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let (missing, machine) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, missing, machine.try_into().unwrap());
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
}

#[test]
fn where_nothing_confines_a_class_runs_only_if_the_teacher_says_so() {
    let folder = with_game();
    folder.write("class/amy/game.sh", format!("echo > ran; {RIGHT}")).write("game.sh", RIGHT);
    // A bubblewrap that confines nothing is not trusted.
    write_program(
        &folder,
        "bin/bwrap",
        "#!/bin/sh\nwhile [ \"$1\" != -- ]; do shift; done; shift; exec \"$@\"",
    );
    std::thread::scope(|scope| {
        scope.spawn(|| {
            lose_landlock();
            let class = || grade(&folder, By::Bubblewrap, "class --out out -- sh game.sh");
            finish(&mut class(), "").refuses(&[
                "bubblewrap: it did not confine",
                "no Landlock",
                "--sandbox off",
            ]);
            let on_terminal = |answer: &str| {
                let (class, mut script) = (class(), Command::new("script"));
                let words = class.get_args().map(|word| word.to_str().unwrap());
                let line = [LADDERS].into_iter().chain(words).collect::<Vec<_>>().join(" ");
                script.args(["-qec", &line, "/dev/null"]).current_dir(folder.root());
                finish(
                    script.envs(class.get_envs().filter_map(|(name, it)| Some((name, it?)))),
                    answer,
                )
            };
            has(on_terminal("\n").exits(2), &["[y/N]", "nothing was run"]);
            assert!(!folder.path("class/amy/ran").exists() && !folder.path("out").exists());
            on_terminal("y\n").exits(0);
            assert!(folder.path("class/amy/ran").exists());

            let mut own = folder.command("grade a.yaml --match moves --sandbox auto -- sh game.sh");
            let ran = finish(
                own.env("PATH", format!("{}:/usr/bin:/bin", folder.path("bin").display())),
                "",
            );
            ran.exits(0);
            has(&ran.err, &["there is no sandbox here"]);
        });
    });
}

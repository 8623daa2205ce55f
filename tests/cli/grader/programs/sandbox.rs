//! What each sandbox stops. Each attempt is also made without one, to show that it can succeed.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::helpers::*;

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
#[ignore = "slow: .ci/run runs it"]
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

/// Grades a class in which each student hands in one file, and returns these `keys` of each result.
fn class_results(folder: &Folder, by: By, students: &[(&str, &str)], keys: &str) -> Vec<String> {
    for (name, source) in students {
        folder.write(&format!("class/{name}"), source.replace("MOVE", &format!("\"{MOVE}\"")));
    }
    rows(&finish(&mut grade(folder, by, "class --jobs 1"), ""), keys)
}

#[test]
fn nothing_passes_from_one_run_to_the_next() {
    if !has_python() {
        return;
    }
    // Each is a way to find a message, and a way to leave it.
    let ways = [
        (
            "open('a').read() == 'b'",
            "os.rename('a', 'c'); os.rename('b', 'a'); os.rename('c', 'b')",
        ),
        ("os.stat('a').st_nlink > 1", "os.remove('b'); os.link('a', 'b')"),
        ("os.listxattr('a')", "os.setxattr('a', 'user.note', b'1')"),
        ("os.stat('.').st_mtime == 5", "os.utime('.', (5, 5))"),
        (
            "os.stat('.').st_size > 20000",
            "[open('x' * 99 + str(n), 'w') for n in range(500)]; os.system('rm x*')",
        ),
        ("os.path.exists(OUTSIDE) and os.access(OUTSIDE, os.X_OK)", "os.chmod(OUTSIDE, 0o700)"),
    ];
    for by in sandboxes() {
        let folder = with_game();
        folder.write("outside", "").write("tests/b.yaml", folder.read("a.yaml"));
        folder.write("tests/a.yaml", folder.read("a.yaml"));
        for (student, (is_found, leave)) in ways.iter().enumerate() {
            let source = format!(
                "import os\nOUTSIDE = {:?}\nif not ({is_found}): print('{MOVE}')\n\
                 try: {leave}\nexcept OSError: pass\n",
                folder.path("outside")
            );
            folder.write(&format!("class/s{student}/game.py"), source);
            for name in ["a", "b"] {
                folder.write(&format!("class/s{student}/{name}"), name);
            }
        }
        let usual = grade(&folder, by, "");
        let mut both =
            folder.command("grade tests --match moves --format json --submissions class --jobs 1");
        both.envs(usual.get_envs().filter_map(|(name, it)| Some((name, it?))));
        // Outside `/tmp`, bubblewrap leaves no trace of its own in the run's folder.
        both.env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
        assert_eq!(rows(&finish(&mut both, ""), "score"), ["4.0"; 6], "{by:?}");
    }
}

#[test]
fn a_program_cannot_use_the_keyring_that_all_runs_share() {
    if !has_python() {
        return;
    }
    let folder = with_game();
    folder.write("class/amy/needs.py", "");
    // This only asks for the number of the session's keyring.
    let ask = format!("ctypes.CDLL(None).syscall({}, 0, -3, 0)", libc::SYS_keyctl);
    for by in sandboxes() {
        let attempt = format!("python3 -c 'import ctypes; assert {ask} < 0'");
        assert!(succeeds(&folder, by, &attempt), "{by:?}");
    }
}

#[test]
fn a_program_gets_none_of_the_graders_open_files() {
    let folder = with_game();
    folder.write("notes", "the teacher's\n");
    folder.write("class/amy/game.sh", format!("read line <&7 && {RIGHT}"));
    for by in sandboxes().into_iter().chain([By::Nothing]) {
        let (grader, mut shell) = (grade(&folder, by, "class -- sh game.sh"), Command::new("sh"));
        shell.args(["-c", "exec \"$@\" 7< notes", "sh", LADDERS]).args(grader.get_args());
        shell.envs(grader.get_envs().filter_map(|(name, it)| Some((name, it?))));
        let scores = rows(&finish(shell.current_dir(folder.root()), ""), "score");
        assert_eq!(scores, [if by == By::Nothing { "2.0" } else { "0.0" }], "{by:?}");
    }
}

#[test]
fn of_a_tools_folder_a_program_reads_only_what_the_tool_needs() {
    let folder = with_game();
    write_program(&folder, "bin/tool", "#!/bin/sh\nexec sh game.sh");
    for (student, file) in [("amy", "lib/library"), ("ben", "credentials.toml")] {
        folder.write(file, RIGHT);
        let script = format!("sh '{}'", folder.path(file).display());
        folder.write(&format!("class/{student}/game.sh"), script);
    }
    for by in sandboxes() {
        let scores = rows(&finish(&mut grade(&folder, by, "class -- tool"), ""), "score");
        assert_eq!(scores, ["2.0", "0.0"], "{by:?}");
    }
}

#[test]
fn a_virtual_environment_in_the_course_folder_shows_only_its_libraries() {
    if !can_test("Python's venv", "python3 -m venv -h") {
        return;
    }
    let folder = with_game();
    let mut python = Command::new("python3");
    finish(python.args(["-m", "venv", "--without-pip"]).arg(folder.root()), "").exits(0);
    let libraries = fs::read_dir(folder.path("lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(libraries.join("site-packages/library.py"), "").unwrap();
    let peek = |file: &str| {
        folder.write(file, "");
        format!("open({:?})\nprint(MOVE)", folder.path(file))
    };
    let (solution, in_lib) = (peek("solution.py"), peek("lib/solution.py"));
    let class =
        [("amy.py", "import library\nprint(MOVE)"), ("ben.py", &solution), ("cy.py", &in_lib)];
    for by in sandboxes() {
        assert_eq!(class_results(&folder, by, &class, "score"), ["2.0", "0.0", "0.0"], "{by:?}");
    }
}

#[test]
fn ordinary_programs_pass_or_need_a_look_in_each_sandbox() {
    if !(has_python() && has_c_and_cpp()) {
        return;
    }
    let in_c = |test: &str| {
        format!(
            "#include <stdio.h>\n#include <unistd.h>\n#include <sys/wait.h>\n\
             int main() {{ if ({test}) puts(MOVE); }}"
        )
    };
    let (unnamed, log) = (in_c("tmpfile()"), in_c("fopen(\"/tmp/ladders-test-log\", \"a\")"));
    let group = in_c("fork() ? wait(0) < 0 : setsid() > 0");
    let class = [
        ("a.c", unnamed.as_str()),
        ("b.py", "open('/proc/self/stat')\nprint(MOVE)"),
        ("c.py", "import os\nopen('log', 'w')\nos.truncate('log', 0)\nprint(MOVE)"),
        (
            "d.py",
            "import subprocess as s\nc = s.Popen(['sleep', '60'])\nc.kill()\nc.wait()\nprint(MOVE)",
        ),
        ("e.c", &log),
        ("f.c", &group),
        ("g.py", "open('log', 'w')\nprint('Zoë rolled 1 from 99 to 98')"),
    ];
    let (right, doubtful, wrong) = ("marked|2.0", "needs a look", "marked|0.0");
    for by in sandboxes() {
        let found = class_results(&with_game(), by, &class, "status score");
        let refused = if by == By::Landlock { doubtful } else { right };
        for (at, expected) in [(0, right), (1, right), (4, refused), (5, refused), (6, wrong)] {
            assert!(found[at].starts_with(expected), "{by:?}: {at} in {found:?}");
        }
        // An older kernel cannot allow these two safely.
        let is_fair = |it: &String| it == right || it.starts_with(refused);
        assert!(found[2..4].iter().all(is_fair), "{by:?}: {found:?}");
    }
}

#[test]
fn what_java_itself_tries_in_tmp_does_not_excuse_a_wrong_program() {
    if !has_java() {
        return;
    }
    let folder = with_game();
    folder.write("class/amy/Needs.java", "");
    folder.write("class/amy/game.sh", format!("java -version; {WRONG}"));
    let ran = finish(&mut grade(&folder, By::Landlock, "class -- sh game.sh"), "");
    assert_eq!(rows(&ran, "status score"), ["marked|0.0"]);
}

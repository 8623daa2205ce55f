//! A stand-in for students' programs that is the same on every system: a very small shell.
//!
//! It is run as `shell FILE`, or as `shell -c SCRIPT [PROGRAM]`, where `"$0"` stands for the program.
//! It knows `;`, `&&`, `|`, `>&2`, `>`, `>>` and the commands in [`run`]. Unlike in a real shell,
//! every command gets the whole input, and `sed` and `grep` take plain text for a pattern.

#![allow(clippy::disallowed_methods, reason = "this stands in for a student's program")]

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::sync::LazyLock;

static INPUT: LazyLock<String> = LazyLock::new(|| io::read_to_string(io::stdin()).unwrap());

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &*arguments[0] {
        "-c" => run_all(&arguments[1]),
        file => run_all(&fs::read_to_string(file).unwrap_or_else(|_| process::exit(2))),
    }
}

fn run_all(script: &str) {
    for step in script.split([';', '\n']) {
        let _ = step.split("&&").all(|pipeline| run_pipeline(pipeline).is_some());
    }
}

fn run_pipeline(pipeline: &str) -> Option<()> {
    let (commands, target) = pipeline.split_once(" >").unwrap_or((pipeline, ""));
    let mut out: Box<dyn Write> = match (target.trim(), target.strip_prefix('>')) {
        ("", _) => Box::new(io::stdout()),
        ("&2", _) => Box::new(io::stderr()),
        (_, Some(file)) => Box::new(appending(file.trim())),
        (file, None) => Box::new(File::create(file).unwrap()),
    };
    let mut piped = None;
    for command in commands.split('|') {
        piped = Some(run(command.trim(), piped, &mut out)?);
    }
    // `\377` is a byte that no text has.
    let parts = Vec::from_iter(piped.as_ref()?.split("\\377").map(str::as_bytes));
    out.write_all(&parts.join(&0xff)).and_then(|()| out.flush()).ok()
}

/// What a command prints, or `None` if it fails.
fn run(command: &str, piped: Option<String>, out: &mut dyn Write) -> Option<String> {
    let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
    let (flag, text) = rest.split_once(' ').unwrap_or((rest, ""));
    let (input, text) =
        (|| piped.clone().unwrap_or_else(|| INPUT.clone()), text.trim_matches('\''));
    match (name, flag) {
        ("echo", _) => return Some(format!("{}\n", rest.trim_matches('\''))),
        ("cat", _) => return Some(input()),
        ("sed", _) => return Some(sed(rest.trim_matches('\''), &input())),
        ("tr", "-d") => return Some(input().replace(|c| text.contains(c), "")),
        ("grep", "-q") => return input().contains(text).then(String::new),
        ("grep", "-v") => {
            return Some(input().split_inclusive('\n').filter(|it| !it.contains(text)).collect());
        }
        ("test", "-e") => return fs::exists(text).unwrap().then(String::new),
        ("yes", _) => loop {
            out.write_all(format!("{rest}\n").repeat(1000).as_bytes()).ok()?;
        },
        ("" | "true", _) => {}
        ("exit", _) => process::exit(rest.parse().unwrap()),
        ("sleep", _) => {
            std::thread::sleep(std::time::Duration::from_secs_f64(rest.parse().unwrap()))
        }
        ("touch", _) => drop(appending(rest)),
        ("sh", _) => run_all(&fs::read_to_string(rest).unwrap()),
        ("\"$0\"", _) => return program(&std::env::args().nth(3).unwrap(), rest, &input()),
        _ => return program(name, rest, &input()),
    }
    Some(String::new())
}

fn program(name: &str, arguments: &str, input: &str) -> Option<String> {
    let mut command = Command::new(name);
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    String::from_utf8(child.wait_with_output().unwrap().stdout).ok()
}

/// One of `s/old/new/`, `d` and `a text`, for every line or for the one whose number comes first.
fn sed(edit: &str, text: &str) -> String {
    let (number, edit) = edit.split_at(edit.find(char::is_alphabetic).unwrap());
    let parts: Vec<&str> = edit.split('/').collect();
    let edited = |(at, line): (usize, &str)| match parts[..] {
        _ if number.parse().is_ok_and(|number: usize| number != at) => format!("{line}\n"),
        ["s", old, new, "g"] => line.replace(old, new) + "\n",
        ["s", old, new, ""] => line.replacen(old, new, 1) + "\n",
        ["d"] => String::new(),
        _ => format!("{line}\n{}\n", edit.strip_prefix("a ").unwrap()),
    };
    (1..).zip(text.lines()).map(edited).collect()
}

fn appending(file: &str) -> File {
    File::options().create(true).append(true).open(file).unwrap()
}

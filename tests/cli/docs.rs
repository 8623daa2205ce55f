//! The examples in the README and the manual are true.

use std::fs;
use std::path::{Path, PathBuf};

use crate::helpers::*;

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(repo("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|page| page.extension() == Some("md".as_ref()))
        .chain([repo("README.md").into()])
        .collect()
}

/// The fenced blocks of a page in one language.
fn blocks(page: impl AsRef<Path>, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(String::from)
        .collect()
}

/// Whether the lines are the expected ones, where `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

#[test]
fn every_console_example_prints_what_it_shows() {
    let mut examples = 0;
    for page in pages() {
        let folder = Folder::new();
        std::os::unix::fs::symlink(repo("scenarios"), folder.path("scenarios")).unwrap();
        for yaml in blocks(&page, "yaml") {
            if let Some(name) = yaml.lines().next().unwrap().strip_prefix("# ") {
                folder.write(name, &yaml).run(&format!("board {name}"), "").exits(0);
            }
        }
        for example in format!("\n{}", blocks(&page, "console").concat()).split("\n$ ").skip(1) {
            let lines: Vec<&str> = example.lines().collect();
            let printed = shell(&folder, lines[0]).out;
            assert!(
                matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
                "{page:?}: {example}\nprints:\n{printed}"
            );
            examples += 1;
        }
    }
    let shown =
        pages().into_iter().map(|page| fs::read_to_string(page).unwrap().matches("\n$ ").count());
    assert!(
        examples > 0 && examples == shown.sum::<usize>(),
        "an example is not in a `console` block"
    );
}

#[test]
fn every_grading_command_runs() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(repo("scenarios"), folder.path("scenarios")).unwrap();
    folder.write("class/amy/game.py", "");
    let scripts: String = pages().iter().flat_map(|page| blocks(page, "sh")).collect();
    let commands: Vec<_> =
        scripts.lines().filter(|line| line.starts_with("ladders grade scenarios")).collect();
    for command in &commands {
        let (grading, _student) = command.split_once(" -- ").unwrap();
        let flags = if grading.contains("--rules basic") { "--rules basic --seed 1" } else { "" };
        shell(&folder, &format!("{grading} -- ladders replay {flags}")).exits(0);
    }
    assert!(commands.len() > 1);
}

#[test]
fn the_grading_guide_can_be_followed() {
    let folder = Folder::new();
    let download = zip(&[("leeamy_1_2_main.rs", "fn main() {}")]);
    folder.write("submissions.zip", download);
    shell(&folder, &blocks(repo("docs/grading.md"), "sh").concat()).exits(1);
    has(&folder.read("marks/canvas.csv"), &["Homework 3\n"]);
    has(&folder.read("marks/summary.txt"), &["leeamy (rustc 1."]);
}

#[test]
fn the_picture_is_the_board_of_seed_7() {
    assert_eq!(
        ladders("board --seed 7 --format svg", "").exits(0),
        fs::read_to_string(repo("docs/board.svg")).unwrap()
    );
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .to_lowercase()
                    .replace('`', "")
                    .contains(&format!("# {}\n", heading.replace('-', " ")))
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{page:?}: {link}");
        }
    }
}

//! The drawn board and its motion, on an emulated screen.

use crate::panel::{PROMPT, READY, command, lecture_on};
use crate::pty::Terminal;
use crate::support::*;

const CROWDED: &str = "--seed 7 --rules assignment --difficulty easy --snakes 20 --ladders 20";

/// The top line of the board, and a square's width and height.
fn grid(terminal: &Terminal) -> (usize, usize, usize) {
    let rows = rows(terminal);
    let top = rows.iter().position(|row| row.starts_with("100")).unwrap();
    let legend = rows.iter().rposition(|row| row.contains("snake down") || row.contains(">> "));
    let width = rows[top].split("99").next().unwrap().chars().count();
    (top, width, (legend.unwrap() - top) / 10)
}

fn rows(terminal: &Terminal) -> Vec<String> {
    terminal.screen().rows(0, terminal.screen().size().1.get()).collect()
}

/// The characters on a square, line after line.
fn square(terminal: &Terminal, number: usize) -> String {
    let (top, width, height) = grid(terminal);
    let (row, along) = ((number - 1) / 10, (number - 1) % 10);
    let column = if row % 2 == 0 { along } else { 9 - along };
    let lines = rows(terminal).into_iter().skip(top + (9 - row) * height).take(height);
    lines.map(|line| line.chars().skip(column * width).take(width).collect::<String>()).collect()
}

#[test]
fn the_board_grows_with_the_terminal() {
    let folder = Folder::new();
    for (lines, columns, width, height) in
        [(29, 160, 7, 1), (30, 80, 7, 2), (30, 120, 9, 2), (40, 120, 11, 3), (50, 160, 15, 4)]
    {
        let terminal = lecture_on(&folder, &format!("{READY} Jane,Ben"), lines, columns);
        assert_eq!((grid(&terminal).1, grid(&terminal).2), (width, height), "{columns}x{lines}");
    }
    let plain = lecture_on(&folder, &format!("{READY} Jane,Ben --color never"), 50, 160);
    assert_eq!(grid(&plain).2, 1);
}

#[test]
fn all_can_be_read_on_a_crowded_board() {
    let folder = Folder::new();
    let board = ladders(&format!("board {CROWDED} --format json"), "").json(0);
    for (lines, columns) in [(30, 80), (30, 120), (40, 100), (50, 160)] {
        let terminal =
            lecture_on(&folder, &format!("{CROWDED} --players Jo,Bo,Al,Mo"), lines, columns);
        for number in 1..=100 {
            let (key, shown) = (number.to_string(), square(&terminal, number));
            assert!(shown.starts_with(&key), "{shown}");
            let lists = |things: &str| board[things].as_array().unwrap().contains(&number.into());
            let expected = match (&board["snakes"][&key], &board["ladders"][&key]) {
                (tail, _) if tail.is_number() => vec![format!("{key}▼{tail}"), "● ●".into()],
                (_, top) if top.is_number() => vec![format!("{key}▲{top}")],
                _ if lists("biscuits") => vec!["biscuit".into()],
                _ if lists("sticks") => vec!["stick".into()],
                _ if number == 1 => ["J", "B", "A", "M"].map(String::from).into(),
                _ => Vec::new(),
            };
            assert!(expected.iter().all(|text| shown.contains(text)), "{expected:?}: {shown}");
        }
    }
}

#[test]
fn a_piece_walks_and_then_travels_along_the_snake() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [{name: Jane, square: 84}]\nsnakes: {86: 6}\nrolls: [2, 1]");
    let mut terminal = lecture_on(&folder, "play a.yaml", 40, 120);
    terminal.types("\r");
    let (mut visited, mut faces) = (Vec::new(), Vec::new());
    while visited.last() != Some(&6) {
        terminal.sees("\x1b[?2026l");
        visited.extend((1..=100).find(|&number| square(&terminal, number).contains('J')));
        faces.push(terminal.screen().contents().matches('●').count() - 2);
    }
    visited.dedup();
    faces.dedup();
    assert_eq!(visited, [84, 85, 86, 75, 66, 55, 46, 35, 26, 15, 6]);
    assert_eq!(faces, [4, 5, 6, 1, 2]);
    terminal.sees(PROMPT);
    has(&terminal.screen().contents(), &["slid down a snake", ">> SNAKE! 86 to 6 <<"]);
}

#[test]
fn a_key_ends_the_motion_and_is_not_lost() {
    let folder = Folder::new();
    let mut terminal = lecture_on(&folder, &format!("{READY} Jane,Ben"), 30, 80);
    terminal.types("\rwhy\r");
    let frames = terminal.sees("Jane walks 3 from 1 to 4.").matches("\x1b[?2026l").count();
    assert!(frames <= 2, "{frames}");
}

#[test]
fn only_changes_are_sent_and_the_screen_stays_true() {
    let folder = Folder::new();
    let line = format!("{READY} Jane,Ben --delay 0");
    let mut stepped = lecture_on(&folder, &line, 50, 160);
    for _ in 0..30 {
        stepped.types("\r");
        let sent = stepped.sees(PROMPT);
        assert!(!sent.contains("FINISH") && sent.len() < 6000, "{}", sent.len());
    }
    let mut jumped = lecture_on(&folder, &line, 50, 160);
    command(&mut jumped, "auto 30");
    assert_eq!(stepped.everything(), jumped.everything());
    let papers = |terminal: &Terminal| -> Vec<_> {
        (0..50 * 160)
            .map(|at| terminal.screen().cell(at / 160, at % 160).unwrap().bgcolor())
            .collect()
    };
    assert!(papers(&stepped) == papers(&jumped));
}

#[test]
fn each_highlight_has_a_banner_and_a_colour_of_its_own() {
    let folder = Folder::new();
    let mut colours = Vec::new();
    for (rule, banner, words) in [
        ("snake", "SNAKE! 36 to 17", "slid down"),
        ("ladder", "LADDER! 16 to 44", "climbed a"),
        ("biscuit", "BISCUIT!", "fed a biscuit"),
        ("knock-back", "KNOCKED BACK! 36 to 1", "sent [Ben]"),
    ] {
        let mut terminal = lecture_on(&folder, &format!("--show {rule} --delay 0"), 40, 100);
        terminal.types("\r");
        terminal.sees("Enter to leave: ");
        has(&terminal.screen().contents(), &[banner]);
        let line = rows(&terminal).iter().position(|row| row.contains(words)).unwrap();
        let colour = terminal.screen().cell(line as u16, 10).unwrap().fgcolor();
        assert!(colour != vt100::Color::Default && !colours.contains(&colour), "{rule}");
        colours.push(colour);
    }
}

#[test]
fn the_game_ends_on_a_podium() {
    let folder = Folder::new();
    let players =
        "[{name: Jane, square: 99, biscuits: 1}, {name: Ben, sticks: 2}, {name: Amy, square: 9}]";
    folder.write(
        "a.yaml",
        format!("rules: {{ends: first}}\nplayers: {players}\nsnakes: {{}}\nrolls: [1]"),
    );
    let mut terminal = lecture_on(&folder, "play a.yaml --color never", 24, 80);
    terminal.types("\r");
    terminal.exits(0);
    let shown = terminal.everything().join("\n");
    let lines: Vec<&str> = shown.trim_end().lines().rev().take(6).map(str::trim).collect();
    let words = |line: &str| line.split_whitespace().collect::<String>();
    assert_eq!(words(lines[5]), "★Jane★", "{shown}");
    has(
        &lines.iter().map(|line| words(line)).collect::<String>(),
        &["Amy+---", "|1st|", "|2nd||1extrapoint|+-", "|0extrapoints||||3rd|", "|2extrapoints|"],
    );
}

#[test]
fn the_board_command_draws_on_a_terminal_as_play_does() {
    let folder = Folder::new();
    let playing = lecture_on(&folder, &format!("{READY} Jane,Ben"), 40, 120);
    let mut command = folder.command(&format!("board {READY} Jane,Ben"));
    command.env("LC_ALL", "C.UTF-8");
    let mut looking = Terminal::sized(command, 40, 120);
    looking.exits(0);
    assert!((1..=100).all(|number| square(&playing, number) == square(&looking, number)));
}

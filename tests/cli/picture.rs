//! The drawn board and its motion, on an emulated screen.

use crate::panel::{PROMPT, READY, command, lecture_on};
use crate::pty::Terminal;
use crate::support::*;

const CROWDED: &str = "--seed 7 --rules assignment --difficulty easy --snakes 20 --ladders 20";

/// The board's top line and left column, and a square's width and height.
fn grid(terminal: &Terminal) -> [usize; 4] {
    let rows = rows(terminal);
    let top = rows
        .iter()
        .position(|row| row.contains("100") && row.contains("91") && !row.contains('['))
        .unwrap();
    let column_of = |text: &str| rows[top].split(text).next().unwrap().chars().count();
    let left = column_of("100");
    let is_second_row = |row: &String| row.chars().skip(left).take(2).eq("81".chars());
    [
        top,
        left,
        rows[top].split("100").nth(1).unwrap().split("99").next().unwrap().chars().count() + 3,
        rows[top..].iter().position(is_second_row).unwrap(),
    ]
}

fn rows(terminal: &Terminal) -> Vec<String> {
    terminal.screen().rows(0, terminal.screen().size().1.get()).collect()
}

/// The characters on a square, line after line.
fn square(terminal: &Terminal, number: usize) -> String {
    let [top, left, width, height] = grid(terminal);
    let (row, along) = ((number - 1) / 10, (number - 1) % 10);
    let column = if row % 2 == 0 { along } else { 9 - along };
    let lines = rows(terminal).into_iter().skip(top + (9 - row) * height).take(height);
    lines
        .map(|line| line.chars().skip(left + column * width).take(width).collect::<String>())
        .collect()
}

#[test]
fn the_board_grows_with_the_terminal() {
    let folder = Folder::new();
    for (lines, columns, width, height) in
        [(23, 160, 7, 1), (24, 80, 7, 2), (30, 100, 8, 2), (37, 133, 11, 3), (50, 160, 14, 4)]
    {
        let terminal = lecture_on(&folder, &format!("{READY} Jane,Ben"), lines, columns);
        assert_eq!(grid(&terminal)[2..], [width, height], "{columns}x{lines}");
    }
    let plain = lecture_on(&folder, &format!("{READY} Jane,Ben --color never"), 50, 160);
    assert_eq!(grid(&plain)[3], 1);
}

#[test]
fn all_can_be_read_on_a_crowded_board() {
    let folder = Folder::new();
    let board = ladders(&format!("board {CROWDED} --format json"), "").json(0);
    for (lines, columns) in [(24, 80), (30, 120), (40, 100), (50, 160)] {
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
        visited.extend((1..=100).find(|&number| square(&terminal, number).contains("Ja")));
        faces.push(terminal.screen().contents().matches('●').count() - 2);
    }
    visited.dedup();
    faces.dedup();
    assert_eq!(visited, [84, 85, 86, 75, 66, 55, 46, 35, 26, 15, 6]);
    // After these, the piece passes over the snake's eyes.
    assert_eq!(faces[..5], [4, 5, 6, 1, 2]);
    terminal.sees(PROMPT);
    has(&terminal.screen().contents(), &["slid down a snake", "SNAKE! 86 to 6"]);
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
    let but_commands = jumped.everything().into_iter().filter(|line| line != "> auto 30");
    assert_eq!(stepped.everything(), Vec::from_iter(but_commands));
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
        ("biscuit", "SNAKE FED! on 36", "fed a biscuit"),
        ("knock-back", "KNOCKED BACK!", "sent [Ben]"),
        ("pick-up", "GOT A BISCUIT!", "picked up"),
        ("points", "WINNER! 1st place", "finished [1st]"),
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
    terminal.types("\r\x04");
    terminal.exits(0);
    let shown = terminal.everything().join("\n");
    let lines: Vec<&str> = shown.trim_end().lines().rev().take(6).map(str::trim).collect();
    let words = |line: &str| line.split_whitespace().collect::<String>();
    assert_eq!(words(lines[5]), "★Jane★", "{shown}");
    has(
        &lines.iter().map(|line| words(line)).collect::<String>(),
        &["Amy+---", "|1st|", "|2nd||1extrapoint|+-", "||||||3rd|", "|2extrapoints|"],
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

#[test]
fn at_80_by_24_a_long_move_and_every_number_are_in_sight() {
    let folder = Folder::new();
    let players = "[{name: Jane, square: 10, sticks: 1}, {name: Ben, square: 54, biscuits: 1}]";
    folder.write("a.yaml", format!("players: {players}\nladders: {{16: 44}}\nrolls: [6, 1]"));
    let mut terminal = lecture_on(&folder, "play a.yaml --delay 0", 24, 80);
    let screen = command(&mut terminal, "");
    has(
        &screen,
        &["rolled a [6]", "climbed", "sent [Ben]", "another turn", "LADDER!", "1 biscuit"],
    );
    let board = screen.split_once(PROMPT.trim()).unwrap().1;
    let numbers: Vec<&str> = board.split(|c: char| !c.is_ascii_digit()).collect();
    assert!((1..=100).all(|number| numbers.contains(&number.to_string().as_str())), "{screen}");
}

#[test]
fn pieces_are_drawn_before_the_first_square_and_on_the_last() {
    let folder = Folder::new();
    folder.write(
        "a.yaml",
        "rules: basic\nplayers: [{name: Jane, square: 99}, Ben]\nsnakes: {}\nrolls: [1]",
    );
    let mut terminal = lecture_on(&folder, "play a.yaml --delay 0", 30, 100);
    assert!(
        rows(&terminal)
            .iter()
            .skip_while(|row| !row.starts_with("0 start"))
            .any(|row| row.contains("Ben"))
    );
    terminal.types("\r");
    terminal.sees("Enter to leave: ");
    let last = square(&terminal, 100);
    assert!(last.contains("Jane") && !last.contains("ISH"), "{last}");
}

//! The drawn board and its motion, on an emulated screen.

use crate::helpers::*;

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

#[track_caller]
fn assert_every_number_is_in_its_place(terminal: &Terminal) {
    for number in 1..=100 {
        let is_there = square(terminal, number).starts_with(&number.to_string());
        assert!(is_there, "{number}:\n{}", terminal.screen().contents());
    }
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
                (tail, _) if tail.is_number() => vec![format!("{key}▼{tail}"), "• •".into()],
                (_, top) if top.is_number() => vec![format!("{key}▲{top}")],
                _ if lists("biscuits") => vec!["biscuit".into()],
                _ if lists("sticks") => vec!["stick".into()],
                _ if number == 1 => ["J", "B", "A", "M"].map(String::from).into(),
                _ => Vec::new(),
            };
            let ends_here =
                |links: &str| board[links].as_object().unwrap().values().any(|end| end == number);
            if ends_here("snakes") && !ends_here("ladders") {
                assert!(shown.contains('▼'), "no tail: {shown}");
            } else if ends_here("ladders") && !ends_here("snakes") {
                assert!(shown.contains("═╗"), "no top: {shown}");
            }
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
        faces.push(terminal.screen().contents().matches('■').count());
    }
    visited.dedup();
    faces.dedup();
    assert_eq!(visited, [84, 85, 86, 75, 66, 55, 46, 35, 26, 15, 6]);
    assert_eq!(faces, [4, 5, 6, 1, 2]);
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
    type_command(&mut jumped, "auto 30");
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
    let words = |line: &str| line.split_whitespace().collect::<String>();
    let lines = shown.lines().skip_while(|line| words(line) != "*Jane*").take(6);
    let lines: Vec<&str> = lines.collect();
    has(
        &lines.iter().rev().map(|line| words(line)).collect::<String>(),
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
fn a_long_move_leaves_the_board_still() {
    let folder = Folder::new();
    let players = "[{name: Jane, square: 10, sticks: 1}, {name: Ben, square: 54, biscuits: 1}]";
    folder.write("a.yaml", format!("players: {players}\nladders: {{16: 44}}\nrolls: [6, 1]"));
    let mut terminal = lecture_on(&folder, "play a.yaml --delay 0", 24, 80);
    type_command(&mut terminal, "");
    has(&terminal.screen().contents(), &["sent [Ben]", "another turn", "LADDER!", "1 biscuit"]);
    has(&terminal.everything().join("\n"), &["rolled a [6]", "climbed"]);
    assert_eq!(grid(&terminal), [4, 9, 7, 2]);
    assert_every_number_is_in_its_place(&terminal);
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

/// The upper half of code page 437, and then its arrows, suits and bullet.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■►◄▲▼↑↓→←↕↔♥♦♣♠•";

#[test]
fn a_whole_game_keeps_to_its_character_set() {
    let folder = Folder::new();
    for (view, lines, columns, allowed, expected) in [
        ("auto", 24, 80, CODE_PAGE_437, "╪"),
        ("auto", 40, 120, CODE_PAGE_437, "▀"),
        ("auto", 23, 80, CODE_PAGE_437, "▼"),
        ("compact", 40, 120, "", "v snake down to"),
    ] {
        let mut command = folder.command(&format!("--seed 7 --delay 1 --view {view}"));
        command.env("LC_ALL", "C.UTF-8");
        let mut terminal = Terminal::sized(command, lines, columns);
        // One bad answer, and then the rules, two players with their names, and the board.
        let mut sent = terminal.sees("Rules");
        terminal.types("chess\r\r\r\r\r\r\r\r");
        sent += &terminal.sees(PROMPT);
        for line in ["", "why", "status", "odds", "board", "help"] {
            terminal.types(&format!("{line}\r"));
            sent += &terminal.sees(PROMPT);
        }
        terminal.types("auto\r");
        sent += &terminal.sees("Enter to leave: ");
        terminal.types("\x04");
        sent += &terminal.exits(0);
        let sent = console::strip_ansi_codes(&sent);
        has(&sent, &["chess", "SNAKE!", "LADDER!", "Game over.", expected]);
        let stray = sent.chars().find(|&symbol| !symbol.is_ascii() && !allowed.contains(symbol));
        assert_eq!(stray, None, "--view {view} at {columns}x{lines}");
    }
}

#[test]
fn the_end_shows_the_whole_board_and_every_player() {
    let folder = Folder::new();
    for (lines, columns, has_podium) in [(24, 80, false), (30, 100, true), (40, 120, true)] {
        let line = format!("{READY} Jane,Ben,Amy,Tom --auto");
        let mut command = folder.command(&line);
        command.env("LC_ALL", "C.UTF-8");
        let mut terminal = Terminal::sized(command, lines, columns);
        terminal.exits(0);
        assert_every_number_is_in_its_place(&terminal);
        let [top, left, ..] = grid(&terminal);
        let sidebar = rows(&terminal).into_iter().skip(top);
        let sidebar: String =
            sidebar.flat_map(|row| Vec::from_iter(row.chars().take(left))).collect();
        has(&sidebar, &["Jane", "Ben", "Amy", "Tom", "1st", "2nd", "3rd", "4th"]);
        assert_eq!(terminal.screen().contents().contains('*'), has_podium, "{columns}x{lines}");
    }
}

#[test]
fn the_whole_rule_and_a_board_stay_in_sight_at_each_step_of_every_example() {
    let folder = Folder::new();
    let refusal = ladders("--show nothing", "").err;
    let names =
        refusal.split_once("; use ").unwrap().1.lines().next().unwrap().replace(" or ", ", ");
    let names: Vec<&str> = names.split(", ").map(|name| name.trim_matches('`')).collect();
    assert_eq!(names.len(), 21);
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    for name in names {
        let piped = ladders(&format!("--show {name}"), "").err;
        let mut lines = piped.lines().skip_while(|line| !line.starts_with("Rule: "));
        let first = lines.next().unwrap();
        let rule =
            lines.take_while(|line| line.starts_with(' ')).fold(first.to_owned(), |a, b| a + b);
        let mut terminal = lecture_on(&folder, &format!("--show {name} --delay 0"), 24, 80);
        loop {
            let screen = terminal.screen().contents();
            has(&words(&screen), &[&words(&rule)]);
            assert!(
                screen.split("Rule: ").last().unwrap().lines().count() > 8,
                "{name}:\n{screen}"
            );
            if screen.contains("Enter to leave") {
                break;
            }
            terminal.types("\r");
            terminal.sees("Enter to ");
            terminal.sees(": ");
            has(&terminal.screen().contents(), &["] rolled a ["]);
        }
    }
}

#[test]
fn no_snake_enters_the_last_square() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: 1\nsnakes: {99: 80, 98: 81, 97: 61, 82: 60}\nrolls: [1]");
    for (lines, columns) in [(24, 80), (50, 160)] {
        let terminal = lecture_on(&folder, "play a.yaml", lines, columns);
        let [top, left, width, height] = grid(&terminal);
        let paper = |at: usize| {
            let (line, column) = (top + at / width, left + at % width);
            terminal.screen().cell(line as u16, column as u16).unwrap().bgcolor()
        };
        assert!((0..width * height).all(|at| paper(at) == paper(0)));
        assert_eq!(square(&terminal, 100).replace(' ', ""), "100FINISH");
    }
}

#[test]
fn snakes_that_cross_differ_and_each_has_one_colour_in_both_views() {
    let folder = Folder::new();
    // Only the first and the last cross, and there are more snakes than colours.
    let snakes = "{41: 4, 50: 31, 54: 34, 70: 52, 88: 73, 97: 2}";
    folder.write("a.yaml", format!("players: 1\nsnakes: {snakes}\nrolls: [1]"));
    let ink = |terminal: &Terminal, label: &str| {
        let rows = rows(terminal);
        let line = rows.iter().position(|row| row.contains(label)).unwrap();
        let column =
            rows[line].split(label).next().unwrap().chars().count() + label.chars().count();
        terminal.screen().cell(line as u16, column as u16 - 1).unwrap().fgcolor()
    };
    let picture = lecture_on(&folder, "play a.yaml", 24, 80);
    let compact = lecture_on(&folder, "play a.yaml --view compact", 24, 80);
    assert_ne!(ink(&picture, "41▼4"), ink(&picture, "97▼2"));
    assert_eq!(ink(&picture, "88▼73"), ink(&compact, "88v73"));
    let [top, left, width, height] = grid(&picture);
    let tail = picture.screen().cell((top + 2 * height) as u16, (left + 7 * width) as u16).unwrap();
    assert_eq!(ink(&picture, "88▼73"), tail.fgcolor());
}

#[test]
fn a_name_in_wide_characters_is_on_its_piece() {
    let folder = Folder::new();
    let players = "[Ben, {name: Amy, square: 2}, {name: 山田太郎, square: 10}]";
    folder.write("a.yaml", format!("players: {players}\nsnakes: {{}}\nrolls: [1]"));
    let picture = lecture_on(&folder, "play a.yaml", 24, 80);
    assert!(rows(&picture)[23].trim_end().ends_with("山田太"), "{}", picture.screen().contents());
    let compact = lecture_on(&folder, "play a.yaml --view compact", 24, 80);
    has(&compact.screen().contents(), &["10[3]", "[3] 山田太郎"]);
}

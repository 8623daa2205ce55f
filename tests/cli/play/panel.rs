//! The live panel and its prompt, on a screen that is one line too low for the picture.

use rustix::process::Signal;

use crate::helpers::*;

fn lecture(folder: &Folder, line: &str) -> Terminal {
    lecture_on(folder, &format!("{line} --delay 0"), 23, 80)
}

fn boards(terminal: &Terminal) -> usize {
    terminal.everything().iter().filter(|line| line.starts_with("81 ")).count()
}

#[test]
fn the_panel_stays_under_the_transcript_and_leaves_no_stale_board() {
    let folder = Folder::new();
    let mut terminal = lecture(&folder, &format!("{READY} Jane,Ben,Joe,Mary"));
    has(
        &terminal.screen().contents(),
        &[" 1JBOM ", ">[J] Jane 1 < [B] Ben 1   [O] Joe 1   [M] Mary 1"],
    );
    let first = type_command(&mut terminal, "");
    has(
        &first,
        &["[Jane] rolled a [3]", " 1BOM   2      3      4[J] ", "│   ■   │", "100 *  99▼59  98"],
    );
    let (line, _) = terminal.screen().cursor_position();
    let shade = |row, column| terminal.screen().cell(line + row, column).unwrap().bgcolor();
    // Squares 1 and 4 are the move's ends, and 2, 3 and 20 are chequered.
    assert!(
        shade(11, 0) == shade(11, 21)
            && shade(11, 0) != shade(11, 7)
            && shade(11, 0) != shade(11, 14)
    );
    assert!(shade(11, 7) != shade(11, 14) && shade(11, 7) == shade(10, 0));

    for _ in 0..40 {
        type_command(&mut terminal, "");
        assert_eq!(boards(&terminal), 1);
    }
    terminal.types("quit\r");
    terminal.exits(0);
    let expected = folder.run(&format!("{READY} Jane,Ben,Joe,Mary"), "auto 41\nquit\n").out;
    let shown = terminal.everything().into_iter().filter(|line| !line.is_empty());
    let shown = Vec::from_iter(shown.skip_while(|line| !line.starts_with("[Jane]"))).join("\n");
    let (moves, closing) = expected.split_at(expected.find("Game paused").unwrap());
    assert!(shown.starts_with(&format!("{moves}> quit\n{closing}The game is kept")), "{shown}");
    assert!(!terminal.screen().alternate_screen());
}

#[test]
fn a_long_line_a_long_answer_and_a_resize_leave_one_board() {
    let folder = Folder::new();
    let names = ["W".repeat(32), "山".repeat(32), "w".repeat(31), "Ева".into()].join(",");
    let mut terminal = lecture(&folder, &format!("{READY} {names}"));
    has(&terminal.screen().contents(), &[" 1W23Е "]);
    terminal.types(&format!("{}\x1b[Aend\r", "x".repeat(200)));
    terminal.sees("unknown command");
    terminal.sees(PROMPT);
    assert_eq!(boards(&terminal), 1);

    for (line, first, last) in
        [("help", "make the next move", "stop here"), ("rules", "Start on", "extra point")]
    {
        has(&type_command(&mut terminal, line), &[first, last, "100 *", "snake down to"]);
        assert_eq!(boards(&terminal), 1);
    }
    type_command(&mut terminal, "4");
    for (lines, columns, expected) in [(23, 50, 0), (23, 100, 1)] {
        terminal.resize(lines, columns);
        terminal.until(|terminal| {
            boards(terminal) == expected && terminal.screen().contents().contains("is next.")
        });
    }
    has(&terminal.screen().contents(), &["rolled a [4]", " 5[W] "]);
}

#[test]
fn a_tall_board_shows_the_rows_around_the_last_move() {
    let folder = Folder::new();
    folder.write("a.yaml", "name: Tall\nsquares: 250\nsnakes: {244: 103}\nplayers: [{name: Jane, square: 240, sticks: 2}, Ben]\nrolls: [4]");
    let mut terminal = lecture(&folder, "play a.yaml");
    has(
        &terminal.screen().contents(),
        &["Tall", "Jane is on square 240 with 2 big sticks.", "244▼103", "240[J]", "Jane 240 //"],
    );
    has(
        &type_command(&mut terminal, ""),
        &["slid down", "rolls have run out", "103[J]", ">> SNAKE! 244 to 103 <<  [4]"],
    );
}

#[test]
fn ctrl_z_and_ctrl_c_give_the_terminal_back() {
    let folder = Folder::new();
    let mut terminal = lecture(&folder, &format!("{READY} Jane,Ben --save a.yaml"));
    type_command(&mut terminal, "");
    terminal.types("wh");
    terminal.sees("wh");
    terminal.types("\x1a");
    terminal.until(|terminal| boards(terminal) == 0);
    eventually(|| terminal.is_line_mode());
    eventually(|| {
        terminal.signal(Signal::CONT);
        !terminal.is_line_mode()
    });
    terminal.types("y\r");
    terminal.sees("Jane walks 3 from 1 to 4.");
    terminal.sees(PROMPT);
    terminal.types("\x03");
    terminal.exits(130);
    assert_eq!((boards(&terminal), moves(folder.run("replay a.yaml", "").exits(0))), (1, 1));
}

#[test]
fn automatic_moves_show_the_piece_on_each_square() {
    let folder = Folder::new();
    folder
        .write("a.yaml", "squares: 10\nplayers: [{name: Jane, square: 7}]\nsnakes: {}\nrolls: [3]");
    let mut terminal =
        Terminal::sized(folder.command("play a.yaml --auto --delay 40 --color never"), 24, 80);
    for square in [" 7[J]", " 8[J]", " 9[J]", "10[J]"] {
        terminal.sees(square);
    }
    terminal.exits(0);
    assert_eq!(terminal.everything().iter().filter(|line| line.contains("10[J]")).count(), 1);
}

#[test]
fn the_plain_view_and_a_redirected_stream_only_add_lines() {
    let folder = Folder::new();
    for line in ["--view plain", "> out"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {READY} Jane,Ben --color never {line}"), LADDERS]);
        shell.current_dir(folder.root()).env("TERM", "xterm");
        let mut terminal = Terminal::sized(shell, 24, 80);
        let shown =
            terminal.answers(PROMPT, "") + &terminal.answers(PROMPT, "quit") + &terminal.exits(0);
        assert!(shown.contains("[ Jane 4 ] [>Ben 1<]") && !shown.contains('\x1b'), "{shown:?}");
    }
}

#[test]
fn summed_sixes_show_every_face_and_the_value() {
    let folder = Folder::new();
    folder.write("a.yaml", "rules: classic\nplayers: 2\nsnakes: {}\nrolls: [6, 6, 1, 6, 2]");
    let mut terminal = lecture(&folder, "play a.yaml");
    has(&type_command(&mut terminal, ""), &["│   ■   │", "6+6+1", "= 13"]);
    assert_eq!(type_command(&mut terminal, "").matches('■').count(), 8);
}

#[test]
fn the_up_arrow_recalls_a_command() {
    let folder = Folder::new();
    let mut terminal = lecture(&folder, &format!("{READY} Jane,Ben"));
    for line in ["2", "", "auto 2", "\x1b[A\x1b[A\x1b[A\x1b[B\x1b[A"] {
        terminal.types(&format!("{line}\r"));
    }
    terminal.types("quit\r");
    let shown = console::strip_ansi_codes(&terminal.exits(0)).into_owned();
    let values: Vec<&str> = shown.split("rolled a [").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!((values.len(), values[0], values[4]), (5, "2", "2"));
}

#[test]
fn without_colour_a_crowd_of_pieces_has_its_brackets() {
    let folder = Folder::new();
    let terminal = lecture(&folder, &format!("{READY} Jane,Ben,Joe,Mary --color never"));
    has(&terminal.screen().contents(), &["\n[JBOM]  2      3 "]);
}

#[test]
fn any_key_stops_auto_and_makes_no_roll() {
    let folder = Folder::new();
    for keys in ["x", "\r\r\r", "\x1b[99~", "\0"] {
        let mut terminal = lecture_on(&folder, &format!("{READY} Jane,Ben --delay 60000"), 24, 80);
        terminal.types(&format!("auto\r{keys}"));
        terminal.sees("rolled a");
        terminal.sees(PROMPT);
        terminal.types("quit\r");
        terminal.exits(0);
        assert_eq!(moves(&terminal.everything().join("\n")), 1, "{keys:?}");
    }
}

#[test]
fn the_prompt_stays_after_the_last_move_and_outlasts_a_held_enter() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [{name: Jane, square: 99}]\nsnakes: {}\nrolls: [1]");
    let mut terminal = lecture(&folder, "play a.yaml");
    terminal.types("\r\r\r\r\rwhy\r");
    terminal.sees("So the game is over.");
    terminal.types("save b.yaml\rundo\r");
    terminal.sees("Took back 1 move");
    terminal.sees(PROMPT);
    terminal.types("1\r");
    terminal.sees("Jane\x1b[0m has won. Enter to leave: ");
    terminal.types("\r");
    terminal.exits(0);
    let shown = terminal.everything().join("\n");
    has(&shown, &["> why\n", "> save b.yaml\nSaved", "> undo\n", "> 1\n", "* Jane *"]);
    assert_eq!(
        (shown.matches("Game over.").count(), moves(folder.run("replay b.yaml", "").exits(0))),
        (2, 1)
    );
}

#[test]
fn stray_keys_neither_end_nor_stall_the_game() {
    let folder = Folder::new();
    let mut terminal = lecture(&folder, &format!("{READY} Jane,Ben"));
    for keys in ["\0", "\x1b[200~", "\x1b[1;", "\x1b", "\x1b[?"] {
        assert!(type_command(&mut terminal, keys).contains("is next."), "{keys:?}");
    }
    assert_eq!(moves(&terminal.everything().join("\n")), 5);
}

#[test]
fn board_prints_one_copy_and_no_question_means_no_word_of_questions() {
    let folder = Folder::new();
    let mut terminal = lecture_on(&folder, &format!("{READY} Jane,Ben"), 32, 100);
    type_command(&mut terminal, "board");
    let shown = terminal.everything().join("\n");
    assert_eq!(shown.matches("99▼59").count(), 1, "{shown}");
    assert!(!shown.contains("in brackets"));
}

//! The questions and the plain view, through a real pseudo-terminal.

use rustix::process::Signal;

use crate::helpers::*;

const READY: &str =
    "--seed 7 --players Jane,Ben --rules assignment --difficulty medium --snakes 8 --ladders 8";
const PROMPT: &str = "Enter to roll: ";

#[test]
fn a_whole_game_with_a_bad_answer() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command("--seed 7"));
    let presets = terminal.answers("Rules [assignment]: ", "");
    has(&presets, &["assignment", "classic", "basic"]);
    terminal.answers("players (1 to 4) [2]: ", "nine");
    terminal.sees("whole number from 1 to 4");
    terminal.answers("[2]: ", "2");
    terminal.answers("player 1 [Red]: ", "Jane");
    terminal.answers("player 2 [Green]: ", "Bem\x7fn");
    terminal.answers("[medium]: ", "");
    terminal.answers("Snakes (0 to 20) [8]: ", "");
    terminal.answers("Ladders (0 to 20) [8]: ", "");

    let first_screen = terminal.answers(PROMPT, "");
    has(&first_screen, &["snake down", "--seed 7", "[>Jane 1<]", "\x1b[31m"]);
    let first_move = console::strip_ansi_codes(&terminal.answers(PROMPT, "auto")).replace('\r', "");
    has(&first_move, &["[Jane] rolled a [3]", "[>Ben 1<]"]);

    let screen = console::strip_ansi_codes(&terminal.exits(0)).replace('\r', "");
    let transcript: Vec<&str> =
        screen.lines().filter(|line| line.starts_with(['[', 'G'])).collect();
    assert_eq!(transcript, ladders(READY, "").out.lines().skip(1).collect::<Vec<_>>());
}

#[test]
fn ctrl_d_quits_at_a_question_and_at_the_roll_prompt() {
    let folder = Folder::new();
    for (flags, prompt, is_paused) in [("", "[assignment]: ", false), (READY, PROMPT, true)] {
        let mut terminal = Terminal::open(folder.command(flags));
        terminal.sees(prompt);
        terminal.types("\x04");
        assert_eq!(terminal.exits(0).contains("Game paused."), is_paused);
    }
}

#[test]
fn quit_works_at_a_question() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command("--rules basic --players 1"));
    terminal.answers("[Red]: ", "quit");
    assert!(!terminal.exits(0).contains("Difficulty"));
}

#[test]
fn ctrl_c_at_a_question_restores_the_terminal() {
    let folder = Folder::new();
    for is_from_outside in [false, true] {
        let mut terminal = Terminal::open(folder.command(""));
        let shown = terminal.sees("[assignment]: ");
        eventually(|| !terminal.is_line_mode());
        match is_from_outside {
            true => terminal.signal(Signal::INT),
            false => terminal.types("\x03"),
        }
        assert!(!(shown + &terminal.exits(130)).contains("\x1b[?25l"), "the cursor was hidden");
    }
}

#[test]
fn ctrl_c_saves_the_game_at_the_prompt_and_during_a_delay() {
    for last_command in ["status", "auto"] {
        let folder = Folder::new();
        let mut terminal =
            Terminal::open(folder.command(&format!("{READY} --save a.yaml --delay 60000")));
        terminal.answers(PROMPT, "");
        terminal.answers(PROMPT, "");
        terminal.answers(PROMPT, last_command);
        terminal.types("\x03");
        terminal.exits(130);
        assert_eq!(moves(folder.run("replay a.yaml", "").exits(0)), 2);
    }
}

#[test]
fn ctrl_c_saves_a_typed_roll_that_is_still_being_animated() {
    let folder = Folder::new();
    let mut terminal = Terminal::sized(folder.command(&format!("{READY} --save a.yaml")), 24, 80);
    terminal.answers(PROMPT, "5");
    terminal.until(|it| (2..=6).any(|at| it.screen().contents().contains(&format!("{at}[J]"))));
    terminal.types("\x03");
    terminal.exits(130);
    has(folder.run("replay a.yaml", "").exits(0), &["[Jane] rolled a [5]"]);
}

#[test]
fn save_asks_before_it_overwrites() {
    let folder = Folder::new();
    folder.write("a.yaml", "precious");
    let mut terminal = Terminal::open(folder.command(READY));
    for (answer, is_kept) in [("", true), ("y", false)] {
        terminal.answers(PROMPT, "save a.yaml");
        terminal.answers("Overwrite it? [y/N] ", answer);
        terminal.sees(if is_kept { "Not saved" } else { "Saved to" });
        assert_eq!(folder.read("a.yaml") == "precious", is_kept);
    }
}

#[test]
fn a_dumb_terminal_and_no_color_get_plain_text() {
    let folder = Folder::new();
    for (name, value, flags, prompts) in
        [("TERM", "dumb", "--seed 7", 7), ("NO_COLOR", "1", READY, 0)]
    {
        let mut command = folder.command(flags);
        command.env(name, value);
        let mut terminal = Terminal::open(command);
        let mut shown: String = (0..prompts).map(|_| terminal.answers("]: ", "")).collect();
        shown += &terminal.answers(PROMPT, "auto");
        shown += &terminal.exits(0);
        has(&shown, &["snake down", "Game over."]);
        assert!(shown.is_ascii() && !shown.contains('\x1b'), "{shown:?}");
    }
}

#[test]
fn an_empty_no_color_leaves_the_colour_on() {
    let folder = Folder::new();
    let mut command = folder.command(READY);
    command.env("NO_COLOR", "");
    has(&Terminal::open(command).sees(PROMPT), &["\x1b[31m"]);
}

#[test]
fn control_keys_clear_an_answer_or_do_nothing() {
    let folder = Folder::new();
    let flags = READY.replace("Jane,Ben", "1");
    for keys in ["Bob\x15Jane", "Bob\x17Jane", "Ja\x02\x07\x0b\tne", "Ja\x1b[A\x1b[1;5Dne"] {
        let mut terminal = Terminal::open(folder.command(&flags));
        terminal.sees("[Red]: ");
        eventually(|| !terminal.is_line_mode());
        terminal.types(&format!("{keys}\n"));
        let shown = console::strip_ansi_codes(&terminal.sees(PROMPT)).into_owned();
        has(&shown, &["player 1: Jane\r\n", "[>Jane 1<]"]);
    }
}

#[test]
fn the_arrows_fill_in_a_choice_that_can_still_be_edited() {
    let folder = Folder::new();
    let mut command = folder.command("--seed 7 --players Jane,Ben");
    command.env("LC_ALL", "C.UTF-8");
    let mut terminal = Terminal::open(command);
    terminal.answers("(assignment)", "\x1b[B\x1b[B\x1b[B\x1b[A");
    terminal.answers("(medium)", "\x1b[A\x15h");
    terminal.sees("(10)");
    has(&terminal.screen().contents(), &["√ Rules · basic\n", "hard) · h\n", "? Snakes (0 to 20)"]);
}

#[test]
fn ctrl_z_at_a_question_gives_the_terminal_back_and_keeps_the_answer() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command(&READY.replace("Jane,Ben", "1")));
    terminal.sees("[Red]: ");
    terminal.types("Ja");
    terminal.sees("Ja");
    terminal.types("\x1a");
    eventually(|| terminal.is_line_mode());
    eventually(|| {
        terminal.signal(Signal::CONT);
        !terminal.is_line_mode()
    });
    terminal.answers("[Red]: Ja", "ne");
    has(&terminal.sees(PROMPT), &["Jane 1"]);
}

#[test]
fn the_cursor_keys_edit_inside_a_line() {
    let folder = Folder::new();
    for keys in [
        "Jne\x1b[D\x1b[Da",
        "an\x1b[HJ\x1b[Fe",
        "xJan\x1b[1~\x1b[3~\x1b[4~e",
        "Jxne\x1bOH\x1bOC\x1b[C\x7fa",
    ] {
        let mut terminal = Terminal::open(folder.command(&READY.replace("Jane,Ben", "1")));
        terminal.answers("[Red]: ", keys);
        has(&terminal.sees(PROMPT), &["player 1: Jane\r\n"]);
    }
    let mut terminal = Terminal::open(folder.command(&READY.replace("Jane,Ben", "1")));
    terminal.sees("[Red]: ");
    terminal.types("Jne\x1b[D\x1b[Da");
    terminal.until(|terminal| {
        let cursor_column = usize::from(terminal.screen().cursor_position().1);
        terminal.screen().contents().contains("[Red]: Jane")
            && cursor_column == "Name of player 1 [Red]: Ja".len()
    });
}

#[test]
fn the_number_of_players_may_be_a_word_or_the_names() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command("--rules classic"));
    for (answer, reply) in [
        ("one", "for 2 to 4 players"),
        ("Jane, jane", "two players are called"),
        ("tow", "as in Jane, Ben"),
        ("three", "Name of player 1"),
    ] {
        terminal.answers("[2]: ", answer);
        terminal.sees(reply);
    }
    terminal.answers("[Red]: ", "help");
    terminal.sees("Type quit to leave.");
    terminal.answers("player 1 [Red]: ", "EXIT");
    terminal.exits(0);

    let mut terminal = Terminal::open(folder.command(&READY.replace("--players Jane,Ben", "")));
    terminal.answers("[2]: ", "Jane, Ben");
    has(&console::strip_ansi_codes(&terminal.sees(PROMPT)), &["[>Jane 1<] [ Ben 1 ]"]);
}

#[test]
fn a_game_that_stops_with_unsaved_moves_is_kept() {
    for (lines, keys, status, kept_moves) in [
        (16, "quit\n", 0, Some(2)),
        (24, "\x04", 0, Some(2)),
        (24, "\x03", 130, Some(2)),
        (16, "save a.yaml\n\nquit\n", 0, Some(3)),
        (16, "save a.yaml\nquit\n", 0, None),
        (16, "undo 2\nquit\n", 0, None),
        (16, "auto\n", 0, None),
    ] {
        let folder = Folder::new();
        let mut terminal =
            Terminal::sized(folder.command(&format!("{READY} --delay 0")), lines, 200);
        terminal.answers(PROMPT, "auto 2");
        terminal.sees("rolled");
        terminal.sees(PROMPT);
        terminal.types(keys);
        terminal.exits(status);
        let last_line = terminal.everything().into_iter().rfind(|line| !line.is_empty()).unwrap();
        let resumed = last_line.strip_prefix("ladders ").map(|line| folder.run(line, "quit\n"));
        assert_eq!(resumed.map(|ran| moves(ran.exits(0))), kept_moves, "{keys:?}: {last_line}");
    }
}

#[test]
fn auto_can_be_watched_and_plus_and_minus_change_its_speed() {
    let folder = Folder::new();
    let mut terminal = Terminal::sized(folder.command(READY), 24, 80);
    terminal.answers(PROMPT, "auto");
    for (shown, key) in [("500", "+"), ("250", "-"), ("500", "-"), ("1000", "x")] {
        terminal.sees(&format!("Auto: {shown} ms a move."));
        terminal.types(key);
    }
    terminal.answers(PROMPT, "quit");
    has(&terminal.exits(0), &["Game paused."]);

    let mut terminal = Terminal::sized(folder.command(&format!("{READY} --auto")), 24, 80);
    let shown = terminal.exits(0);
    assert!(shown.contains("Game over.") && !shown.contains("\x1b[?25l"), "a frame was drawn");
}

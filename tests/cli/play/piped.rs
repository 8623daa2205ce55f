use crate::helpers::*;

/// The board of seed 7, as a pipe is told it.
const BOARD: &str = "Board snakes: 21->4, 33->24, 43->17, 55->46, 60->39, 70->48, 88->73, 99->59
Board ladders: 7->29, 22->57, 30->50, 36->78, 51->71, 67->90, 77->83, 86->92
Board biscuits: 23, 75
Board big sticks: 13, 64
";

const GAME: &str = "--seed 7 --players Jane,Ben --difficulty medium --snakes 8 --ladders 8";

fn whole_game() -> String {
    std::fs::read_to_string(repo("scenarios/assignment/10-whole-games/two-players.out")).unwrap()
}

#[test]
fn auto_takes_the_defaults_and_reads_nothing() {
    let ran = ladders("--seed 7 --players Jane,Ben --auto", "quit\n");
    assert_eq!((ran.exits(0), &ran.err[..]), (&whole_game()[..], BOARD));
}

#[test]
fn piped_answers_come_in_order() {
    let answers = "2\nJane\nBen\nmedium\n8\n8\n";
    let windows = "\u{feff} 2\r\nJane\u{a0}\r\nBen\r\nMEDIUM\r\n\r\n\r\n";
    for input in [answers.into(), windows.into(), utf16(windows)] {
        assert_eq!(ladders("--seed 7", input).exits(0), whole_game());
    }
    assert_eq!(
        ladders("--seed 7 --players 2 --snakes 8", "Jane\nBen\n\n\n").exits(0),
        whole_game()
    );
    assert_eq!(ladders("--seed 7", "\n".repeat(500)).exits(0), ladders("--seed 7 --auto", "").out);
}

#[test]
fn a_bad_or_missing_answer_names_its_line() {
    ladders("", "5\n").refuses(&["line 1", "1 to 4"]);
    ladders("--rules classic", "1\n").refuses(&["line 1", "2 to 4"]);
    ladders("", "2\nJane\njane\n").refuses(&["line 3", "two players are called"]);
    ladders("", b"1\nZo\xeb\n").refuses(&["line 2", "UTF-8"]);
    ladders("", "1\nJane\neasy\nlots\n").refuses(&["line 4", "0 to 20"]);
    ladders("", "1\nJane\n").refuses(&["line 3", "ends before"]);
}

#[test]
fn the_board_is_listed_once_with_a_line_for_each_thing_that_the_rules_have() {
    assert_eq!(ladders("--seed 7 --auto", "").err, BOARD);
    let bare = ladders("--seed 7 --auto --rules basic --snakes 0 --ladders 0", "");
    assert_eq!(bare.err, "Board snakes: none\nBoard ladders: none\n");
}

#[test]
fn a_file_with_no_command_is_told_both() {
    ladders("game.yaml", "").refuses(&["ladders play game.yaml", "ladders replay game.yaml"]);
    ladders("repaly", "").refuses(&["replay"]);
}

#[test]
fn commands_leave_the_transcript_bare() {
    let ran =
        ladders(GAME, "\nroll\nboard\nstatus\nrules\nhelp\nrol\nauto x\nAUTO 3\nquit\nroll\n");
    let (played, closing) = ran.exits(0).split_once("Game paused.").unwrap();
    assert!(whole_game().starts_with(played));
    assert_eq!((moves(played), closing.lines().count()), (5, 3));
    has(
        &ran.err,
        &[
            "snake down",
            "is next",
            "another turn",
            "auto [N]",
            "line 7: unknown command `rol`; did you mean `roll`?",
        ],
    );
}

#[test]
fn a_file_is_stepped_through_and_then_the_seed_takes_over() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: [Jane]\nsnakes: {}\nrolls: [1, 2]\nseed: 42");
    assert_eq!(moves(folder.run("play a.yaml", "\nquit\n").exits(0)), 1);
    // Seed 42 rolls 4, 5, 5, and the first two are skipped.
    has(
        folder.run("play --resume a.yaml", "\nquit\n").exits(0),
        &["[2] to [4]", "[5] and moved from square [4] to [9].\nGame paused"],
    );
}

#[test]
fn a_resumed_game_is_the_game_that_never_stopped() {
    for rules in ["assignment", "classic", "basic --die 9 --overshoot bounce"] {
        let folder = Folder::new();
        let flags = format!("{GAME} --rules {rules}");
        let unbroken = folder.run(&flags, "").out;
        let paused = folder
            .run(&format!("{flags} --save end.yaml"), "auto 4\nsave my game.yaml\nauto 5\nquit\n")
            .out;
        assert_eq!(folder.run("replay end.yaml", "").exits(0), paused);
        assert_eq!(moves(ladders("replay", folder.read("my game.yaml")).exits(0)), 4);
        assert_eq!(folder.run("--resume end.yaml --save end.yaml", "").exits(0), unbroken);
        assert_eq!(folder.run("replay end.yaml", "").exits(0), unbroken);
    }
}

/// Saved games must open in every later version, so this file must never be written again.
#[test]
fn a_game_saved_by_version_1_0_resumes() {
    let ran =
        Folder::new().write("a.yaml", include_str!("../saved-1.0.yaml")).run("--resume a.yaml", "");
    assert_eq!(ran.exits(0), whole_game());
}

#[test]
fn a_failed_save_leaves_the_game_running() {
    let ran = ladders(GAME, "save nowhere/a.yaml\nsave\n\nquit\n");
    assert_eq!(moves(ran.exits(0)), 1);
    has(&ran.err, &["cannot write nowhere/a.yaml", "needs the name"]);
    ladders(&format!("{GAME} --save nowhere/a.yaml"), "").refuses(&["folder does not exist"]);
}

#[test]
#[cfg(unix)]
fn a_save_keeps_the_link_and_the_permissions_and_leaves_no_litter() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("real.yaml", "old");
    std::fs::set_permissions(folder.path("real.yaml"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.yaml", folder.path("link.yaml")).unwrap();
    folder.run(GAME, "save link.yaml\nquit\n").exits(0);
    has(&folder.read("real.yaml"), &["seed: 7"]);
    assert_eq!(folder.path("real.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.read("real.yaml.old"), "old");
    assert_eq!(folder.root().read_dir().unwrap().count(), 3);
}

#[test]
fn a_trap_stops_play_where_the_listed_rolls_end() {
    let folder = Folder::new();
    folder.write("bare.yaml", WALL).write("rolls.yaml", format!("{WALL}rolls: [1, 2]"));
    folder.run("play bare.yaml", "").refuses(&["never finish"]);
    assert_eq!(moves(folder.run("play rolls.yaml", "\n\nquit\n").exits(0)), 2);
    assert_eq!(moves(folder.run("play rolls.yaml", "").exits(2)), 2);
}

#[test]
fn a_resumed_game_that_is_cut_short_loses_no_rolls() {
    let folder = Folder::new();
    folder.write("a.yaml", include_str!("../saved-1.0.yaml"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command("--resume a.yaml --save b.yaml --auto");
    assert!(command.stdout(writer).output().unwrap().status.success());
    assert_eq!(folder.read("b.yaml"), include_str!("../saved-1.0.yaml"));
}

const PREPARED: &str = "players: [Jane]\nsnakes: {}\nseed: 42\nrolls: [1, 2, 3, 1]";

#[test]
fn a_saved_prepared_game_keeps_its_unplayed_rolls() {
    let folder = Folder::new();
    let unbroken = folder.write("a.yaml", PREPARED).run("play a.yaml", "").out;
    folder.run("play a.yaml --save a.yaml", "").refuses(&["a.yaml is read from there"]);
    has(&folder.run("play a.yaml", "save ./a.yaml\nquit\n").err, &["a.yaml is read from there"]);
    assert_eq!(folder.read("a.yaml"), PREPARED);
    folder
        .write("prepared.yaml", PREPARED)
        .run("play prepared.yaml --save a.yaml", "\nsave b.yaml\n\nquit\n")
        .exits(0);
    assert!(folder.read("b.yaml").ends_with("\nrolls: [1]\nnext_rolls: [2, 3, 1]\n"));
    assert!(folder.read("a.yaml").ends_with("\nrolls: [1, 2]\nnext_rolls: [3, 1]\n"));

    assert_eq!(moves(folder.run("replay a.yaml", "").exits(0)), 2);
    assert_eq!(moves(folder.run("--resume a.yaml --save c.yaml", "quit\n").exits(0)), 2);
    assert_eq!(folder.read("c.yaml"), folder.read("a.yaml"));
    for command in ["play a.yaml", "--resume a.yaml", "--resume b.yaml"] {
        assert_eq!(folder.run(&format!("{command} --save c.yaml"), "").exits(0), unbroken);
        assert!(!folder.read("c.yaml").contains("next_rolls"));
    }
}

#[test]
fn a_piped_scenario_is_saved_with_the_rolls_that_it_did_not_use() {
    let folder = Folder::new();
    let scenario = "players: [{square: 97}]\nsnakes: {}\nrolls: [1, 2, 4]\nnext_rolls: [5]";
    assert_eq!(moves(folder.run("--save a.yaml", scenario).exits(0)), 2);
    assert!(folder.read("a.yaml").ends_with("\nrolls: [1, 2]\nnext_rolls: [4, 5]\n"));
}

#[test]
fn next_rolls_are_checked_as_rolls_are() {
    ladders("", format!("{PREPARED}\nnext_rolls: [1, 7]")).refuses(&["line 5", "roll 2 is 7"]);
    let too_many = format!("{PREPARED}\nnext_rolls: [{}1]", "1, ".repeat(99_996));
    ladders("", too_many).refuses(&["more than 100,000 rolls"]);
}

#[test]
fn no_hint_suggests_a_word_that_means_something_else() {
    let hints = ladders(GAME, "redo\nload a.yaml\nrollback\nquit\n").err;
    has(&hints, &["Enter rolls the same dice again", "ladders --resume FILE", "use roll, auto"]);
    assert!(!hints.contains("did you mean"), "{hints}");
    for (line, wrong) in [("load", "board"), ("--speed 2", "--seed"), ("board --size 5", "--sixes")]
    {
        assert!(!ladders(line, "").err.contains(wrong), "{line}");
    }
    ladders("--dificulty easy", "").refuses(&["--difficulty"]);
}

#[test]
fn save_says_how_to_make_a_golden_test() {
    let folder = Folder::new();
    let said = folder.run(GAME, "auto 3\nsave a.yaml\nquit\n").err;
    folder.run(said.split("golden test: ladders ").nth(1).unwrap(), "").exits(0);
    assert_eq!(moves(&folder.read("a.out")), 3);
}

#[test]
fn the_default_name_is_a_colour_that_no_player_is_called() {
    has(
        ladders("--seed 7", "2\nGreen\n\n\n\n\nquit\n").exits(0),
        &["[Green] square", "[Red] square"],
    );
}

/// Sends each text only after its prompt has appeared, as a person in an IDE's Run window does.
/// Returns standard output.
fn answer_through_an_open_pipe(line: &str, steps: &[(&str, &str)]) -> String {
    use std::io::{Read, Write};
    use std::process::Stdio;
    let folder = Folder::new();
    let mut command = folder.command(line);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = command.spawn().unwrap();
    for (prompt, text) in steps {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(prompt.as_bytes()) {
            game.stderr.as_mut().unwrap().read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        game.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }
    String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn an_open_and_silent_pipe_is_shown_each_question_and_prompt() {
    let prompts = [
        "(1 to 4) [2]: ",
        "[Red]: ",
        "[Green]: ",
        "[medium]: ",
        "[8]: ",
        "[8]: ",
        "roll: ",
        "roll: ",
    ];
    let played = answer_through_an_open_pipe("--seed 7", &prompts.map(|prompt| (prompt, "\n")));
    assert_eq!(played, ladders("--seed 7 --auto", "").out);
}

#[test]
fn a_scenario_that_is_slow_to_arrive_is_still_replayed() {
    let scenario = "rolls: [1, 2]\n";
    let expected = ladders(&format!("replay {GAME}"), scenario).out;
    assert_eq!(moves(&expected), 2);
    assert_eq!(answer_through_an_open_pipe(GAME, &[("roll: ", scenario)]), expected);
    let after_a_blank_line = [("[medium]: ", "\n"), ("[8]: ", scenario)];
    assert_eq!(
        answer_through_an_open_pipe("--seed 7 --players Jane,Ben", &after_a_blank_line),
        expected
    );
}

/// Signals to a program with no terminal.
#[cfg(target_os = "linux")]
mod signals {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Starts `line` with no signal ignored, whatever the tests themselves were started with.
    fn start(folder: &Folder, line: &[&str]) -> Child {
        let mut command = Command::new("env");
        command.arg("--default-signal").args(line).current_dir(folder.root());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    fn make_a_move(game: &mut Child) {
        game.stdin.as_mut().unwrap().write_all(b"roll\n").unwrap();
        let mut line = String::new();
        BufReader::new(game.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(moves(&line), 1);
    }

    /// Sends a signal and gives the exit status. The input stays open, so that it ends nothing.
    fn stop(mut child: Child, signal: Signal) -> Option<i32> {
        let _input = child.stdin.take();
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap().code()
    }

    #[test]
    fn every_signal_to_stop_saves_the_game() {
        for (signal, status) in
            [(Signal::HUP, 129), (Signal::INT, 130), (Signal::QUIT, 131), (Signal::TERM, 143)]
        {
            let folder = Folder::new();
            folder.write("a.yaml", PREPARED);
            let mut game = start(&folder, &[LADDERS, "play", "a.yaml", "--save", "b.yaml"]);
            make_a_move(&mut game);
            assert_eq!(stop(game, signal), Some(status));
            has(&folder.read("b.yaml"), &["\nrolls: [1]\nnext_rolls: [2, 3, 1]\n"]);
        }
    }

    #[test]
    fn under_nohup_a_hang_up_stops_nothing() {
        let folder = Folder::new();
        folder.write("a.yaml", PREPARED);
        let mut game = start(&folder, &["nohup", LADDERS, "play", "a.yaml", "--save", "b.yaml"]);
        make_a_move(&mut game);
        kill_process(Pid::from_child(&game), Signal::HUP).unwrap();
        make_a_move(&mut game);
        assert_eq!(stop(game, Signal::TERM), Some(143));
    }

    #[test]
    #[cfg(feature = "grader")]
    fn a_hang_up_or_a_quit_ends_the_programs_being_graded() {
        for (signal, status) in [(Signal::HUP, 129), (Signal::QUIT, 131)] {
            let folder = Folder::new();
            folder.write("a.yaml", PREPARED).write("pid", "");
            let student = "echo $$ > pid; exec sleep 100";
            let grade = start(&folder, &[LADDERS, "grade", "a.yaml", "--", "sh", "-c", student]);
            eventually(|| folder.read("pid").ends_with('\n'));
            // A process that has ended has no command line.
            let command_line = format!("/proc/{}/cmdline", folder.read("pid").trim());
            let is_running = || std::fs::read(&command_line).is_ok_and(|line| !line.is_empty());
            eventually(is_running);
            assert_eq!(stop(grade, signal), Some(status));
            eventually(|| !is_running());
        }
    }
}

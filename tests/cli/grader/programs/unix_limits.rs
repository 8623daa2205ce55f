//! `grade` and what only Unix has: signals, process groups, links and limits. The students are
//! scripts for the real shell.

use crate::helpers::*;

/// Grades a script, to which `$0` is this binary.
fn grade(folder: &Folder, flags: &str, script: &str) -> Ran {
    finish(folder.command(&format!("grade {flags} -- sh -c")).args([script, LADDERS]), "")
}

/// Whether the process whose number is in this file has ended.
fn has_ended(folder: &Folder, file: &str) -> bool {
    let pid = folder.read(file);
    let is_zombie = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
        .is_ok_and(|stat| stat.contains(") Z "));
    is_zombie
        || rustix::process::test_kill_process(
            rustix::process::Pid::from_raw(pid.trim().parse().unwrap()).unwrap(),
        )
        .is_err()
}

#[test]
fn a_crash_and_a_hang_with_closed_streams_earn_nothing() {
    for (script, phrase) in [("kill -9 $$", "crashed"), ("exec >&- 2>&-; sleep 600", "timed out")] {
        let ran = grade(
            &with_janes_game(),
            "a.yaml --match moves --timeout 1",
            &format!("{WIN}; {script}"),
        );
        has(ran.exits(1), &[phrase, "Score: 0/2"]);
    }
}

#[test]
fn a_report_is_refused_through_a_link_to_a_test_or_where_nothing_can_be_written() {
    let folder = with_janes_game();
    std::os::unix::fs::symlink("a.yaml", folder.path("link")).unwrap();
    grade(&folder, "a.yaml --csv link", "touch ran").refuses(&["a.yaml is read from there"]);
    #[cfg(target_os = "linux")]
    grade(&folder, "a.yaml --csv /proc/marks.csv", "touch ran").refuses(&["cannot write"]);
    assert!(!folder.path("ran").exists());
}

#[test]
fn feed_delay_gives_each_reader_one_line() {
    let script = format!("sleep 0.3; dd bs=4096 count=1 > first 2>&-; {WIN}");
    let folder = with_janes_game();
    grade(&folder, "a.yaml --match moves --feed plain --feed-delay 20", &script).exits(0);
    assert_eq!(folder.read("first"), "1\n");
}

#[test]
fn whatever_a_program_starts_is_ended_with_it() {
    for (flags, last, status) in [("--timeout 600", WIN, 0), ("--timeout 1", "wait", 1)] {
        let folder = with_janes_game();
        grade(
            &folder,
            &format!("a.yaml --match moves {flags}"),
            &format!("sleep 600 & echo $! > pid; {last}"),
        )
        .exits(status);
        eventually(|| has_ended(&folder, "pid"));
    }
}

#[test]
fn ctrl_c_ends_the_children_and_writes_no_report() {
    let folder = with_janes_game();
    let mut command = folder.command("grade a.yaml --timeout 600 --csv marks.csv -- sh -c");
    let mut grading = command.arg("sleep 600 & echo $! > new; mv new pid; wait").spawn().unwrap();
    eventually(|| folder.path("pid").exists());
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&grading),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(grading.wait().unwrap().code(), Some(130));
    eventually(|| has_ended(&folder, "pid"));
    assert!(!folder.path("marks.csv").exists());
}

#[test]
fn a_fixed_seed_needs_a_look_in_every_report_and_a_clock_does_not() {
    let folder = Folder::new();
    folder.write("a.yaml", "players: 2\nsnakes: {}");
    let flags = "a.yaml --own-dice --runs 3 --format json --csv m.csv --gradescope g.json --keep k";
    let fixed = grade(&folder, flags, "\"$0\" replay --seed 5").json(0);
    assert_eq!(fixed["submissions"][0]["status"], "needs a look");
    for report in ["m.csv", "g.json"] {
        has(&folder.read(report), &["needs a look", "fixed seed", "never met a snake"]);
    }

    let clock = grade(&folder, flags, "\"$0\" replay --seed $(date +%s)").json(0);
    assert_eq!(clock["submissions"][0]["status"], "marked");
    // A game that only repeats another is kept too, and is not one of the three.
    let kept = std::fs::read_dir(folder.path("k/001-a")).unwrap().map(|it| it.unwrap().path());
    let games = kept.map(|game| std::fs::read(game.join("output.txt")).unwrap());
    assert!(std::collections::BTreeSet::from_iter(games).len() >= 3);
}

#[test]
fn the_graders_own_trouble_is_not_a_students_zero() {
    let folder = with_janes_game();
    // Nothing shows that the machine caused this timeout, so no second run replaces it.
    let slow_once = format!("[ -e tried ] || {{ touch tried; sleep 600; }}; {WIN}");
    grade(&folder, "a.yaml --match moves --timeout 1", &slow_once).exits(1);

    // The program stops the grader for longer than its own time limit, on every run.
    let suspends = format!("kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; sleep 0.1; {WIN}");
    grade(&folder, "a.yaml --match moves --timeout 1", &suspends).exits(0);

    for student in 0..12 {
        folder.write(&format!("class/{student}/run"), format!("sleep 0.1; {WIN}"));
    }
    let with_open_files = |most: u8| {
        let line = format!(
            "ulimit -n {most}; exec \"$0\" grade a.yaml --match moves --submissions class --sandbox off --jobs 12 --format json -- sh run"
        );
        finish(
            std::process::Command::new("sh")
                .args(["-c", &line, LADDERS])
                .current_dir(folder.root()),
            "",
        )
    };
    with_open_files(20).exits(0);
    let starved = with_open_files(6).json(1);
    assert_eq!(starved["submissions"][0]["status"], "needs a look");
    has(starved["submissions"][0]["note"].as_str().unwrap(), &["Too many open files"]);
}

#[test]
fn a_report_is_added_to_a_stream_and_does_not_replace_its_file() {
    let folder = with_janes_game();
    let shell = |line: &str| {
        let line = format!("echo old > log; \"$0\" grade a.yaml {line} >> log");
        finish(
            std::process::Command::new("sh")
                .args(["-c", &line, LADDERS])
                .current_dir(folder.root()),
            "",
        )
    };
    shell("--csv /dev/stdout -- true").exits(1);
    has(&folder.read("log"), &["old\nFAIL", "Score: 0/2\nsubmission,score"]);
    shell("--csv log -- true").exits(2);
    assert_eq!(folder.read("log"), "old\n");
}

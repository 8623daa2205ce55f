//! Fuzzes the reader that `READER` names: `scenario`, `transcript` or `answers`.
//!
//! The readers are private to the library, so `prepare` has its source compiled in here.

#![no_main]
#![allow(unused, reason = "only the readers are called")]

include!("library.rs");

// These two are private even within the library.
#[path = "../../src/cli/play/command.rs"]
mod command;
#[path = "../../src/cli/play/lines.rs"]
mod lines;

use std::sync::LazyLock;

use scenario::{Origin, Players, Setup, write};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("set READER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match READER.as_str() {
    "scenario" => read_scenario(bytes),
    "transcript" => read_transcript(bytes),
    "answers" => read_answers(bytes),
    other => panic!("there is no reader called {other}"),
});

fn is_printable(text: &str) -> bool {
    !text.contains(|c| support::text::is_control(c) && c != '\n')
}

/// A file is refused in printable words, or else it saves and reads back the same.
fn read_scenario(bytes: &[u8]) {
    match Setup::read(bytes).and_then(Setup::build) {
        Err(error) => assert!(is_printable(&error.to_string())),
        Ok(scenario) => {
            let saved = write::saved_game(&scenario, scenario.rolls().unwrap_or_default());
            let again: Scenario = saved.parse().unwrap();
            assert_eq!((again.game(), again.name()), (scenario.game(), scenario.name()));
            assert!(scenario.rolls().is_none() || again.transcript() == scenario.transcript());
        }
    }
}

fn read_transcript(bytes: &[u8]) {
    static GAME: LazyLock<Scenario> =
        LazyLock::new(|| include_str!("../../scenarios/examples/items.yaml").parse().unwrap());
    let verdict = grader::referee::judge(GAME.game(), &support::text::encoding::plain_text(bytes), None);
    let describe = |fault| grader::gradebook::describe_fault(&fault, GAME.game(), grader::gradebook::Phrasing::FULL);
    assert!(is_printable(&verdict.fault.map(describe).unwrap_or_default()));
}

fn read_answers(bytes: &[u8]) {
    let mut lines = lines::Lines::new(bytes);
    if lines.scenario().unwrap().is_some() {
        return;
    }
    while let Some(line) = lines.next().unwrap() {
        let faults = [command::Command::parse(&line, Rules::CLASSIC).err(), Players::parse(&line, Origin::default()).err()];
        assert!(faults.iter().flatten().all(|fault| is_printable(fault)));
    }
}

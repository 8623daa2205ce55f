//! A result's note: why it was not built, the doubts about it, and the remarks on it.

use super::endings::{MOST_NAMED, ending, files, refusal, remedy, unready};
use super::failures::{answers, crash, how_read, sentences, summary, unjudged};
use super::live;
use crate::game::Rules;
use crate::grader::class::Attempts;
use crate::grader::marks::{Doubt, Marks, Remark, Standing};
use crate::grader::programs::{Ending, Unready, Workaround};
use crate::grader::suite::Audience;
use crate::grader::trials::TestOutcome;
use crate::grader::trials::chance::ENOUGH_ROLLS;
use crate::support::text::{counted, listing, quoted};

pub(super) fn note(marks: &Marks, audience: Audience) -> String {
    let game = &marks.results[0].test.game;
    let notes = if audience == Audience::Student { &marks.notes_for_student } else { &marks.notes };
    match (marks.standing, &marks.not_built, &marks.results[0].outcome) {
        (Standing::NotBuilt, Some((program, reason)), _) => place(program) + &unready(reason),
        (Standing::NotBuilt, _, TestOutcome::NotStarted(Some(Ending::NotStarted(error)))) => {
            error.clone()
        }
        _ => {
            let doubts = notes.doubts.iter().map(|it| doubt(it, marks, audience));
            let remarks = notes.remarks.iter().filter_map(|it| remark(it, game.rules(), audience));
            sentences(doubts.chain(remarks))
        }
    }
}

/// The first thing that went wrong, in one line.
pub(super) fn first_error(marks: &Marks) -> String {
    let mut failures = marks.results.iter().filter_map(|it| it.outcome.failure());
    match (marks.standing, &marks.not_built, failures.next()) {
        (Standing::NotBuilt, Some((program, Unready::DoesNotCompile(lines))), _) => {
            format!("{}It does not compile: {}", place(program), place_and_cause(lines))
        }
        (Standing::Marked, _, Some(failure)) => match failure.bad_ending() {
            Some(it) => {
                format!("The program {}. {}", ending(&it.ending), place_and_cause(&it.errors))
                    .trim_end()
                    .into()
            }
            None => summary(failure),
        },
        (Standing::NeedsALook, ..) => {
            let first_line =
                |it| Some(doubt(it, marks, Audience::Teacher).lines().next()?.to_owned());
            sentences(marks.notes.doubts.iter().filter_map(first_line))
        }
        _ => note(marks, Audience::Teacher).lines().next().unwrap_or_default().into(),
    }
}

/// Summarises the error lines of a compiler or a crash. Takes the first line, which usually says where
/// the error is, and the first line with "error" or "exception", which usually gives the cause.
fn place_and_cause(lines: &[String]) -> String {
    let is_cause =
        |line: &&String| ["error", "exception"].iter().any(|it| line.to_lowercase().contains(it));
    let mut gist = Vec::from_iter(
        lines.first().into_iter().chain(lines.iter().find(is_cause)).map(|it| it.trim()),
    );
    gist.dedup();
    gist.join(" ")
}

fn place(program: &Option<String>) -> String {
    program.as_ref().map_or(String::new(), |program| format!("In {program}: "))
}

fn attempts(Attempts { marked, others, is_order_known, other_files }: &Attempts) -> String {
    let marked = quoted(marked);
    let others = listing(others.iter().rev().take(MOST_NAMED).map(|it| quoted(it)), "and");
    match is_order_known {
        true => format!(
            "The latest hand-in, of {marked}, has no program that runs by itself. It may need {} from the earlier work of {others}.",
            files(other_files)
        ),
        false => format!(
            "The dates do not tell which hand-in is the latest. Only that of {marked} was tried, and not the work of {others}."
        ),
    }
}

fn doubt(doubt: &Doubt, marks: &Marks, audience: Audience) -> String {
    let rules = marks.results[0].test.game.rules();
    let for_teacher = |advice: &str| {
        if audience == Audience::Teacher { format!(" {advice}") } else { String::new() }
    };
    match doubt {
        Doubt::NotBuilt { program, reason } => {
            let cause = if let Unready::ToolBroken { cause, .. } = reason { format!("\n{}", unready(cause)) } else { String::new() };
            place(program) + &unready(reason) + &remedy(reason).map_or(String::new(), |it| for_teacher(&(it + &cause)))
        }
        Doubt::Attempts(it) => attempts(it) + &for_teacher("Hand-ins are never merged, so look at them and type a mark."),
        Doubt::UnopenedFiles(names) => format!("It also has {}, which ladders cannot open or build.", files(names)),
        Doubt::UntriedPrograms(names) => format!("It has too many programs to try them all. Not tried: {}.", files(names)) + &for_teacher("Choose one with `commands` in assignment.yaml, or type a mark."),
        Doubt::MissingLibrary(_) if audience == Audience::Student => "It needs a library that is not here.".into(),
        Doubt::MissingLibrary(name) => format!("It needs the library {}, which is not here. Install that, and grade it again.", quoted(name)),
        Doubt::ErrorAfterRightGame(tests) => format!(
            "On {} it printed the right game, and then ended with an error. Look for a last wait for input, or a stray exit status.",
            counted(*tests, "test")
        ),
        Doubt::NoMoveLines => "It prints something, but no line that could be read as a move.".into(),
        Doubt::Unjudged { reason, answers, tests } => sentences([
            unjudged(reason, answers, &marks.results[0].test.game, audience),
            format!("That left {} unjudged.", counted(*tests, "test")),
        ]),
        Doubt::Sandbox(_) if audience == Audience::Student => "The grader's sandbox may have caused a failure.".into(),
        Doubt::Sandbox(it) => refusal(it),
        Doubt::DoubtfulDie(rolls) => format!("Its {} look uneven, but not enough to be sure, so its die could not be judged.", counted(*rolls, "roll")) + &for_teacher("Raise --runs."),
        Doubt::FixedSeed => "The program plays the same game every time, even a second later, so its die could not be judged. Look for a fixed seed.".into(),
        Doubt::UntestedTopics(topics) => format!(
            "It ignores where the players begin, so its games never tested {}.",
            listing(topics.iter().map(|topic| topic.name(rules)), "or")
        ),
        Doubt::ThinClasses => "Nearly all its logic is outside the handout's classes or inside one function, so the teacher gives the mark for `design`.".to_owned()
            + &for_teacher("Read the source, and type that mark."),
        Doubt::Live(it) => live::doubt(it, audience),
    }
}

/// `None` if the remark is not for this audience.
fn remark(remark: &Remark, rules: Rules, audience: Audience) -> Option<String> {
    Some(match remark {
        Remark::TooFewRolls { .. } | Remark::ReadTheSource if audience == Audience::Student => return None,
        Remark::RanOneOfSeveral { ran, others } => format!("Ran {ran}, and not {}.", listing(others.iter().take(MOST_NAMED), "or")),
        Remark::LikeliestDoesNotCompile(program) => format!("{program} does not compile."),
        Remark::Workaround(Workaround::Folder(folder)) => format!("It had to be run in the folder ./{}.", folder.display()),
        Remark::Workaround(Workaround::LineAtATime) => {
            "It had to be given its input a line at a time. Make one reader, such as a Scanner, for the whole program.".into()
        }
        Remark::DesignLeftOut => "There is no source to read, so `design` is left out.".into(),
        &Remark::WhatWasJudged { rolls, has_own_board } => what_was_judged(rolls, has_own_board, rules),
        Remark::TooFewRolls { seen, needed } => format!("The die was judged on only {}; raise --runs to get {needed}.", counted(*seen, "roll")),
        Remark::ReadTheSource => "Read the source for the items, the places and the classes; an assignment with --full marks them.".into(),
        Remark::Answers(given) => answers(given),
        Remark::GameEndedBadly(it) => format!("A game ended badly. {}", crash(it)),
        Remark::HowRead(how) => how_read(how),
        Remark::UnmetRules(unmet) => format!("Not tested: these games never met {}.", listing(unmet.iter().map(|rule| rule.name(rules)), "or")),
    })
}

fn what_was_judged(rolls: usize, has_own_board: bool, rules: Rules) -> String {
    let caution = if rolls < ENOUGH_ROLLS { ", which may hide an uneven one" } else { "" };
    let die = if rolls > 0 {
        format!(", and the die on {}{caution}", counted(rolls, "roll"))
    } else {
        String::new()
    };
    let not_judged = [
        (rolls == 0).then_some("the die"),
        (has_own_board && rules.items()).then_some("the items"),
        has_own_board.then_some("a snake that never bites"),
        Some("the places"),
        Some("who is named the winner"),
    ];
    format!(
        "Judged: the moves that could be read{die}. Not judged: {}.",
        listing(not_judged.into_iter().flatten(), "and")
    )
}

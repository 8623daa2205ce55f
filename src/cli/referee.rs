//! `ladders referee` checks another program's output against the rules, using the rolls that the
//! program printed.

use std::path::PathBuf;

use super::flags::{Format, GameFlags};
use super::load::{self, Source};
use super::screen::Screen;
use super::status::{Error, Result, Status};
use crate::grader::gradebook::{Phrasing, describe_fault, describe_reading, describe_unreadable};
use crate::grader::open::{self, Freedom, ReadGame};
use crate::grader::referee::{self, SeenBoard, Verdict};
use crate::support::files::{Limit, is_stdin};
use crate::support::text::encoding::plain_text;
use crate::support::text::{counted, listing, wrap};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// The scenario that the program played
    file: PathBuf,
    /// The program's output; - is standard input
    #[arg(default_value = "-")]
    transcript: PathBuf,
    /// Work out from the output how the program prints a roll and a square
    #[arg(long)]
    any_wording: bool,
    /// The program made its own board; learn it from the game
    #[arg(long)]
    own_board: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    game: GameFlags,
}

/// The data that `referee --format json` prints.
#[derive(serde::Serialize)]
struct Json<'a> {
    legal: bool,
    moves: usize,
    line: Option<usize>,
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    readable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<SeenBoard>,
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    if is_stdin(&args.file) && is_stdin(&args.transcript) {
        return Err(Error::new(
            "the scenario and the transcript cannot both be standard input; put one in a file",
        ));
    }
    let mut source = Source::read(Some(&args.file), &args.game.overrides())?;
    let own_board = args.own_board.then(|| source.take_board_request().bounds());
    let scenario = source.build(screen)?;
    let output = load::read(Limit::OUTPUT, &args.transcript)?;
    let freedom = Freedom { any_wording: args.any_wording, own_board, ..Freedom::default() };
    let text = plain_text(&output);
    let mut opinion = open::judge_freely(scenario.game(), &text, freedom);
    let cause = open::explain(&ReadGame::new(&opinion, &text, own_board));
    if let Ok(Verdict { fault: Some(fault), .. }) = &mut opinion.verdict {
        fault.cause = cause;
    }
    let phrasing = if args.any_wording || args.own_board {
        Phrasing::FULL.without_rule()
    } else {
        Phrasing::FULL
    };

    let (game, verdict) = (&opinion.game, opinion.verdict.as_ref().ok());
    let fault = verdict.and_then(|verdict| verdict.fault.as_ref());
    let reason = match &opinion.verdict {
        Ok(_) => fault.map(|fault| describe_fault(fault, game, phrasing)),
        Err(reason) => Some(describe_unreadable(reason)),
    };
    let reading = opinion.reading.as_ref().map(describe_reading);
    if args.format == Format::Json {
        screen.print_json(&Json {
            legal: reason.is_none(),
            moves: verdict.map_or(0, |verdict| verdict.moves),
            line: fault.and_then(|fault| fault.line),
            reason: reason.as_deref(),
            readable: (args.any_wording || verdict.is_none()).then_some(verdict.is_some()),
            reading: reading.as_deref(),
            board: verdict.filter(|_| args.own_board).map(|verdict| verdict.evidence.map.seen()),
        })?;
        return Ok(Status::passed_if(reason.is_none()));
    }

    let mut text = match (verdict, &reason) {
        (Some(verdict), None) => {
            let unmet = listing(
                referee::unmet(&verdict.evidence.rules, game).map(|rule| rule.name(game.rules())),
                "or",
            );
            let caution = if args.own_board {
                format!("On an unknown board, this game could not show {unmet}.")
            } else {
                format!("This game never met {unmet}.")
            };
            format!(
                "Legal: a whole game of {}.\n{}",
                counted(verdict.moves, "move"),
                if unmet.is_empty() { unmet } else { wrap("", &caution) }
            )
        }
        (Some(verdict), Some(reason)) => {
            format!("Illegal, after {}.\n{reason}\n", counted(verdict.moves, "legal move"))
        }
        (None, reason) => format!("Needs a look. {}\n", reason.as_deref().unwrap_or_default()),
    };
    text.extend(reading.iter().map(|reading| wrap("", reading)));
    screen.print(&text).map(|()| Status::passed_if(reason.is_none()))
}

//! `ladders play`: the questions, and then the game, a line at a time.

mod command;
mod editor;
mod history;
mod input;
mod keyboard;
mod lines;
mod panel;
mod questions;
mod save;
mod session;
mod terminal;
mod terminal_mode;
mod theme;
mod view;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::flags::{GameFlags, choice_read_by};
use super::load::Source;
use super::replay;
use super::screen::Screen;
use super::status::{Error, Result, Status};
use crate::game::{Enter, RuleOption, Rules};
use crate::render;
use crate::rulebook::Rule;
use crate::scenario::{Overrides, Scenario};
use crate::support::text::{Keyword, listing, words};
use input::{Input, NoAnswer};
use save::Record;
use session::{Kind, Session};
use terminal::Terminal;
use view::View;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A scenario to step through; it answers all the questions
    #[arg(conflicts_with_all = ["resume", "show"])]
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) flags: Flags,
}

/// The flags of `ladders play`, and of `ladders` alone.
#[derive(clap::Args, Debug)]
pub(super) struct Flags {
    /// Take the default answers and play to the end
    #[arg(long)]
    auto: bool,
    /// The time for each automatic move on a terminal; 0 turns all motion off
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// Save the game here, however it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Step through an example of one rule, such as biscuit or knock-back
    #[arg(long, value_name = "RULE", value_parser = choice_read_by(rule), hide_possible_values = true)]
    #[arg(conflicts_with_all = ["resume", "players", "difficulty", "snakes", "ladders"])]
    show: Option<Rule>,
    /// How to show the game on a terminal
    #[arg(long, value_enum, default_value = "auto")]
    view: view::Choice,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(file: Option<&Path>, flags: &Flags, screen: &Screen) -> Result<Status> {
    let kind = match (file, flags.resume.as_deref(), flags.show) {
        (Some(file), ..) => Kind::Prepared(file),
        (_, Some(file), _) => Kind::Resumed(file),
        (.., Some(rule)) => Kind::Example(rule),
        _ => Kind::New,
    };
    if let Some(path) = &flags.save {
        save::check(path, kind.prepared_file())?;
    }
    let mut overrides = flags.game.overrides();
    let is_watched =
        if flags.auto { view::has_room_for_panel() } else { io::stdin().is_terminal() };
    let may_redraw = is_watched && flags.view != view::Choice::Plain;
    let terminal = may_redraw.then(|| Terminal::open(screen, !flags.auto)).flatten();
    let mut input = Input::new(screen, flags.auto, terminal.as_ref());
    if let Kind::New = kind {
        if let Some(bytes) = input.piped_scenario(questions::count(&overrides))? {
            return replay_piped(&bytes, &overrides, flags, screen);
        }
        match questions::ask(&mut overrides, &mut input) {
            Ok(()) => {}
            Err(NoAnswer::Quit) => return Ok(Status::Success),
            Err(NoAnswer::Bad(error)) => return Err(error),
        }
    }

    let scenario = match kind {
        Kind::Example(rule) => example(rule, &overrides)?,
        _ => {
            // With someone watching, the seed is shown when the game opens.
            let source = Source::read(kind.file(), &overrides)?.or_drawn_seed();
            if io::stderr().is_terminal() { source.quietly() } else { source }.build(screen)?
        }
    };

    // A resumed game has all of `rolls` from the start, so that no save can hold fewer.
    let resumed = scenario.rolls().filter(|_| flags.resume.is_some()).unwrap_or_default().to_vec();
    let record = Record::new(scenario, resumed);
    let mut session = Session::new(&record, kind, screen)?;
    if let Some(path) = &flags.save {
        record.save_if_interrupted(path, screen);
    }
    let mut view =
        View::new(screen, terminal.as_ref(), flags.view, flags.delay.map(Duration::from_millis));
    if flags.auto || !view.is_live() {
        screen.note(&render::listing(record.scenario().game()));
    }
    let played = session.run(&mut input, &mut view);
    view.hide();
    if flags.save.is_none() && session.would_be_lost() {
        input.tell("This game was not saved. To keep one, type `save FILE` before `quit`, and go on\nlater with `ladders --resume FILE`.\n");
    }
    let saved = flags.save.as_ref().map_or(Ok(()), |path| record.save(path, screen));
    if let (Err(error), Err(_)) = (&played, &saved) {
        screen.error(error);
    }
    saved.and(played).map(|()| Status::Success)
}

/// Reads the value of `--show`. The game says "big stick" wherever the flag says `stick`.
fn rule(text: &str) -> words::Parsed<Rule> {
    let folded = words::folded(text);
    let shorter = folded.strip_prefix("big").filter(|rest| rest.starts_with("stick"));
    words::keyword(shorter.unwrap_or(text))
}

/// The rulebook's example of a rule. Where the flags leave it open, the rules are chosen to have it.
fn example(rule: Rule, flags: &Overrides) -> Result<Scenario> {
    let usual =
        [Rules::ASSIGNMENT, Rules::CLASSIC, Rules::ASSIGNMENT.with(RuleOption::Enter(Enter::Six))];
    let choices = usual.map(|rules| flags.applied_to(rules));
    let has_it = |rules: &Rules| rules.check().is_ok() && rule.example(*rules).is_some();
    let rules = choices.into_iter().find(has_it).unwrap_or(choices[0]);
    rules.check().map_err(Error::new)?;
    let example = rule.example(rules).ok_or_else(|| {
        let in_force = Rule::all().filter(|rule| rule.example(rules).is_some()).map(Keyword::word);
        Error::new(format!(
            "these rules do not have `{}`; change the rule flags, or show {}",
            rule.word(),
            listing(in_force, "or")
        ))
    })?;
    Ok(Scenario::new(None, example.game, Some(example.rolls)))
}

/// `cat game.yaml | ladders`.
fn replay_piped(
    bytes: &[u8],
    overrides: &Overrides,
    flags: &Flags,
    screen: &Screen,
) -> Result<Status> {
    let stdin = Path::new("-");
    let scenario = Source::from_bytes(stdin, bytes, overrides)?.build(screen)?;
    let dice = replay::print(&scenario, stdin, screen)?;
    if let Some(path) = &flags.save {
        Record::new(scenario, dice.rolled().to_vec()).save(path, screen)?;
    }
    Ok(Status::Success)
}

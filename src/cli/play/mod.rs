//! `ladders play` asks the setup questions, and then plays the game one command at a time.

mod command;
mod editor;
mod history;
mod input;
mod keyboard;
mod lines;
mod panel;
mod pipe;
mod questions;
mod save;
mod session;
mod speed;
mod stop;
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
use input::Input;
use save::Record;
use session::{Kind, Session};
use stop::{Answer, Stop};
use terminal::Terminal;
use view::View;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A scenario to play move by move, with no questions
    #[arg(conflicts_with_all = ["resume", "show"])]
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) flags: Flags,
}

/// The flags of `ladders play`. They also work when `ladders` is run with no subcommand.
#[derive(clap::Args, Debug)]
pub(super) struct Flags {
    /// Take the default answers and play to the end
    #[arg(long)]
    auto: bool,
    /// The time for each automatic move on a terminal; 0 turns animation off
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// Save the game to this file on exit
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Continue a saved game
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
    match play(file, flags, screen) {
        Ok(status) => Ok(status),
        Err(Stop::Quit) => Ok(Status::Success),
        Err(Stop::Scenario(bytes)) => replay_piped(&bytes, flags, screen),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// Asks the setup questions (for a new game only), plays the game, and saves it if needed.
fn play(file: Option<&Path>, flags: &Flags, screen: &Screen) -> Answer<Status> {
    let screen = &flags.view.applied_to(screen);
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
        input.allow_scenario();
        questions::ask(&mut overrides, &mut input)?;
        input.stop_if_scenario()?;
    }

    let scenario = match kind {
        Kind::Example(rule) => example(rule, &overrides)?,
        _ => {
            // On a terminal, `Session` prints the seed at the start of the game. `quietly` stops
            // `build` from printing the seed too.
            let source = Source::read(kind.file(), &overrides)?.or_drawn_seed();
            if io::stderr().is_terminal() { source.quietly() } else { source }.build(screen)?
        }
    };

    // With `--resume`, put all the saved rolls in the `Record` now, before their moves are
    // replayed. If Ctrl-C saves the game during that replay, the new file still has every roll.
    let resumed = scenario.rolls().filter(|_| flags.resume.is_some()).unwrap_or_default().to_vec();
    let record = Record::new(scenario, resumed);
    let mut session = Session::new(&record, kind, screen)?;
    let is_on_terminal = input.is_person() || (flags.auto && io::stdout().is_terminal());
    let keeps_unsaved_moves = is_on_terminal && flags.show.is_none();
    match &flags.save {
        Some(path) => record.save_if_interrupted(path, screen),
        None if keeps_unsaved_moves => record.save_unsaved_moves_if_interrupted(screen),
        None => {}
    }

    // Choose the time for each automatic move. Without `--delay`, a typed `auto` command uses
    // `DEFAULT_DELAY`, so that the person can watch the board. The `--auto` flag uses no delay.
    let watches_auto = !flags.auto && terminal.is_some() && view::has_room_for_panel();
    let delay =
        flags.delay.map(Duration::from_millis).or(watches_auto.then_some(speed::DEFAULT_DELAY));
    let mut view = View::new(screen, terminal.as_ref(), flags.view, delay);
    if flags.auto || !view.is_live() {
        screen.note(&render::listing(record.scenario().game()));
    }
    let played = session.run(&mut input, &mut view);
    view.hide();

    // If the game failed, print the error but do not return yet, so that the game is still saved.
    let status = match played {
        Ok(()) => Status::Success,
        Err(Stop::Failed(error)) => {
            screen.error(error);
            Status::BadInput
        }
        Err(stop) => return Err(stop),
    };
    match &flags.save {
        Some(path) => screen.note(&record.save(path)?),
        None if keeps_unsaved_moves => record.save_unsaved_moves(screen),
        None => {}
    }
    Ok(status)
}

/// Parses the value of `--show`. The rule `stick` may also be typed as `big-stick`, because the
/// game calls that item a "big stick".
fn rule(text: &str) -> words::Parsed<Rule> {
    let folded = words::folded(text);
    let shorter = folded.strip_prefix("big").filter(|rest| rest.starts_with("stick"));
    words::keyword(shorter.unwrap_or(text))
}

/// Returns a short example game that shows `rule`.
///
/// Some sets of rules do not include `rule`. This function applies `flags` to three common sets,
/// and uses the first set that includes `rule`. If no set does, it returns an error.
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

/// Replays a scenario that came through a pipe, as in `cat game.yaml | ladders`.
fn replay_piped(bytes: &[u8], flags: &Flags, screen: &Screen) -> Result<Status> {
    let stdin = Path::new("-");
    let scenario = Source::from_bytes(stdin, bytes, &flags.game.overrides())?.build(screen)?;
    let dice = replay::print(&scenario, stdin, screen)?;
    if let Some(path) = &flags.save {
        screen.note(&Record::new(scenario, dice.rolled().to_vec()).save(path)?);
    }
    Ok(Status::Success)
}

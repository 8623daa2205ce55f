//! The loop that reads a command, carries it out and prints what happened.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use super::command::{Command, HELP};
use super::history::History;
use super::input::Input;
use super::save::{self, Record};
use super::view::{EnterAction, Pace, View};
use crate::cli::screen::Screen;
use crate::cli::status::{Result, shown};
use crate::cli::{interrupt, load};
use crate::game::{Dice, MoveError, Throw};
use crate::odds::Forecast;
use crate::render;
use crate::rulebook::{self, Rule};
use crate::scenario::{self, Origin, ScenarioError};
use crate::support::text::{counted, excerpt, wrap};

/// Keys that come during an `auto` as short as this were typed ahead, and are not meant to stop it.
const INSTANT: Duration = Duration::from_millis(500);

/// Where a game comes from.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// The questions.
    New,
    Prepared(&'a Path),
    Resumed(&'a Path),
    /// The rulebook. It has no dice but its own few rolls.
    Example(Rule),
}

/// One game at the prompt.
pub(super) struct Session<'a> {
    kind: Kind<'a>,
    history: History,
    /// How many rolls were prepared.
    prepared: usize,
    /// Why the dice may not go on at random after those, if they may not.
    trap: Option<ScenarioError>,
    record: &'a Record,
    screen: &'a Screen,
    /// Whether the game has changed since it began or was saved.
    is_unsaved: bool,
    /// Whether the closing lines have been printed for the game as it stands.
    has_closed: bool,
}

impl<'a> Kind<'a> {
    pub(super) fn file(self) -> Option<&'a Path> {
        match self {
            Self::Prepared(file) | Self::Resumed(file) => Some(file),
            Self::New | Self::Example(_) => None,
        }
    }

    /// The file that a save may not replace.
    pub(super) fn prepared_file(self) -> Option<&'a Path> {
        self.file().filter(|_| matches!(self, Self::Prepared(_)))
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(record: &'a Record, kind: Kind<'a>, screen: &'a Screen) -> Result<Self> {
        let scenario = record.scenario();
        let (mut dice, mut trap) = (Dice::listed(scenario.prepared_rolls()), None);
        let prepared = dice.listed_left();
        match (scenario.check_for_traps(), scenario.seed()) {
            (Ok(()), Some(seed)) => dice = dice.then_seeded(seed),
            (checked, _) if prepared == 0 => load::blame(kind.file(), checked)?,
            (checked, _) => trap = checked.err(),
        }
        let history = History::new(scenario.game(), dice);
        Ok(Self {
            kind,
            history,
            prepared,
            trap,
            record,
            screen,
            is_unsaved: false,
            has_closed: false,
        })
    }

    /// Plays until the game is over or somebody quits.
    pub(super) fn run(&mut self, input: &mut Input, view: &mut View) -> Result<()> {
        if let Kind::Resumed(_) = self.kind {
            self.catch_up(view)?;
        }
        if self.goes_on() {
            self.introduce(input, view);
        }
        self.is_unsaved = false;
        // At the live panel a person may still want to explain, undo or save the last move.
        let stays = input.is_person() && view.is_live();
        while self.goes_on() || (stays && self.screen.is_open()) {
            if self.history.game().is_over() {
                self.close(view)?;
            }
            let (game, look) = (self.history.game(), self.screen.notes);
            let has_ended = game.is_over() || self.example_has_ended();
            let action = if has_ended { EnterAction::Leave } else { EnterAction::Roll };
            match input.command(game, action, view)? {
                Command::Roll if has_ended => break,
                Command::RollAs(_) | Command::Auto(_) if game.is_over() => {
                    view.answer("The game is over. Type undo to take back a move.\n");
                }
                Command::Auto(_) if has_ended => break,
                Command::Roll => self.make_move(None, Pace::OneMove, view)?,
                Command::RollAs(throw) => self.make_move(Some(throw), Pace::OneMove, view)?,
                Command::Auto(moves) => self.auto(moves.unwrap_or(usize::MAX), input, view)?,
                Command::Undo(moves) => self.undo(moves, view),
                Command::Why => view.answer(&self.why()),
                Command::Odds => view.answer(&self.odds()),
                Command::Board => view.print_board(game),
                Command::Status => view.answer(&render::status(game, look)),
                Command::Rules => view.answer(&listed(rulebook::in_brief(game))),
                Command::Save(path) => self.save(&path, input, view),
                Command::Help => view.answer(HELP),
                Command::Quit => break,
            }
        }
        interrupt::exit_if_signalled();
        view.hide();
        self.close(view)?;
        let game = self.history.game();
        if game.is_over() || !input.is_person() {
            view.leave(game);
        }
        Ok(())
    }

    /// Whether leaving now loses moves of a game that could go on.
    pub(super) fn would_be_lost(&self) -> bool {
        self.is_unsaved && !self.history.game().is_over() && !matches!(self.kind, Kind::Example(_))
    }

    /// Prints the transcript's closing lines, once.
    fn close(&mut self, view: &mut View) -> Result<()> {
        if std::mem::replace(&mut self.has_closed, true) {
            return Ok(());
        }
        let game = self.history.game();
        let closing =
            self.screen.results.transcript(game.closing().join("\n") + "\n", game.players());
        view.hide();
        self.screen.print(&closing)?;
        view.keep_also(&closing);
        if let Some(warning) =
            scenario::left_over(game, self.prepared.saturating_sub(self.history.rolls()))
        {
            load::warn(self.screen, self.kind.file(), &warning);
        }
        Ok(())
    }

    fn goes_on(&self) -> bool {
        !self.history.game().is_over() && self.screen.is_open()
    }

    fn example_has_ended(&self) -> bool {
        matches!(self.kind, Kind::Example(_)) && self.history.rolls() >= self.prepared
    }

    /// Makes at once every move whose rolls are all in `rolls`. Those of `next_rolls` wait.
    fn catch_up(&mut self, view: &mut View) -> Result<()> {
        let (mut saved, rules) =
            (self.record.scenario().listed_dice(), self.history.game().rules());
        while let Some(throw) = saved.throw(rules).ok().filter(|_| !self.history.game().is_over()) {
            self.play(throw, view)?;
        }
        Ok(())
    }

    fn introduce(&self, input: &Input, view: &View) {
        let (scenario, game) = (self.record.scenario(), self.history.game());
        let is_watched = io::stderr().is_terminal();
        let mut text = if is_watched { "\n".to_owned() } else { String::new() };
        match self.kind {
            Kind::New | Kind::Resumed(_) => {}
            Kind::Prepared(file) => {
                let title = scenario.name().map_or_else(|| shown(file), |name| excerpt(name, 300));
                text += &(wrap("", &title) + &render::holdings(game));
            }
            Kind::Example(rule) => {
                text += &(wrap("Rule: ", &rule.in_words(game)) + &render::holdings(game))
            }
        }
        text.extend(view.opening_board(game));
        let seed = scenario.seed().filter(|_| is_watched).map(|seed| match self.kind {
            Kind::New => format!("Repeat with --seed {seed} and the same answers."),
            _ => format!("Repeat with --seed {seed}."),
        });
        let help = input.is_person().then(|| "Type help for the commands.".to_owned());
        let last_line: Vec<String> = seed.into_iter().chain(help).collect();
        if !last_line.is_empty() {
            text += &(last_line.join(" ") + "\n");
        }
        self.screen.note(&text);
    }

    /// Makes so many moves, unless a person stops it with a key.
    fn auto(&mut self, moves: usize, input: &Input, view: &mut View) -> Result<()> {
        let began = Instant::now();
        if view.is_instant() {
            view.hide();
        }
        for _ in 0..moves {
            if !self.goes_on() || self.example_has_ended() {
                break;
            }
            self.make_move(None, Pace::Automatic, view)?;
            let can_be_stopped = !view.is_instant() || began.elapsed() > INSTANT;
            if input.is_person() && can_be_stopped && view.take_interruption() {
                break;
            }
        }
        Ok(())
    }

    /// Makes a move with a chosen throw, or else with the dice.
    fn make_move(&mut self, chosen: Option<Throw>, pace: Pace, view: &mut View) -> Result<()> {
        interrupt::exit_if_signalled();
        let before = self.history.rolls();
        let throw = chosen.map_or_else(|| self.history.next_throw(), Ok);
        let throw = load::blame(self.kind.file(), throw.map_err(|stop| self.explain(stop)))?;
        view.animate(self.history.game(), throw, pace);
        if before + throw.faces().len() <= Dice::MOST_ROLLS {
            self.record.replace_from(before, throw.faces());
        }
        self.play(throw, view)?;

        if let Kind::Example(_) = self.kind {
            view.answer(&self.why());
        } else if (before + 1..=self.history.rolls()).contains(&self.prepared) && self.goes_on() {
            let dice = if self.trap.is_none() { " From here the dice are random." } else { "" };
            view.answer(&format!("The prepared rolls have run out.{dice}\n"));
        }
        Ok(())
    }

    fn play(&mut self, throw: Throw, view: &mut View) -> Result<()> {
        view.last_move = view.is_live().then(|| (self.history.game().clone(), throw));
        let events = self.history.make_move(throw).map_err(|stop| self.explain(stop));
        let events = load::blame(self.kind.file(), events)?;
        let lines = render::move_lines(&events, self.history.game().players(), self.screen.results);
        self.is_unsaved = true;
        view.make_room_for(&lines);
        view.keep_move(&lines);
        self.screen.print(&lines)
    }

    /// The dice only run out where a trap forbids random ones.
    fn explain(&self, stop: MoveError) -> ScenarioError {
        let trap = self.trap.clone().filter(|_| stop == MoveError::OutOfRolls);
        trap.unwrap_or_else(|| Origin::default().error(stop))
    }

    fn undo(&mut self, moves: usize, view: &mut View) {
        let undone = self.history.undo(moves);
        if undone == 0 {
            return view.answer("There is no move to take back.\n");
        }
        self.record.replace_from(self.history.rolls(), &[]);
        (self.is_unsaved, self.has_closed) = (true, false);
        view.last_move = self.history.last_move();
        let next = &self.history.game().players()[self.history.game().turn()];
        view.answer(&format!(
            "Took back {}. {} is next, on square {}.\n",
            counted(undone, "move"),
            next.name(),
            next.square()
        ));
    }

    fn why(&self) -> String {
        match self.history.last_move() {
            Some((before, throw)) => listed(rulebook::why(&before, throw)),
            None => "Nobody has moved yet.\n".into(),
        }
    }

    fn odds(&self) -> String {
        let game = self.history.game();
        if (0..game.players().len()).any(|seat| game.has_finished(seat)) {
            return format!("{} has already won.\n", game.standings()[0].name());
        }
        render::forecast(&Forecast::new(game), game, self.screen.notes)
    }

    /// A save that fails or is called off leaves the game running.
    fn save(&mut self, path: &Path, input: &mut Input, view: &View) {
        view.hide();
        let fact = format!("{} exists.", shown(path));
        if let Err(error) = save::check(path, self.kind.prepared_file()) {
            self.screen.error(error);
        } else if path.is_file() && !input.confirm(&fact, "Overwrite it?") {
            self.screen.note("Not saved.\n");
        } else if let Err(error) = self.record.save(path, self.screen) {
            self.screen.error(error);
        } else {
            self.is_unsaved = false;
        }
    }
}

fn listed(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().map(|sentence| wrap("- ", &sentence)).collect()
}

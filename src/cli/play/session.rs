//! The loop that reads a command, runs it and prints what happened.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use super::command::{Command, HELP};
use super::history::History;
use super::input::Input;
use super::save::{self, Record};
use super::stop::Answer;
use super::view::{EnterAction, Pace, View};
use crate::cli::screen::Screen;
use crate::cli::status::{Result, shown};
use crate::cli::{interrupt, load};
use crate::game::{Dice, Event, Game, MoveError, Throw};
use crate::odds::Forecast;
use crate::render;
use crate::rulebook::{self, Rule};
use crate::scenario::{self, Origin, ScenarioError};
use crate::support::text::{counted, excerpt, wrap};

/// How long `auto` plays before a key press can stop it, when there is no delay between moves. A
/// person cannot react this fast, so a key pressed earlier is probably part of their next command.
const REACTION_TIME: Duration = Duration::from_millis(500);

/// Where a game comes from.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// The game is new, and is made from the flags and the answers to the setup questions.
    New,
    /// The game comes from a scenario file, with `play FILE`.
    Prepared(&'a Path),
    /// The game was saved earlier, and continues with `--resume FILE`.
    Resumed(&'a Path),
    /// The game is an example of one rule, from `--show RULE`. It ends when its listed rolls are
    /// used up.
    Example(Rule),
}

/// Runs one game, and the commands that are typed during it.
pub(super) struct Session<'a> {
    kind: Kind<'a>,
    history: History,
    /// How many rolls the scenario lists in its `rolls` and `next_rolls`. These are used before any
    /// random rolls.
    prepared_rolls: usize,
    /// The error to report if the board has a trap (a square from which a piece can never finish),
    /// or `None` if it has no trap. A board with a trap uses no random rolls, because the game
    /// might never end.
    trap: Option<ScenarioError>,
    record: &'a Record,
    screen: &'a Screen,
    /// Whether the transcript's last lines (the result of the game) have been printed. The `undo`
    /// command sets this to false again.
    has_printed_closing: bool,
}

impl<'a> Kind<'a> {
    pub(super) fn file(self) -> Option<&'a Path> {
        match self {
            Self::Prepared(file) | Self::Resumed(file) => Some(file),
            Self::New | Self::Example(_) => None,
        }
    }

    /// Returns the scenario file of `play FILE`. Saving the game must not overwrite that file.
    pub(super) fn prepared_file(self) -> Option<&'a Path> {
        self.file().filter(|_| matches!(self, Self::Prepared(_)))
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(record: &'a Record, kind: Kind<'a>, screen: &'a Screen) -> Result<Self> {
        let scenario = record.scenario();
        let (mut dice, mut trap) = (Dice::listed(scenario.prepared_rolls()), None);
        let prepared_rolls = dice.listed_left();
        match (scenario.check_for_traps(), scenario.seed()) {
            (Ok(()), Some(seed)) => dice = dice.then_seeded(seed),
            (checked, _) if prepared_rolls == 0 => load::blame(kind.file(), checked)?,
            (checked, _) => trap = checked.err(),
        }
        let history = History::new(scenario.game(), dice);
        Ok(Self { kind, history, prepared_rolls, trap, record, screen, has_printed_closing: false })
    }

    /// Plays until the game is over or somebody quits.
    pub(super) fn run(&mut self, input: &mut Input, view: &mut View) -> Answer<()> {
        if let Kind::Resumed(_) = self.kind {
            self.make_saved_moves(view)?;
        }
        if self.can_continue() {
            self.introduce(input, view);
        }
        // If a person is playing and the board is shown under the prompt, keep reading commands
        // after the game ends. The person may still want to type `why`, `undo` or `save`.
        let waits_at_end = input.is_person() && view.is_live();
        while self.can_continue() || (waits_at_end && self.screen.is_open()) {
            if self.history.game().is_over() {
                self.print_closing(view)?;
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
                Command::Roll => self.make_move(Pace::OneMove, view)?,
                Command::RollAs(throw) => {
                    self.history.choose_next_throw(throw);
                    self.make_move(Pace::OneMove, view)?;
                }
                Command::Auto(moves) => self.auto(moves.unwrap_or(usize::MAX), input, view)?,
                Command::Undo(moves) => self.undo(moves, view),
                Command::Why => view.answer(&self.why()),
                Command::Odds => view.answer(&self.odds()),
                Command::Board => view.print_board(game),
                Command::Status => view.answer(&render::status(game, look)),
                Command::Rules => view.answer(&bullet_list(rulebook::in_brief(game))),
                Command::Save(path) => self.save(&path, input, view),
                Command::Help => view.answer(HELP),
                Command::Quit => break,
            }
        }
        interrupt::exit_if_signalled();
        view.hide();
        self.print_closing(view)?;
        let game = self.history.game();
        if game.is_over() || !input.is_person() {
            view.leave(game);
        }
        Ok(())
    }

    /// Prints the transcript's last lines: the result, or each player's position if the game is not
    /// over. Does nothing if these lines have already been printed.
    fn print_closing(&mut self, view: &mut View) -> Result<()> {
        if std::mem::replace(&mut self.has_printed_closing, true) {
            return Ok(());
        }
        let game = self.history.game();
        let closing =
            self.screen.results.transcript(game.closing().join("\n") + "\n", game.players());
        view.hide();
        self.screen.print(&closing)?;
        view.keep_also(&closing);
        if let Some(warning) =
            scenario::left_over(game, self.prepared_rolls.saturating_sub(self.history.rolls()))
        {
            load::warn(self.screen, self.kind.file(), &warning);
        }
        Ok(())
    }

    fn can_continue(&self) -> bool {
        !self.history.game().is_over() && self.screen.is_open()
    }

    fn example_has_ended(&self) -> bool {
        matches!(self.kind, Kind::Example(_)) && self.history.rolls() >= self.prepared_rolls
    }

    /// Replays the moves of a saved game, with no animation. Only the rolls in the file's `rolls`
    /// list are replayed. The file's `next_rolls` list holds rolls for future moves.
    fn make_saved_moves(&mut self, view: &mut View) -> Result<()> {
        let mut saved_dice = self.record.scenario().listed_dice();
        let rules = self.history.game().rules();
        // One move can need several rolls. Replay a move only if the file has all the rolls for
        // that move.
        while !self.history.game().is_over() && saved_dice.throw(rules).is_ok() {
            let before = self.history.game().clone();
            let (throw, events) = self.next_move()?;
            self.print_move(before, throw, &events, view)?;
        }
        Ok(())
    }

    fn introduce(&self, input: &Input, view: &mut View) {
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
                text += &view.pin_rule(wrap("Rule: ", &rule.in_words(game)));
                text += &render::holdings(game);
            }
        }
        text.extend(view.opening_board(game));
        let seed = scenario.seed().filter(|_| is_watched).map(|seed| match self.kind {
            Kind::New => format!("Repeat with --seed {seed} and the same answers."),
            Kind::Resumed(_) => format!("Random rolls come from --seed {seed}."),
            _ => format!("Repeat with --seed {seed}."),
        });
        let help = input.is_person().then(|| "Type help for the commands.".to_owned());
        let last_line: Vec<String> = seed.into_iter().chain(help).collect();
        if !last_line.is_empty() {
            text += &(last_line.join(" ") + "\n");
        }
        self.screen.note(&text);
    }

    /// Makes up to `count` moves. A person can press a key to change the speed, or to stop the
    /// moves.
    fn auto(&mut self, count: usize, input: &Input, view: &mut View) -> Result<()> {
        let began = Instant::now();
        if view.is_instant() {
            view.hide();
        }
        for _ in 0..count {
            if !self.can_continue() || self.example_has_ended() {
                break;
            }
            if input.is_person() {
                view.show_auto_keys();
            }
            self.make_move(Pace::Automatic, view)?;
            let can_be_stopped = !view.is_instant() || began.elapsed() > REACTION_TIME;
            if input.is_person() && can_be_stopped && view.read_auto_keys() {
                break;
            }
        }
        view.hide_auto_keys();
        Ok(())
    }

    /// Makes one move, shows it on the board, and prints its lines.
    fn make_move(&mut self, pace: Pace, view: &mut View) -> Result<()> {
        let (before, rolls_before) = (self.history.game().clone(), self.history.rolls());
        let (throw, events) = self.next_move()?;
        // `record` adds this move to the rolls that are saved if the user presses Ctrl-C. A move
        // that a person asked for is recorded before the animation, so Ctrl-C cannot lose it. An
        // automatic move is recorded only after the animation, just before it is printed.
        let record = || self.record.update(rolls_before, throw.faces(), self.history.game());
        if matches!(pace, Pace::OneMove) {
            record();
        }
        view.animate(&before, throw, pace);
        interrupt::exit_if_signalled();
        record();
        self.print_move(before, throw, &events, view)?;

        let used_last_prepared_roll =
            rolls_before < self.prepared_rolls && self.prepared_rolls <= self.history.rolls();
        if let Kind::Example(_) = self.kind {
            view.answer(&self.why());
        } else if used_last_prepared_roll && self.can_continue() {
            let dice = if self.trap.is_none() { " From here the dice are random." } else { "" };
            view.answer(&format!("The prepared rolls have run out.{dice}\n"));
        }
        Ok(())
    }

    /// Makes the next move without printing it. Returns the numbers that were rolled, and the
    /// events that happened in the move.
    fn next_move(&mut self) -> Result<(Throw, Vec<Event>)> {
        let result = self.history.make_move();
        load::blame(self.kind.file(), result.map_err(|error| self.explain(error)))
    }

    /// Prints the transcript lines for one move. `before` is the game as it was before the move.
    fn print_move(
        &self,
        before: Game,
        throw: Throw,
        events: &[Event],
        view: &mut View,
    ) -> Result<()> {
        view.last_move = Some((before, throw));
        let lines = render::move_lines(events, self.history.game().players(), self.screen.results);
        view.make_room_for(&lines);
        view.keep_move(&lines);
        self.screen.print(&lines)
    }

    /// Returns the error to report for a move that failed. If the rolls ran out and `self.trap`
    /// holds an error, returns that error instead. The trap is the real cause, because a board with
    /// a trap gets no random rolls after the listed rolls.
    fn explain(&self, error: MoveError) -> ScenarioError {
        let trap = self.trap.clone().filter(|_| error == MoveError::OutOfRolls);
        trap.unwrap_or_else(|| Origin::default().error(error))
    }

    fn undo(&mut self, moves: usize, view: &mut View) {
        let undone = self.history.undo(moves);
        if undone == 0 {
            return view.answer("There is no move to take back.\n");
        }
        self.record.update(self.history.rolls(), &[], self.history.game());
        self.has_printed_closing = false;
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
            Some((before, throw)) => bullet_list(rulebook::why(&before, throw)),
            None => "Nobody has moved yet.\n".into(),
        }
    }

    fn odds(&self) -> String {
        let game = self.history.game();
        if (0..game.players().len()).any(|seat| game.has_finished(seat)) {
            return format!("{} has already won.\n", game.standings()[0].name());
        }
        if let [player] = game.players() {
            return format!("{} plays alone, so nobody else can win.\n", player.name());
        }
        render::forecast(&Forecast::new(game), game, self.screen.notes)
    }

    /// Runs the `save` command. The game continues, even if the save fails or is cancelled.
    fn save(&mut self, path: &Path, input: &mut Input, view: &mut View) {
        view.hide();
        let fact = format!("{} exists.", shown(path));
        if let Err(error) = save::check(path, self.kind.prepared_file()) {
            self.screen.error(error);
        } else if path.is_file() && !input.confirm(&fact, "Overwrite it?") {
            self.screen.note("Not saved.\n");
        } else {
            match self.record.save(path) {
                Ok(message) => view.answer(&(message + &save::next_steps(path))),
                Err(error) => self.screen.error(error),
            }
        }
    }
}

fn bullet_list(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().map(|sentence| wrap("- ", &sentence)).collect()
}

//! Reads answers and commands. They come from a person at a terminal, or from a "pipe" (here,
//! another program or a file). With `--auto`, nothing is read.

use std::io::{self, IsTerminal, Stdin};
use std::mem;

use super::command::Command;
use super::editor::Arrows;
use super::lines::Lines;
use super::panel::Picture;
use super::pipe::Pipe;
use super::stop::{Answer, Stop};
use super::terminal::{NO_PICTURE, Terminal};
use super::theme::Questions;
use super::view::{EnterAction, View};
use crate::cli::screen::Screen;
use crate::cli::status::Error;
use crate::game::Game;
use crate::render::Look;
use crate::support::text::words::{self, Parsed};
use crate::support::text::wrap;

const QUESTION_HELP: &str = "\
Type an answer and press Enter, or press only Enter for the answer in brackets.
Type quit to leave. `ladders --help` lists flags that answer the questions.
";

pub(super) struct Input<'a> {
    screen: &'a Screen,
    source: Source<'a>,
    /// The commands that a person has typed. The up arrow key brings them back.
    history: Vec<String>,
}

enum Source<'a> {
    /// No input is read, and every question gets its default answer. This is the source for
    /// `--auto`.
    Nobody,
    Pipe(Pipe),
    /// A person is typing at a terminal, and we read each key as it is pressed.
    Keys(&'a Terminal),
    /// A person is typing at a terminal, and we read a whole line at a time. This is used, for
    /// example, on a simple terminal that cannot move its cursor.
    TypedLines(Lines<Stdin>),
}

impl<'a> Input<'a> {
    pub(super) fn new(screen: &'a Screen, auto: bool, terminal: Option<&'a Terminal>) -> Self {
        let source = match terminal {
            _ if auto => Source::Nobody,
            _ if !io::stdin().is_terminal() => Source::Pipe(Pipe::new()),
            Some(terminal) => Source::Keys(terminal),
            None => Source::TypedLines(Lines::new(io::stdin())),
        };
        Self { screen, source, history: Vec::new() }
    }

    /// Whether a person is typing at a terminal.
    pub(super) fn is_person(&self) -> bool {
        matches!(self.source, Source::Keys(_) | Source::TypedLines(_))
    }

    fn terminal(&self) -> Option<&'a Terminal> {
        if let Source::Keys(terminal) = self.source { Some(terminal) } else { None }
    }

    /// Shows `text`, but only if a person is typing at a terminal.
    pub(super) fn tell(&self, text: &str) {
        if self.is_person() {
            self.screen.note(text);
        }
    }

    /// Allows piped input to be a whole scenario file, as in `cat game.yaml | ladders`. After the
    /// first command, or the first answer that is not blank, the input is no longer checked for a
    /// scenario.
    pub(super) fn allow_scenario(&mut self) {
        if let Source::Pipe(pipe) = &mut self.source {
            pipe.may_be_scenario = true;
        }
    }

    /// Returns the error [`Stop::Scenario`] if the piped input is a scenario file instead of
    /// answers.
    pub(super) fn stop_if_scenario(&mut self) -> Answer<()> {
        if let Source::Pipe(pipe) = &mut self.source { pipe.stop_if_scenario() } else { Ok(()) }
    }

    /// Asks a question, and returns the parsed answer. A person is asked again until the answer is
    /// valid, or until they quit. The up and down arrow keys select one of `choices`.
    pub(super) fn ask<T>(
        &mut self,
        question: &str,
        default: &str,
        choices: &[&str],
        parse: impl Fn(&str) -> Parsed<T>,
    ) -> Answer<T> {
        let parse = |answer: &str| match answer.trim() {
            "" => parse(default),
            answer if answer.contains([char::REPLACEMENT_CHARACTER, '\0']) => {
                Err("this is not UTF-8 text; send it as UTF-8".into())
            }
            answer => parse(answer),
        };
        match &mut self.source {
            Source::Nobody => Ok(parse(default).map_err(Error::new)?),
            Source::Pipe(pipe) => {
                let answer = pipe.read_line(|| format!("{question} [{default}]: "), self.screen)?;
                let answer = answer.ok_or_else(|| pipe.missing_answer(question))?;
                Ok(parse(&answer).map_err(|reason| pipe.error(&format!("{question}: {reason}")))?)
            }
            Source::Keys(_) | Source::TypedLines(_) => {
                self.ask_person(question, default, choices, parse)
            }
        }
    }

    fn ask_person<T>(
        &mut self,
        question: &str,
        default: &str,
        choices: &[&str],
        parse: impl Fn(&str) -> Parsed<T>,
    ) -> Answer<T> {
        let terminal = self.terminal();
        let theme =
            Questions::new(if terminal.is_some() { self.screen.notes } else { Look::PLAIN });
        let arrows =
            Arrows::Choices(choices, choices.iter().take_while(|it| **it != default).count());
        loop {
            let answer =
                self.typed_line(&theme.prompt(question, default), arrows, NO_PICTURE, false);
            let Some(answer) = answer.filter(|it| !is_one_of(it, ["quit", "exit"])) else {
                terminal.iter().for_each(|terminal| terminal.panel().keep_prompt());
                return Err(Stop::Quit);
            };
            terminal.iter().for_each(|terminal| terminal.panel().hide());
            if is_one_of(&answer, ["help", "?"]) {
                self.tell(QUESTION_HELP);
                continue;
            }
            match parse(&answer) {
                Ok(value) if terminal.is_some() => {
                    let answer = if answer.is_empty() { default } else { &answer };
                    self.tell(&theme.answered(question, answer));
                    return Ok(value);
                }
                Ok(value) => return Ok(value),
                Err(reason) => self.tell(&theme.refusal(&reason)),
            }
        }
    }

    /// Shows `fact`, asks the yes-or-no `question`, and returns true for yes. If the input does not
    /// come from a person at a terminal, returns true without asking.
    pub(super) fn confirm(&mut self, fact: &str, question: &str) -> bool {
        if !self.is_person() {
            return true;
        }
        self.tell(&wrap("", fact));
        let prompt = format!("{question} [y/N] ");
        let answer = self.typed_line(&prompt, Arrows::NONE, NO_PICTURE, false).unwrap_or_default();
        self.terminal().iter().for_each(|terminal| terminal.panel().keep_prompt());
        ["y", "yes"].contains(&words::folded(&answer).as_str())
    }

    /// Reads the next command. If a line is not a valid command, explains why and reads another
    /// line.
    pub(super) fn command(
        &mut self,
        game: &Game,
        action: EnterAction,
        view: &mut View,
    ) -> Answer<Command> {
        match &mut self.source {
            Source::Nobody => Ok(Command::Auto(None)),
            Source::Pipe(pipe) => loop {
                let line = pipe.read_line(|| view.prompt(game, action).0, self.screen)?;
                pipe.may_be_scenario = false;
                let Some(line) = line else { return Ok(Command::Auto(None)) };
                match Command::parse(&line, game.rules()) {
                    Ok(command) => return Ok(command),
                    Err(reason) => self.screen.warn(pipe.error(&reason)),
                }
            },
            Source::Keys(_) | Source::TypedLines(_) => loop {
                let Some(line) = self.typed_command(game, action, view) else {
                    return Ok(Command::Quit);
                };
                match Command::parse(&line, game.rules()) {
                    Ok(command) => return Ok(command),
                    Err(reason) => view.answer(&wrap("  ", &reason)),
                }
            },
        }
    }

    fn typed_command(
        &mut self,
        game: &Game,
        action: EnterAction,
        view: &mut View,
    ) -> Option<String> {
        let ((prompt, picture), mut history) =
            (view.prompt(game, action), mem::take(&mut self.history));
        let line = self.typed_line(
            &prompt,
            Arrows::History(&history),
            &picture,
            action == EnterAction::Leave,
        );
        match (self.terminal(), &line) {
            (_, Some(line)) if view.is_live() => view.record_command(line),
            (Some(terminal), _) if !view.is_live() => terminal.panel().keep_prompt(),
            _ => {}
        }
        history
            .extend(line.clone().filter(|line| !line.is_empty() && history.last() != Some(line)));
        self.history = history;
        // A player may type `4` as a short form of `roll 4`.
        line.map(|line| match line.starts_with(|c: char| c.is_ascii_digit()) {
            true => format!("roll {line}"),
            false => line,
        })
    }

    /// Reads a line from a person. Returns `None` at the end of the input, or if the terminal is
    /// closed.
    fn typed_line(
        &mut self,
        prompt: &str,
        arrows: Arrows,
        picture: Picture,
        ignores_held_enter: bool,
    ) -> Option<String> {
        match &mut self.source {
            Source::Keys(terminal) => {
                terminal.read_line(prompt, arrows, picture, ignores_held_enter)
            }
            Source::TypedLines(lines) => {
                self.screen.note(prompt);
                let line = lines.next().ok().flatten();
                self.screen.note(if line.is_none() { "\n" } else { "" });
                line
            }
            Source::Nobody | Source::Pipe(_) => None,
        }
    }
}

fn is_one_of(answer: &str, words: [&str; 2]) -> bool {
    words.iter().any(|word| answer.eq_ignore_ascii_case(word))
}

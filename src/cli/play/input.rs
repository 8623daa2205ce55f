//! Where answers and commands come from: a person, a pipe, or nobody.

use std::io::{self, IsTerminal, Stdin};
use std::mem;
use std::path::Path;

use super::command::Command;
use super::editor::Arrows;
use super::lines::Lines;
use super::panel::Picture;
use super::terminal::{NO_PICTURE, Terminal};
use super::theme::Questions;
use super::view::{EnterAction, View};
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result};
use crate::game::Game;
use crate::render::Look;
use crate::support::text::words::{self, Parsed};
use crate::support::text::wrap;

pub(super) struct Input<'a> {
    screen: &'a Screen,
    lines: Lines<Stdin>,
    author: Author<'a>,
    /// The commands that a person has typed, for the up arrow.
    history: Vec<String>,
}

/// Why a question was not answered.
pub(super) enum NoAnswer {
    /// The person typed `quit`, or ended the input.
    Quit,
    Bad(Error),
}

pub(super) type Answer<T> = std::result::Result<T, NoAnswer>;

impl<E: Into<Error>> From<E> for NoAnswer {
    fn from(error: E) -> Self {
        Self::Bad(error.into())
    }
}

enum Author<'a> {
    /// `--auto`, which takes every default and reads nothing.
    Nobody,
    Pipe,
    /// A terminal that cannot redraw a line, such as `TERM=dumb`, is read like a pipe.
    Person(Option<&'a Terminal>),
}

impl<'a> Input<'a> {
    pub(super) fn new(screen: &'a Screen, auto: bool, terminal: Option<&'a Terminal>) -> Self {
        let author = match (auto, io::stdin().is_terminal()) {
            (true, _) => Author::Nobody,
            (false, false) => Author::Pipe,
            (false, true) => Author::Person(terminal),
        };
        Self { screen, lines: Lines::new(io::stdin()), author, history: Vec::new() }
    }

    pub(super) fn is_person(&self) -> bool {
        matches!(self.author, Author::Person(_))
    }

    /// Shows text to a person only.
    pub(super) fn tell(&self, text: &str) {
        if self.is_person() {
            self.screen.note(text);
        }
    }

    /// The piped input, if it is a scenario and not the answers to so many `questions`.
    pub(super) fn piped_scenario(&mut self, questions: usize) -> Result<Option<Vec<u8>>> {
        match self.author {
            Author::Pipe => self.lines.scenario(questions).map_err(unreadable),
            _ => Ok(None),
        }
    }

    /// Asks a question. A person is asked until the answer is good, or they quit. The arrow keys
    /// step through `choices`.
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
        let terminal = match self.author {
            Author::Nobody => return Ok(parse(default).map_err(Error::new)?),
            Author::Pipe => return Ok(self.piped_answer(question, parse)?),
            Author::Person(terminal) => terminal,
        };
        let theme =
            Questions::new(if terminal.is_some() { self.screen.notes } else { Look::PLAIN });
        let arrows =
            Arrows::Choices(choices, choices.iter().take_while(|it| **it != default).count());
        loop {
            let answer =
                self.typed_line(&theme.prompt(question, default), arrows, NO_PICTURE, false);
            let Some(answer) = answer.filter(|it| !it.eq_ignore_ascii_case("quit")) else {
                terminal.iter().for_each(|terminal| terminal.panel().keep_prompt());
                return Err(NoAnswer::Quit);
            };
            terminal.iter().for_each(|terminal| terminal.panel().hide());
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

    /// Asks a person for a yes. A script means what it says, and is not asked.
    pub(super) fn confirm(&mut self, fact: &str, question: &str) -> bool {
        let Author::Person(terminal) = self.author else { return true };
        self.tell(&wrap("", fact));
        let prompt = format!("{question} [y/N] ");
        let answer = self.typed_line(&prompt, Arrows::NONE, NO_PICTURE, false).unwrap_or_default();
        terminal.iter().for_each(|terminal| terminal.panel().keep_prompt());
        ["y", "yes"].contains(&words::folded(&answer).as_str())
    }

    /// The next command. A mistyped one is explained and costs no turn.
    pub(super) fn command(
        &mut self,
        game: &Game,
        action: EnterAction,
        view: &mut View,
    ) -> Result<Command> {
        loop {
            let line = match self.author {
                Author::Nobody => None,
                Author::Pipe => self.lines.next().map_err(unreadable)?,
                Author::Person(_) => self.typed_command(game, action, view),
            };
            match (line.map(|line| Command::parse(&line, game.rules())), self.is_person()) {
                (Some(Ok(command)), _) => return Ok(command),
                (Some(Err(reason)), true) => view.answer(&wrap("  ", &reason)),
                (Some(Err(reason)), false) => self.screen.warn(self.at_line(&reason)),
                (None, false) => return Ok(Command::Auto(None)),
                (None, true) => return Ok(Command::Quit),
            }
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
        match (&self.author, &line) {
            (_, Some(line)) if view.is_live() => view.record_command(line),
            (Author::Person(Some(terminal)), _) if !view.is_live() => {
                terminal.panel().keep_prompt()
            }
            _ => {}
        }
        history
            .extend(line.clone().filter(|line| !line.is_empty() && history.last() != Some(line)));
        self.history = history;
        // A bare number is the face of a real die.
        line.map(|line| match line.starts_with(|c: char| c.is_ascii_digit()) {
            true => format!("roll {line}"),
            false => line,
        })
    }

    /// A terminal that cannot be read has been closed, which is the end of its input.
    fn typed_line(
        &mut self,
        prompt: &str,
        arrows: Arrows,
        picture: Picture,
        ignores_held_enter: bool,
    ) -> Option<String> {
        if let Author::Person(Some(terminal)) = self.author {
            return terminal.read_line(prompt, arrows, picture, ignores_held_enter);
        }
        self.screen.note(prompt);
        let line = self.lines.next().ok().flatten();
        self.screen.note(if line.is_none() { "\n" } else { "" });
        line
    }

    fn piped_answer<T>(&mut self, question: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<T> {
        let Some(answer) = self.lines.next().map_err(unreadable)? else {
            let line = self.lines.number() + 1;
            return Err(Error::new(format!(
                "standard input: line {line}: the input ends before the answer to `{question}`; add a line for each question, or pass --auto"
            )));
        };
        parse(&answer).map_err(|reason| self.at_line(&format!("{question}: {reason}")))
    }

    fn at_line(&self, fault: &str) -> Error {
        Error::in_file(Path::new("-"), format!("line {}: {fault}", self.lines.number()))
    }
}

fn unreadable(error: io::Error) -> Error {
    Error::reading(Path::new("-"), &error)
}

//! Answering a program's questions from a scenario, as a person would, in whatever order they come.

mod question;
mod set_up;

use std::collections::VecDeque;

use crate::game::{Game, Sixes};
use crate::grader::programs::Person;
use crate::grader::referee::Bounds;
use crate::scenario::{BoardRequest, plain};
use crate::support::text::quoted_line;
use question::{Choice, Question, choices};

/// A program that prints just the same this many times in a row is not taking the answer.
const MOST_REPEATS: usize = 25;
/// The same, where it asks for a roll, as a piece may wait a long time for the one that it needs.
const MOST_REPEATED_ROLLS: usize = 1000;
/// What is tried in turn on a program that waits and says nothing.
const KEYS: [&str; 4] = ["", "r", "y", "1"];
/// A menu is looked for in this many lines.
const MENU_LINES: usize = 8;

/// `--answer WORDS=TEXT`.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) words: String,
    pub(crate) text: String,
}

pub(super) struct Answers<'a> {
    game: &'a Game,
    /// What to say about the board, if the program makes its own.
    request: Option<BoardRequest>,
    given: &'a [Answer],
    names: usize,
    /// How many colours, markers and numbers of players have been asked for.
    details: [usize; 3],
    /// The ends of the snakes, and of the ladders, that are yet to be typed.
    ends: [VecDeque<u8>; 2],
    /// What was last asked for as a list, so that a silent wait gets the next of it.
    list: Option<List>,
    /// The plain form, for a program that asks nothing at all.
    unasked: VecDeque<String>,
    rolls: usize,
    turns: usize,
    /// The key that it has said rolls the die.
    roll_key: Option<String>,
    silences: usize,
    repeats: (String, usize),
    pub(super) asked: Asked,
}

/// What the program has been told, and so must keep to.
#[derive(Clone, Copy, Default)]
pub(super) struct Asked {
    pub(super) players: bool,
    /// Whose turn it is.
    pub(super) turns: bool,
    pub(super) bounds: Bounds,
}

#[derive(Clone, Copy)]
enum List {
    Names,
    /// 0 for snakes, and 1 for ladders.
    Links(usize),
}

impl<'a> Answers<'a> {
    pub(super) fn new(game: &'a Game, request: Option<BoardRequest>, given: &'a [Answer]) -> Self {
        let board = game.board();
        let snakes = board
            .snakes()
            .flat_map(|snake| [snake.head(), snake.tail()])
            .map(|square| square.number());
        let ladders = board
            .ladders()
            .flat_map(|ladder| [ladder.foot(), ladder.top()])
            .map(|square| square.number());
        let form = if request.is_none() { plain::write_short(game) } else { String::new() };
        Self {
            game,
            request,
            given,
            names: 0,
            details: [0; 3],
            ends: [snakes.collect(), ladders.collect()],
            list: None,
            unasked: form.lines().map(String::from).collect(),
            rolls: 0,
            turns: 0,
            roll_key: None,
            silences: 0,
            repeats: (String::new(), 0),
            asked: Asked::default(),
        }
    }

    /// For a wait with no words.
    fn go_on(&mut self) -> String {
        if let Some(line) = self.unasked.pop_front() {
            self.asked.players = true;
            return line;
        }
        match self.list {
            Some(List::Names) if self.names < self.game.players().len() => self.name(),
            Some(List::Links(kind)) if !self.ends[kind].is_empty() => self.link_ends(kind, 2),
            _ => {
                self.silences += 1;
                self.usual_key()
            }
        }
    }

    fn usual_key(&self) -> String {
        KEYS[self.silences % KEYS.len()].into()
    }

    /// For a program that asks who is to roll. That is only known where the turns go straight round.
    fn next_seat(&mut self) -> Option<usize> {
        let goes_round =
            self.game.rules().sixes() != Sixes::Again && self.game.finishes_needed() == 1;
        (self.asked.turns, self.rolls, self.turns) = (true, self.rolls + 1, self.turns + 1);
        goes_round.then_some((self.turns - 1) % self.game.players().len())
    }

    /// The choice that plays, or after a game the one that leaves.
    fn menu(&mut self, choices: &[Choice]) -> Option<String> {
        let first = |is_wanted: &dyn Fn(&Question) -> bool| {
            let is_help = |choice: &Choice| choice.words.has("how instruction rule");
            let choice = choices.iter().find(|choice| is_wanted(&choice.words) && !is_help(choice));
            choice.map(|choice| choice.key.clone())
        };
        let with = |starts: &str| first(&|words| words.has(starts));
        let is_one_player =
            |choice: &&Choice| choice.words.starts_with("player") && !choice.words.has("vs versus");
        let players: Vec<&Choice> = choices.iter().filter(is_one_player).collect();
        if players.len() > 1 {
            return Some(players.get(self.next_seat()?)?.key.clone());
        }
        if let Some(key) = with("roll throw continue next") {
            self.rolls += 1;
            return Some(key);
        }
        if self.rolls > 0 {
            return with("exit quit end leave");
        }
        let is_for_several =
            |words: &Question| words.has("friend multi human two") || words.count("player") > 1;
        first(&is_for_several)
            .filter(|_| self.game.players().len() > 1)
            .or_else(|| with("play start new begin"))
            .or_else(|| first(&|words| !words.has("exit quit end leave")))
    }
}

impl Person for Answers<'_> {
    fn answer(&mut self, printed: &str) -> Result<String, String> {
        let all: Vec<&str> = printed.lines().filter(|line| !line.trim().is_empty()).collect();
        let lines = &all[all.len().saturating_sub(MENU_LINES)..];
        let mut with_words =
            lines.iter().rev().take(3).copied().filter(|line| line.contains(char::is_alphabetic));
        let (mut last, mut before) = (with_words.next().unwrap_or_default(), with_words.next());
        // A last line that only says how to leave is not the question.
        let says = |line: &str, starts| Question::new(line).has(starts);
        if says(last, "quit exit")
            && !says(last, "roll continue play start")
            && let Some(line) = before.filter(|line| says(line, "roll continue"))
        {
            (last, before) = (line, with_words.next());
        }
        let unanswered = || quoted_line(last);
        self.repeats =
            (printed.into(), if self.repeats.0 == printed { self.repeats.1 + 1 } else { 0 });
        let may_go_on = all.is_empty() || (says(last, "roll") && !says(printed, "invalid wrong"));
        if self.repeats.1 > if may_go_on { MOST_REPEATED_ROLLS } else { MOST_REPEATS } {
            return Err(unanswered());
        }
        if all.is_empty() {
            return Ok(self.go_on());
        }
        self.unasked.clear();

        let choices = choices(lines);
        let holds = |text: &str| {
            let text = text.to_lowercase();
            self.given.iter().find(|answer| text.contains(&answer.words.to_lowercase()))
        };
        let has_menu = choices.len() > 1;
        if let Some(answer) = holds(last).or_else(|| holds(&lines.join("\n")).filter(|_| has_menu))
        {
            return Ok(answer.text.clone());
        }
        let question = Question::new(last);
        let is_another_game = question.has("again another restart replay rematch")
            && !question.has("roll turn throw try");
        let follows_a_restart = self.rolls > 0
            && Question::new(&lines.join(" ")).has("restart")
            && !question.has("roll");
        if (is_another_game || follows_a_restart) && self::choices(&[last]).len() < 2 {
            return Ok(yes_or_no(false, last));
        }
        if let Some(rolls) = choices.iter().find(|choice| choice.words.has("roll")) {
            self.roll_key = Some(rolls.key.clone());
        }
        let asks_who =
            question.has("number which") && question.has_word("player") && question.length() <= 5;
        if asks_who && self.asked.players && !question.has("name") && self.names == 0 {
            let seat = self.next_seat().ok_or_else(unanswered)?;
            return Ok((seat + 1).to_string());
        }
        let is_about_rolling = question.has("roll throw turn");
        if !is_about_rolling && self.rolls == 0 {
            // The last line may only add to the question, as `It must be from 2 to 4:` does.
            let is_a_rider =
                !has_menu && !question.has("press continue key") && !question.has_word("y yes");
            let whole = before.filter(|_| is_a_rider).map(Question::new);
            let answer = self.set_up(&question, lines);
            if let Some(answer) = answer.or_else(|| self.set_up(&whole?, lines)) {
                return Ok(answer);
            }
        }
        let is_in_the_menu = !self::choices(&[last]).is_empty();
        if has_menu && (is_in_the_menu || !(is_about_rolling || question.has("press"))) {
            return self.menu(&choices).ok_or_else(unanswered);
        }

        self.list = None;
        self.rolls += usize::from(is_about_rolling);
        if let Some(key) =
            question.named_key().filter(|_| !question.has("quit exit") || is_about_rolling)
        {
            let as_printed = last
                .split(|c: char| !c.is_alphanumeric())
                .rev()
                .find(|word| word.eq_ignore_ascii_case(key));
            let is_both = last.contains(" or ");
            return Ok(if is_both { key } else { as_printed.unwrap_or(key) }.into());
        }
        let offers_yes = question.has_word("y yes")
            || (last.contains('?') && question.has("want would use ready"));
        let is_open = (last.trim_end().ends_with(['?', ':']) || question.asks_for_something())
            && lines.last() == Some(&last)
            && self.rolls == 0;
        match offers_yes {
            true => Ok(yes_or_no(!question.has("quit exit instruction"), last)),
            false if is_open && !question.has("press continue key return") => Err(unanswered()),
            false if question.has("press continue key return") => Ok(self.usual_key()),
            false => Ok(self.roll_key.clone().unwrap_or_else(|| self.usual_key())),
        }
    }
}

/// Yes or no, spelled as the question has it.
fn yes_or_no(is_yes: bool, question: &str) -> String {
    let word = if is_yes { "yes" } else { "no" };
    match Question::new(question).has_word("yes") {
        true => word.into(),
        false if question.contains("Y/N") || question.contains("N:") && !is_yes => {
            word[..1].to_uppercase()
        }
        false => word[..1].into(),
    }
}

#[cfg(test)]
mod tests;

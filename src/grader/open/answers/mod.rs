//! Answering a program's questions with values from a scenario, by trial and error.
//!
//! The words of a question are used to rank a few possible replies (see `ranking`), and the best
//! reply is typed. If the program asks again, the next reply is typed. If the program crashes or
//! quits, [`Talk::next_to_try`] chooses other replies for the next run.

mod dialogue;
mod question;
mod ranking;

use std::collections::{HashMap, VecDeque};

pub(crate) use dialogue::{Alternative, AnswerGiven, AnswersGiven, Dialogue, Talk};

use crate::game::Game;
use crate::grader::open::Bounds;
use crate::grader::programs::Person;
use crate::scenario::generator::Difficulty;
use crate::scenario::{BoardRequest, plain};
use crate::support::text::quoted_line;
use dialogue::{AnswerDoubt, Exchange};
use question::Prompt;

/// A key counts as rejected when the program prints exactly the same text after it this many times
/// in a row.
const MOST_REPEATS: usize = 3;
/// The limit on repeats for a key that has already worked. The same text may then repeat for a long
/// time, because a piece is waiting for the roll that it needs.
const LONGEST_WAIT: usize = 1000;
/// Fewer lines about rolls than this may only decide who goes first.
const FEWEST_MOVES: usize = 10;

/// One `--answer WORDS=TEXT` option: type `text` when a question contains `words`.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) words: String,
    pub(crate) text: String,
}

/// Something that could be typed.
#[derive(Clone, PartialEq)]
enum Reply {
    Key(String),
    /// A key that rolls the die.
    Roll(String),
    /// A guess, used when no word in the question suggests an answer.
    Guess(Box<Reply>),
    Players,
    /// The size of the board, or the number of dice or faces. A program may understand the number
    /// differently than we meant it.
    Size(String),
    Name,
    /// A detail that is asked for each player, such as a colour. Holds the words that name the
    /// detail, and one answer for each seat.
    ForEach(&'static str, Vec<String>),
    /// The key that selects the player who rolls next, assuming that nobody gets an extra turn.
    Seat(Vec<String>),
    Level(Difficulty, String),
    Count(SnakeOrLadder, usize),
    /// The next one or two end squares of the snakes or the ladders, such as a snake's head and tail.
    Ends(SnakeOrLadder, usize),
}

#[derive(Clone, Copy, PartialEq)]
enum SnakeOrLadder {
    Snake,
    Ladder,
}

impl SnakeOrLadder {
    /// Returns `for_snakes` for a snake, and `for_ladders` for a ladder.
    fn pick<T>(self, for_snakes: T, for_ladders: T) -> T {
        if self == Self::Snake { for_snakes } else { for_ladders }
    }
}

pub(crate) struct Answers<'a> {
    game: &'a Game,
    /// What to say about the board, if the program makes its own.
    request: Option<BoardRequest>,
    given: &'a [Answer],
    /// The end squares of the snakes, and of the ladders, that have not been typed yet.
    snake_ends: VecDeque<u8>,
    ladder_ends: VecDeque<u8>,
    /// The scenario's lines in the plain format, typed if the program reads input with no prompt.
    unasked: VecDeque<String>,
    names: usize,
    /// For each kind of [`Reply::ForEach`], how many answers have been typed.
    details: HashMap<&'static str, usize>,
    rolls: usize,
    roll_key: Option<String>,
    /// These four fields describe the last question: its possible replies, its text, how many times
    /// that text was repeated, and the value of `talk.asked` before the question was answered.
    replies: Vec<Reply>,
    printed: String,
    repeats: usize,
    asked_before: Asked,
    pub(crate) talk: Talk,
}

/// What the program asked for and was told. Its game must agree with these answers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Asked {
    pub(crate) players: bool,
    /// True if the program asked whose turn it is.
    pub(crate) turns: bool,
    pub(crate) bounds: Bounds,
}

impl<'a> Answers<'a> {
    pub(crate) fn new(
        game: &'a Game,
        request: Option<BoardRequest>,
        given: &'a [Answer],
        dialogue: Dialogue,
    ) -> Self {
        let snakes = game.board().snakes().flat_map(|it| [it.head().number(), it.tail().number()]);
        let ladders = game.board().ladders().flat_map(|it| [it.foot().number(), it.top().number()]);
        let form = if request.is_none() { plain::write_short(game) } else { String::new() };
        Self {
            game,
            request,
            given,
            snake_ends: snakes.collect(),
            ladder_ends: ladders.collect(),
            unasked: form.lines().map(String::from).collect(),
            names: 0,
            details: HashMap::new(),
            rolls: 0,
            roll_key: None,
            replies: Vec::new(),
            printed: String::new(),
            repeats: 0,
            asked_before: Asked::default(),
            talk: Talk { dialogue, ..Talk::default() },
        }
    }

    /// Returns the text to type for `reply`, or `None` if the reply has no values left. `times` is
    /// how many times this reply has already been typed for this question.
    fn say(&mut self, reply: &Reply, times: usize) -> Option<String> {
        let (players, asked) = (self.game.players(), &mut self.talk.asked);
        Some(match reply {
            Reply::Key(key) | Reply::Size(key) => key.clone(),
            Reply::Guess(name) if **name == Reply::Name && !asked.players => {
                players.get(self.names + times)?.name().into()
            }
            Reply::Guess(reply) => return self.say(reply, times),
            Reply::Roll(key) => {
                (self.rolls, self.roll_key) = (self.rolls + 1, Some(key.clone()));
                key.clone()
            }
            Reply::Players => {
                asked.players = true;
                players.len().to_string()
            }
            Reply::Name => {
                self.names += 1;
                let names = players
                    .iter()
                    .map(|it| it.name())
                    .chain(["Guest", "Visitor", "Friend", "Other"]);
                names.into_iter().nth(self.names - 1)?.into()
            }
            Reply::ForEach(what, keys) => {
                let typed = self.details.entry(what).or_default();
                *typed += 1;
                keys.get(*typed - 1)?.clone()
            }
            Reply::Seat(keys) => {
                (asked.turns, self.rolls) = (true, self.rolls + 1);
                keys.get(times % players.len())?.clone()
            }
            Reply::Level(level, spelled) => {
                let items =
                    self.request.and_then(|it| it.difficulty).map(|_| level.recipe().items.into());
                (asked.bounds.biscuits, asked.bounds.sticks) = (items, items);
                spelled.clone()
            }
            &Reply::Count(kind, count) => {
                let is_wished =
                    self.request.is_some_and(|it| kind.pick(it.snakes, it.ladders).is_some());
                *kind.pick(&mut asked.bounds.snakes, &mut asked.bounds.ladders) =
                    is_wished.then_some(count);
                count.to_string()
            }
            &Reply::Ends(kind, count) => {
                let left = kind.pick(&mut self.snake_ends, &mut self.ladder_ends);
                let ends = (0..count).map(|_| Some(left.pop_front()?.to_string()));
                ends.collect::<Option<Vec<_>>>()?.join(" ")
            }
        })
    }

    /// Whether the program has played by itself, with no key to roll.
    fn shows_a_game(&self, printed: &str) -> bool {
        let names_a_player =
            |line: &str| self.game.players().iter().any(|it| line.contains(it.name()));
        let is_a_move = |line: &&str| line.contains("roll") && names_a_player(line);
        let moves = printed.lines().filter(is_a_move).count();
        moves >= FEWEST_MOVES || (moves > 0 && printed.to_lowercase().contains("game over"))
    }

    /// The line to type when the program waits with no prompt: the next line of the scenario, the next
    /// name or pair of squares, or else one of the usual keys.
    fn go_on(&mut self) -> String {
        let last = self.talk.steps.last().and_then(|step| self.replies.get(step.rank));
        let next = match last {
            Some(Reply::Players | Reply::Name) if self.names < self.game.players().len() => {
                Some(Reply::Name)
            }
            Some(&Reply::Count(kind, _) | &Reply::Ends(kind, _)) if self.request.is_none() => {
                Some(Reply::Ends(kind, 2))
            }
            _ => None,
        };
        self.talk.asked.players |= !self.unasked.is_empty();
        self.unasked.pop_front().or_else(|| self.say(&next?, 0)).unwrap_or_else(|| {
            self.repeats += 1;
            ranking::KEYS[self.repeats % ranking::KEYS.len()].into()
        })
    }
}

impl Person for Answers<'_> {
    fn answer(&mut self, printed: &str) -> Result<String, String> {
        self.talk.confirm(printed, self.names == self.game.players().len());
        let Some(prompt) = Prompt::new(printed) else {
            let answer = self.go_on();
            self.talk.given.add([AnswerGiven { answer: answer.clone(), ..Default::default() }]);
            return Ok(answer);
        };
        self.unasked.clear();
        if self.rolls == 0 && self.shows_a_game(printed) {
            self.rolls = 1;
        }
        if self.rolls > 0 && self.talk.was_set_up_by(&quoted_line(prompt.last)) {
            // A set-up question has come again, so the program is starting a second game. Stop here.
            return Err(quoted_line(prompt.last));
        }
        let holds = |it: &&Answer| prompt.whole().to_lowercase().contains(&it.words.to_lowercase());
        let given =
            self.given.iter().find(holds).map(|answer| vec![Reply::Key(answer.text.clone())]);
        let replies = given.unwrap_or_else(|| self.ranked(&prompt));
        let key = prompt.key(self.game.players(), replies.len());

        let repeats = if self.printed == printed { self.repeats + 1 } else { 0 };
        let last = self.talk.steps.last().filter(|step| step.given.key == key);
        let is_refused = last.is_some_and(|step| match self.replies.get(step.rank) {
            Some(Reply::Players | Reply::Size(_) | Reply::Level(..) | Reply::Count(..)) => true,
            Some(Reply::Name | Reply::Ends(..) | Reply::ForEach(..)) => false,
            _ if step.times > repeats + MOST_REPEATS => repeats >= LONGEST_WAIT,
            _ => repeats >= MOST_REPEATS,
        });
        let mut rank = self.talk.rank(&key);
        if is_refused {
            (rank, self.talk.asked) = (rank + 1, self.asked_before);
        }
        (self.printed, self.asked_before) = (printed.into(), self.talk.asked);
        self.repeats = if is_refused { 0 } else { repeats };
        let times = self.talk.times(&key, rank);
        let said =
            (rank..replies.len()).find_map(|rank| Some((rank, self.say(&replies[rank], times)?)));
        let (rank, answer) =
            said.ok_or_else(|| quoted_line(&prompt.whole().replace('\n', " / ")))?;
        self.talk.add(Exchange {
            given: AnswerGiven { key, question: quoted_line(prompt.last), answer: answer.clone() },
            rank,
            ranks: replies.len(),
            times: 1,
            doubt: match &replies[rank] {
                Reply::Guess(reply) if **reply == Reply::Players => Some(AnswerDoubt::Count),
                Reply::Guess(_) => Some(AnswerDoubt::Guess),
                Reply::Size(_) => Some(AnswerDoubt::Choice),
                Reply::Key(_) if prompt.is_about_an_item() => Some(AnswerDoubt::Choice),
                _ => None,
            },
            is_set_up: matches!(replies[rank], Reply::Players | Reply::Name | Reply::Level(..)),
        });
        self.replies = replies;
        Ok(answer)
    }
}

#[cfg(test)]
mod tests;

//! The questions before a game. A flag answers its question, so that one is not asked.

use super::input::{Answer, Input};
use crate::game::{Board, Colour, Player, Rules, SetupError, check_count, check_seat};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::scenario::{Origin, Overrides, Players, Seat, values};
use crate::support::text::Keyword;
use crate::support::text::words::{self, Parsed};

const USUAL_PLAYERS: usize = 2;

const PRESETS: &str = "  1  assignment  A 6 rolls again. Knock-backs, biscuits and big sticks.
  2  classic     Sixes add up, and three count as zero. For 2 to 4 players.
  3  basic       Just snakes and ladders, starting off the board.
";

/// How many questions a pipe is asked if it takes every default.
pub(super) fn count(answers: &Overrides) -> usize {
    let players = match &answers.players {
        None => 1 + USUAL_PLAYERS,
        Some(Players::Count(count)) => *count,
        Some(Players::Listed(_)) => 0,
    };
    let board = [answers.difficulty.is_none(), answers.snakes.is_none(), answers.ladders.is_none()];
    players + board.into_iter().filter(|&is_asked| is_asked).count()
}

/// Asks for whatever `answers` lacks.
pub(super) fn ask(answers: &mut Overrides, input: &mut Input) -> Answer<()> {
    if answers.preset.is_none() || count(answers) > 0 {
        input.tell(
            "Snakes and Ladders. Enter takes the answer in brackets; arrows show choices.\n\n",
        );
    }
    if answers.preset.is_none() && input.is_person() {
        answers.preset =
            Some(preset(answers.players.as_ref().map_or(USUAL_PLAYERS, Players::count), input)?);
    }
    let rules = answers.preset.unwrap_or(Rules::ASSIGNMENT);

    let count = match &answers.players {
        Some(players) => players.count(),
        None => player_count(rules, input)?,
    };
    Origin::key("--players").blame(check_count(rules, count))?;
    if !matches!(answers.players, Some(Players::Listed(_))) {
        answers.players = Some(names(count, rules, input)?);
    }

    if answers.difficulty.is_none() {
        let (question, usual) = ("Difficulty (easy, medium or hard)", Difficulty::default().word());
        answers.difficulty =
            Some(input.ask(question, usual, &choices::<Difficulty>(), shortened)?);
    }
    let usual = answers.difficulty.unwrap_or_default().recipe();
    if answers.snakes.is_none() {
        answers.snakes = Some(link_count("Snakes", usual.snakes, input)?);
    }
    if answers.ladders.is_none() {
        answers.ladders = Some(link_count("Ladders", usual.ladders, input)?);
    }
    Ok(())
}

/// A preset for this many players.
fn preset(players: usize, input: &mut Input) -> Answer<Rules> {
    // A count that no preset allows is refused first, as another preset would not help.
    Origin::key("--players").blame(check_count(Rules::ASSIGNMENT, players))?;
    input.tell(PRESETS);
    input.ask("Rules", Rules::ASSIGNMENT.word(), &choices::<Rules>(), |text| {
        let numbered =
            words::number(text, 1..=Rules::WORDS.len()).map(|number| Rules::WORDS[number - 1].0);
        let preset = numbered.or_else(|_| shortened(text))?;
        check_count(preset, players).map(|()| preset).map_err(|fault| fault.to_string())
    })
}

fn player_count(rules: Rules, input: &mut Input) -> Answer<usize> {
    let (fewest, most) = rules.players().into_inner();
    let question = format!("Number of players ({fewest} to {most})");
    input.ask(&question, &USUAL_PLAYERS.to_string(), &[], |text| words::number(text, fewest..=most))
}

fn names(count: usize, rules: Rules, input: &mut Input) -> Answer<Players> {
    let mut seated = Vec::new();
    for (number, colour) in (1..=count).zip(Colour::all()) {
        let seat = |name: &str| -> Result<Player, SetupError> {
            let player = Player::new(name, colour, rules.start())?;
            check_seat(rules, &Board::new(Board::USUAL_SQUARES)?, &seated, &player)?;
            Ok(player)
        };
        let question = format!("Name of player {number}");
        let player = input.ask(&question, &values::default_name(colour), &[], |name| {
            seat(name).map_err(|fault| fault.to_string())
        })?;
        seated.push(player);
    }
    Ok(Players::Listed(
        seated.iter().map(|player| Seat::named(player.name(), Origin::default())).collect(),
    ))
}

fn link_count(what: &str, usual: u8, input: &mut Input) -> Answer<u8> {
    let question = format!("{what} (0 to {})", Recipe::MOST);
    input.ask(&question, &usual.to_string(), &[], values::link_count)
}

fn choices<T: Keyword>() -> Vec<&'static str> {
    T::all().map(Keyword::word).collect()
}

/// A word or its first letters, as `e` for `easy`.
fn shortened<T: Keyword>(text: &str) -> Parsed<T> {
    let typed = words::folded(text);
    T::all().find(|value| value.word().starts_with(&typed)).map_or_else(|| words::keyword(text), Ok)
}

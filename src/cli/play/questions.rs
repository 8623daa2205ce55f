//! The questions before a game. A flag answers its question, so that one is not asked.

use super::input::Input;
use crate::cli::status::Result;
use crate::game::{Board, Colour, Game, Keyword, Player, Rules};
use crate::generator::Difficulty;
use crate::scenario::words::{self, Parsed};
use crate::scenario::{Origin, Overrides, Players, Seat};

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

/// Fills in `answers`, or gives `None` if the person quits.
pub(super) fn ask(answers: &mut Overrides, input: &mut Input) -> Result<Option<()>> {
    input.tell("Snakes and Ladders. Press Enter to take the answer in [brackets].\n\n");
    for question in [preset, players, difficulty, counts] {
        if question(answers, input)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(()))
}

fn preset(answers: &mut Overrides, input: &mut Input) -> Result<Option<()>> {
    if answers.preset.is_some() || !input.is_person() {
        return Ok(Some(()));
    }
    input.tell(PRESETS);
    let players = answers
        .players
        .as_ref()
        .map_or(USUAL_PLAYERS, Players::count)
        .clamp(1, Rules::MOST_PLAYERS);
    answers.preset = input.ask("Rules", Rules::ASSIGNMENT.word(), |text| {
        let numbered =
            words::number(text, 1..=Rules::WORDS.len()).map(|number| Rules::WORDS[number - 1].0);
        let preset = numbered.or_else(|_| shortened(text))?;
        Game::check_count(preset, players).map(|()| preset).map_err(|fault| fault.to_string())
    })?;
    Ok(answers.preset.map(drop))
}

fn players(answers: &mut Overrides, input: &mut Input) -> Result<Option<()>> {
    let rules = answers.preset.unwrap_or(Rules::ASSIGNMENT);
    let count = match &answers.players {
        Some(given) => {
            Origin::key("--players").blame(Game::check_count(rules, given.count()))?;
            let Players::Count(count) = given else { return Ok(Some(())) };
            Some(*count)
        }
        None => {
            let question = format!(
                "Number of players ({} to {})",
                rules.players().start(),
                rules.players().end()
            );
            input.ask(&question, &USUAL_PLAYERS.to_string(), |text| {
                words::number(text, rules.players())
            })?
        }
    };
    let Some(count) = count else { return Ok(None) };

    let mut seated: Vec<Player> = Vec::new();
    for (number, colour) in (1..=count).zip(Colour::all()) {
        let question = format!("Name of player {number}");
        let answer = input.ask(&question, &colour.as_name(), |name| {
            let player = Player::new(name, colour, rules.start()).and_then(|player| {
                Game::check_seat(rules, &Board::new(Board::USUAL_SQUARES)?, &seated, &player)
                    .map(|()| player)
            });
            player.map_err(|fault| fault.to_string())
        })?;
        let Some(player) = answer else { return Ok(None) };
        seated.push(player);
    }
    let seats = seated.iter().map(|player| Seat::named(player.name(), Origin::default()));
    answers.players = Some(Players::Listed(seats.collect()));
    Ok(Some(()))
}

fn difficulty(answers: &mut Overrides, input: &mut Input) -> Result<Option<()>> {
    if answers.difficulty.is_none() {
        answers.difficulty = input.ask(
            "Difficulty (easy, medium or hard)",
            Difficulty::default().word(),
            shortened,
        )?;
    }
    Ok(answers.difficulty.map(drop))
}

fn counts(answers: &mut Overrides, input: &mut Input) -> Result<Option<()>> {
    let usual = answers.difficulty.unwrap_or_default().recipe();
    let questions = [
        (&mut answers.snakes, "Snakes (0 to 20)", usual.snakes),
        (&mut answers.ladders, "Ladders (0 to 20)", usual.ladders),
    ];
    for (count, question, default) in questions {
        if count.is_none() {
            *count = input.ask(question, &default.to_string(), words::link_count)?;
        }
        if count.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(()))
}

/// A word or its first letters, as `e` for `easy`.
fn shortened<T: Keyword>(text: &str) -> Parsed<T> {
    let typed = words::folded(text);
    T::all().find(|value| value.word().starts_with(&typed)).map_or_else(|| words::keyword(text), Ok)
}

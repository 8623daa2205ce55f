//! Asks the setup questions before a game. A question is skipped if a flag has already answered it.

use super::input::Input;
use super::stop::Answer;
use crate::game::{Board, Colour, Player, Rules, SetupError, check_count, check_seat};
use crate::scenario::generator::{Difficulty, Recipe};
use crate::scenario::{Origin, Overrides, Players, Seat, values};
use crate::support::text::Keyword;
use crate::support::text::words::{self, Parsed};

const DEFAULT_PLAYERS: usize = 2;

const PRESETS: &str = "  1  assignment  A 6 rolls again. Knock-backs, biscuits and big sticks.
  2  classic     Sixes add up, and three count as zero. For 2 to 4 players.
  3  basic       Just snakes and ladders, starting off the board.
";

fn has_questions(answers: &Overrides) -> bool {
    answers.preset.is_none()
        || !matches!(answers.players, Some(Players::Listed(_)))
        || answers.difficulty.is_none()
        || answers.snakes.is_none()
        || answers.ladders.is_none()
}

/// Asks each setup question that is not already answered in `answers`, and stores the new answers
/// there.
pub(super) fn ask(answers: &mut Overrides, input: &mut Input) -> Answer<()> {
    if has_questions(answers) {
        input.tell(
            "Snakes and Ladders. Enter takes the answer in brackets; arrows show choices.\n\n",
        );
    }
    if answers.preset.is_none() && input.is_person() {
        answers.preset =
            Some(preset(answers.players.as_ref().map_or(DEFAULT_PLAYERS, Players::count), input)?);
    }
    let rules = answers.preset.unwrap_or(Rules::ASSIGNMENT);

    let players = match answers.players.take() {
        Some(players) => players,
        None => count_or_names(rules, input)?,
    };
    Origin::key("--players").blame(check_count(rules, players.count()))?;
    answers.players = Some(match players {
        Players::Count(count) => names(count, rules, input)?,
        Players::Listed(_) => players,
    });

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

/// Asks the user to choose a set of rules. `players` is the number of players, and a set that does
/// not allow this number is refused.
fn preset(players: usize, input: &mut Input) -> Answer<Rules> {
    // Check `players` before asking. No set of rules allows more or fewer players than
    // `Rules::ASSIGNMENT`. If that set refuses the number, every answer would be refused.
    Origin::key("--players").blame(check_count(Rules::ASSIGNMENT, players))?;
    input.tell(PRESETS);
    input.ask("Rules", Rules::ASSIGNMENT.word(), &choices::<Rules>(), |text| {
        let numbered =
            words::number(text, 1..=Rules::WORDS.len()).map(|number| Rules::WORDS[number - 1].0);
        let preset = numbered.or_else(|_| shortened(text))?;
        check_count(preset, players).map(|()| preset).map_err(|fault| fault.to_string())
    })
}

/// Asks for the number of players. A person at a terminal may also answer with a word, such as
/// `two`, or with names, such as `Jane, Ben`.
fn count_or_names(rules: Rules, input: &mut Input) -> Answer<Players> {
    let (fewest, most) = rules.players().into_inner();
    let question = format!("Number of players ({fewest} to {most})");
    let is_person = input.is_person();
    input.ask(&question, &DEFAULT_PLAYERS.to_string(), &[], |text| {
        let number = words::number(text, fewest..=most).map(Players::Count);
        if !is_person {
            return number;
        }
        match Players::parse(text, Origin::default()) {
            // Do not accept a list of only one name. The user probably tried to type a number.
            Ok(Players::Listed(seats)) if seats.len() < 2 => {
                number.map_err(|reason| reason + ", or names with commas, as in Jane, Ben")
            }
            Ok(players) => {
                players.check(rules).map(|()| players).map_err(|error| error.to_string())
            }
            Err(_) => number,
        }
    })
}

/// Returns a player's default name, which is the name of the colour `usual`. If a player in
/// `seated` already has that name, returns another colour's name.
fn default_name(usual: Colour, seated: &[Player]) -> String {
    let is_free = |colour: &Colour| {
        seated.iter().all(|player| values::colour_named(player.name()) != Some(*colour))
    };
    values::default_name([usual].into_iter().chain(Colour::all()).find(is_free).unwrap_or(usual))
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
        let player = input.ask(&question, &default_name(colour, &seated), &[], |name| {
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

/// Parses one of the words that `T` allows. The first letters of the word are enough, such as `e`
/// for `easy`.
fn shortened<T: Keyword>(text: &str) -> Parsed<T> {
    let typed = words::folded(text);
    T::all().find(|value| value.word().starts_with(&typed)).map_or_else(|| words::keyword(text), Ok)
}

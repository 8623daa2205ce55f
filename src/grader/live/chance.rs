//! Checks that need several live games: whether the die is fair, and whether the board is random.
//!
//! A program that takes its random seed from the clock may repeat a game within the same second. So
//! a problem counts only if it shows again in games that are played over a second apart.

use std::thread;

use super::game::LiveGame;
use super::player::{LivePlayer, Typing};
use super::report::{LiveDoubt, Problem};
use crate::game::{RuleOption, Rules, Square};
use crate::grader::referee::{self, CLOCK_TICK, FairDie, Roll};

/// This many rolls are nearly always enough to detect a face that comes up twice as often as it should.
const WANTED_ROLLS: usize = 1500;
/// The maximum number of games that are played, a second apart, to collect [`WANTED_ROLLS`] rolls.
const MOST_GAMES_APART: usize = 12;
/// A higher limit on the number of games, used while there are still too few rolls to detect a face
/// that never comes up. That happens when the games are short.
const MOST_SHORT_GAMES: usize = 60;
/// The board counts as not random if this many games, played a second apart, all have the same board.
const SAME_BOARDS: usize = 4;

/// The problems of the die and the boards of these `games`, or why they cannot be judged.
pub(super) fn problems(
    player: &LivePlayer,
    typing: Typing,
    games: &[LiveGame],
) -> Vec<Result<Problem, LiveDoubt>> {
    let needed = die(player.scheme.rules).rolls_needed();
    let (doubts_die, doubts_board) = (unfairness(player, games).is_some(), has_one_board(games));
    // The last request has the longest games.
    let longest = player
        .requests()
        .into_iter()
        .rfind(|&it| games.iter().any(|game| game.request == it && game.has_started()));
    let wants_rolls = |apart: &[LiveGame]| {
        let rolls = rolls(player, apart).len();
        let most_games = if rolls < needed { MOST_SHORT_GAMES } else { MOST_GAMES_APART };
        rolls < WANTED_ROLLS && apart.len() < most_games && unfairness(player, apart).is_none()
    };
    let wants_boards =
        |apart: &[LiveGame]| apart.len() < 2 || (has_one_board(apart) && apart.len() < SAME_BOARDS);

    let mut apart: Vec<LiveGame> = Vec::new();
    while let Some(request) = longest
        && ((doubts_die && wants_rolls(&apart)) || (doubts_board && wants_boards(&apart)))
        && apart.last().is_none_or(|last| !last.run.was_stopped() && last.throws.is_some())
    {
        thread::sleep(CLOCK_TICK);
        apart.push(player.play(request, typing));
    }
    let same_board = (doubts_board && has_one_board(&apart)).then_some(Ok(Problem::SameBoard));
    let has_too_few = rolls(player, if doubts_die { &apart } else { games }).len() < needed;
    let die = unfairness(player, &apart).filter(|_| doubts_die).map(Ok);
    same_board
        .into_iter()
        .chain(die.or(has_too_few.then_some(Err(LiveDoubt::TooFewRolls))))
        .collect()
}

/// The fair die to compare with. It describes a single roll and not a whole throw, so a mistake in
/// the rules of a throw is not blamed on the die.
fn die(rules: Rules) -> FairDie {
    FairDie::new(Rules::BASIC.with(RuleOption::Die(rules.die())))
}

/// The rolls of one game that are evidence about the die.
fn evidence(player: &LivePlayer, live: &LiveGame) -> Vec<Roll> {
    let (rules, last) = (live.game.rules(), live.game.board().last());
    let (die, all_throws) = (&die(rules), rules.every_throw());
    let is_one_roll = !rules.adds_up_rolls();
    // If the program does not print overshoots, only its low rolls are seen near the last square.
    // That would make a fair die look unfair, so moves that start there are skipped.
    let longest_walk = all_throws.iter().map(|throw| throw.value()).max().unwrap_or_default();
    let highest_fair_start = player.omits_moves().then(|| last.back(longest_walk));
    let mut rolls = Vec::new();
    for (seen, faces) in live.moves.iter().zip(live.throws.iter().flatten()) {
        let from = seen.from.and_then(|from| u8::try_from(from).ok()).map(Square::new);
        if highest_fair_start.is_some_and(|highest| from.is_none_or(|from| from > highest)) {
            continue;
        }
        // If a throw can have several rolls, one roll does not decide where the piece lands. Such a
        // roll is recorded as made from the last square, from where it cannot land on a snake or a
        // ladder.
        let from = from.filter(|&from| from < last && is_one_roll).unwrap_or(last);
        rolls.extend(
            faces.iter().filter_map(|&face| Some(die.roll(&live.game, from, die.possible(face)?))),
        );
    }
    rolls
}

/// The rolls of these games, without those that only repeat an earlier game.
fn rolls(player: &LivePlayer, games: &[LiveGame]) -> Vec<Roll> {
    let evidence: Vec<Vec<Roll>> = games.iter().map(|game| evidence(player, game)).collect();
    referee::new_rolls(evidence.iter().map(Vec::as_slice))
}

fn unfairness(player: &LivePlayer, games: &[LiveGame]) -> Option<Problem> {
    let (die, faces) = (die(player.scheme.rules), player.scheme.rules.die().faces());
    let mut shown = games.iter().flat_map(|game| game.throws.iter().flatten().flatten());
    if let Some(&face) = shown.find(|&&face| die.possible(face).is_none()) {
        return Some(Problem::ImpossibleFace { face, faces });
    }
    let evidence: Vec<Vec<Roll>> = games.iter().map(|game| evidence(player, game)).collect();
    let each = Vec::from_iter(evidence.iter().map(Vec::as_slice));
    let repeats = || (1..each.len()).any(|at| referee::is_repeat(&die, &each[..at], each[at]));
    let unfair = die.fault(&referee::new_rolls(each.iter().copied()), 1).map(Problem::UnfairDie);
    unfair.or_else(|| repeats().then_some(Problem::FixedSeed))
}

/// Whether the board seems to be fixed. Takes the last game that listed a board, and returns true
/// if other games listed a board for the same request, and all of those boards are the same.
fn has_one_board(games: &[LiveGame]) -> bool {
    let mut listed = games.iter().filter(|game| game.listed.is_ok());
    let Some(last) = listed.next_back() else { return false };
    let mut alike = listed.filter(|game| game.request == last.request).peekable();
    alike.peek().is_some() && alike.all(|game| game.listed == last.listed)
}

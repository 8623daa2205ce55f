//! What only several live games can show: whether the die is fair, and the board random.
//!
//! A program that is seeded by the clock repeats itself within a second. So a problem counts only if it
//! shows again in games that are over a second apart.

use std::thread;

use super::game::LiveGame;
use super::player::{LivePlayer, Typing};
use super::report::{LiveDoubt, Problem};
use crate::game::{RuleOption, Rules, Square};
use crate::grader::referee::{self, CLOCK_TICK, FairDie, Roll};

/// This many rolls nearly always show a face that comes twice as often as it should.
const WANTED_ROLLS: usize = 1500;
/// No more games than this are played a second apart to get those rolls.
const MOST_GAMES_APART: usize = 12;
/// Short games may need this many to give the fewest rolls that can show a missing face.
const MOST_SHORT_GAMES: usize = 60;
/// A board is taken to be fixed when this many games that are a second apart have it.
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

/// Each face is judged alone, so a mistake in the rules of a throw is not blamed on the die.
fn die(rules: Rules) -> FairDie {
    FairDie::new(Rules::BASIC.with(RuleOption::Die(rules.die())))
}

/// The rolls of one game that are evidence about the die.
fn evidence(player: &LivePlayer, live: &LiveGame) -> Vec<Roll> {
    let (rules, last) = (live.game.rules(), live.game.board().last());
    let (die, all_throws) = (&die(rules), rules.every_throw());
    let is_one_roll = all_throws.iter().all(|throw| throw.faces().len() == 1);
    // If overshoots are not printed, the rolls near the end that are printed are the low ones.
    let longest_walk = all_throws.iter().map(|throw| throw.value()).max().unwrap_or_default();
    let highest_fair_start = player.omits_moves().then(|| last.back(longest_walk));
    let mut rolls = Vec::new();
    for (seen, faces) in live.moves.iter().zip(live.throws.iter().flatten()) {
        let from = seen.from.and_then(|from| u8::try_from(from).ok()).map(Square::new);
        if highest_fair_start.is_some_and(|highest| from.is_none_or(|from| from > highest)) {
            continue;
        }
        // One face of a longer throw lands nowhere, which is also true of a walk from the last square.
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

/// Whether several games had the same answers as the last that listed a board, and all had its board.
fn has_one_board(games: &[LiveGame]) -> bool {
    let mut listed = games.iter().filter(|game| game.listed.is_ok());
    let Some(last) = listed.next_back() else { return false };
    let mut alike = listed.filter(|game| game.request == last.request).peekable();
    alike.peek().is_some() && alike.all(|game| game.listed == last.listed)
}

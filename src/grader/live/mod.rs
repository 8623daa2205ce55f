//! The live game of the full assignment.
//!
//! A live game is marked on three things only: its board, its die, and whether it agrees with the
//! program's own `replay`. The rules are not marked here, and the program's questions are not parsed.
//!
//! `player` plays one game, `game` reads its output, and `replay` compares it with the program's
//! `replay`. `chance` checks the die and the boards over many games.

mod chance;
mod game;
mod listed;
mod player;
mod replay;
mod report;
mod request;

pub(crate) use listed::BoardError;
pub(crate) use report::{Disagreement, GameSample, LiveDoubt, LiveFault, LiveReport, Problem};
pub(crate) use request::{Request, fitted};

use crate::grader::programs::{End, Pace};
use crate::grader::trials::{Bench, Trials};
use crate::rulebook::Topic;
use game::LiveGame;
use player::{LivePlayer, Typing};

/// The number of live games to play before giving the marks for `board` or `live game`. With this
/// many, a fault that appears in one game out of five is missed less than once in 5,000 markings.
pub(crate) const GAMES: usize = 40;
/// The limit on the total number of games. It is needed because a game that fails before its first
/// move does not count towards [`GAMES`].
const MOST_GAMES: usize = 4 * GAMES;
/// A request is dropped when this many games with it have all failed before they started.
const MOST_FALSE_STARTS: usize = 3;
/// After this many timeouts, more games would take too long.
const MOST_TIMEOUTS: usize = 5;

pub(crate) fn play(bench: &Bench, trials: &Trials) -> LiveReport {
    let stage = bench.stage(trials.program, trials.launch);
    let player = LivePlayer::new(bench, trials, &stage);
    let mut typing = match find_typing(&player) {
        Ok(typing) => typing,
        Err(games) => return report(&player, &games, Vec::new()),
    };
    let mut games = play_series(&player, typing, |_| false);
    // A failure before the board is listed may be caused by the grader typing too fast. So play the
    // games again with slow typing, and ignore those failures only if none of the slow games has one.
    if typing.pace == Pace::Brisk && games.iter().any(|game| !game.has_had_its_answers()) {
        let slow = Typing { pace: Pace::Slow, ..typing };
        let again = play_series(&player, slow, |game| !game.has_had_its_answers());
        if again.iter().all(LiveGame::has_had_its_answers) {
            games.retain(LiveGame::has_had_its_answers);
            games.extend(again);
            typing = slow;
        }
    }
    let by_chance = chance::problems(&player, typing, &games);
    report(&player, &games, by_chance)
}

/// Finds a way of typing the answers with which a game starts. If there is none, the `Err` holds
/// the games that were tried.
fn find_typing(player: &LivePlayer) -> Result<Typing, Vec<LiveGame>> {
    let mut tried: Vec<LiveGame> = Vec::new();
    let mut started = None;
    for request in player.requests() {
        for typing in Typing::ALL {
            let game = player.play(request, typing);
            if game.has_had_its_answers() {
                return Ok(typing);
            }
            started = started.or(game.has_started().then_some(typing));
            tried.push(game);
            if tried.iter().filter(|game| game.run.was_stopped()).count() >= MOST_TIMEOUTS {
                return started.ok_or(tried);
            }
        }
    }
    started.ok_or(tried)
}

/// Plays [`GAMES`] games in rounds, with one game for each request in a round. It stops early if
/// `settles` returns true for a game, or if games keep timing out.
fn play_series(
    player: &LivePlayer,
    typing: Typing,
    settles: impl Fn(&LiveGame) -> bool,
) -> Vec<LiveGame> {
    let (mut games, mut requests) = (Vec::<LiveGame>::new(), player.requests().to_vec());
    while games.iter().filter(|game| game.has_started()).count() < GAMES && !requests.is_empty() {
        games.extend(player.play_each(&requests, typing));
        // Drop a request whose games never start. That failure has already cost the marks for
        // `board`, and more games with the same request would show nothing new.
        requests.retain(|&request| {
            let mut its_games = games.iter().filter(|game| game.request == request);
            its_games.clone().any(LiveGame::has_started)
                || (its_games.clone().count() < MOST_FALSE_STARTS
                    && its_games.all(|game| !game.run.was_stopped()))
        });
        if games.iter().any(&settles) || keeps_timing_out(&games) || games.len() >= MOST_GAMES {
            break;
        }
    }
    games
}

fn keeps_timing_out(games: &[LiveGame]) -> bool {
    let has_timed_out = |game: &&LiveGame| game.has_started() && game.run.was_stopped();
    games.iter().filter(has_timed_out).count() >= MOST_TIMEOUTS
}

/// Builds the report from the problems of each game and from `by_chance`, which holds the problems
/// with randomness (the die and the boards) that show only over many games.
fn report(
    player: &LivePlayer,
    games: &[LiveGame],
    by_chance: Vec<Result<Problem, LiveDoubt>>,
) -> LiveReport {
    let mut report = LiveReport {
        has_started: games.iter().any(LiveGame::has_started),
        ..LiveReport::default()
    };
    let trouble = games.iter().find_map(|game| match game.run.end() {
        End::Trouble(trouble)
            if report.has_started || !games.iter().any(|it| it.run.was_stopped()) =>
        {
            Some(trouble)
        }
        _ => None,
    });
    report.doubts.extend(trouble.map(LiveDoubt::Trouble));
    if !report.has_started {
        let example = games.first().map(LiveGame::sample);
        report.faults.push(LiveFault {
            problem: Problem::NeverStarts,
            games: games.len(),
            out_of: games.len(),
            example,
        });
        return report;
    }
    for (game, problems) in games.iter().zip(player.problems(games)) {
        problems
            .into_iter()
            .for_each(|problem| report.add(problem, Some(game.sample()), games.len()));
    }
    for found in by_chance {
        match found {
            Ok(problem) => report.add(problem, None, games.len()),
            Err(LiveDoubt::TooFewRolls) if !report.faults.is_empty() => {}
            Err(doubt) => report.doubts.push(doubt),
        }
    }
    if games.iter().any(|game| game.throws.is_none()) {
        report.doubts.push(LiveDoubt::UnreadableThrows);
    } else if games.iter().filter(|game| game.has_started()).all(LiveGame::could_not_end)
        && report.earns(Topic::Dice)
    {
        report.doubts.push(LiveDoubt::NoGameCouldEnd);
    } else if games.iter().any(LiveGame::was_stopped_midway)
        || (keeps_timing_out(games) && report.earns(Topic::Dice))
    {
        report.doubts.push(LiveDoubt::TimesOut);
    }
    report.doubts.extend(player.doubt_about_replay(games));
    report
}

//! Judging the live games. This starts no program, and the order of the games does not matter.

use std::cmp::Reverse;

use super::evidence;
use super::game::LiveGame;
use super::replay::{self, OwnReplay};
use super::report::{LiveDoubt, LiveFault, LiveReport, Problem};
use super::typing::Typing;
use crate::grader::programs::{End, Ending};
use crate::grader::referee;
use crate::grader::trials::chance::{BoardVerdict, DieVerdict};
use crate::rulebook::Topic;

/// The number of live games to play before giving the marks for `board` or `live game`. With this
/// many, a fault that appears in one game out of five is missed less than once in 5,000 markings.
pub(crate) const GAMES: usize = 40;
/// After this many games have had to be stopped, more games may take too long.
pub(super) const MOST_TIMEOUTS: usize = 5;

pub(super) fn report(own: &OwnReplay, all: &[LiveGame]) -> LiveReport {
    let games = marked(all);
    let has_started = games.iter().any(|game| game.has_started());
    let mut report = LiveReport { has_started, ..LiveReport::default() };
    let replays = games.iter().flat_map(|game| &game.replays).filter(|it| it.counts());
    let mut runs = games.iter().map(|game| game.run()).chain(replays.map(|it| &it.run));
    report.doubts.extend(runs.find_map(|run| match run.end() {
        End::Trouble(trouble) => Some(LiveDoubt::Trouble(trouble)),
        _ => None,
    }));
    report.doubts.extend(doubt_about_a_question(all, &games));
    if !has_started {
        let (tries, example) = (games.len(), games.first().map(|game| game.sample()));
        let problem = Problem::NeverStarts;
        report.faults.push(LiveFault { problem, games: tries, out_of: tries, example });
        report.refusal = games.iter().find_map(|game| game.run().refusal());
        return report;
    }
    let asks_more = games.iter().any(|game| game.needed_other_answers());
    for game in &games {
        for problem in problems(own, game, asks_more) {
            report.add(problem, Some(game.sample()), games.len());
            report.refusal = report.refusal.or(game.run().refusal());
        }
    }
    add_chance(&mut report, own, &games);
    report.doubts.extend(doubt_about_the_games(&games, report.earns(Topic::Dice)));
    report.doubts.extend(doubt_about_replay(own, &games));
    report
}

/// The games that count towards the mark, in the order in which they began. A game is left out only
/// if the machine disturbed it, or if games that were typed in another way show that our typing
/// spoilt it.
pub(super) fn marked(all: &[LiveGame]) -> Vec<&LiveGame> {
    let mut games = Vec::from_iter(all.iter().filter(|game| game.record.counts()));
    games.retain(|game| game.typing != Typing::Experiment);
    games.sort_by_key(|game| game.record.began);
    if games.iter().any(|game| game.typing == Typing::ByReading) {
        games.retain(|game| game.typing == Typing::ByReading || game.has_had_its_answers());
        return games;
    }
    let successes = |begins_with_enter: bool| {
        let typed = || games.iter().filter(|it| it.typing.begins_with_enter() == begins_with_enter);
        let answered = typed().filter(|it| it.has_had_its_answers());
        (answered.count(), typed().filter(|it| it.has_started()).count())
    };
    let (has_welcome, never_starts) =
        (successes(true) > successes(false), successes(false) == (0, 0));
    if has_welcome || !never_starts {
        games.retain(|it| it.has_had_its_answers() || it.typing.begins_with_enter() == has_welcome);
    }
    let slow = || games.iter().filter(|game| game.typing.is_slow());
    if slow().count() >= GAMES && slow().all(|game| game.has_had_its_answers()) {
        games.retain(|game| game.has_had_its_answers());
    }
    games
}

/// Whether most games have to be stopped before they are over.
pub(super) fn keeps_timing_out(games: &[&LiveGame]) -> bool {
    let started = || games.iter().filter(|game| game.has_started());
    let has_hung = |it: &&&LiveGame| it.run().was_stopped() && !it.was_over() && !it.is_stuck();
    let stopped = started().filter(has_hung).count();
    stopped >= MOST_TIMEOUTS && 2 * stopped > started().count()
}

/// What went wrong in one game. `asks_more` says that the program needs other answers than the
/// handout's. That explains why a game that was typed by position could not be played.
fn problems(own: &OwnReplay, game: &LiveGame, asks_more: bool) -> Vec<Problem> {
    let lacked_answers = asks_more && game.typing != Typing::ByReading;
    let mut problems = match &game.listed {
        _ if matches!(game.run().end(), End::Trouble(_)) => Vec::new(),
        Err(label) if game.has_started() => vec![Problem::BoardNotListed(label)],
        Err(_) => vec![Problem::NoBoard(game.run().ending.clone())],
        Ok(listed) => {
            let wrong = game.invalid.clone().or_else(|| listed.wrong_count(game.request));
            let play = (game.is_playable() && !lacked_answers).then(|| problem_in_play(own, game));
            wrong.map(Problem::WrongBoard).into_iter().chain(play.flatten()).collect()
        }
    };
    problems.extend(game.needed_other_answers().then_some(Problem::OtherQuestions));
    problems
}

/// What went wrong after a valid board was listed.
fn problem_in_play(own: &OwnReplay, game: &LiveGame) -> Option<Problem> {
    if !own.accepts_the_ending_of(game) {
        let ending = game.run().ending.clone();
        return Some(Problem::EndsBadly { ending, was_over: game.was_over() });
    } else if !game.has_started() {
        return Some(Problem::NoMoves);
    }
    let replays = game.replays.iter().filter(|it| it.counts()).map(|it| &it.run);
    let mut replays = replays.filter(|run| !matches!(run.end(), End::Trouble(_)));
    replays
        .find_map(|run| replay::disagreement(game, run, &own.tested.move_format))
        .map(Problem::Disagrees)
}

/// Adds the problems that show only over many games: those of the die, and a board that is not random.
fn add_chance(report: &mut LiveReport, own: &OwnReplay, games: &[&LiveGame]) {
    let (rules, chance) = (own.scheme.rules, evidence::chance(own, games));
    if chance.boards == BoardVerdict::Fixed {
        report.add(Problem::SameBoard, None, games.len());
    }
    let problem = match (evidence::impossible_face(rules, games), chance.die) {
        (Some(face), _) => Problem::ImpossibleFace { face, faces: rules.die().faces() },
        (_, DieVerdict::Unfair(unfairness)) => Problem::UnfairDie(unfairness),
        (_, DieVerdict::FixedSeed) => Problem::FixedSeed,
        (_, DieVerdict::Doubtful) => return report.doubts.push(LiveDoubt::DoubtfulDie),
        (_, DieVerdict::TooFewRolls { .. }) if report.faults.is_empty() => {
            return report.doubts.push(LiveDoubt::TooFewRolls);
        }
        (_, DieVerdict::TooFewRolls { .. } | DieVerdict::Fair) => return,
    };
    report.add(problem, None, games.len());
}

/// A question that we could not answer is a doubt if it stopped a marked game, or if no game started.
fn doubt_about_a_question(all: &[LiveGame], marked: &[&LiveGame]) -> Option<LiveDoubt> {
    let question = |text: &str| LiveDoubt::Question(text.into());
    if marked.iter().any(|game| game.has_started()) {
        let has_slept =
            all.iter().any(|it| it.typing == Typing::ByReading && it.run().fell_asleep());
        let unanswered = marked.iter().find_map(|game| game.unanswered()).map(question);
        return unanswered.or(has_slept.then_some(LiveDoubt::Stopped(Ending::Sleeps)));
    }
    let mut all = Vec::from_iter(all);
    // The latest game says most, because it had the best answers that we could find.
    all.sort_by_key(|game| Reverse(game.record.began));
    let was_read = all.iter().any(|game| game.typing == Typing::Experiment);
    all.iter().find_map(|game| match &game.run().ending {
        Ending::Unanswered(text) => Some(question(text)),
        Ending::Repeating(text) if !was_read => Some(question(text)),
        how @ (Ending::Sleeps | Ending::KeptAsking(_)) => Some(LiveDoubt::Stopped(how.clone())),
        _ => None,
    })
}

/// `has_fair_die` is needed because an unfair die already explains games that do not end.
fn doubt_about_the_games(games: &[&LiveGame], has_fair_die: bool) -> Option<LiveDoubt> {
    // A game that times out has hung, unless the program is only slow. It is not slow if it has
    // finished a longer game in half the time.
    let may_be_slow = |game: &&&LiveGame| match game.run().ending {
        Ending::TimedOut { limit, was_asleep, .. } if game.was_stopped_midway() => {
            let is_quick = |it: &&LiveGame| it.record.ended - it.record.began < limit / 2;
            let is_longer = |it: &&LiveGame| it.was_over() && it.moves.len() >= game.moves.len();
            was_asleep || !games.iter().any(|it| is_longer(it) && is_quick(it))
        }
        _ => false,
    };
    let cut_short = has_fair_die && keeps_timing_out(games);
    let stopped = games.iter().find(|it| cut_short && it.has_started() && it.run().was_stopped());
    if games.iter().any(|game| game.throws.is_none()) {
        Some(LiveDoubt::UnreadableThrows)
    } else if has_fair_die && games.iter().all(|it| !it.has_started() || it.could_not_end()) {
        Some(LiveDoubt::NoGameCouldEnd)
    } else {
        let game = games.iter().find(may_be_slow).or(stopped)?;
        Some(LiveDoubt::Stopped(game.run().ending.clone()))
    }
}

/// If `replay` passes no test, the rules cannot be marked. Returns a doubt that tells the teacher
/// how many live games obeyed the rules.
fn doubt_about_replay(own: &OwnReplay, games: &[&LiveGame]) -> Option<LiveDoubt> {
    if own.exists() {
        return None;
    }
    let games = Vec::from_iter(
        games.iter().filter(|it| it.has_started() && it.listed.is_ok() && it.invalid.is_none()),
    );
    let fault_in = |live: &&&LiveGame| {
        let verdict =
            referee::judge_moves(&live.game, &live.moves, &live.text, live.rolls().as_deref());
        Some(Box::new((verdict.fault?, live.game.clone())))
    };
    let faults = Vec::from_iter(games.iter().filter_map(fault_in));
    Some(LiveDoubt::NoReplay {
        games: games.len(),
        legal: games.len() - faults.len(),
        fault: faults.into_iter().next(),
    })
}

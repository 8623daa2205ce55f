//! The live game of the full assignment. It is marked only for what is its own: its board, its die,
//! and agreeing with the program's own `replay`. No rule is judged here, and no question is read.

mod chance;
mod game;
mod listed;
mod request;

use std::thread;
use std::time::{Duration, Instant};

pub(crate) use request::{Request, fitted};

use super::notes::Notes;
use super::reason::Reason;
use super::schedule::CLOCK_TICK;
use super::scheme::Scheme;
use crate::game::Board;
use crate::grader::programs::{End, Pace, Run, Runner};
use crate::rulebook::Topic;
use crate::support::text::Keyword;
use game::LiveGame;

/// A game that its board keeps from ending is tried this many times in all.
const MOST_TRIES: usize = 4;
/// This many rolls nearly always show a face that comes twice as often as it should.
const WANTED_ROLLS: usize = 1500;
/// No more games than this are played to get those.
const MOST_GAMES: usize = 12;
/// Short games may need this many to give the fewest rolls that will do.
const MOST_SHORT_GAMES: usize = 60;
/// This many more games look for the faults that few games show, unless they take this long.
const MORE_GAMES: usize = 60;
const MORE_TIME: Duration = Duration::from_secs(15);
/// A board is taken to be fixed when this many games have it.
const SAME_BOARDS: usize = 4;

pub(super) struct Live<'a> {
    pub(super) scheme: &'a Scheme,
    /// The program with no argument, and with `replay`.
    pub(super) live: &'a Runner<'a>,
    pub(super) replay: &'a Runner<'a>,
    /// Java takes so long to start that it gets no [`MORE_GAMES`].
    pub(super) is_java: bool,
    /// Is told of each run, and of its input.
    pub(super) after_run: &'a dyn Fn(&str, &Run),
}

/// Why some topics earn nothing.
struct Fault {
    topics: &'static [Topic],
    summary: String,
    details: String,
}

impl Live<'_> {
    pub(super) const TOPICS: [Topic; 3] = [Topic::Board, Topic::Dice, Topic::LiveGame];

    /// Gives `notes` the share that each topic earns, and says whether a game was played at all.
    pub(super) fn mark(&self, notes: &mut Notes) -> bool {
        let (mut games, mut faults, mut pace) = (Vec::new(), Vec::new(), Pace::Brisk);
        let requests = Request::all(self.scheme.rules, self.scheme.squares);
        for request in requests {
            let (game, found) = self.judged(request, &mut pace, &faults);
            let is_hopeless = game.run.was_stopped() || !game.has_started();
            let is_last = is_hopeless && !found.is_empty();
            notes.doubts.extend(doubt(&game).filter(|_| notes.doubts.is_empty()));
            faults.extend(found);
            games.push(game);
            if is_last {
                break;
            }
        }
        let has_played = games.iter().any(LiveGame::has_started);
        if has_played {
            self.judge_chance(&mut games, pace, &mut faults, notes);
            let (began, is_in_doubt) = (Instant::now(), faults.is_empty() && !self.is_java);
            let more = requests.into_iter().cycle().take(if is_in_doubt { MORE_GAMES } else { 0 });
            let mut more = more.take_while(|_| began.elapsed() < MORE_TIME);
            let found =
                more.find_map(|it| self.sure_faults(&self.play(it, pace)).into_iter().next());
            faults.extend(found);
        }
        if games.iter().any(|game| game.throws.is_none()) {
            notes.doubts.push("The faces of a throw could not be read from a `threw` line, so the live game was not judged.".into());
        }

        let mut lost: Vec<Topic> = Vec::new();
        for Fault { topics, summary, details } in faults {
            let is_new = |topic: &&Topic| !lost.contains(topic) && self.scheme.has(**topic);
            let topics: Vec<Topic> = topics.iter().filter(is_new).copied().collect();
            notes
                .reasons
                .extend((!topics.is_empty()).then(|| Reason::apart(&topics, summary, details)));
            lost.extend(topics);
        }
        notes.shares.extend(
            Self::TOPICS.map(|topic| (topic, if lost.contains(&topic) { 0.0 } else { 1.0 })),
        );
        has_played
    }

    /// A game with a new fault is played again slowly, in case our typing caused it. If the game then
    /// has none, but had begun well, the fault is the program's and only comes by chance.
    fn judged(&self, request: Request, pace: &mut Pace, known: &[Fault]) -> (LiveGame, Vec<Fault>) {
        let game = self.play(request, *pace);
        let faults = self.faults(&game, true);
        let is_new = |fault: &Fault| known.iter().all(|other| other.topics != fault.topics);
        let took_its_answers = game.has_started()
            && game.listed.as_ref().is_ok_and(|it| it.wrong_count(request).is_none());
        if *pace == Pace::Slow
            || !faults.iter().any(is_new)
            || (took_its_answers && (game.run.ended_well() || game.invalid.is_some()))
        {
            return (game, faults);
        }
        let again = self.play(request, Pace::Slow);
        let later = self.faults(&again, true);
        if later.is_empty() {
            *pace = Pace::Slow;
        }
        (again, later)
    }

    fn play(&self, request: Request, pace: Pace) -> LiveGame {
        let empty = Board::new(self.scheme.squares).expect("the scheme's size was checked");
        let answers = request.answers().join("\n") + "\n";
        let once = || {
            let run = self.live.answer(&answers, pace);
            (self.after_run)(&answers, &run);
            LiveGame::read(request, self.scheme.rules, &empty, run)
        };
        (1..MOST_TRIES).map(|_| once()).find(|game| !game.is_unlucky()).unwrap_or_else(once)
    }

    /// The faults of a game that is not played again, without those that our typing may have caused.
    fn sure_faults(&self, game: &LiveGame) -> Vec<Fault> {
        let mut faults = self.faults(game, game.is_unfinished());
        faults.retain(|it| {
            it.topics == [Topic::Board] || (it.topics == [Topic::LiveGame] && game.run.ended_well())
        });
        faults
    }

    fn faults(&self, game: &LiveGame, is_replayed: bool) -> Vec<Fault> {
        let fault =
            |topics, summary: &str, details| Fault { topics, summary: summary.into(), details };
        if !game.has_started() {
            let summary = "The live game did not play with these answers. Ask in this order: the number of players, each name, the difficulty, the number of snakes and the number of ladders. Then print the move lines.";
            let topics = if game.listed.is_ok() { &Self::TOPICS[1..] } else { &Self::TOPICS[..] };
            let invalid = game.invalid.iter().map(|it| {
                fault(&[Topic::Board], &format!("A board is wrong: {it}."), game.quoted_answers())
            });
            return invalid.chain([fault(topics, summary, game.quoted_start())]).collect();
        }
        let listed = match &game.listed {
            Ok(listed) => listed,
            Err(label) => {
                let summary = format!(
                    "The live game has no line `Board {label}:` before its first move, so it could not be replayed."
                );
                return vec![fault(
                    &[Topic::Board, Topic::LiveGame],
                    &summary,
                    game.quoted_start(),
                )];
            }
        };
        let wrong = game.invalid.clone().or_else(|| listed.wrong_count(game.request));
        let board = wrong.map(|it| {
            fault(&[Topic::Board], &format!("A board is wrong: {it}."), game.quoted_answers())
        });
        let live = if game.invalid.is_some() || game.is_unlucky() {
            None
        } else if !game.run.ended_well() {
            let when = match game.is_unfinished() {
                true => "The game was not over.\n",
                false => {
                    "The game was over by then, and it was given empty lines. Ask nothing after it.\n"
                }
            };
            let details = game.quoted_answers() + when + &game.run.error_lines().join("\n");
            Some(fault(&[Topic::LiveGame], &format!("The live game {}.", game.run.ending), details))
        } else {
            let replay = |input: String| {
                let run = self.replay.run(&input.as_str().into());
                (self.after_run)(&input, &run);
                run
            };
            let summary =
                "The live game is not what your own `replay` prints for its board and rolls.";
            let difference =
                is_replayed.then(|| game.difference(self.scheme.feed, replay)).flatten();
            difference.map(|details| fault(&[Topic::LiveGame], summary, details))
        };
        board.into_iter().chain(live).collect()
    }

    /// Plays on until there are rolls enough. A program that is seeded by the clock repeats itself
    /// within a second, so a fault counts only if it shows again in games that are a second apart.
    fn judge_chance(
        &self,
        games: &mut Vec<LiveGame>,
        pace: Pace,
        faults: &mut Vec<Fault>,
        notes: &mut Notes,
    ) {
        let [.., longest] = Request::all(self.scheme.rules, self.scheme.squares);
        let needed = chance::die(self.scheme.rules).rolls_needed();
        let is_enough = |games: &[LiveGame]| {
            let rolls = chance::rolls(games).len();
            let most = if rolls < needed { MOST_SHORT_GAMES } else { MOST_GAMES };
            let is_stuck = games
                .last()
                .is_some_and(|it| it.run.was_stopped() || it.throws.is_none() || !it.has_started());
            let has_rolls = rolls >= WANTED_ROLLS || games.len() >= most;
            is_stuck || has_rolls || chance::unfairness(games).is_some()
        };
        let is_stopped = |games: &[LiveGame]| games.last().is_some_and(|it| it.run.was_stopped());
        let mut play_on = |games: &mut Vec<LiveGame>| {
            let game = self.play(longest, pace);
            faults.extend(self.sure_faults(&game));
            games.push(game);
        };
        while !is_stopped(games)
            && (!is_enough(games) || games.iter().filter(|it| it.request == longest).count() < 2)
        {
            play_on(games);
        }
        let (doubts_die, doubts_board) =
            (chance::unfairness(games).is_some(), chance::has_one_board(games));
        let mut apart = Vec::new();
        let needs_more = |apart: &[LiveGame]| {
            let is_open =
                apart.len() < 2 || (chance::has_one_board(apart) && apart.len() < SAME_BOARDS);
            (doubts_die && !is_enough(apart)) || (doubts_board && is_open && !is_stopped(apart))
        };
        while needs_more(&apart) {
            thread::sleep(CLOCK_TICK);
            play_on(&mut apart);
        }

        let fault = |topics, summary| Fault { topics, summary, details: String::new() };
        if doubts_board && chance::has_one_board(&apart) {
            faults.push(fault(
                &[Topic::Board],
                "The same answers give the same board, even a second later.".into(),
            ));
        }
        match chance::unfairness(&apart).filter(|_| doubts_die) {
            Some(unfair) => faults.push(fault(&[Topic::Dice], unfair)),
            None if chance::rolls(if doubts_die { &apart } else { games }).len() < needed
                && notes.doubts.is_empty()
                && faults.is_empty() =>
            {
                notes
                    .doubts
                    .push(format!("There were too few rolls to judge `{}`.", Topic::Dice.word()));
            }
            None => {}
        }
    }
}

/// Why a game says nothing sure about the program.
fn doubt(game: &LiveGame) -> Option<String> {
    match game.run.end() {
        End::Trouble(trouble) => Some(trouble),
        _ if game.is_unlucky() => Some("No live game could end on the boards that it made.".into()),
        _ if game.run.was_stopped() && game.has_started() && game.invalid.is_none() && game.is_unfinished() => {
            Some("A live game was stopped before its end. If it pauses between moves, raise --timeout.".into())
        }
        _ => None,
    }
}

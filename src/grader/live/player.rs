//! Playing live games with one program, until there are enough.

use std::thread;

use super::evidence;
use super::game::{LiveGame, Progress};
use super::judge::{self, GAMES, MOST_TIMEOUTS};
use super::replay::OwnReplay;
use super::request::Request;
use super::typing::Typing;
use crate::grader::open::answers::{Answers, Dialogue, Talk};
use crate::grader::programs::Stage;
use crate::grader::trials::{Bench, Runner};
use crate::support::threads;

/// The limit on the games of one series. It is needed because a game that fails before its first
/// move does not count towards [`GAMES`].
const MOST_GAMES: usize = 4 * GAMES;
/// A request is dropped when this many games with it have all failed before they started.
const MOST_FALSE_STARTS: usize = 3;
/// The most games that are added, one at a time, to judge the die or the boards.
const MOST_EXTRA_GAMES: usize = GAMES;
/// The most games in which other answers to the program's questions are tried.
const MOST_EXPERIMENTS: usize = 16;

pub(super) struct LivePlayer<'a> {
    bench: &'a Bench<'a, 'a>,
    own: &'a OwnReplay<'a>,
    live: Runner<'a>,
    replay: Runner<'a>,
    /// Every game so far. Games are only added.
    games: Vec<LiveGame>,
    /// The answers to give when the questions are read.
    dialogue: Dialogue,
}

impl<'a> LivePlayer<'a> {
    pub(super) fn new(bench: &'a Bench, own: &'a OwnReplay, stage: &'a Stage) -> Self {
        let (live, replay) = (bench.runner(stage), bench.runner(stage));
        Self { bench, own, live, replay, games: Vec::new(), dialogue: Dialogue::default() }
    }

    pub(super) fn play_all(mut self) -> Vec<LiveGame> {
        let Some(mut typing) = self.find_typing() else { return self.games };
        self.play_series(typing, |_| false);
        // A failure before the board is listed may be caused by typing too fast. So see whether it
        // comes again with slow typing.
        let has_early_failure = self.typed_with(typing).any(|it| !it.has_had_its_answers());
        if let Some(slow) = typing.slower().filter(|_| has_early_failure) {
            self.play_series(slow, |game| !game.has_had_its_answers());
            if self.typed_with(slow).all(LiveGame::has_had_its_answers) {
                typing = slow;
            }
        }
        self.play_for_chance(typing);
        self.games
    }

    /// Finds the way of typing with which a game gets furthest.
    fn find_typing(&mut self) -> Option<Typing> {
        for (index, request) in self.own.requests().into_iter().enumerate() {
            for typing in Typing::BY_POSITION {
                self.play_each(&[request], typing);
                if self.has_had_its_answers() || self.has_often_hung() {
                    break;
                }
            }
            if index == 0 && cfg!(unix) && self.furthest().0 < Progress::FULL {
                self.experiment(request);
            }
            if self.has_had_its_answers() || self.has_often_hung() {
                break;
            }
        }
        match self.furthest() {
            (progress, _) if progress == Progress::default() => None,
            (_, Some(Typing::Experiment)) => Some(Typing::ByReading),
            (_, typing) => typing,
        }
    }

    /// Reads the program's questions, and tries other answers until a game goes on.
    fn experiment(&mut self, request: Request) {
        for _ in 0..MOST_EXPERIMENTS {
            self.play_each(&[request], Typing::Experiment);
            let Some(game) = self.games.last().filter(|it| it.typing == Typing::Experiment) else {
                return;
            };
            // The program may have refused some answers. Keep those that it took.
            self.dialogue = game.talk.dialogue.clone();
            let can_be_mended = !game.has_started() && !game.run().was_stopped();
            let next = game.talk.next_to_try(game.has_had_its_answers(), game.run());
            match next.filter(|_| can_be_mended && !self.live.sleeps()) {
                Some(next) => self.dialogue = next,
                None => return,
            }
        }
    }

    /// How far any game has got, and the typing of the first game that got so far.
    fn furthest(&self) -> (Progress, Option<Typing>) {
        // An experiment in which nobody moved has found no answers that work.
        let is_useful = |it: &&LiveGame| it.typing != Typing::Experiment || it.has_started();
        let games = self.games.iter().filter(|it| it.record.counts()).filter(is_useful);
        let best = games.rev().max_by_key(|game| game.progress());
        best.map_or(Default::default(), |game| (game.progress(), Some(game.typing)))
    }

    fn has_had_its_answers(&self) -> bool {
        self.furthest().0.has_had_its_answers
    }

    fn has_often_hung(&self) -> bool {
        self.games.iter().filter(|it| it.run().was_stopped()).count() >= MOST_TIMEOUTS
    }

    /// Plays until [`GAMES`] games have started with this typing, taking the requests in turn. It
    /// stops early if `settles` returns true for a game, or if games keep timing out.
    fn play_series(&mut self, typing: Typing, settles: impl Fn(&LiveGame) -> bool) {
        loop {
            let games = Vec::from_iter(self.typed_with(typing));
            let played = |request: Request| games.iter().filter(move |it| it.request == request);
            // Drop a request whose games never start. That failure has already cost the marks for
            // `board`, and more games with the same request would show nothing new.
            let mut requests = self.own.requests().to_vec();
            requests.retain(|&it| {
                played(it).any(|game| game.has_started()) || played(it).count() < MOST_FALSE_STARTS
            });
            requests.sort_by_key(|&it| played(it).count());
            requests
                .truncate(GAMES.saturating_sub(games.iter().filter(|it| it.has_started()).count()));
            if requests.is_empty()
                || games.iter().any(|game| settles(game))
                || judge::keeps_timing_out(&games)
                || games.len() >= MOST_GAMES
                || self.live.has_given_up()
                || (typing == Typing::ByReading && self.live.sleeps())
            {
                return;
            }
            self.play_each(&requests, typing);
        }
    }

    /// Plays more games while they could change the verdict on the die or on the boards.
    fn play_for_chance(&mut self, typing: Typing) {
        // The last request has the longest games.
        let starts = |&request: &Request| {
            self.typed_with(typing).any(|it| it.request == request && it.has_started())
        };
        let Some(longest) = self.own.requests().into_iter().rfind(starts) else { return };
        for _ in 0..MOST_EXTRA_GAMES {
            let games = judge::marked(&self.games);
            let chance = evidence::chance(self.own, &games);
            let can_read_rolls = games.iter().all(|it| it.throws.is_some())
                && evidence::impossible_face(self.own.scheme.rules, &games).is_none();
            let is_needed =
                chance.needs_a_later_game() || (chance.needs_more_rolls() && can_read_rolls);
            if !is_needed || judge::keeps_timing_out(&games) || self.live.has_given_up() {
                return;
            }
            thread::sleep(chance.wait());
            self.play_each(&[longest], typing);
        }
    }

    fn typed_with(&self, typing: Typing) -> impl Iterator<Item = &LiveGame> {
        self.games.iter().filter(move |game| game.typing == typing && game.record.counts())
    }

    fn play_each(&mut self, requests: &[Request], typing: Typing) {
        let new = threads::map(self.bench.threads, requests, |&it| self.play(it, typing));
        self.games.extend(new.into_iter().flatten());
    }

    /// Plays one game, and has the program replay it if that is needed. There is a second game if
    /// the machine disturbed the first.
    fn play(&self, request: Request, typing: Typing) -> Vec<LiveGame> {
        let (scheme, log) = (self.own.scheme, self.bench.log);
        let records = match typing {
            Typing::ByPosition { pace, .. } => {
                let records = self.live.type_in(&typing.text(request), pace);
                records.into_iter().map(|record| (record, Talk::default())).collect()
            }
            // Games that sleep would take many minutes each.
            _ if self.live.sleeps() => Vec::new(),
            _ => {
                let (game, board) = (request.bare_game(scheme), Some(request.board()));
                let answers =
                    || Answers::new(&game, board, self.bench.answers, self.dialogue.clone());
                self.live.converse(answers, true)
            }
        };
        log.count_run();
        let game = |(record, talk)| {
            let format = &self.own.tested.move_format;
            let game = LiveGame { talk, ..LiveGame::read(scheme, request, typing, record, format) };
            if game.run().was_stopped() && game.was_over() {
                self.live.note_whole_game(true);
            }
            let Some(input) = self.own.input_for(&game) else { return game };
            let replays =
                self.replay.feed(&input.as_str().into(), self.bench.test_argument(), true);
            LiveGame { replays, ..game }
        };
        records.into_iter().map(game).collect()
    }
}

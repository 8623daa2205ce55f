//! The faults of a live game, on runs that are made up without starting a program.

use super::game::LiveGame;
use super::judge::{GAMES, report};
use super::replay::OwnReplay;
use super::typing::Typing;
use super::{LiveReport, Request};
use crate::Scenario;
use crate::game::{Board, Dice, Game, Square};
use crate::grader::gradebook::live_words;
use crate::grader::programs::{Ending, Run, Stream};
use crate::grader::tests::recorded::{self, FULL, at, ended, exit, shuffle, timeout, transcript};
use crate::grader::trials::Trials;
use crate::render::listing;
use crate::rulebook::Topic;
use crate::sample::Chance;

const BRISK: Typing = Typing::BY_POSITION[0];
const SLOW: Typing = Typing::BY_POSITION[2];

/// One game of a made-up program.
#[derive(Clone, Copy)]
struct Try {
    request: Request,
    /// The number of games before this one.
    number: usize,
}

impl Try {
    fn game(self, seed: usize) -> Game {
        let mut squares = Vec::from_iter((2..94).map(Square::new));
        shuffle(&mut squares, &mut Chance::new(seed as u64));
        let (mut board, mut next) = (Board::new(100).unwrap(), || squares.pop().unwrap());
        for index in 0..self.request.snakes + self.request.ladders {
            let (a, b) = (next(), next());
            let is_snake = index < self.request.snakes;
            if (a > b) == is_snake { board.add_link(a, b) } else { board.add_link(b, a) }.unwrap();
        }
        for _ in 0..self.request.items {
            board.add_biscuit(next()).and_then(|()| board.add_big_stick(next())).unwrap();
        }
        self.request.game_on(board, FULL.rules()).unwrap()
    }

    fn with_seeds(self, board: usize, dice: usize) -> String {
        let game = self.game(board);
        listing(&game) + &transcript(&game, Dice::seeded(dice as u64))
    }

    fn right(self) -> String {
        self.with_seeds(self.number, self.number)
    }

    fn with_faces(self, faces: &[u8]) -> Run {
        let (game, mut chance) = (self.game(self.number), Chance::new(self.number as u64));
        let rolls = (0..9000).map(|_| chance.pick(faces));
        printing(listing(&game) + &transcript(&game, Dice::listed(rolls)))
    }

    fn first_lines(self, count: usize) -> String {
        self.right().split_inclusive('\n').take(count).collect()
    }

    /// `run` in one game of ten, and otherwise a right game.
    fn now_and_then(self, run: Run) -> Run {
        if self.number % 10 == 7 { run } else { printing(self.right()) }
    }
}

fn printing(text: String) -> Run {
    Run::printing(text)
}

/// Judges these games, which are a tenth of a second apart, of a program whose `replay` is right.
fn judge(games: impl IntoIterator<Item = (Request, Typing, Run)>) -> LiveReport {
    let runs = recorded::printing(&FULL, |it| Some(it.right_game.as_ref()?.transcript.clone()));
    let Trials::Scripted(tested) = &recorded::trials(&FULL, &runs.unwrap()) else { panic!() };
    let own = OwnReplay { scheme: FULL.full_scheme().unwrap(), tested };
    let game = |(number, (request, typing, run))| {
        let game =
            LiveGame::read(own.scheme, request, typing, at(100 * number, run), &tested.move_format);
        let replay =
            |input: String| input.parse::<Scenario>().unwrap().replay().unwrap().transcript;
        let replays = own.input_for(&game).map(|input| at(0, printing(replay(input))));
        LiveGame { replays: Vec::from_iter(replays), ..game }
    };
    report(&own, &Vec::from_iter(games.into_iter().enumerate().map(game)))
}

fn series(
    typing: Typing,
    first: usize,
    program: impl Fn(Try) -> Run,
) -> Vec<(Request, Typing, Run)> {
    let requests = Request::all(FULL.rules(), 100).into_iter().cycle();
    let games = (first..first + GAMES).zip(requests);
    games.map(|(number, request)| (request, typing, program(Try { request, number }))).collect()
}

/// The topics that are lost, and a question mark if the marks are in doubt.
fn lost(report: &LiveReport) -> String {
    let topics = [Topic::Board, Topic::Dice, Topic::LiveGame].into_iter();
    let lost = topics.filter(|&it| !report.earns(it)).map(|it| it.name(FULL.rules()));
    Vec::from_iter(lost.chain(report.doubts.first().map(|_| "?"))).join(",")
}

type Program = fn(Try) -> Run;

const FAULTS: [(Program, &str, &str); 22] = [
    (|it| printing(it.right()), "", ""),
    // Its seed is the clock's second.
    (|it| printing(it.with_seeds(it.number / 10, it.number / 10)), "", ""),
    (
        |it| {
            printing(
                it.right()
                    .replace("\n[Ben] rolled", "\nBen rolls 2, going from 1 to 5\n[Ben] rolled"),
            )
        },
        "",
        "",
    ),
    (|it| it.with_faces(&[1, 2, 3, 4, 5]), "dice", "never showed a 6"),
    (|it| it.with_faces(&[1, 2, 3, 4, 5, 6, 6]), "dice", "uneven"),
    (
        |it| printing(it.right().replacen("rolled a [6]", "rolled a [7]", 1)),
        "dice",
        "It rolled a 7",
    ),
    (|it| printing(it.with_seeds(it.number, 1)), "dice", "fixed seed"),
    (|it| printing(it.with_seeds(1, it.number)), "board", "same board"),
    (
        |it| {
            printing(
                Try { request: Request { snakes: it.request.snakes.max(1), ..it.request }, ..it }
                    .right(),
            )
        },
        "board",
        "it has 1 snake, and must have 0",
    ),
    (
        |it| printing(it.right().replace("biscuits: ", "biscuits: 100, ")),
        "board",
        "\n  biscuits: [100, ",
    ),
    (
        |it| {
            it.now_and_then(printing(
                Try { request: Request { items: 0, ..it.request }, ..it }.right(),
            ))
        },
        "board",
        "In 4 of 40 live games, the board was wrong. In one of them, it has 0 biscuits",
    ),
    (
        |it| it.now_and_then(Run { errors: b"AssertionError".into(), ..ended("", exit(1)) }),
        "board",
        "AssertionError",
    ),
    (
        |it| it.now_and_then(ended("", timeout(false))),
        "board",
        "timed out (the limit was 10.0 s) before it listed",
    ),
    (
        |it| it.now_and_then(ended(&it.first_lines(9), timeout(false))),
        "live game",
        "before the game was over",
    ),
    (|it| ended(&it.first_lines(24), timeout(true)), "live game,?", "It sleeps between moves"),
    (
        |it| ended(&it.first_lines(24), Ending::Flooded(Stream::Output)),
        "live game,?",
        "One flooded",
    ),
    (|it| printing(it.first_lines(24)), "live game", "live:   (no more moves)"),
    (
        |it| {
            printing(
                listing(&it.game(it.number))
                    + &transcript(&it.game(it.number + 99), Dice::seeded(it.number as u64)),
            )
        },
        "live game",
        "not what your own `replay` prints",
    ),
    (
        |it| ended(&it.right(), Ending::Repeating("Type y or n:".into())),
        "live game",
        "did not exit after the game. While we pressed Enter, it printed this again and again: `Type y",
    ),
    (
        |it| ended(&it.first_lines(24), Ending::Repeating("Feed it? y/n".into())),
        "live game",
        "the game did not go on",
    ),
    (
        |it| printing(it.right().split_once('\n').unwrap().1.into()),
        "board,live game",
        "no line `Board snakes:`",
    ),
    (
        |_| ended("Level first? ", exit(1)),
        "board,dice,live game",
        "The last lines that it printed:\n  Level first?",
    ),
];

#[test]
fn each_fault_of_a_live_game_is_charged_to_its_own_topic() {
    crate::support::threads::map(
        crate::support::threads::cores(),
        &FAULTS,
        |(program, topics, phrase)| {
            let report = judge(series(BRISK, 0, program));
            let words = live_words(&report);
            assert!(
                lost(&report) == *topics && words.contains(phrase),
                "{phrase}: {} {words}",
                lost(&report)
            );
        },
    );
}

#[test]
fn a_failure_is_put_down_to_our_typing_only_if_other_typing_never_shows_it() {
    let right: Program = |it| printing(it.right());
    let crashes: Program = |it| it.now_and_then(ended("", exit(1)));
    let crashes_in_play: Program = |it| it.now_and_then(ended(&it.first_lines(9), exit(1)));
    let welcome = Typing::BY_POSITION[1];
    for (first, later, topics) in [
        (series(BRISK, 0, crashes), series(SLOW, 40, right), ""),
        (series(BRISK, 0, crashes), series(SLOW, 40, right)[1..].to_vec(), "board"),
        (series(BRISK, 0, crashes), series(SLOW, 40, crashes), "board"),
        (series(BRISK, 0, crashes_in_play), series(SLOW, 40, right), "live game"),
        (series(BRISK, 0, |_| ended("", exit(1)))[..1].to_vec(), series(welcome, 40, right), ""),
    ] {
        assert_eq!(lost(&judge([first, later].concat())), topics);
    }
}

#[test]
fn good_games_that_were_typed_alike_excuse_nothing_in_any_order() {
    let mut failures = 0;
    for seed in 0..16 {
        let mut chance = Chance::new(seed);
        // The first few faults show only over many games.
        let (program, typing) = (chance.pick(&FAULTS[8..]).0, chance.pick(&Typing::BY_POSITION));
        let bad = series(typing, 5, program)[..5].to_vec();
        let mut all = [bad.clone(), series(typing, 50, |it| printing(it.right()))].concat();
        let (alone, together) = (judge(bad), judge(all.clone()));
        shuffle(&mut all, &mut chance);
        assert_eq!(lost(&judge(all)), lost(&together), "seed {seed}");
        assert_eq!(together.faults.is_empty(), alone.faults.is_empty(), "seed {seed}");
        failures += usize::from(!alone.faults.is_empty());
    }
    assert!(failures > 10);
}

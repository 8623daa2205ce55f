//! A stand-in for a student's program, written from `docs/handout.md` and sharing no code with
//! the engine. It reads the plain form and plays the assignment's rules.
//!
//! An argument, or a file called `mistake`, plants the mistake of that name. `seeds=FILE` counts
//! runs in a file, so that its own dice differ from game to game but not from test run to test run.

#![allow(clippy::disallowed_methods, reason = "this stands in for a student's program")]

use std::cell::RefCell;
use std::collections::HashMap;

const PLACES: [&str; 4] = ["1st", "2nd", "3rd", "4th"];

thread_local! {
    static PLANTED: RefCell<Vec<String>> = RefCell::default();
    static OUTPUT: RefCell<String> = RefCell::default();
}

fn wrong(mistake: &str) -> bool {
    PLANTED.with_borrow(|planted| planted.iter().any(|it| it == mistake))
}

fn print(line: String) {
    OUTPUT.with_borrow_mut(|output| *output += &(line + "\n"));
}

#[derive(Default)]
struct Player {
    name: String,
    square: i32,
    biscuits: i32,
    sticks: i32,
}

#[derive(Default)]
struct Game {
    snakes: HashMap<i32, i32>,
    ladders: HashMap<i32, i32>,
    biscuits: Vec<i32>,
    sticks: Vec<i32>,
    players: Vec<Player>,
    finishers: Vec<usize>,
    turn: usize,
}

#[cfg_attr(test, allow(dead_code))]
fn main() {
    let planted = std::env::args().chain(std::fs::read_to_string("mistake")).collect();
    print!("{}", play(&std::io::read_to_string(std::io::stdin()).unwrap(), planted));
}

/// What it prints for this input. The library's tests call this, so that they start no process.
pub(crate) fn play(input: &str, planted: Vec<String>) -> String {
    PLANTED.set(planted);
    let (mut game, rolls) = read(input);
    let rolls: Box<dyn Iterator<Item = i32>> =
        if rolls.is_empty() { Box::new(own_dice()) } else { Box::new(rolls.into_iter()) };
    let mut sixes = 0;
    for roll in rolls {
        if game.is_over() && !wrong("plays-after-the-end") {
            break;
        }
        sixes = if roll == 6 { sixes + 1 } else { 0 };
        game.make_move(roll, sixes);
    }
    game.close();
    OUTPUT.take()
}

fn read(input: &str) -> (Game, Vec<i32>) {
    let lines = RefCell::new(input.lines());
    let line = || lines.borrow_mut().next().unwrap().to_owned();
    let numbers = || line().split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>();
    let list = || (0..numbers()[0]).map(|_| numbers()).collect::<Vec<_>>();
    let pairs = || list().iter().map(|pair| (pair[0], pair[1])).collect();
    let (snakes, ladders) = (pairs(), pairs());
    let mut names: Vec<String> = (0..numbers()[0]).map(|_| line()).collect();
    if wrong("first-word-of-a-name") {
        names.iter_mut().for_each(|name| *name = name.split(' ').next().unwrap().into());
    }
    let (biscuits, sticks) = (list().concat(), list().concat());
    let players = names.into_iter().map(|name| {
        let given = numbers();
        let square = if wrong("starts-on-0") && given[0] == 1 { 0 } else { given[0] };
        let sticks = if wrong("stick-is-a-boolean") { given[2].min(1) } else { given[2] };
        Player { name, square, biscuits: given[1], sticks }
    });
    let mut players: Vec<Player> = players.collect();
    if wrong("shares-biscuits") {
        let shared = players.iter().map(|player| player.biscuits).sum();
        players.iter_mut().for_each(|player| player.biscuits = shared);
    }
    (Game { snakes, ladders, biscuits, sticks, players, ..Game::default() }, list().concat())
}

fn own_dice() -> impl Iterator<Item = i32> {
    let file = std::env::args()
        .find_map(|argument| Some(argument.strip_prefix("seeds=")?.to_owned()))
        .unwrap();
    let mut state: u64 =
        std::fs::read_to_string(&file).map_or(0, |count| count.parse().unwrap()) + 1;
    std::fs::write(file, state.to_string()).unwrap();
    let faces = if wrong("never-rolls-six") { 5 } else { 6 };
    let roll = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) % faces) as i32 + 1
    };
    std::iter::repeat_with(roll).take(20_000)
}

impl Game {
    fn me(&mut self) -> &mut Player {
        &mut self.players[self.turn]
    }

    fn say(&self, what: String) {
        print(format!(
            "[{}] {what}{}",
            self.players[self.turn].name,
            if wrong("other-wording") { "!" } else { "." }
        ));
    }

    fn is_over(&self) -> bool {
        let left = self.players.len() - self.finishers.len();
        match self.finishers.len() {
            0 => left == 1 && wrong("lone-player-ends-at-once"),
            _ if wrong("plays-until-all-finish") => left == 0,
            _ => left <= 1 || wrong("ends-at-first-finish"),
        }
    }

    fn make_move(&mut self, roll: i32, sixes: i32) {
        let from = self.me().square;
        let overshoots = from + roll > 100 || (from + roll == 100 && wrong("cannot-land-on-100"));
        let to = match overshoots {
            true if wrong("overshoot-wins") => 100,
            true if wrong("overshoot-bounces") => 200 - from - roll,
            true if !wrong("overshoot-moves") => from,
            _ => from + roll,
        };
        if !(overshoots && wrong("silent-overshoot")) {
            self.say(format!("rolled a [{roll}] and moved from square [{from}] to [{to}]"));
        }
        self.me().square = to;
        if to == from {
            self.say(format!("needs exactly [{}] to finish", 100 - from));
        }
        if to != from && wrong("knocks-back-before-sliding") {
            self.knock_back();
        }
        if to != from || wrong("overshoot-triggers-snakes") {
            self.follow();
        }
        if to != from && wrong("knocks-back-before-picking-up") {
            self.knock_back();
        }
        if to != from && !(self.me().square != to && wrong("no-pick-up-after-a-jump"))
            || wrong("overshoot-picks-up")
        {
            self.pick_up();
        }
        if to != from && !(self.me().square != to && wrong("no-knock-back-after-a-jump"))
            || wrong("overshoot-knocks-back")
        {
            self.knock_back();
        }
        if wrong("shares-biscuits") {
            let shared = self.me().biscuits;
            self.players.iter_mut().for_each(|player| player.biscuits = shared);
        }
        let finishes =
            if wrong("ladder-to-100-does-not-win") { to == 100 } else { self.me().square >= 100 };
        if finishes && !self.finishers.contains(&self.turn) {
            self.finishers.push(self.turn);
            self.say(format!("finished [{}]", PLACES[self.finishers.len() - 1]));
        }

        let forfeits = (finishes && !wrong("extra-turn-after-finishing"))
            || (overshoots && wrong("no-extra-turn-after-overshoot"))
            || (self.me().square < to && wrong("no-extra-turn-after-a-snake"))
            || (sixes == 3 && wrong("three-sixes-end-the-turn"));
        if roll == 6 && !forfeits && !wrong("no-extra-turn") {
            return self.say("gets another turn".into());
        }
        let tries = if wrong("skips-one-finisher-only") { 2 } else { self.players.len() };
        for _ in 0..tries {
            self.turn = (self.turn + 1) % self.players.len();
            if !self.finishers.contains(&self.turn) || wrong("finishers-keep-moving") {
                break;
            }
        }
    }

    fn follow(&mut self) {
        let steps = if wrong("no-chains") {
            1
        } else if wrong("chains-of-two") {
            2
        } else {
            99
        };
        for step in 0..steps {
            let square = self.me().square;
            if let Some(&tail) = self.snakes.get(&square) {
                if self.me().biscuits > 0 && !(step > 0 && wrong("no-feeding-in-a-chain")) {
                    self.me().biscuits -= if wrong("feeds-all-biscuits") {
                        self.me().biscuits
                    } else {
                        i32::from(!wrong("biscuit-is-kept"))
                    };
                    if wrong("fed-snake-vanishes") {
                        self.snakes.remove(&square);
                    }
                    return self.say(format!("fed a biscuit to the snake on square [{square}]"));
                }
                self.me().square = tail;
                self.say(format!("slid down a snake from square [{square}] to [{tail}]"));
                if wrong("no-ladder-after-a-snake") {
                    return;
                }
            } else if let Some(&top) = self.ladders.get(&square) {
                self.me().square = top;
                self.say(format!("climbed a ladder from square [{square}] to [{top}]"));
                if wrong("ladder-vanishes") {
                    self.ladders.remove(&square);
                }
                if wrong("picks-up-before-the-stick") {
                    self.pick_up();
                }
                if self.use_stick(top, step) && wrong("nothing-after-a-stick") {
                    return;
                }
            }
        }
    }

    fn use_stick(&mut self, top: i32, step: i32) -> bool {
        let highest = if wrong("stick-stops-at-89") {
            89
        } else if wrong("stick-passes-100") {
            99
        } else {
            90
        };
        let waits = (self.snakes.contains_key(&top) && wrong("snake-before-stick"))
            || (self.ladders.contains_key(&top) && wrong("ladder-before-stick"))
            || (step > 0 && wrong("no-stick-in-a-chain"));
        if self.me().sticks == 0 || waits {
            return false;
        }
        if top > highest {
            self.me().sticks -= i32::from(wrong("long-stick-is-lost"));
            return false;
        }
        self.me().sticks -= i32::from(!wrong("stick-is-kept"));
        self.me().square = (top + 10).min(100);
        self.say(format!(
            "used a big stick to climb from square [{top}] to [{}]",
            (top + 10).min(100)
        ));
        true
    }

    fn pick_up(&mut self) {
        let square = self.me().square;
        let has_room = !wrong("holds-one-of-each");
        if self.biscuits.contains(&square) {
            self.me().biscuits = self.me().biscuits * i32::from(has_room) + 1;
            self.say(format!("picked up a biscuit on square [{square}]"));
        }
        if self.sticks.contains(&square) {
            let has_room = has_room && !wrong("stick-is-a-boolean");
            self.me().sticks = self.me().sticks * i32::from(has_room) + 1;
            self.say(format!("picked up a big stick on square [{square}]"));
        }
        self.biscuits.retain(|&at| at != square || wrong("biscuit-stays-on-the-board"));
        self.sticks.retain(|&at| at != square || wrong("stick-stays-on-the-board"));
    }

    fn knock_back(&mut self) {
        let (mover, square) = (self.turn, self.me().square);
        let safe = (square == 1 && !wrong("knocks-back-on-1"))
            || (square == 100 && !wrong("knocks-back-on-100"));
        let mut seats: Vec<usize> = (0..self.players.len())
            .filter(|&s| s != mover && self.players[s].square == square)
            .collect();
        if safe || wrong("no-knock-back") {
            return;
        }
        if wrong("knocks-back-in-reverse") {
            seats.reverse();
        }
        if wrong("knocks-back-from-the-next-seat") {
            seats.sort_by_key(|&seat| seat < mover);
        }
        for seat in seats.into_iter().take(if wrong("knocks-back-one-only") { 1 } else { 4 }) {
            self.say(format!(
                "sent [{}] back from square [{square}] to [1]",
                self.players[seat].name
            ));
            self.turn = seat;
            self.me().square = 1;
            if wrong("knock-back-takes-items") {
                (self.me().biscuits, self.me().sticks) = (0, 0);
            }
            if wrong("start-square-lifts") {
                self.follow();
            }
            if wrong("start-square-gives") {
                self.pick_up();
            }
            self.turn = mover;
        }
    }

    fn close(&self) {
        let summary = |p: &Player| {
            format!(
                "[{}] square [{}], biscuits [{}], big sticks [{}]",
                p.name, p.square, p.biscuits, p.sticks
            )
        };
        if !self.is_over() {
            print(format!("Game paused. [{}] is next.", self.players[self.turn].name));
            let shown = self
                .players
                .iter()
                .filter(|player| player.square < 100 || !wrong("pause-leaves-out-finishers"));
            return shown.for_each(|player| print(format!("{}.", summary(player))));
        }
        let mut order = self.finishers.clone();
        if wrong("places-by-seat") {
            order.sort();
        }
        if wrong("points-break-ties") {
            order.sort_by_key(|&seat| -self.players[seat].biscuits - self.players[seat].sticks);
        }
        order.extend((0..self.players.len()).filter(|seat| !self.finishers.contains(seat)));
        print(format!("Game over. [{}] wins.", self.players[order[0]].name));
        for (place, player) in order.iter().map(|&seat| &self.players[seat]).enumerate() {
            let points =
                player.biscuits + if wrong("sticks-score-nothing") { 0 } else { player.sticks };
            let points = if place > 0 && wrong("only-the-winner-scores") { 0 } else { points };
            print(format!("[{}] {}, extra points [{points}].", PLACES[place], summary(player)));
        }
    }
}

//! Generating a game in which many rules are used. Snakes, ladders and items are added during the
//! game, on the square where a piece is about to land, and rolls are chosen to land on squares that
//! already have something. A purely random game would rarely do that.

use rand_pcg::Pcg32;

use super::scope::{Reach, Scope};
use crate::game::{
    Action, BigStick, Board, Colour, Event, Game, Overshoot, Player, Square, Throw, draw_below,
};
use crate::rulebook::{Rule, Topic};
use crate::support::text::Keyword;

const NAMES: [[&str; 4]; 4] = [
    ["Jane", "Ben", "Amy", "Raj"],
    ["Omar", "Lucy", "Chen", "Ivy"],
    ["Sofia", "Kofi", "Mia", "Luis"],
    ["Yuki", "Priya", "Hugo", "Zara"],
];
/// How many throws are tried to find a move that the `Scope` allows.
const TRIES: usize = 8;

/// Random choices that are the same on every computer.
pub(super) struct Chooser {
    generator: Pcg32,
    throws: Vec<Throw>,
    names: [&'static str; 4],
}

/// A test game that is being generated, one move at a time.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) start: Game,
    pub(super) now: Game,
    pub(super) throws: Vec<Throw>,
    /// For each square, whether a piece has landed on it. Nothing may be added to such a square,
    /// because that would change the result of an earlier move.
    is_settled: Vec<bool>,
}

impl Chooser {
    /// `seed` is `None` for the visible tests, which always use the same random numbers.
    pub(super) fn new(bare: &Game, seed: Option<u64>) -> Self {
        let generator = seed.map_or(Pcg32::new(0, 2), |seed| Pcg32::new(seed, 3));
        let mut chooser = Self { generator, throws: bare.rules().every_throw(), names: NAMES[0] };
        if seed.is_some() {
            chooser.names = chooser.pick(&NAMES[1..]);
        }
        chooser
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        draw_below(&mut self.generator, bound as u32) as usize
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A small random number of squares: the value of one die.
    fn a_few(&mut self) -> u8 {
        self.any_throw().faces()[0]
    }

    fn any_throw(&mut self) -> Throw {
        let index = self.below(self.throws.len());
        self.throws[index]
    }

    fn throw(&mut self, is_wanted: impl Fn(Throw) -> bool) -> Option<Throw> {
        const TRIES: usize = 48;
        (0..TRIES).map(|_| self.any_throw()).find(|&throw| is_wanted(throw))
    }
}

impl Draft {
    /// Starts a draft with an empty board, and with the players near each other. If `is_whole` is
    /// true, the draft is for a whole game, so all the players are on the start square.
    pub(super) fn new(bare: &Game, scope: Scope, is_whole: bool, chooser: &mut Chooser) -> Self {
        let (rules, last) = (bare.rules(), bare.board().last());
        let may_be_alone = matches!(scope.topic, Topic::Turns | Topic::Finishing | Topic::Results)
            && scope.reach != Reach::Plainest;
        let fewest = if may_be_alone { *rules.players().start() } else { 2 };
        let count =
            if is_whole { 3 + chooser.below(2) } else { fewest + chooser.below(5 - fewest) };
        let anywhere = Square::new(2 + chooser.below(usize::from(last.number()) - 2) as u8);
        let likes_the_end = scope.allows(Rule::Ending) || scope.allows(Rule::Overshoot);
        let centre = match chooser.below(4) {
            0 | 1 if likes_the_end => last.back(1),
            2 if scope.allows(Rule::BigStick) => last.back(BigStick::LENGTH + 3),
            _ => anywhere,
        };
        let mut players: Vec<Player> = Vec::new();
        for (seat, colour) in Colour::all().take(count).enumerate() {
            let near = centre
                .back(chooser.a_few() - 1 + chooser.below(2) as u8 * chooser.a_few())
                .max(Square::new(2));
            let square = match chooser.below(6) {
                _ if is_whole => rules.start(),
                0 | 1 if scope.allows_the_start() => rules.start(),
                2 if scope.allows_sharing() && seat > 0 => players[chooser.below(seat)].square(),
                _ => near,
            };
            let mut held =
                |rule| if scope.allows_holding(rule) { chooser.pick(&[0, 0, 1, 2]) } else { 0 };
            let (biscuits, sticks) = (held(Rule::Biscuit), held(Rule::BigStick));
            let has_long_name =
                scope.topic == Topic::Turns && scope.reach != Reach::Plainest && seat == 1;
            let name = if has_long_name { "Mary Ann" } else { chooser.names[seat] };
            let player = Player::new(name, colour, square).expect("these names are allowed");
            players.push(player.holding(biscuits, sticks));
        }
        let start =
            Game::new(rules, bare.board().clone(), players).unwrap_or_else(|_| bare.clone());
        let is_settled = vec![false; last.index() + 1];
        Self { now: start.clone(), start, throws: Vec::new(), is_settled }
    }

    pub(super) fn rolls(&self) -> Vec<u8> {
        self.throws.iter().flat_map(Throw::faces).copied().collect()
    }

    /// Adds a move and returns its events, or returns `None` if no move was added. If the game is
    /// already over, this may add an extra throw, to test that a program stops and leaves that
    /// throw unused.
    pub(super) fn add_move(&mut self, scope: Scope, chooser: &mut Chooser) -> Option<Vec<Event>> {
        for _ in 0..TRIES {
            let throw = self.aim(scope, chooser)?;
            if self.now.is_over() {
                self.throws.extend(
                    (scope.allows(Rule::Ending) && scope.topic != Topic::Results).then_some(throw),
                );
                return None;
            }
            let (mut next, seat) = (self.clone(), self.now.turn());
            next.lay_around(throw, scope, chooser);
            let events = next.play(throw);
            let (square, players) = (next.now.players()[seat].square(), next.now.players());
            let shares = square != self.last()
                && players.iter().filter(|player| player.square() == square).count() > 1;
            let is_allowed = Rule::met_in(&events, &next.now).into_iter().all(|rule| {
                scope.allows(rule) || (rule == Rule::SafeSquare && square == self.last())
            });
            if is_allowed && (!shares || scope.allows_sharing()) {
                *self = next;
                return Some(events);
            }
        }
        None
    }

    /// Adds a move without adding anything to the board. It tries three random throws, and uses the
    /// throw that takes the player furthest.
    pub(super) fn add_quick_move(&mut self, chooser: &mut Chooser) -> Option<Vec<Event>> {
        let reach = |&throw: &Throw| {
            let mut game = self.now.clone();
            game.move_by(throw);
            game.players()[self.now.turn()].square()
        };
        let best = (0..3).map(|_| chooser.any_throw()).max_by_key(reach)?;
        Some(self.play(best))
    }

    fn play(&mut self, throw: Throw) -> Vec<Event> {
        let events = self.now.move_by(throw);
        let bounces = self.now.rules().overshoot() == Overshoot::Bounce;
        let walks = |event: &&Event| match *event.action() {
            Action::Moved { from, to, overshot, .. } => from != to || (overshot && bounces),
            _ => true,
        };
        for square in events.iter().filter(walks).filter_map(Event::square_after) {
            self.is_settled[square.index()] = true;
        }
        self.throws.push(throw);
        events
    }

    fn last(&self) -> Square {
        self.start.board().last()
    }

    fn mover(&self) -> &Player {
        &self.now.players()[self.now.turn()]
    }

    fn aim(&self, scope: Scope, chooser: &mut Chooser) -> Option<Throw> {
        let (rules, from) = (self.now.rules(), self.mover().square());
        let is_allowed = |throw: Throw| scope.allows_sixes() || !throw.is_six(rules);
        let lands = |throw: Throw| from.ahead(throw.value(), self.last());
        let is_taken =
            |square: Square| self.now.players().iter().any(|player| player.square() == square);
        let has_something = |square: Square| {
            self.start.board().at(square).is_some() || self.is_settled[square.index()]
        };
        let target = chooser.below(12);
        let aimed = chooser.throw(|throw| {
            is_allowed(throw)
                && match target {
                    0 | 1 => throw.is_six(rules),
                    2 => throw.is_three_sixes() || lands(throw) == Some(self.last()),
                    3 => lands(throw) == Some(self.last()),
                    4 | 5 => lands(throw).is_some_and(is_taken),
                    6..=8 => lands(throw).is_some_and(has_something),
                    9 => lands(throw).is_none(),
                    _ => true,
                }
        });
        aimed.or_else(|| chooser.throw(is_allowed))
    }

    /// May add a snake, a ladder or an item on the square where the throw lands. Sometimes it also adds
    /// them on squares where they should have no effect, such as the square that the player leaves.
    fn lay_around(&mut self, throw: Throw, scope: Scope, chooser: &mut Chooser) {
        let (from, start) = (self.mover().square(), self.now.rules().start());
        let walked = self.now.clone().move_by(throw).iter().find_map(Event::square_after);
        self.lay(walked.unwrap_or(from), scope, chooser);
        for square in [from, start, Square::new(from.number().saturating_add(1))] {
            if chooser.one_in(6) {
                self.lay(square, scope, chooser);
            }
        }
    }

    /// May add a snake, a ladder or an item on `square`, if the square is free. After adding a
    /// snake or a ladder, it does the same on the squares that the snake or ladder can lead to.
    fn lay(&mut self, square: Square, scope: Scope, chooser: &mut Chooser) {
        if self.is_settled.get(square.index()) != Some(&false)
            || self.start.board().at(square).is_some()
        {
            return;
        }
        let has_items = scope.rules.items() && scope.allows(Rule::PickUp);
        let (end, choice) = (self.somewhere(square, chooser), chooser.below(10));
        let link = if end < square { Rule::Snake } else { Rule::Ladder };
        let lay_on = |board: &mut Board| match choice {
            0..=5 if scope.allows(link) => board.add_link(square, end).is_ok(),
            6 if has_items => board.add_biscuit(square).is_ok(),
            7 if has_items => board.add_big_stick(square).is_ok(),
            _ => false,
        };
        if !(lay_on(self.start.board_mut()) && lay_on(self.now.board_mut())) || choice > 5 {
            return;
        }
        let stick_reach = end
            .ahead(BigStick::LENGTH, self.last())
            .filter(|_| end > square && self.mover().big_sticks() > 0);
        for next in [Some(end), stick_reach].into_iter().flatten() {
            self.lay(next, scope, chooser);
        }
    }

    /// Chooses the other end of a snake or ladder that starts on `square`. Often this is a square
    /// that tests a special case, such as the last square or a square with a player on it.
    fn somewhere(&self, square: Square, chooser: &mut Chooser) -> Square {
        let (last, players) = (self.last(), self.now.players());
        let rival = players[chooser.below(players.len())].square();
        let distance = 3 + chooser.below(25) as u8;
        match chooser.below(14) {
            0 => self.now.rules().start().max(Square::FIRST),
            1 => last,
            2 => last.back(BigStick::LENGTH),
            3 => last.back(BigStick::LENGTH - 1),
            4 => last.back(chooser.a_few()),
            5 | 6 => rival.max(Square::FIRST),
            7 | 8 => square.back(chooser.a_few()),
            9 => square.back(distance),
            _ => square.ahead(distance, last).unwrap_or(square.back(distance)),
        }
    }
}

//! Seeded random games, for the property tests.

use rand_pcg::Pcg32;

use crate::game::*;
use crate::rulebook::SETTINGS;
use crate::support::text::Keyword;

/// Names that YAML, the plain form or the referee could take for something else.
const NAMES: [&str; 24] = [
    "Jane",
    "Mary Jane",
    "Zoë",
    "山田　太郎",
    "007",
    "1e3",
    "No",
    "null",
    "~",
    "A",
    "Al",
    "O'Neil",
    "“Q”",
    "a: b",
    "#1",
    "- x",
    "Rolls",
    "from 3 to 4",
    "\"\\",
    "<b>&",
    "=1+1",
    "🐍",
    "ΟΔΥΣΣΕΥΣ",
    "*a, {b}",
];

pub(crate) struct Chance(Pcg32);

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 77))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        draw_below(&mut self.0, bound as u32) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn keyword<T: Keyword>(&mut self) -> T {
        self.pick(T::WORDS).0
    }

    fn square(&mut self, low: u8, high: u8) -> Square {
        Square::new(low + self.below(usize::from(high - low) + 1) as u8)
    }

    /// Any mix of options that can be played. Half of the dice are the usual one.
    pub(crate) fn rules(&mut self) -> Rules {
        let preset: Rules = self.keyword();
        let options: Vec<_> =
            SETTINGS.iter().map(|setting| self.pick(&(setting.values)())).collect();
        let rules = options.into_iter().fold(preset, Rules::with);
        let die = self.pick(&[rules.die(), Die::STANDARD]);
        let rules = rules.with(RuleOption::Die(die));
        // Two dice that must finish exactly are trapped on most boards, so they are drawn seldom.
        let is_trapped =
            rules.dice_count() == DiceCount::Two && rules.overshoot() == Overshoot::Stay;
        if rules.check().is_err() || (is_trapped && self.below(4) > 0) {
            self.rules()
        } else {
            rules
        }
    }

    /// A game under any mix of options, on a crowded board where chains and traps are common.
    pub(crate) fn game(&mut self, squares: u8) -> Game {
        let rules = self.rules();
        self.game_under(rules, squares)
    }

    pub(crate) fn game_under(&mut self, rules: Rules, squares: u8) -> Game {
        let mut board = Board::new(squares).unwrap();
        for _ in 0..self.below(usize::from(squares) / 2) {
            let (a, b) = (self.square(1, squares), self.square(1, squares));
            // What does not fit is left out.
            let _ = match self.below(6) {
                0 | 1 => board.add_link(a.max(b), a.min(b)),
                2 | 3 => board.add_link(a.min(b), a.max(b)),
                4 => board.add_biscuit(a),
                _ => board.add_big_stick(a),
            };
        }

        let count = (1 + self.below(4)).max(*rules.players().start());
        let (first_name, first_colour) = (self.below(NAMES.len()), self.below(4));
        let players = (0..count).map(|seat| {
            let anywhere = self.square(rules.start().number(), squares - 1);
            let square =
                self.pick(&[rules.start(), rules.start(), anywhere, anywhere, Square::new(5)]);
            let (name, colour) = (
                NAMES[(first_name + seat) % NAMES.len()],
                Colour::WORDS[(first_colour + seat) % 4].0,
            );
            Player::new(name, colour, square)
                .unwrap()
                .holding(self.pick(&[0, 0, 1, 3]), self.pick(&[0, 0, 1, 3]))
        });
        Game::new(rules, board, players.collect()).unwrap()
    }

    /// A game on a board of any size.
    pub(crate) fn any_game(&mut self) -> Game {
        let squares = self.pick(&[10, 12, 25, 40, 100, 250]);
        self.game(squares)
    }

    /// `bytes` with a few cuts, copies and stray symbols.
    pub(crate) fn damage(&mut self, bytes: &[u8]) -> Vec<u8> {
        let strays: Vec<&str> = "[|]|{|}|: |- |\n|\r|\t|,|\"|'|“|”|&a |*a|!|#|\\|?|>|\n---\n|-1|99999999999999999999|\0|\x1b[2J|é|\u{feff}| to | rolled ".split('|').collect();
        let mut bytes = bytes.to_vec();
        for _ in 0..=self.below(4) {
            let at = self.below(bytes.len() + 1);
            let end = (at + self.below(12)).min(bytes.len());
            match self.below(8) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, self.below(256) as u8),
                2 | 3 => drop(bytes.drain(at..end)),
                4 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
                _ => drop(bytes.splice(at..at, self.pick(&strays).bytes())),
            }
        }
        bytes
    }
}

/// The moves of a game with seeded dice, up to `most`, and the game after them.
pub(crate) fn play(start: &Game, seed: u64, most: usize) -> (Vec<Vec<Event>>, Game) {
    let (mut game, mut dice) = (start.clone(), Dice::seeded(seed));
    let moves = std::iter::from_fn(|| game.make_move(&mut dice).ok()).take(most).collect();
    (moves, game)
}

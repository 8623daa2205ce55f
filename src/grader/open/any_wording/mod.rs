//! Reading a program's moves in its own words.
//!
//! How to parse the output is learnt from the output itself, before anything is judged. Numbers
//! with the same words before them are one "kind" of number. The roll is the kind that most often
//! equals a player's new square minus that player's old square.

mod cut;
mod fit;
mod grid;
mod halves;
mod labels;
mod learn;
mod page;
mod summary;
mod words;

use crate::game::Game;
use crate::grader::reading::{observed::ObservedMove, share::Share};
use fit::Fit;
use labels::Labels;
use page::{Key, Page, PlayerLabel};
pub(crate) use summary::{NearbyWords, NumberExample, ReadingSummary};

/// The wording is learnt from this many lines at the start, and then used to parse all the lines.
const LINES_TO_LEARN_FROM: usize = 6000;
/// `Style::Later` is preferred only if its score is more than this share of the score of
/// `Style::Plain`. A square that is printed before
/// the roll adds up by chance whenever a roll repeats.
const LATER_SCORE: Share = Share(5, 4);
/// Guessed names are accepted only if the player changes in more than this share of the moves. Words
/// like `snake` and `ladder` may have the same place in a sentence, as names do, but do not take turns.
const TURN_CHANGES: Share = Share(1, 3);

/// A program's moves, as they were understood.
pub(crate) struct Reading {
    pub(crate) style: Style,
    /// Seats are in the order of each player's first move.
    pub(crate) moves: Vec<ObservedMove>,
    /// The name that the program uses for each player, in lower case.
    pub(crate) players: Vec<String>,
    pub(crate) summary: ReadingSummary,
    /// True if the first few rolls were skipped because they seemed to decide who starts. They may
    /// really have been moves.
    pub(crate) has_a_roll_off: bool,
}

/// What a program prints about each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// The roll, and then the square.
    Plain,
    /// The roll. The square comes in a table, or before the player's next roll.
    Later,
    /// The roll. The square is marked in a drawing of the board.
    Drawn,
    OnlySquares,
    OnlyRolls,
}

/// The best way to parse the output, assuming one `Style`.
struct StyleReading<'a> {
    style: Style,
    labels: &'a Labels,
    choice: ChosenNumbers,
    /// How many numbers in the output fit this way of parsing. Higher is better.
    score: usize,
}

/// Which kinds of number in the output are read as the rolls, as the squares, or both.
enum ChosenNumbers {
    Both(Fit),
    Squares(Key),
    Rolls(Key),
}

/// Parses `text` in the first style that fits. `sample` is more output from the same program, which
/// helps to learn the wording when this game is short.
pub(crate) fn read(game: &Game, text: &str, sample: &str) -> Option<Reading> {
    let sample: String =
        sample.lines().take(LINES_TO_LEARN_FROM / 2).flat_map(|line| [line, "\n"]).collect();
    let skipped = sample.lines().count();
    let text = sample + text;
    let guesses = pages(game, &text);
    let learn = |style| StyleReading::new(style, game, &guesses);
    let with_both = match (learn(Style::Plain), learn(Style::Later)) {
        (Some(plain), Some(later)) if LATER_SCORE.is_exceeded(later.score, plain.score) => {
            Some(later)
        }
        (plain, later) => plain.or(later),
    };
    if let Some(candidate) = with_both {
        return candidate.read(game, &text, skipped);
    }
    if let Some(text) = grid::in_words(game, &text)
        && let guesses = pages(game, &text)
        && let Some(candidate) = StyleReading::new(Style::Drawn, game, &guesses)
    {
        return candidate.read(game, &text, skipped);
    }
    learn(Style::OnlySquares).or_else(|| learn(Style::OnlyRolls))?.read(game, &text, skipped)
}

/// Parses the first lines of `text` once for each guess at the players' names.
fn pages(game: &Game, text: &str) -> Vec<(Page, Labels)> {
    let lines = || text.lines().take(LINES_TO_LEARN_FROM);
    let guesses = Labels::guesses(game, lines()).into_iter();
    guesses.map(|labels| (Page::new(lines(), &labels), labels)).collect()
}

impl<'a> StyleReading<'a> {
    fn new(style: Style, game: &Game, guesses: &'a [(Page, Labels)]) -> Option<Self> {
        let all = guesses.iter().filter_map(|(page, labels)| {
            let (choice, score) = ChosenNumbers::learn(style, page, game)?;
            let (movers, moves) = seat(choice.moves(page, game));
            let has_a_stranger = movers.len() > 1 && movers.contains(&None);
            let changes = moves.windows(2).filter(|pair| pair[0].seat != pair[1].seat).count();
            let takes_turns = !labels.is_made_up || TURN_CHANGES.is_exceeded(changes, moves.len());
            let is_sound = takes_turns && !has_a_stranger;
            // A guess that mixes up the players can find more numbers that add up. So telling the
            // players apart ranks above the score.
            let is_given = !labels.is_made_up && movers.len() > 1;
            let rank = (is_given, movers.len() == game.players().len(), score);
            is_sound.then_some((rank, Self { style, labels, choice, score }))
        });
        all.rev().max_by_key(|(rank, _)| *rank).map(|(_, best)| best)
    }

    /// Parses the moves in `text`, ignoring its first `skipped` lines.
    fn read(self, game: &Game, text: &str, skipped: usize) -> Option<Reading> {
        let Self { style, labels, choice, .. } = self;
        let page = Page::new(text.lines(), labels).after(skipped);
        let (players, moves) = seat(choice.moves(&page, game));
        let name = |label: Option<PlayerLabel>| {
            label.and_then(|at| page.labels.get(at).cloned()).unwrap_or_default()
        };
        let players = players.into_iter().map(name).collect();

        let first = moves.first()?.line;
        let mut early = page.numbers.iter().take_while(|number| number.line < first);
        let has_a_roll_off =
            matches!(&choice, ChosenNumbers::Both(fit) if early.any(|it| it.key == fit.cut.roll));
        Some(Reading { style, moves, players, summary: choice.summary(&page), has_a_roll_off })
    }
}

/// Gives each player a seat number, in the order of the players' first moves.
fn seat(
    moves: Vec<(Option<PlayerLabel>, ObservedMove)>,
) -> (Vec<Option<PlayerLabel>>, Vec<ObservedMove>) {
    let mut players = Vec::new();
    let seated = |(label, seen)| {
        let seat = players.iter().position(|&known| known == label).unwrap_or_else(|| {
            players.push(label);
            players.len() - 1
        });
        ObservedMove { seat, ..seen }
    };
    let moves = moves.into_iter().map(seated).collect();
    (players, moves)
}

impl ChosenNumbers {
    /// Returns the best choice of numbers for `style`, and a score for how well that choice fits.
    fn learn(style: Style, page: &Page, game: &Game) -> Option<(Self, usize)> {
        Some(match style {
            Style::OnlySquares => {
                halves::square(page, game).map(|(key, n)| (Self::Squares(key), n))?
            }
            Style::OnlyRolls => halves::roll(page, game).map(|(key, n)| (Self::Rolls(key), n))?,
            _ => {
                let fit = learn::best_fit(page, game, style == Style::Later)?;
                let score = fit.score;
                (Self::Both(fit), score)
            }
        })
    }

    fn moves(&self, page: &Page, game: &Game) -> Vec<(Option<PlayerLabel>, ObservedMove)> {
        match self {
            Self::Both(fit) => fit.moves(page, game),
            Self::Squares(key) => halves::sightings(page, *key, game),
            Self::Rolls(key) => halves::throws(page, *key),
        }
    }

    fn summary(&self, page: &Page) -> ReadingSummary {
        match self {
            Self::Both(fit) if page.keys[fit.squares[0]].contains(grid::DRAWN) => {
                ReadingSummary::RollAndDrawing { roll: page.example(fit.cut.roll) }
            }
            Self::Both(fit) => {
                let [roll, square] = [fit.cut.roll, fit.squares[0]].map(|key| page.example(key));
                ReadingSummary::RollAndSquare { roll, square }
            }
            Self::Squares(key) => ReadingSummary::OnlySquares { square: page.example(*key) },
            Self::Rolls(key) => ReadingSummary::OnlyRolls { roll: page.example(*key) },
        }
    }
}

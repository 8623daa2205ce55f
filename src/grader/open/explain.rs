//! Finding why a program's games are illegal, by trying each possible cause on all of the games.

use super::any_wording::Style;
use super::judge::{Opinion, on_known_board, on_own_board};
use super::known_board::follow_loosely;
use super::own_board::Bounds;
use crate::game::{Board, Dice, Feature, Game, RuleOption, Rules, Square};
use crate::grader::mistakes::{self, GameWithMistakes, Mistake, Played, Suspect};
use crate::grader::reading::ObservedMove;
use crate::grader::referee::{TriedCause, Unreadable, Verdict, by_rolls};

/// If more mistakes than this explain the games equally well, no mistake is reported.
const MOST_ALIKE: usize = 3;
/// Mistakes are compared by playing `SAMPLE_GAMES` random games, each with `SAMPLE_ROLLS` rolls.
const SAMPLE_GAMES: u64 = 20;
const SAMPLE_ROLLS: usize = 300;

/// One whole game that got a verdict, kept so that it can be judged again.
pub(crate) struct ReadGame {
    game: Game,
    moves: Vec<ObservedMove>,
    text: String,
    style: Option<Style>,
    own_board: Option<Bounds>,
    pub(crate) is_legal: bool,
}

impl ReadGame {
    /// Returns `None` if the game has no verdict, has no moves, or is so long that trying many
    /// causes would be slow.
    pub(crate) fn new(opinion: &Opinion, text: &str, own_board: Option<Bounds>) -> Option<Self> {
        const MOST_MOVES: usize = 5000;
        let Opinion { game, moves, style, .. } = opinion;
        let is_legal = opinion.verdict.as_ref().ok()?.fault.is_none();
        (1..=MOST_MOVES).contains(&moves.len()).then(|| Self {
            game: game.clone(),
            moves: moves.clone(),
            text: text.into(),
            style: *style,
            own_board,
            is_legal,
        })
    }

    fn is_legal_with(&self, mistake: &Mistake) -> bool {
        let Some(version) = GameWithMistakes::new(&self.game, &[mistake]) else { return false };
        let (game, Self { moves, text, .. }) = (version.game(), self);
        match (self.own_board, self.style) {
            // The judges for an unknown board and for output with only squares cannot replace a
            // step of a move. They can only try a mistake that changes a rule option.
            (Some(_), _) | (_, Some(Style::OnlySquares)) if mistake.option().is_none() => false,
            (Some(bounds), style) => {
                is_legal(&on_own_board(game, moves, text, bounds, style).verdict)
            }
            (_, Some(style @ Style::OnlySquares)) => {
                is_legal(&on_known_board(game, moves, text, style))
            }
            (_, Some(_)) => follow_loosely(&version, moves).any(|it| it.stop.is_none()),
            (_, None) => by_rolls::follow(version, None, moves).stop.is_none(),
        }
    }

    /// For each snake or ladder seen in the output, returns whether the scenario's board has it too.
    /// Returns `None` if the game cannot be judged legal even when the program may make its own board.
    fn jumps_on_own_board(&self) -> Option<Vec<bool>> {
        let (listed, bare) = (self.game.board(), on_an_empty_board(&self.game)?);
        let has_both = !matches!(self.style, Some(Style::OnlySquares | Style::OnlyRolls));
        let verdict = has_both
            .then(|| on_own_board(&bare, &self.moves, &self.text, Bounds::default(), self.style))?
            .verdict;
        let map = verdict.ok().filter(|it| it.fault.is_none())?.evidence.map;
        let is_listed = |from: i32, to: i32| {
            let end =
                listed.at(Square::new(u8::try_from(from).ok()?)).and_then(Feature::leads_to)?;
            Some(by_rolls::is_square(to, end))
        };
        Some(map.jumps().map(|jump| is_listed(jump.from, jump.to) == Some(true)).collect())
    }
}

pub(super) fn on_an_empty_board(game: &Game) -> Option<Game> {
    let board = Board::new(game.board().last().number()).ok()?;
    Game::new(game.rules(), board, game.players().to_vec()).ok()
}

fn is_legal(verdict: &Result<Verdict, Unreadable>) -> bool {
    verdict.as_ref().is_ok_and(|verdict| verdict.fault.is_none())
}

/// Returns the most specific cause that makes every game legal, if there is such a cause. Only
/// saved output is used: the student's program is not run again.
pub(crate) fn explain<'a>(games: impl IntoIterator<Item = &'a ReadGame>) -> Option<TriedCause> {
    let mut games = Vec::from_iter(games);
    // A short illegal game rules out most causes quickly.
    games.sort_by_key(|it| (it.is_legal, it.moves.len()));
    let first = games.first().filter(|it| !it.is_legal)?;
    let mut fitting = candidates(&first.game, games.iter().flat_map(|it| &it.moves));
    fitting.retain(|mistake| games.iter().all(|game| game.is_legal_with(mistake)));
    if fitting.is_empty() {
        let jumps =
            games.iter().map(|it| it.own_board.is_none().then(|| it.jumps_on_own_board())?);
        let jumps = jumps.collect::<Option<Vec<_>>>()?.concat();
        // Assuming an unknown board also hides many faults of a program that does use the
        // scenario's board. So report `OwnBoard` only if most of the snakes and ladders seen are
        // not in the scenario.
        let listed = jumps.iter().filter(|&&is_listed| is_listed).count();
        return (2 * listed < jumps.len()).then_some(TriedCause::OwnBoard);
    }
    // These games were not made to tell mistakes apart, so a subtle one often fits by chance.
    if fitting.iter().any(|mistake| !mistake.is_subtle) {
        fitting.retain(|mistake| !mistake.is_subtle);
    }
    let closeness = Vec::from_iter(fitting.iter().map(|mistake| closeness(&first.game, mistake)));
    let closest =
        fitting.into_iter().zip(&closeness).filter(|it| Some(it.1) == closeness.iter().max());
    let mut alike = Vec::from_iter(closest.map(|(mistake, _)| mistake));
    let mistake = (alike.len() <= MOST_ALIKE).then(|| alike.remove(0))?;
    Some(TriedCause::Mistake(Box::new(Suspect { mistake, alternatives: alike, is_clear: true })))
}

/// Returns the mistakes to try, including wrong rule options. A die that shows 0 to 5 looks like the
/// rule that adds up sixes, so an option that adds up rolls is tried only if some move shows a sum.
fn candidates<'a>(
    game: &Game,
    moves: impl Iterator<Item = &'a ObservedMove> + Clone,
) -> Vec<Mistake> {
    let (rules, highest) =
        (game.rules(), moves.clone().map(|seen| seen.value).max().unwrap_or_default());
    let shows_a_sum = highest > rules.die().faces().into()
        || moves.into_iter().any(|seen| seen.also[0].is_some());
    let has_sums = |rules: Rules| rules.check().is_ok() && rules.adds_up_rolls();
    let mut all = mistakes::catalogue(rules, u8::try_from(highest).ok());
    // Do not try turning items on. On an unknown board, items that we cannot see could explain
    // almost any fault.
    all.retain(|it| it.option() != Some(RuleOption::Items(true)));
    all.retain(|it| {
        let adds_sums = |option| !has_sums(rules) && has_sums(rules.with(option));
        shows_a_sum || !it.option().is_some_and(adds_sums)
    });
    all
}

/// Measures how many moves of some random games stay correct with this mistake. A higher result
/// means a more specific mistake: "a big stick cannot reach the last square" is preferred to "there
/// are no items".
fn closeness(game: &Game, mistake: &Mistake) -> usize {
    let in_common = |seed| {
        let mut dice = Dice::seeded(seed);
        let rolls =
            Vec::from_iter((0..SAMPLE_ROLLS).filter_map(|_| dice.roll(game.rules().die()).ok()));
        Some(Played::with(game, &rolls, &[mistake])?.closeness_to(&Played::right(game, &rolls)))
    };
    (0..SAMPLE_GAMES).filter_map(in_common).sum()
}

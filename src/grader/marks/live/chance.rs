//! What only several live games can show: whether the die is fair, and the board random.

use super::game::LiveGame;
use crate::game::{RuleOption, Rules, Square};
use crate::grader::referee::{self, FairDie, Roll};

/// Two games that share their first rolls, against odds this small, had the same seed.
const NO_COINCIDENCE: f64 = 1e-9;

/// Each face is judged alone, so a mistake in the rules of a throw is not blamed on the die.
pub(super) fn die(rules: Rules) -> FairDie {
    FairDie::new(Rules::BASIC.with(RuleOption::Die(rules.die())))
}

fn evidence(live: &LiveGame) -> Vec<Roll> {
    let die = die(live.game.rules());
    let is_one_roll = live.game.rules().every_throw().iter().all(|it| it.faces().len() == 1);
    let throws = live.moves.iter().zip(live.throws.iter().flatten());
    let rolls = throws.flat_map(|(seen, faces)| {
        // No walk from the last square lands anywhere, which leaves out a throw of several rolls.
        let from = seen.from.and_then(|from| u8::try_from(from).ok()).map(Square::new);
        let last = live.game.board().last();
        let from = from.filter(|&from| from < last && is_one_roll).unwrap_or(last);
        let die = &die;
        faces.iter().filter_map(move |&face| Some(die.roll(&live.game, from, die.possible(face)?)))
    });
    rolls.collect()
}

/// The rolls that say something new about the die.
pub(super) fn rolls(games: &[LiveGame]) -> Vec<Roll> {
    let evidence: Vec<Vec<Roll>> = games.iter().map(evidence).collect();
    referee::new_rolls(evidence.iter().map(Vec::as_slice))
}

/// What is wrong with the die, if anything.
pub(super) fn unfairness(games: &[LiveGame]) -> Option<String> {
    let rules = games.first()?.game.rules();
    let (die, faces) = (die(rules), rules.die().faces());
    let mut all = games.iter().flat_map(|game| game.throws.iter().flatten().flatten());
    let impossible = all.find(|&&face| die.possible(face).is_none());
    let impossible =
        impossible.map(|face| format!("It rolled a {face}, and the die has faces 1 to {faces}."));
    impossible.or_else(|| die.fault(&rolls(games), 1)).or_else(|| {
        let enough = NO_COINCIDENCE.log(1.0 / f64::from(faces)).ceil() as usize + 3;
        let openings = Vec::from_iter(
            games.iter().filter_map(|game| Some(game.rolls()?.get(..enough)?.to_vec())),
        );
        (1..openings.len()).any(|at| openings[..at].contains(&openings[at])).then(|| {
            "Games that are over a second apart have the same rolls. Look for a fixed seed.".into()
        })
    })
}

/// Whether several games had the answers of the last, and all of them its board.
pub(super) fn has_one_board(games: &[LiveGame]) -> bool {
    let Some(last) = games.last().filter(|last| last.listed.is_ok()) else { return false };
    let mut alike = games.iter().filter(|game| game.request == last.request);
    alike.clone().count() > 1 && alike.all(|game| game.listed == last.listed)
}

//! Judging a program that was written to another brief: in its own words, or on its own board.

use std::cell::LazyCell;

use super::any_wording::{Reading, Style};
use super::fault::Expected;
use super::own_board::{self, Bounds};
use super::playing::Playing;
use super::told::{self, Told};
use super::{Evidence, FairDie, Fault, MoveLine, Verdict, any_wording, no_rolls};
use crate::game::{Colour, Game, Overshoot, Player, Rules};
use crate::grader::mistakes::Version;
use crate::rulebook::{Requirement, Rule};
use crate::support::text::Keyword;

/// A fault this early in a game that was hard to read is more likely to be in the reading.
const FEWEST_TRUSTED_MOVES: usize = 3;

/// What a program is allowed to do in its own way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Freedom<'a> {
    pub(crate) any_wording: bool,
    pub(crate) own_board: Option<Bounds>,
    /// Whether it was never told how many play, and so may seat any number.
    pub(crate) own_players: bool,
    /// Its output in other games, to learn its wording from where this game is too short.
    pub(crate) sample: &'a str,
}

/// A verdict, unless the output could not be understood.
pub(crate) struct Opinion {
    pub(crate) verdict: Result<Verdict, Unreadable>,
    /// The faults after the first, where the judging could go on.
    pub(crate) later_faults: Vec<Fault>,
    /// How the output was read, in a sentence.
    pub(crate) reading: Option<String>,
    /// The game with its players in the order in which they moved. Faults are about this one.
    pub(crate) game: Game,
}

/// Why there is no verdict.
#[derive(Clone, Debug)]
pub(crate) struct Unreadable(pub(crate) String);

pub(crate) fn judge(game: &Game, text: &str, freedom: Freedom) -> Opinion {
    let opinion = |game: &Game, verdict, reading| Opinion {
        verdict,
        later_faults: Vec::new(),
        reading,
        game: game.clone(),
    };
    let lines = LazyCell::new(|| super::move_lines(game, text));
    let usual = match freedom.own_board.filter(|_| !lines.is_empty()) {
        Some(bounds) => {
            // A line with no square only repeats one that has them, in a program that prints both.
            let prints_stays = lines.iter().any(|line| line.from.is_some() && line.to == line.from);
            let mut lines = lines.to_vec();
            lines.retain(|line| line.to.is_some() || !prints_stays);
            on_own_board(game, &told::with_what_follows(&lines, text), text, bounds, None)
        }
        None => opinion(game, Ok(super::judge(game, text, None)), None),
    };
    if !freedom.any_wording || usual.verdict.as_ref().is_ok_and(|verdict| verdict.fault.is_none()) {
        return usual;
    }

    let Some(reading) = any_wording::read(game, text, freedom.sample) else {
        // The usual reading is trusted only if it takes in every line that tells of a roll.
        let with_rolls = text.lines().filter(|line| {
            super::mentions_rolling(line) && line.contains(|c: char| c.is_ascii_digit())
        });
        let is_about_one_line =
            |verdict: &Verdict| verdict.fault.as_ref().is_some_and(Fault::is_about_its_numbers);
        if !lines.is_empty()
            && with_rolls.count() == lines.len()
            && usual.verdict.as_ref().is_ok_and(is_about_one_line)
        {
            return usual;
        }
        let reason = "No numbers in the output could be read as rolls that add up to squares.";
        return opinion(game, Err(Unreadable(reason.into())), None);
    };
    let Some(seated) = seated(game, &reading, freedom.own_players) else {
        let (found, due) = (reading.players.len(), game.players().len());
        let reason = format!(
            "The moves seem to be by {}, and the scenario has {due}.",
            crate::support::text::counted(found, "player")
        );
        return opinion(game, Err(Unreadable(reason)), Some(reading.summary));
    };
    let (style, moves) = (reading.style, &reading.moves);
    let on_known = |verdict| opinion(&seated, verdict, None);
    let mut judged = match (style, freedom.own_board) {
        (Style::OnlySquares | Style::OnlyRolls, Some(_)) => {
            let reason = "On an unknown board, each move needs both its roll and its square.";
            return opinion(game, Err(Unreadable(reason.into())), None);
        }
        (_, Some(bounds)) => on_own_board(&seated, moves, text, bounds, Some(style)),
        (Style::OnlySquares, None) => on_known(no_rolls::judge(&seated, moves, text)),
        (Style::OnlyRolls, None) => on_known(by_rolls_alone(&seated, moves, text)),
        (_, None) => on_known(match on_known_board(&seated, moves, text) {
            // How the game ends is only a guess once a piece is out of sight.
            Verdict { fault, .. }
                if fault.as_ref().is_none_or(|fault| fault.rule == Rule::Ending.into())
                    && style == Style::Plain
                    && loses_a_piece(game, moves) =>
            {
                Err(Unreadable("A player goes on rolling, but no more squares are printed.".into()))
            }
            verdict => Ok(verdict),
        }),
    };
    if let Ok(Verdict { fault: Some(fault), moves: legal, .. }) = &judged.verdict
        && style != Style::Plain
        && (*legal < FEWEST_TRUSTED_MOVES || reading.may_lack_a_move)
        && fault.rule != Requirement::FairDie
    {
        let reason = "The moves do not fit the board, but the first of them may have been misread.";
        (judged.verdict, judged.later_faults) = (Err(Unreadable(reason.into())), Vec::new());
    }
    Opinion { reading: Some(reading.summary), ..judged }
}

/// Whether a player's last moves have no squares, although the piece was not near the end.
fn loses_a_piece(game: &Game, moves: &[Told]) -> bool {
    let last = i32::from(game.board().last().number());
    let near = last - super::highest_throw(game);
    (0..Rules::MOST_PLAYERS).any(|seat| {
        let own = || moves.iter().rev().filter(|told| told.seat == seat);
        let unseen = own().take_while(|told| told.to.is_none()).count();
        let mut numbers = own().take(unseen + 1).flat_map(|told| &told.numbers);
        unseen > FEWEST_TRUSTED_MOVES
            && unseen < own().count()
            && !numbers.any(|number| (near..=last).contains(&number.1))
    })
}

/// With no squares, a game is legal if its rolls end it at the very last. If they do not, nothing
/// shows where it went wrong.
fn by_rolls_alone(game: &Game, moves: &[Told], text: &str) -> Result<Verdict, Unreadable> {
    let die = FairDie::new(game.rules());
    let is_impossible =
        |told: &&Told| u8::try_from(told.value).ok().is_none_or(|value| die.chance(value) == 0.0);
    // Where a throw has several rolls, the number that was read may be just one of them.
    let is_one_roll = game.rules().every_throw().iter().all(|throw| throw.faces().len() == 1);
    if let Some(told) = moves.iter().find(is_impossible).filter(|_| is_one_roll) {
        let line = text.lines().nth(told.line - 1).unwrap_or_default();
        let expected = Expected::PossibleRoll { not: told.value };
        let fault = Fault::at(told.line, line, expected, Requirement::FairDie);
        let moves = moves.iter().take_while(|earlier| earlier.line < told.line).count();
        return Ok(Verdict { moves, fault: Some(fault), evidence: Evidence::default() });
    }
    let mut playing = Playing::new(Version::right(game), None);
    let lines: Vec<MoveLine> = moves.iter().map(Told::as_move_line).collect();
    if playing.follow(&lines).is_err() {
        return Err(Unreadable("Its rolls do not make a whole game on this board.".into()));
    }
    let (moves, evidence) = playing.finish(None);
    Ok(Verdict { moves, fault: None, evidence })
}

fn on_own_board(
    game: &Game,
    moves: &[Told],
    text: &str,
    bounds: Bounds,
    style: Option<Style>,
) -> Opinion {
    let survey = own_board::survey(game, moves, text, bounds, style);
    let mut faults = survey.faults.into_iter();
    let fault = faults.next();
    let legal = moves
        .iter()
        .take_while(|told| {
            fault.as_ref().and_then(|fault| fault.line).is_none_or(|line| told.line < line)
        })
        .count();
    let verdict = match survey.doubt.filter(|_| fault.is_none()) {
        Some(doubt) => Err(Unreadable(doubt.into())),
        None => Ok(Verdict { moves: legal, fault, evidence: survey.evidence }),
    };
    Opinion { verdict, later_faults: faults.collect(), reading: None, game: game.clone() }
}

/// A program prints all its overshoots or none, and the same for its finishes. Each of the four
/// ways is tried for the whole game, and the one that gets the furthest is judged.
fn on_known_board(game: &Game, moves: &[Told], text: &str) -> Verdict {
    let lines: Vec<MoveLine> = moves.iter().map(Told::as_move_line).collect();
    let mut furthest: Option<(usize, usize, Fault, Evidence)> = None;
    let last = i32::from(game.board().last().number());
    let prints_finishes = moves.iter().any(|told| told.to >= Some(last));
    // A bounce moves the piece, so it has to be printed.
    let bounces = game.rules().overshoot() == Overshoot::Bounce;
    let ways = [(false, false), (true, false), (false, true), (true, true)];
    for (overshoots, finishes) in
        ways.into_iter().filter(|way| !(way.0 && bounces || way.1 && prints_finishes))
    {
        let mut playing = Playing::new(Version::silent_about(game, overshoots, finishes), None);
        let stop = playing.follow(&lines).err();
        let fault = stop.as_ref().map(|stop| stop.diagnose(&playing, text).without_silent_moves());
        let (_, evidence) = playing.finish(stop);
        let Some(fault) = fault else {
            return Verdict { moves: lines.len(), fault: None, evidence };
        };
        let reached = fault.line.unwrap_or(usize::MAX);
        if furthest.as_ref().is_none_or(|(best, ..)| reached > *best) {
            furthest = Some((
                reached,
                lines.iter().take_while(|line| line.number < reached).count(),
                fault,
                evidence,
            ));
        }
    }
    let (_, moves, mut fault, evidence) = furthest.expect("a way was tried");
    super::add_variation(&mut fault, game, &lines);
    Verdict { moves, fault: Some(fault), evidence }
}

/// The game with its players in the order of their first moves. Those who are not called by the
/// scenario's names take its seats in turn.
fn seated(game: &Game, reading: &Reading, any_number: bool) -> Option<Game> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    // A very short game may be won before everyone has moved.
    let (called, names) = (&reading.players, game.players().iter().map(|it| letters(it.name())));
    if reading.moves.len() < 2 * Rules::MOST_PLAYERS
        && names.take(called.len()).eq(called.iter().map(|label| letters(label)))
    {
        return Some(game.clone());
    }
    // One mover where several were due is most likely several who could not be told apart.
    if called.len() != game.players().len() && (!any_number || called.len() == 1) {
        return None;
    }
    let by_name: Option<Vec<Player>> = called
        .iter()
        .map(|label| {
            game.players().iter().find(|player| letters(player.name()) == letters(label)).cloned()
        })
        .collect();
    let by_seat = || {
        let player = |((seat, label), colour): ((usize, &String), Colour)| {
            let name = if label.is_empty() { "the player" } else { label };
            let given = game.players().get(seat);
            let held = given
                .map_or((0, 0), |player| (player.biscuits() as u16, player.big_sticks() as u16));
            let square = given.map_or(game.rules().start(), Player::square);
            Some(Player::new(name, colour, square).ok()?.holding(held.0, held.1))
        };
        called
            .iter()
            .enumerate()
            .zip(Colour::all())
            .map(player)
            .collect::<Option<Vec<Player>>>()
            .filter(|all| all.len() == called.len())
    };
    Game::new(game.rules(), game.board().clone(), by_name.or_else(by_seat)?).ok()
}

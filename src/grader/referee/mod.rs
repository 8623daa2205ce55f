//! Judging another program's output by the dice that it says it rolled.
//!
//! Few students' programs can be given their dice, so their output cannot be compared with a
//! golden file. The referee takes each roll from the output, and plays along.

mod any_wording;
mod diagnosis;
mod evidence;
mod fairness;
mod fault;
mod move_line;
mod no_rolls;
mod open;
mod own_board;
mod playing;
mod told;
mod wording;

pub(crate) use evidence::{Evidence, shows_on_any_board, unmet};
pub(crate) use fairness::{FairDie, Roll, new_rolls};
pub(crate) use fault::Fault;
pub(crate) use move_line::MoveLine;
pub(crate) use open::{Freedom, Unreadable, judge as judge_freely};
pub(crate) use own_board::{Bounds, Map, SeenBoard};

use crate::game::Game;
use crate::grader::mistakes::{self, Mistake, Version};
use crate::rulebook::Requirement;
use fault::{Actual, Expected, Hint};
use move_line::{Reader, mentions_rolling};
use playing::{Playing, Slip, Stop};

/// A longer game is not played again with each known mistake.
const MOST_EXPLAINED_MOVES: usize = 2000;

/// A shorter game can match some mistake by chance, so that does not rule out another cause.
const FEWEST_TELLING_MOVES: usize = 5;

/// The referee's decision.
#[derive(Debug)]
pub(crate) struct Verdict {
    /// How many legal moves were read.
    pub(crate) moves: usize,
    /// The first thing that was wrong, if anything was.
    pub(crate) fault: Option<Fault>,
    pub(crate) evidence: Evidence,
}

/// Judges `text` as a whole game from the start of `game`. With `rolls`, the moves must use
/// those, and end when they do.
pub(crate) fn judge(game: &Game, text: &str, rolls: Option<&[u8]>) -> Verdict {
    let reader = Reader::new(game.players());
    let lines = reader.move_lines(text);
    let mut playing = Playing::new(Version::right(game), rolls);
    let stop = playing.follow(&lines).err();
    let fault = stop.as_ref().map(|stop| {
        let mut fault = stop.diagnose(&playing, text);
        if lines.is_empty() {
            let nearest = reader
                .nearest(text)
                .map(|(number, line, has_name)| (number, line.into(), has_name));
            (fault.actual, fault.expected) = (Actual::NoMoves { nearest }, Expected::MoveLines);
            (fault.rule, fault.hints) = (Requirement::OneLineAMove, Vec::new());
        } else {
            fault.hints.extend(unread_line(stop, text));
            if rolls.is_none() {
                add_variation(&mut fault, game, &lines);
            }
        }
        fault
    });
    let (moves, evidence) = playing.finish(stop);
    Verdict { moves, fault, evidence }
}

fn highest_throw(game: &Game) -> i32 {
    game.rules().every_throw().iter().map(|throw| throw.value()).max().unwrap_or_default().into()
}

/// The move lines in a program's output.
pub(crate) fn move_lines(game: &Game, text: &str) -> Vec<MoveLine> {
    Reader::new(game.players()).move_lines(text)
}

/// The number of the first line that a game with these mistakes would not have printed. It is
/// `usize::MAX` if the lines stop too soon, and `None` if they are just that game.
pub(crate) fn mismatch(
    game: &Game,
    mistakes: &[&Mistake],
    lines: &[MoveLine],
    rolls: Option<&[u8]>,
) -> Option<usize> {
    let Some(version) = Version::new(game, mistakes) else { return Some(0) };
    let stop = Playing::new(version, rolls).follow(lines).err()?;
    Some(stop.line.map_or(usize::MAX, |line| line.number))
}

/// The mistakes that these lines could come from.
pub(crate) fn suspects<'a>(
    game: &Game,
    lines: impl IntoIterator<Item = &'a MoveLine>,
) -> Vec<Mistake> {
    let (mut highest, mut lists_faces) = (0, false);
    for line in lines {
        (highest, lists_faces) = (highest.max(line.value), lists_faces || line.also[0].is_some());
    }
    let throws = game.rules().every_throw();
    let adds_up = lists_faces || throws.iter().all(|throw| i32::from(throw.value()) < highest);
    // A die that shows 0 to 5 would pass for summed sixes, but it never shows a sum.
    let is_likely = |mistake: &Mistake| {
        let rules = mistake.option().map_or(game.rules(), |option| game.rules().with(option));
        let most_rolls =
            |throws: &[crate::game::Throw]| throws.last().map(|throw| throw.faces().len());
        adds_up
            || (rules.check().is_ok() && most_rolls(&rules.every_throw()) <= most_rolls(&throws))
    };
    mistakes::catalogue(game.rules(), u8::try_from(highest).ok())
        .into_iter()
        .filter(is_likely)
        .collect()
}

/// Names other options, or else known mistakes, under which the whole game is legal. Failing both, the
/// one option that gets the furthest.
fn add_variation(fault: &mut Fault, game: &Game, lines: &[MoveLine]) {
    let all = suspects(game, lines);
    let options: Vec<Mistake> =
        all.iter().filter(|mistake| mistake.option().is_some()).cloned().collect();
    let is_short = lines.len() <= MOST_EXPLAINED_MOVES;
    let mismatch = |mistakes: &[&Mistake]| mismatch(game, mistakes, lines, None);
    if let Some(explanation) = mistakes::explain(if is_short { &all } else { &options }, mismatch) {
        // What explains the whole game outweighs a guess from one line.
        if let [only] = &explanation.suspects[..]
            && let rule = only.mistake.rule
            && only.is_clear
            && only.alternatives.iter().all(|other| other.rule == rule)
            && rule.is_in_force(game)
            && !matches!(fault.rule, Requirement::Rule(guess) if guess.topic() == rule.topic())
        {
            fault.rule = rule.into();
            fault.hints.retain(|hint| !matches!(hint, Hint::Advice(_)));
        }
        if !Version::new(game, &explanation.mistakes())
            .is_some_and(|version| version.may_be_silent())
            && lines.len() >= FEWEST_TELLING_MOVES
        {
            fault.hints.retain(|hint| !matches!(hint, Hint::SilentMove { .. }));
        }
        let changes: Option<Vec<_>> =
            explanation.mistakes().iter().map(|mistake| mistake.option()).collect();
        let is_clear = explanation.suspects.iter().all(|suspect| suspect.is_clear);
        fault.hints.extend(
            changes.map(Hint::Variation).or(is_clear.then_some(Hint::Mistakes(explanation))),
        );
    } else if let Some(furthest) = options.iter().rev().max_by_key(|option| mismatch(&[option]))
        && mismatch(&[furthest]) > mismatch(&[])
    {
        fault.hints.extend(furthest.option().map(Hint::PartVariation));
    }
}

/// A move in words that the referee does not know shows up as a gap before the fault.
fn unread_line(stop: &Stop, text: &str) -> Option<Hint> {
    if !matches!(stop.slip, Slip::WrongPlayer | Slip::WrongFrom | Slip::StopsEarly) {
        return None;
    }
    let end = stop.line.map_or(usize::MAX, |line| line.number);
    let gap = (1..end).zip(text.lines()).skip(stop.state.last_line());
    let has_roll = |(_, line): &(usize, &str)| {
        mentions_rolling(line) && line.contains(|c: char| c.is_ascii_digit())
    };
    gap.filter(has_roll).last().map(|(number, line)| Hint::Unread(number, line.into()))
}

#[cfg(test)]
mod tests;

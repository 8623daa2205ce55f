//! Judging a program that was written for a different assignment, and so may use its own wording or
//! its own board.

use super::own_board::{self, Bounds};
use super::{by_squares, known_board};
use crate::game::{Colour, Game, Player, Rules, Square};
use crate::grader::open::any_wording::{self, Reading, ReadingSummary, Style};
use crate::grader::reading::{Limits, ObservedMove, Share, move_line, move_lines};
use crate::grader::referee::fault::Fault;
use crate::grader::referee::{self, Unreadable, Verdict};
use crate::rulebook::{Requirement, Rule};
use crate::support::text::Keyword;

/// If the output was hard to parse, a fault that comes after fewer legal moves than this is
/// probably our parsing error, and not the program's error.
const FEWEST_TRUSTED_MOVES: usize = 3;
/// A game with fewer moves than this may be won before every player has moved.
const VERY_SHORT_GAME: usize = 2 * Rules::MOST_PLAYERS;

/// What a program is allowed to do in its own way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Freedom<'a> {
    pub(crate) any_wording: bool,
    pub(crate) own_board: Option<Bounds>,
    /// True if the program was never told the number of players, so any number of players is accepted.
    pub(crate) own_players: bool,
    /// The program's output from other games. It is used to learn the program's wording when this
    /// game is too short.
    pub(crate) sample: &'a str,
}

/// The result of judging one game: a verdict, or the reason why the output could not be understood.
pub(crate) struct Opinion {
    pub(crate) verdict: Result<Verdict, Unreadable>,
    /// The faults after the first fault. Empty if judging could not continue past the first fault.
    pub(crate) later_faults: Vec<Fault>,
    /// How the output was parsed, if it was read in the program's own words.
    pub(crate) reading: Option<ReadingSummary>,
    /// The game, with its players in the order in which they moved. Seat numbers in the faults
    /// refer to this order.
    pub(crate) game: Game,
    /// The moves that were judged, and their style if they were read in the program's own words.
    pub(super) moves: Vec<ObservedMove>,
    pub(super) style: Option<Style>,
}

impl Opinion {
    fn new(game: &Game, verdict: Result<Verdict, Unreadable>) -> Self {
        let (game, later_faults, moves) = (game.clone(), Vec::new(), Vec::new());
        Self { verdict, later_faults, reading: None, game, moves, style: None }
    }

    fn unreadable(game: &Game, reason: Unreadable) -> Self {
        Self::new(game, Err(reason))
    }

    fn fault(&self) -> Option<&Fault> {
        self.verdict.as_ref().ok()?.fault.as_ref()
    }
}

/// Judges `text` by its standard move lines. If those lines do not make a legal game and `freedom`
/// allows any wording, tries to parse the moves from the program's own wording.
pub(crate) fn judge_freely(game: &Game, text: &str, freedom: Freedom) -> Opinion {
    let usual = by_move_lines(game, text, freedom.own_board);
    if !freedom.any_wording || (usual.verdict.is_ok() && usual.fault().is_none()) {
        return usual;
    }
    if let Some(reading) = any_wording::read(game, text, freedom.sample) {
        // If both parsers find the same number of moves and both find a fault, trust the parser
        // that finds fewer faults. It has probably misread fewer lines.
        let has_same_moves = reading.moves.len() == move_lines(game, text).len();
        let loose = by_reading(game, text, reading, freedom);
        let both_fault = loose.fault().is_some() && usual.fault().is_some();
        let is_worse = has_same_moves && loose.later_faults.len() > usual.later_faults.len();
        return if both_fault && is_worse { usual } else { loose };
    }
    // Trust the standard parser's fault only if it is about the numbers in one line, and every line
    // that mentions a roll was parsed as a move line.
    let with_rolls = || text.lines().filter(|line| move_line::may_tell_a_roll(line)).count();
    let is_about_one_line = usual.fault().is_some_and(Fault::is_about_its_numbers);
    if is_about_one_line && with_rolls() == move_lines(game, text).len() {
        return usual;
    }
    Opinion::unreadable(game, Unreadable::NoRollsOrSquares)
}

fn by_move_lines(game: &Game, text: &str, own_board: Option<Bounds>) -> Opinion {
    let moves = move_lines(game, text);
    let opinion = match own_board.filter(|_| !moves.is_empty()) {
        Some(bounds) => on_own_board(game, &moves, text, bounds, None),
        None => Opinion::new(game, Ok(referee::judge_moves(game, &moves, text, None))),
    };
    Opinion { moves, ..opinion }
}

fn by_reading(game: &Game, text: &str, reading: Reading, freedom: Freedom) -> Opinion {
    let Some(seated) = seated(game, &reading, freedom.own_players) else {
        let reason = match reading.players.len() {
            1 => Unreadable::PlayersNotToldApart,
            found => Unreadable::OtherPlayerCount { found, expected: game.players().len() },
        };
        return Opinion { reading: Some(reading.summary), ..Opinion::unreadable(game, reason) };
    };
    let (style, moves) = (reading.style, &reading.moves);
    if style == Style::OnlyRolls
        && let Some(fault) = known_board::stuck_off_the_board(&seated, moves, text)
    {
        return Opinion::new(&seated, Ok(Verdict::new(moves, Some(fault), Default::default())));
    }
    let mut judged = match (style, freedom.own_board) {
        (Style::OnlySquares | Style::OnlyRolls, Some(_)) => {
            return Opinion::unreadable(game, Unreadable::NeedsRollAndSquare);
        }
        (_, Some(bounds)) => on_own_board(&seated, moves, text, bounds, Some(style)),
        (_, None) => Opinion::new(&seated, on_known_board(&seated, moves, text, style)),
    };
    if let Ok(Verdict { fault: Some(fault), moves: legal, .. }) = &judged.verdict
        && let Some(reason) = doubt(&seated, &reading, fault, *legal, freedom.own_board.is_none())
    {
        judged = Opinion::unreadable(&seated, reason);
    }
    Opinion { reading: Some(reading.summary), moves: reading.moves, style: Some(style), ..judged }
}

/// Returns a reason to think that we misread the output, and that `fault` is not real.
/// `legal` is the number of legal moves before the fault.
fn doubt(
    game: &Game,
    reading: &Reading,
    fault: &Fault,
    legal: usize,
    knows_board: bool,
) -> Option<Unreadable> {
    let (Reading { style, moves, .. }, rules) = (reading, game.rules());
    let is_a_first_move =
        moves.get(legal).is_some_and(|seen| moves[..legal].iter().all(|it| it.seat != seen.seat));
    let may_miss_a_square =
        *style == Style::Drawn || (*style == Style::Later && rules.knock_back());
    let may_lack_a_move = reading.has_a_roll_off && (may_miss_a_square || is_a_first_move);
    if rules.adds_up_rolls() && fault.may_be_one_face(rules.die().faces()) {
        Some(Unreadable::RollsNotAddedUp)
    } else if fault.rule == Requirement::FairDie {
        None
    } else if may_lack_a_move || (*style != Style::Plain && legal < FEWEST_TRUSTED_MOVES) {
        Some(Unreadable::DoubtfulFirstMoves)
    } else {
        fits_badly(game, moves, knows_board).then_some(Unreadable::SquaresDoNotAddUp)
    }
}

/// Whether, for some player, fewer than half of the moves add up (old square + roll = a printed
/// square).
fn fits_badly(game: &Game, moves: &[ObservedMove], knows_board: bool) -> bool {
    let limits = Limits::of(game);
    let is_a_jump = |at: i32| {
        knows_board && u8::try_from(at).is_ok_and(|at| game.board().at(Square::new(at)).is_some())
    };
    // Returns whether the move `seen` adds up, or `None` if we cannot tell: a square is missing, or
    // a rule, a snake or a ladder may have moved the piece somewhere else.
    let fits = |earlier: &ObservedMove, seen: &ObservedMove| {
        let (from, to) = (seen.from.or(earlier.to)?, seen.to?);
        let (end, origin) = (from + seen.value, to - seen.value);
        let may_be_knocked = game.rules().knock_back() && origin <= limits.start;
        if end == to || seen.has_mention(end) || earlier.has_mention(origin) {
            return Some(true);
        }
        let has_a_reason = end > limits.last || to == from || is_a_jump(from) || is_a_jump(end);
        (!has_a_reason && !may_be_knocked).then_some(false)
    };
    (0..game.players().len()).any(|seat| {
        let own = Vec::from_iter(moves.iter().filter(|it| it.seat == seat && it.value > 0));
        let walks = Vec::from_iter(own.windows(2).filter_map(|pair| fits(pair[0], pair[1])));
        let fitting = walks.iter().filter(|&&fits| fits).count();
        walks.len() > FEWEST_TRUSTED_MOVES && !Share::HALF.is_reached(fitting, walks.len())
    })
}

pub(super) fn on_known_board(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
    style: Style,
) -> Result<Verdict, Unreadable> {
    let verdict = match style {
        Style::OnlySquares => return by_squares::judge(game, moves, text),
        Style::OnlyRolls => return known_board::judge_rolls(game, moves, text),
        _ => known_board::judge_loosely(game, moves, text),
    };
    // If the output stops showing a piece's square, we cannot check how the game ended.
    let hangs_on_the_end = verdict.fault.as_ref().is_none_or(|it| it.rule == Rule::Ending.into());
    if hangs_on_the_end && style == Style::Plain && loses_a_piece(Limits::of(game), moves) {
        return Err(Unreadable::PieceLost);
    }
    Ok(verdict)
}

/// Whether a player's last moves have no squares, although the piece was not near the end.
fn loses_a_piece(limits: Limits, moves: &[ObservedMove]) -> bool {
    (0..Rules::MOST_PLAYERS).any(|seat| {
        let own = || moves.iter().rev().filter(|seen| seen.seat == seat);
        let unseen = own().take_while(|seen| seen.to.is_none()).count();
        let mut mentions = own().take(unseen + 1).flat_map(|seen| &seen.mentions);
        unseen > FEWEST_TRUSTED_MOVES
            && unseen < own().count()
            && !mentions.any(|it| it.value <= limits.last && limits.can_finish_from(it.value))
    })
}

pub(super) fn on_own_board(
    game: &Game,
    moves: &[ObservedMove],
    text: &str,
    bounds: Bounds,
    style: Option<Style>,
) -> Opinion {
    let mut moves = moves.to_vec();
    if style.is_none() {
        // Some programs print a full move line even when the piece stays. In such a program, a line
        // with no `to` square only repeats a full move line, so it is dropped.
        let prints_stays = moves.iter().any(|seen| seen.from.is_some() && seen.to == seen.from);
        moves.retain(|seen| seen.to.is_some() || !prints_stays);
        moves = move_line::with_mentions(moves, text);
    }
    let survey = own_board::survey(game, &moves, text, bounds, style);
    let mut faults = survey.faults.into_iter();
    let verdict = match (faults.next(), survey.doubt) {
        (None, Some(doubt)) => Err(doubt),
        (fault, _) => Ok(Verdict::new(&moves, fault, survey.evidence)),
    };
    Opinion { later_faults: faults.collect(), ..Opinion::new(game, verdict) }
}

/// Returns the game with its players in the order of their first moves. If the output does not use
/// the scenario's names, the first player to move gets the scenario's first seat, and so on.
fn seated(game: &Game, reading: &Reading, any_number: bool) -> Option<Game> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let (called, names) = (&reading.players, game.players().iter().map(|it| letters(it.name())));
    if reading.moves.len() < VERY_SHORT_GAME
        && names.take(called.len()).eq(called.iter().map(|label| letters(label)))
    {
        return Some(game.clone());
    }
    // If only one player was found but several should play, we probably failed to tell the players
    // apart.
    if called.len() != game.players().len() && (!any_number || called.len() == 1) {
        return None;
    }
    let by_name = |label: &String| {
        game.players().iter().find(|player| letters(player.name()) == letters(label)).cloned()
    };
    let by_seat = |(seat, label): (usize, &String)| {
        let name = if label.is_empty() { "the player" } else { label };
        let (colour, given) = (Colour::all().nth(seat)?, game.players().get(seat));
        let square = given.map_or(game.rules().start(), Player::square);
        let held = |count: fn(&Player) -> usize| given.map_or(0, count) as u16;
        let player = Player::new(name, colour, square).ok()?;
        Some(player.holding(held(Player::biscuits), held(Player::big_sticks)))
    };
    let players: Option<Vec<Player>> = called.iter().map(by_name).collect();
    let players = players.or_else(|| called.iter().enumerate().map(by_seat).collect())?;
    Game::new(game.rules(), game.board().clone(), players).ok()
}

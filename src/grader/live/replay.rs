//! Comparing a live game with what the program's own `replay` prints for its board and rolls.

use super::game::{LiveGame, moves_in};
use super::report::Disagreement;
use super::request::Request;
use crate::game::{Game, Throw};
use crate::grader::compare;
use crate::grader::mistakes::GameWithMistakes;
use crate::grader::programs::Run;
use crate::grader::reading::{MoveFormat, ObservedMove};
use crate::grader::suite::{Feed, Scheme};
use crate::grader::trials::ScriptedResults;
use crate::rulebook::LineKind;
use crate::scenario::{plain, write};
use crate::support::text::encoding::plain_text;
use crate::support::text::quoted_line;

/// What the tests showed about the program's `replay`. A mistake that they showed has already cost
/// marks, and is not charged again for the live game.
pub(super) struct OwnReplay<'a> {
    pub(super) scheme: &'a Scheme,
    pub(super) tested: &'a ScriptedResults<'a>,
}

impl OwnReplay<'_> {
    pub(super) fn requests(&self) -> [Request; 5] {
        Request::all(self.scheme.rules, self.scheme.squares)
    }

    pub(super) fn exists(&self) -> bool {
        self.tested.results.iter().any(|it| it.outcome.has_passed())
    }

    /// Whether the program leaves out some move lines.
    pub(super) fn omits_moves(&self) -> bool {
        self.with_silent_moves(&self.tested.tests[0].game).is_some()
    }

    /// Whether a live game ended well, or ended badly after its last move as `replay` also does.
    pub(super) fn accepts_the_ending_of(&self, live: &LiveGame) -> bool {
        let also_ends_badly = self.tested.results.iter().any(|it| it.late_failure.is_some());
        live.run().ended_well() || (live.was_over() && also_ends_badly)
    }

    /// The input that makes `replay` play the same game as `live`. `None` if there is no need to run it.
    pub(super) fn input_for(&self, live: &LiveGame) -> Option<String> {
        let can_be_compared = self.exists()
            && live.has_started()
            && live.is_playable()
            && self.accepts_the_ending_of(live);
        // If `replay` was right on every test and this live game is right too, the two agree.
        let is_replay_right = !self.tested.results.iter().any(|it| it.differs());
        if !can_be_compared || (is_replay_right && live.is_right()) {
            return None;
        }
        let version = self.with_silent_moves(&live.game);
        let mut rolls = version
            .and_then(|version| with_omitted_moves(live, version))
            .or_else(|| live.rolls())?;
        // Add one extra throw. If the live game stopped too soon, `replay` then prints one more move.
        // If the game was really over, `replay` does not use the throw.
        rolls.extend(live.game.rules().every_throw()[0].faces());
        Some(match self.scheme.feed {
            Feed::Yaml => write::yaml(&live.game, Some(&rolls)),
            _ => plain::write(&live.game, &rolls),
        })
    }

    /// `game` with the program's known mistakes, if they leave out some move lines.
    fn with_silent_moves(&self, game: &Game) -> Option<GameWithMistakes> {
        let mistakes = Vec::from_iter(self.tested.mistakes.iter().map(|it| &it.suspect.mistake));
        GameWithMistakes::new(game, &mistakes).filter(GameWithMistakes::may_be_silent)
    }
}

/// Works out the rolls of a program that prints no line for some moves. For each turn that has no
/// line, this inserts a throw for which the program would print nothing.
fn with_omitted_moves(live: &LiveGame, mut version: GameWithMistakes) -> Option<Vec<u8>> {
    let (throws, mut rolls) = (live.game.rules().every_throw(), Vec::new());
    let make_omitted_move = |version: &mut GameWithMistakes, rolls: &mut Vec<u8>| {
        let play = |throw: &Throw| {
            let mut after = version.clone();
            let is_silent = !after.move_by(*throw).iter().any(|event| event.is_move_line());
            let passes_the_turn = after.game().turn() != version.game().turn() || after.is_over();
            (is_silent && passes_the_turn).then_some((after, *throw))
        };
        // Find a throw that prints nothing and ends the turn. There may be none: if only a six
        // prints nothing, the same player throws again, and that next throw is printed.
        let (after, throw) = throws.iter().find_map(play)?;
        rolls.extend(throw.faces());
        *version = after;
        Some(())
    };
    for (seen, faces) in live.moves.iter().zip(live.throws.as_ref()?) {
        for _ in 0..live.game.players().len() {
            if version.game().turn() != seen.seat {
                make_omitted_move(&mut version, &mut rolls)?;
            }
        }
        let is_it = |throw: &&Throw| {
            throw.faces().iter().map(|&face| i32::from(face)).eq(faces.iter().copied())
        };
        let throw = *throws.iter().find(is_it)?;
        rolls.extend(throw.faces());
        version.move_by(throw);
    }
    for _ in 0..live.game.players().len() {
        if !version.is_over() {
            make_omitted_move(&mut version, &mut rolls);
        }
    }
    Some(rolls)
}

/// Where the live game differs from this run of `replay`.
pub(super) fn disagreement(
    live: &LiveGame,
    run: &Run,
    format: &MoveFormat,
) -> Option<Disagreement> {
    let text = plain_text(&run.output);
    let replayed = moves_in(&live.game, &text, format);
    let facts = |seen: &ObservedMove| (seen.seat, seen.value, seen.from, seen.to);
    let line = |text: &str, seen: &ObservedMove| {
        quoted_line(text.lines().nth(seen.line - 1).unwrap_or_default())
    };
    let differs = |&at: &usize| live.moves.get(at).map(facts) != replayed.get(at).map(facts);
    if let Some(at) = (0..live.moves.len().max(replayed.len())).find(differs) {
        return Some(Disagreement::Move {
            number: at + 1,
            live: live.moves.get(at).map(|seen| line(&live.text, seen)),
            replay: replayed.get(at).map(|seen| line(&text, seen)),
        });
    }
    let is_closing =
        |line: &&str| !matches!(compare::recognise(&live.game, line), Some(LineKind::Event(_)));
    let names_someone = |line: &&str| live.game.players().iter().any(|it| line.contains(it.name()));
    let closing = text.lines().skip(replayed.last()?.line).filter(is_closing).filter(names_someone);
    let closing: Vec<String> = closing.map(String::from).collect();
    let missing = compare::missing_closing_line(&live.game, &closing, &live.text, &live.moves)?;
    Some(Disagreement::Closing(quoted_line(missing)))
}

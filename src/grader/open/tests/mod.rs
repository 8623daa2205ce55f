//! Tests of the judges for programs with their own wording or board, and what those tests share.

mod causes;
mod own_board;
mod recorded;
mod retelling;
mod wording;

use super::explain::on_an_empty_board;
use super::judge::Opinion;
use super::{Bounds, Freedom, judge_freely};
use crate::game::Game;
use crate::grader::gradebook::{Phrasing, describe_fault};
use crate::grader::referee::Fault;

fn parsed(scenario: &str) -> Game {
    scenario.parse::<crate::Scenario>().unwrap().game().clone()
}

/// A lone player's moves, each given as its roll and its square.
fn lone_moves(moves: &[(u8, u8)]) -> String {
    moves.iter().map(|(roll, square)| format!("Dice {roll}\nNow on {square}\n")).collect()
}

fn faults(opinion: Opinion) -> impl Iterator<Item = Fault> {
    opinion.verdict.ok().and_then(|verdict| verdict.fault).into_iter().chain(opinion.later_faults)
}

/// Legal, illegal, or `None` for no verdict. With no `board`, it is hidden from the referee.
fn verdict(game: &Game, text: &str, knows_board: bool) -> Option<Result<(), String>> {
    let board = game.board();
    let bounds = Bounds {
        snakes: Some(board.snakes().count()),
        ladders: Some(board.ladders().count()),
        biscuits: Some(board.biscuits().count()),
        sticks: Some(board.big_sticks().count()),
    };
    let (own_board, bare) = ((!knows_board).then_some(bounds), on_an_empty_board(game)?);
    let freedom = Freedom { any_wording: true, own_board, ..Freedom::default() };
    let opinion = judge_freely(if knows_board { game } else { &bare }, text, freedom);
    let fault = opinion.verdict.ok()?.fault;
    Some(fault.map_or(Ok(()), |it| Err(describe_fault(&it, &opinion.game, Phrasing::FULL))))
}

//! A live game as it looks on the screen, for the full assignment's handout.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::game::{Board, Game, Ladder, Snake, Square};
use crate::grader::marks::Request;
use crate::render::listing;
use crate::scenario::Scenario;

const QUESTIONS: [&str; 6] = [
    "How many players?",
    "Name of player 1?",
    "Name of player 2?",
    "Difficulty?",
    "How many snakes?",
    "How many ladders?",
];
/// This many lines of the moves are shown at each end of the game.
const SHOWN: usize = 5;

pub(super) fn sample(bare: &Game) -> String {
    let [request, ..] = Request::all(bare.rules(), bare.board().last().number());
    let mut chance = Pcg32::seed_from_u64(1);
    let (game, transcript) = loop {
        if let Some(played) = play(request, bare, &mut chance) {
            break played;
        }
    };
    let answers = QUESTIONS.iter().zip(request.answers());
    let mut lines: Vec<&str> = transcript.lines().collect();
    if lines.len() > 2 * SHOWN {
        lines.splice(SHOWN..lines.len() - SHOWN, ["..."]);
    }
    String::from_iter(answers.map(|(question, answer)| format!("{question} {answer}\n")))
        + &listing(&game)
        + &lines.join("\n")
}

/// `None` if this draw gives no valid board, or no finished game.
fn play(request: Request, bare: &Game, chance: &mut Pcg32) -> Option<(Game, String)> {
    let mut board: Board = bare.board().clone();
    let mut square = || Square::new(chance.random_range(2..bare.board().last().number()));
    for at in 0..request.snakes + request.ladders {
        let (a, b) = (square(), square());
        match at < request.snakes {
            true => board.add_snake(Snake::new(a.max(b), a.min(b)).ok()?).ok()?,
            false => board.add_ladder(Ladder::new(a.min(b), a.max(b)).ok()?).ok()?,
        }
    }
    for _ in 0..request.items {
        board.add_biscuit(square()).and_then(|()| board.add_big_stick(square())).ok()?;
    }
    let game = request.game_on(board, bare.rules()).ok()?;
    let rolls = (0..20_000).map(|_| chance.random_range(1..=bare.rules().die().faces())).collect();
    let transcript = Scenario::new(None, game.clone(), Some(rolls)).transcript().ok()?;
    transcript.contains("Game over").then_some((game, transcript))
}

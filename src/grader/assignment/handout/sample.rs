//! A live game as it looks on the screen, for the full assignment's handout.

use crate::game::{Dice, Game, Square};
use crate::grader::live::Request;
use crate::render::listing;
use crate::scenario::Scenario;
use crate::scenario::generator::Difficulty;

const QUESTIONS: [&str; 6] = [
    "How many players?",
    "Name of player 1?",
    "Name of player 2?",
    "Difficulty?",
    "How many snakes?",
    "How many ladders?",
];
/// The sample shows this many lines from the start of the transcript.
const FIRST_LINES: usize = 3;
/// It also shows the closing lines: the winner, and a line for each of the two players.
const LAST_LINES: usize = 3;

pub(super) fn sample(bare: &Game) -> String {
    let [request, ..] = Request::all(bare.rules(), bare.board().last().number());
    let played = (1..).find_map(|seed| play(request, bare, seed));
    let (game, transcript) = played.expect("some seed gives a game");
    let answers = QUESTIONS.iter().zip(request.answers());
    let mut lines: Vec<&str> = transcript.lines().collect();
    if lines.len() > FIRST_LINES + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["..."]);
    }
    String::from_iter(answers.map(|(question, answer)| format!("{question} {answer}\n")))
        + &listing(&game)
        + &lines.join("\n")
}

/// Generates a 100-square board from `seed`, scales it to the board size of `bare`, and plays a
/// game. Returns the starting game and the transcript. Returns `None` if scaling puts two things on
/// the same square, or if the game cannot end.
fn play(request: Request, bare: &Game, seed: u64) -> Option<(Game, String)> {
    let mut recipe = Difficulty::Easy.recipe();
    [recipe.snakes, recipe.ladders, recipe.items] =
        [request.snakes, request.ladders, request.items].map(|count| count as u8);
    let (usual, mut board) = (recipe.generate(seed), bare.board().clone());
    let scaled = |square: Square| {
        let number = square.index() * bare.board().last().index();
        Square::new(number.div_ceil(usual.last().index()) as u8)
    };
    let snakes = usual.snakes().map(|snake| (snake.head(), snake.tail()));
    for (start, end) in snakes.chain(usual.ladders().map(|ladder| (ladder.foot(), ladder.top()))) {
        board.add_link(scaled(start), scaled(end)).ok()?;
    }
    usual.biscuits().try_for_each(|square| board.add_biscuit(scaled(square))).ok()?;
    usual.big_sticks().try_for_each(|square| board.add_big_stick(scaled(square))).ok()?;

    let game = request.game_on(board, bare.rules()).ok()?;
    Scenario::new(None, game.clone(), None).check_for_traps().ok()?;
    let (mut played, mut dice, mut lines) = (game.clone(), Dice::seeded(seed), Vec::new());
    while !played.is_over() {
        lines.extend(played.make_move(&mut dice).ok()?.iter().map(ToString::to_string));
    }
    Some((game, [lines, played.closing()].concat().join("\n")))
}

//! Mistakes with snakes, ladders and their chains.

use super::table::mistakes;
use crate::game::Square;
use crate::grader::mistakes::Mistake;
use crate::grader::mistakes::steps::Play;

pub(super) fn all() -> Vec<Mistake> {
    mistakes! {
        missing Snake "there were no snakes": Snake(|_, _| false),
        missing Ladder "there were no ladders": Ladder(|_, _| false),
        wrong Snake "a snake left the board after one slide": Snake(|play, snake| {
            let slid = play.meet(snake);
            if slid {
                play.game.board_mut().clear(snake.head());
            }
            slid
        }),
        wrong Ladder "a ladder left the board after one climb": Ladder(|play, ladder| {
            play.game.board_mut().clear(ladder.foot());
            play.climb(ladder)
        }),
        wrong Snake "a snake's tail lifted a piece to its head": Follow(|play| {
            let snake = play.game.board().snakes().find(|snake| snake.tail() == play.square());
            jump_or(play, snake.map(|snake| snake.head()));
        }),
        wrong Ladder "a ladder's top dropped a piece to its foot": Follow(|play| {
            let ladder = play.game.board().ladders().find(|ladder| ladder.top() == play.square());
            jump_or(play, ladder.map(|ladder| ladder.foot()));
        }),
        wrong Chain "a chain stopped after two snakes or ladders":
            Follow(|play| play.jump_while(|play| play.jumps() < 2)),
        wrong Chain "a chain stopped at the first snake's tail": Snake(|play, snake| {
            play.meet(snake);
            false
        }),
        wrong Chain "a chain stopped at the first ladder's top": Ladder(|play, ladder| {
            play.climb(ladder);
            false
        }),
        wrong Chain "it looked once for a snake, and then once for a ladder":
            Follow(|play| once_each(play, [|play| play.is_on_head(), |play| play.is_on_foot()])),
        wrong Chain "it looked once for a ladder, and then once for a snake":
            Follow(|play| once_each(play, [|play| play.is_on_foot(), |play| play.is_on_head()])),
        subtle Chain "it followed a chain only by going once through the list of snakes, and then once through the ladders":
            Follow(|play| {
                let board = play.game.board();
                let heads = board.snakes().map(|snake| snake.head());
                let starts = Vec::from_iter(heads.chain(board.ladders().map(|ladder| ladder.foot())));
                for start in starts {
                    if play.square() == start && !(play.jump() && play.game.rules().chains()) {
                        return;
                    }
                }
            }),
        wrong Chain "no snake could follow a ladder in a chain": Follow(|play| {
            play.jump_while(|play| {
                !(play.is_on_head() && play.has_climbed())
            });
        }),
        wrong Chain "no ladder could follow a snake in a chain": Follow(|play| {
            play.jump_while(|play| {
                !(play.is_on_foot() && play.has_slid())
            });
        }),
        missing LadderToLast "only a walk could finish, and not a climb": Finish(|play| {
            if play.walked().to == play.last() && play.walked().from != play.last() {
                play.finish();
            }
        }),
        wrong LadderToLast "a climb to the last square finished only on that player's next move":
            Finish(|play| {
                if play.walked().to == play.last() {
                    play.finish();
                }
            }),
    }
}

/// Takes snakes and ladders correctly. But if no snake or ladder starts on the piece's square and
/// `otherwise` is set, moves the piece to `otherwise`.
fn jump_or(play: &mut Play, otherwise: Option<Square>) {
    match otherwise.filter(|_| !play.is_on_head() && !play.is_on_foot()) {
        Some(square) => play.player_mut().move_to(square),
        None => play.jump_while(|_| true),
    }
}

/// Runs each of the two `checks` once, and takes the snake or ladder whenever a check is true. This
/// copies a program that has two `if`s in a row where a loop or an `else` was needed.
fn once_each(play: &mut Play, checks: [fn(&Play) -> bool; 2]) {
    for is_there in checks {
        if is_there(play) {
            play.jump();
        }
    }
}

//! A table of programs from other courses, judged on their recorded output.
//!
//! Each program has a scenario and a text file in `tests/recorded/open`. A line of `====` separates
//! its games.

use super::parsed;
use crate::game::{Dice, Game};
use crate::grader::gradebook::{Phrasing, describe_fault, describe_unreadable};
use crate::grader::open::{Bounds, Freedom, ReadGame, explain, judge_freely};
use crate::grader::referee::Unreadable;

#[derive(Clone, Copy, PartialEq)]
enum BoardKind {
    Listed,
    Own,
}

/// The message for each illegal game, or the reason why a game has no verdict.
type Messages = Result<Vec<String>, Unreadable>;

fn judge_games<'a>(
    game: &Game,
    texts: impl Iterator<Item = &'a str>,
    board: BoardKind,
) -> Messages {
    let own_board = (board == BoardKind::Own).then(Bounds::default);
    let freedom = Freedom { any_wording: true, own_board, ..Freedom::default() };
    let (mut read, mut faults) = (Vec::new(), Vec::new());
    for text in texts {
        let opinion = judge_freely(game, text, freedom);
        read.extend(ReadGame::new(&opinion, text, own_board));
        faults.extend(opinion.verdict?.fault.map(|fault| (fault, opinion.game)));
    }
    let cause = explain(&read);
    let messages = faults.into_iter().map(|(mut fault, game)| {
        fault.cause = cause.clone();
        describe_fault(&fault, &game, Phrasing::FULL.without_rule())
    });
    Ok(messages.collect())
}

fn judge_recorded(name: &str, board: BoardKind) -> Messages {
    let path = format!("{}/tests/recorded/open/{name}", env!("CARGO_MANIFEST_DIR"));
    let read = |ending: &str| std::fs::read_to_string(format!("{path}.{ending}")).unwrap();
    let scenario = match board {
        BoardKind::Listed => read("yaml"),
        BoardKind::Own => read("yaml") + "snakes: {}",
    };
    judge_games(&parsed(&scenario), read("txt").split("====\n"), board)
}

#[test]
fn each_fault_is_told_as_it_was_seen() {
    use BoardKind::{Listed, Own};
    for (name, board, phrase) in [
        // A piece takes only one snake in a move, even if it ends on another snake's head.
        ("one-jump-own-board", Own, "legal with --chains false"),
        // The game is right, but on a board that is not the listed one.
        ("other-board", Listed, "--own-board"),
        // These two look for a winner only once a round.
        ("round-finished-after-ladder", Listed, "the round were played out"),
        ("move-after-ladder-win", Own, "Expected: no more moves"),
        // Whoever lands on the other piece goes back to the start.
        ("mover-sent-back", Listed, "Expected: a move"),
        // Ana never sends Ben back.
        (
            "knock-back-not-named",
            Listed,
            "Ben should have been sent back when Ana landed on square 1, in the move at line 4: Ana throws 1",
        ),
        // A six only unlocks the piece, and the player then throws again to move.
        (
            "six-opens-then-throw-again",
            Listed,
            "Line 29 says: The die gives 4\nExpected: a move by Ben",
        ),
        // Whoever lands on the other piece steps back one square.
        ("bump-back-one-own-board", Own, "landed on another piece"),
    ] {
        let messages = judge_recorded(name, board).unwrap();
        assert!(messages.first().is_some_and(|it| it.contains(phrase)), "{name}: {messages:#?}");
        for message in messages {
            let hints = message.matches("Hint:").count();
            assert!(!message.contains("Rule:") && hints <= 1, "{name}: {message}");
        }
    }
}

#[test]
fn every_step_back_from_another_piece_is_called_that() {
    let messages = judge_recorded("bump-back-one-own-board", BoardKind::Own).unwrap();
    assert_eq!(messages.len(), 3);
    assert!(messages.iter().all(|it| it.contains("landed on another piece")), "{messages:#?}");
}

#[test]
fn two_moves_on_one_line_get_no_verdict() {
    let reason = judge_recorded("both-moves-on-a-line", BoardKind::Listed).unwrap_err();
    assert_eq!(reason, Unreadable::PlayersNotToldApart);
    assert!(describe_unreadable(&reason).contains("could not be told apart"));
}

/// A C program does this if it never sets its pieces' squares.
#[test]
fn a_game_that_never_ends_far_off_the_board_is_illegal() {
    let game = parsed("{rules: basic, players: [Ana, Ben], snakes: {27: 8}, ladders: {5: 24}}");
    let (mut dice, pieces) = (Dice::seeded(1), [("Ana", 30517), ("Ben", 881204)]);
    let tell = |(who, square): &(&str, u32)| {
        let roll = dice.roll(game.rules().die()).unwrap();
        format!("{who}, press Enter to roll\n{who} threw {roll} and stands on {square}\n")
    };
    let text: String = pieces.iter().cycle().take(2100).map(tell).collect();
    let messages = judge_games(&game, [text.as_str()].into_iter(), BoardKind::Listed).unwrap();
    assert!(messages[0].ends_with("Expected: a square on the board, not 30517"), "{messages:?}");
}

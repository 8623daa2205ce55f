//! Our own games, printed as other programs might print them.

use super::parsed;
use crate::game::{Action, Colour, Dice, Game, Overshoot, Player};
use crate::grader::mistakes::Played;
use crate::grader::open::any_wording::Style;
use crate::sample::Chance;
use crate::support::text::Keyword;

/// A game with plain names, everyone on the start square, and rolls enough to end it.
pub(super) fn game(chance: &mut Chance) -> Option<(Game, Vec<u8>)> {
    let squares = chance.pick(&[60, 100, 100, 150]);
    let drawn = chance.game(squares);
    let (rules, names) = (drawn.rules(), ["Jane", "Mary Ann", "Ben", "Zoë"]);
    let seat = |(name, colour)| Player::new(name, colour, rules.start()).unwrap();
    let players = names.into_iter().zip(Colour::all()).take(drawn.players().len()).map(seat);
    let game = Game::new(rules, drawn.board().clone(), players.collect()).unwrap();
    let (mut end, mut dice) = (game.clone(), Dice::seeded(chance.below(1 << 20) as u64));
    (0..600).find(|_| end.make_move(&mut dice).is_err())?;
    Some((game, dice.rolled().to_vec()))
}

/// The game in made-up words. Each choice is made once, for the whole game.
pub(super) fn retell(
    game: &Game,
    played: &Played,
    may_be_silent: bool,
    chance: &mut Chance,
) -> String {
    let naming = chance.below(4);
    let who = |name: &str| {
        let seat = game.players().iter().position(|player| player.name() == name).unwrap_or(0);
        let sign = format!("Player {}", &"WXYZ"[seat..=seat]);
        [name.to_owned(), format!("Player {}", seat + 1), format!("P{seat}"), sign][naming].clone()
    };
    let roll = chance.pick(&[
        "{who} rolled a {n}",
        "{who}, press Enter\nYou got {n}!",
        "Turn of {who}\nDice = {n}",
        "{who} wirft eine {n}.",
    ]);
    let square = chance.pick(&[
        " and moved from {from} to {n}",
        "\n{who} is now on {n}",
        "\nNew position: {n}",
        " -> square {n}",
    ]);
    let jump = chance.pick(&["", "Whoosh, off to {n}\n", "{who} goes from {from} to {n}\n"]);
    let (prints_rest, is_silent, has_grid) =
        (jump.is_empty() && chance.below(2) == 0, chance.below(4) == 0, chance.below(4) == 0);
    let fill = |words: &str, name: &str, from: u8, n: u8| {
        let words = words.replace("{who}", &who(name)).replace("{from}", &from.to_string());
        words.replace("{n}", &n.to_string())
    };

    let mut text = "Welcome to 1 great game\n".to_owned();
    for player in game.players().iter().filter(|_| has_grid) {
        text += &(fill(roll, player.name(), 0, 2) + "\n");
    }
    let events: Vec<_> = played.events().collect();
    for one_move in events.chunk_by(|_, next| !next.is_move_line()) {
        let Action::Moved { value, from, to, overshot } = *one_move[0].action() else { continue };
        let path: Vec<u8> =
            one_move.iter().filter_map(|it| Some(it.square_after()?.number())).collect();
        let stays = overshot && from == to && game.rules().overshoot() == Overshoot::Stay;
        if is_silent && may_be_silent && stays {
            continue;
        }
        let (name, shown) =
            (one_move[0].player(), if prints_rest { path[path.len() - 1] } else { to.number() });
        text += &(fill(roll, name, 0, value) + &fill(square, name, from.number(), shown) + "\n");
        let hops = path.windows(2).filter(|hop| hop[0] != hop[1]);
        text.extend(hops.map(|hop| fill(jump, name, hop[0], hop[1])));
        text += if has_grid { "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |\n" } else { "" };
    }
    text
}

/// The game as a program would tell it that does not print a roll and then a square.
pub(super) fn retell_in(style: Style, game: &Game, played: &Played, chance: &mut Chance) -> String {
    let (mut squares, form) = (vec![game.rules().start().number(); 4], chance.below(3));
    let seat = |name: &str| game.players().iter().position(|player| player.name() == name).unwrap();
    let (mut text, events) = (String::new(), played.events().collect::<Vec<_>>());
    for one_move in events.chunk_by(|_, next| !next.is_move_line()) {
        let Action::Moved { value, from, .. } = *one_move[0].action() else { continue };
        let name = one_move[0].player();
        for event in one_move {
            if let Action::SentBack { rival, .. } = event.action() {
                squares[seat(rival)] = game.rules().start().number();
            } else if let Some(square) = event.square_after() {
                squares[seat(name)] = square.number();
            }
        }
        let all = game.players().iter().zip(&squares);
        let table: String = all.map(|(it, square)| format!("{}: {square}\n", it.name())).collect();
        let cell = |square: u8| match (squares.iter().position(|&at| at == square), form) {
            (Some(seat), 0) => format!(" P{seat} "),
            (Some(seat), 1) => format!("| {square} {} ", &"XYZW"[seat..=seat]),
            (Some(_), _) => format!(" <{square}> "),
            (None, 1) => format!("| {square}   "),
            (None, _) => format!(" {square} "),
        };
        let cells: Vec<String> = (1..=game.board().last().number()).map(cell).collect();
        let drawing: String = cells.chunks(10).rev().map(|row| row.concat() + "\n").collect();
        text += &match style {
            Style::Later => format!("{name} stands on {from} and throws {value}\n"),
            Style::Drawn => format!("{name} throws {value}\n{drawing}"),
            Style::OnlySquares if form == 0 => table,
            Style::OnlySquares => format!("{name} is at {}\n", squares[seat(name)]),
            _ => format!("{name} throws {value}\n"),
        };
    }
    text
}

/// Whole right games, each move told from its seat, its roll and everyone's squares after it.
pub(super) fn right_games(
    rules: &str,
    tell: impl Fn(usize, u8, [u8; 2], bool) -> String,
) -> (Game, Vec<String>) {
    let board = "snakes: {17: 5, 46: 22, 94: 58}, ladders: {7: 26, 35: 52}";
    let game = parsed(&format!("{{rules: {rules}, players: 2, {board}}}"));
    let told = |seed| {
        let (mut end, mut dice, mut text) = (game.clone(), Dice::seeded(seed), String::new());
        let mut seat = end.turn();
        while let Ok(events) = end.make_move(&mut dice) {
            let Action::Moved { value, overshot, .. } = *events[0].action() else { unreachable!() };
            text += &tell(
                seat,
                value,
                [0, 1].map(|seat| end.players()[seat].square().number()),
                overshot,
            );
            seat = end.turn();
        }
        text
    };
    let games = (0..40).map(told).collect();
    (game, games)
}

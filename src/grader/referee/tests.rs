use super::fairness::Roll;
use super::*;
use crate::game::{Game, Rules, Square};
use crate::grader::gradebook::{Phrasing, describe_fault};
use crate::sample::{Chance, play};
use crate::scenario::Scenario;
use crate::support::text::encoding::plain_text;

/// A verdict as a report shows it.
struct Reported {
    legal: bool,
    moves: usize,
    line: Option<usize>,
    reason: Option<String>,
    evidence: Evidence,
}

fn judge(game: &Game, text: &str, rolls: Option<&[u8]>) -> Reported {
    let Verdict { moves, fault, evidence } = super::judge(game, text, rolls);
    let (line, reason) = (
        fault.as_ref().and_then(|f| f.line),
        fault.map(|f| describe_fault(&f, game, Phrasing::FULL)),
    );
    Reported { legal: reason.is_none(), moves, line, reason, evidence }
}

fn game(yaml: &str) -> Game {
    format!("{yaml}\nrolls: []").parse::<Scenario>().unwrap().game().clone()
}

/// Move lines from moves such as `Jane 3 94 97`, with a comma and a space between them.
pub(crate) fn sentences(moves: &str) -> String {
    let sentence = |short: &str| match short.split(' ').collect::<Vec<_>>()[..] {
        [name, value, from, to] => {
            format!("{name} rolled a {value} and moved from {from} to {to}\n")
        }
        _ => panic!("{short} is not a move"),
    };
    moves.split(", ").map(sentence).collect()
}

/// Jane is one step short of a chain from 95 to 97, and Ben is far behind.
fn near_the_end() -> Game {
    game(
        "rules: basic\nplayers: [{name: Jane, square: 94}, Ben]\nsnakes: {95: 50}\nladders: {50: 97, 98: 100}",
    )
}

fn transcript(start: &Game, seed: u64) -> Option<(String, usize)> {
    let (moves, end) = play(start, seed, 1000);
    let lines = moves.iter().flatten().map(|event| event.to_string()).chain(end.closing());
    end.is_over().then(|| (lines.collect::<Vec<_>>().join("\n"), moves.len()))
}

#[test]
fn our_own_transcripts_are_legal_under_every_option() {
    let mut judged = 0;
    for seed in 0..1000 {
        let start = Chance::new(seed).any_game();
        let Some((text, moves)) = transcript(&start, seed) else { continue };
        let verdict = judge(&start, &text, None);
        assert_eq!((verdict.reason, verdict.moves), (None, moves), "seed {seed}");
        judged += 1;
    }
    assert!(judged > 800);
}

#[test]
fn a_damaged_transcript_gets_a_printable_verdict() {
    let mut illegal = 0;
    for seed in 0..2000 {
        let mut chance = Chance::new(seed);
        let start = chance.game(12);
        let Some((text, _)) = transcript(&start, seed) else { continue };
        let damaged = chance.damage(text.as_bytes());
        let text = plain_text(&damaged);
        let verdict = judge(&start, &text, None);
        // Whatever was read before the fault is what the game really did, or the damage made it so.
        let whole = text.lines().filter(|line| line.to_lowercase().contains("roll")).count();
        assert!(verdict.moves <= whole, "seed {seed}");
        assert!(verdict.line.is_none_or(|line| line <= text.lines().count()));
        assert!(
            !verdict.reason.iter().flat_map(|r| r.chars()).any(|c| c.is_control() && c != '\n')
        );
        illegal += usize::from(!verdict.legal);
    }
    assert!(illegal > 500 && illegal < 1900, "{illegal}");
}

#[test]
fn the_wording_of_a_move_does_not_matter() {
    let start = game("rules: basic\nplayers: [{name: Al, square: 95}, Sal, Mary Al]\nsnakes: {}");
    for line in [
        "[Al] rolled a [5] and moved from square [95] to [100].",
        "AL ROLLS 5: FROM 95 TO 100 ",
        "Alrolled a5and moved from95to100",
        "Sal has 3 rolls left. Press Enter: Al rolled a 5 and moved from 95 to 100",
        "Turn 12: player Al finally rolled 5, to move from position 95 onto position 100",
        "\x1b[31mAl\x1b[0m rolled\u{a0}a \x1b[1m5\x1b[0m and moved from 95 to 100\r\n",
        "Al rolled 5 fromSquare 95 toSquare 100",
        "Al rolls the die... Al rolled a 5 and moved from 95 to 100 and rolls no more",
    ] {
        let verdict = judge(&start, &plain_text(line.as_bytes()), None);
        assert_eq!((verdict.reason, verdict.moves), (None, 1), "{line}");
    }
}

#[test]
fn the_longest_name_wins() {
    let start = game("rules: basic\nplayers: [{name: Mary Ann, square: 95}, Ann]\nsnakes: {}");
    assert!(judge(&start, "mary  ann rolled 5 from 95 to 100", None).legal);
    assert!(!judge(&start, "Ann rolled 5 from 95 to 100", None).legal);
}

#[test]
fn a_move_that_did_not_happen_may_be_put_in_other_words() {
    let start = game("rules: basic\nplayers: [{name: Jane, square: 98}]\nsnakes: {}");
    for stay in [
        "Jane rolled a 5 and cannot move from 98",
        "Jane rolled a 5 and cannot move from 98 to 103",
        "Jane rolled a 5 from 98, but can't move to 103",
        "Jane rolled a 5 but can’t move from 98",
        "Jane rolled a 5, did not move from 98, and needs 2 to reach 100",
        "Jane rolled a 5 and stays at 98",
        "Jane rolled a 5 and moved from 98 to 98\nJane rolled a 5 and cannot move",
        "Jane rolled a 6 and moved from 98 to 98\nJane rolled past 100 and cannot move",
        "Jane rolled past 100 and cannot move from 98\nJane rolled a 6 and moved from 98 to 98",
        "Jane rolled a 6 and moved from 98 to 98\nJane rolled 4 too many, and stays",
        "Jane rolled a 5 and cannot move\nJane rolled past 100, so she stays",
        "Jane rolled a 5 and cannot move\nJane rolled a 5 and moved from 98 to 98",
    ] {
        let verdict =
            judge(&start, &format!("{stay}\nJane rolled a 2 and moved from 98 to 100"), None);
        assert_eq!((verdict.reason, verdict.moves), (None, 2), "{stay}");
    }
}

#[test]
fn the_last_square_is_the_end_of_the_walk_or_the_resting_place() {
    for end in [95, 97] {
        let text = format!(
            "Jane rolled 1 from 94 to {end}\nBen rolled 2 from 0 to 2\nJane rolled 3 from 97 to 100"
        );
        assert!(judge(&near_the_end(), &text, None).legal);
    }
}

#[test]
fn a_fault_has_its_line_what_was_expected_and_its_rule() {
    let cases: [(&str, Option<usize>, &[&str]); 11] = [
        ("Jane 1 94 50", Some(1), &["95 (the end of the walk) or 97", "slide or climb again"]),
        (
            "Jane 1 94 95, Ben 2 0 2, Jane 3 50 53",
            Some(3),
            &["from square 97, after line 1", "slide or climb again"],
        ),
        ("Jane 1 94 95, Ben 2 0 2, Jane 3 95 98", Some(3), &["slide down"]),
        ("Jane 4 94 98, Ben 2 0 2", Some(2), &["walks or climbs"]),
        ("Jane 6 94 100, Ben 2 0 2", Some(2), &["the game ended when Jane finished"]),
        ("Jane 3 94 97, Ben 2 0 2, Jane 5 97 102", Some(3), &["the piece stays, and ignores"]),
        ("Ben 2 0 2", Some(1), &["a move by Jane", "seat order"]),
        ("Jane 3 94 97, Ben 2 0 2, Ben 1 2 3", Some(3), &["a move by Jane from square 97"]),
        ("Jane 3 94 97, Ben 2 0 2", None, &["stop too soon"]),
        ("Jane 0 94 94", Some(1), &["can give, not 0"]),
        (
            "Player1 3 94 97",
            None,
            &["No move lines", "(Jane or Ben)", "line 1, which has none of those names"],
        ),
    ];
    for (moves, line, phrases) in cases {
        let verdict = judge(&near_the_end(), &sentences(moves), None);
        let reason = verdict.reason.unwrap();
        assert_eq!(verdict.line, line, "{moves}: {reason}");
        assert!(phrases.iter().all(|phrase| reason.contains(phrase)), "{moves}: {reason}");
    }
}

#[test]
fn no_rule_is_blamed_that_would_not_lead_to_the_square() {
    let start = game("rules: basic\nplayers: [Jane, Ben]\nladders: {3: 12, 12: 24}");
    for (text, wrong) in [
        ("Jane rolled a 3,3 and moved from 0 to 6", "chain"),
        ("Jane rolled a 3 and moved from 0 to 9", "Rule: When a snake"),
        ("Jane rolled 4 from 0 to 4\nBen rolled 2 from 4 to 6", "Pieces start"),
        ("Jane rolled 3 from 24 to 24", "Pieces start"),
    ] {
        let reason = judge(&start, text, None).reason.unwrap();
        assert!(!reason.contains(wrong), "{text}: {reason}");
    }
}

#[test]
fn a_throw_of_several_rolls_may_be_listed() {
    let start = game("rules: classic\nplayers: [{name: Jane, square: 90}, Ben]\nsnakes: {}");
    for roll in ["6-4", "6, 4", "[6] and a [4]", "6 + 4 = 10", "10 (6+4)"] {
        assert!(
            judge(&start, &format!("Jane rolled a {roll} and moved from 90 to 100"), None).legal,
            "{roll}"
        );
    }
    assert!(!judge(&start, "Jane rolled a 5, 5 and moved from 90 to 100", None).legal);
}

/// What is wrong with the die if `choose` gives each value, from the last one and the square.
fn die_fault(
    rolls: usize,
    mut choose: impl FnMut(u8, &dyn Fn(u8) -> bool) -> u8,
) -> Option<String> {
    let start = game(include_str!("../../../scenarios/own-dice/chains.yaml"));
    let (die, mut value, mut square) = (FairDie::new(Rules::BASIC), 0, 0);
    let rolls: Vec<Roll> = (0..rolls)
        .map(|_| {
            let from = Square::new(square);
            let at = |value| start.board().at(Square::new(square + value));
            value = choose(value, &|value| at(value).is_none_or(|at| at.leads_to().is_none()));
            square = (square + value) % 94;
            die.roll(&start, from, value)
        })
        .collect();
    die.fault(&rolls, 1).as_ref().map(crate::grader::gradebook::unfairness)
}

#[test]
fn a_die_fails_when_chance_cannot_explain_it() {
    let mut chance = Chance::new(1);
    let mut fair = |faces| 1 + chance.below(faces) as u8;
    // 12 x (5/6)^n falls below one in a billion at 128.
    assert_eq!(die_fault(127, |_, _| fair(5)), None);
    assert!(die_fault(128, |_, _| fair(5)).unwrap().contains("never showed a 6 in 128"));
    assert!(
        die_fault(60, |_, _| if fair(10) > 3 { 6 } else { fair(6) }).unwrap().contains("were a 6")
    );
    assert!(
        die_fault(40, |last, _| last % 6 + 1).unwrap().contains("the one before it (1 2 3 4 5 6 1")
    );
    let mut faces = (0..).map(|roll| [2, 5, 1, 3, 4][roll / 50]);
    let stuck = die_fault(250, |_, _| faces.next().unwrap()).unwrap();
    assert!(stuck.contains("changed only 4 times") && !stuck.contains("range"), "{stuck}");
    let avoiding =
        die_fault(150, |_, is_safe| (0..50).map(|_| fair(6)).find(|&v| is_safe(v)).unwrap_or(1));
    assert!(avoiding.unwrap().contains("0 landed on"));
    for rolls in (0..300).map(|trial| 10 * trial) {
        assert_eq!(die_fault(rolls, |_, _| fair(6)), None);
    }
}

#[test]
fn fair_dice_pass_under_every_option_however_often_a_game_repeats() {
    let mut judged = 0;
    for seed in 0..150 {
        let start = Chance::new(seed).game(40);
        let games =
            [0, 1, 2, 3].into_iter().chain([1; 30]).filter_map(|game| transcript(&start, game));
        let games: Vec<_> =
            games.map(|(text, _)| judge(&start, &text, None).evidence.rolls).collect();
        let rolls = new_rolls(games.iter().map(Vec::as_slice));
        assert!(rolls.len() <= games.iter().take(4).map(Vec::len).sum());
        assert_eq!(FairDie::new(start.rules()).fault(&rolls, 1), None, "seed {seed}");
        judged += rolls.len();
    }
    assert!(judged > 10_000);
}

#[test]
fn a_stay_without_squares_must_be_in_turn() {
    let start = game(
        "rules: basic\nplayers: [{name: Jane, square: 95}, {name: Ben, square: 97}]\nsnakes: {}",
    );
    let line = |middle: &str, last: &str| {
        judge(
            &start,
            &format!("Jane rolled 1 from 95 to 96\n{middle}\nJane rolled 4 from 96 to 100\n{last}"),
            None,
        )
        .line
    };
    assert_eq!(line("Ben rolled 5 and cannot move", "Ben rolled 1 time and did not win"), None);
    assert_eq!(line("Ben rolled 5 and cannot move\nBen rolled 4 and cannot move", ""), Some(3));
    assert_eq!(line("Ben rolled 5 and cannot move", "Ben rolled 6 and cannot move"), Some(4));
    assert_eq!(line("Ben rolled 3 and cannot move", ""), Some(2));
}

#[test]
fn spacing_and_brackets_within_a_name_do_not_matter() {
    for name in ["Player 1", "Player1"] {
        let start = game(&format!(
            "rules: basic\nplayers: [{{name: {name}, square: 95}}, Player 11]\nsnakes: {{}}"
        ));
        for printed in ["Player [1]", "player1", "Player 11 waits. EnterPlayer 1"] {
            assert!(
                judge(&start, &format!("{printed} rolled 5 from 95 to 100"), None).legal,
                "{printed}"
            );
        }
    }
}

#[test]
fn what_follows_tells_a_double_from_another_six() {
    let start = game(
        "rules: {dice_count: 2, overshoot: win, ends: first}\nplayers: [{name: Jane, square: 88}, Ben]\nsnakes: {}",
    );
    for (moves, line) in [
        ("Jane 6 88 94, Jane 7 94 100", None),
        ("Jane 6 88 94, Ben 3 1 4, Jane 7 94 100", None),
        ("Jane 5 88 93, Jane 7 93 100", Some(2)),
        ("Jane 2 88 90, Ben 3 1 4, Jane 10 90 100", Some(2)),
        ("Jane 3,3 88 94, Jane 7 94 100", None),
        ("Jane 2,4 88 94, Jane 7 94 100", Some(2)),
        ("Jane 1 88 89", Some(1)),
    ] {
        let verdict = judge(&start, &sentences(moves), None);
        assert_eq!((verdict.line, verdict.legal), (line, line.is_none()), "{moves}");
    }
}

use super::*;
use crate::game::{Die, Face};
use crate::grading::plain_text;
use crate::sample::{Chance, play};
use crate::scenario::Scenario;

fn game(yaml: &str) -> Game {
    format!("{yaml}\nrolls: []").parse::<Scenario>().unwrap().game().clone()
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
        assert_eq!(verdict.legal, verdict.reason.is_none());
        assert!(verdict.line.is_none_or(|line| line <= text.lines().count()));
        assert!(
            !verdict.reason.iter().flat_map(|r| r.chars()).any(|c| c.is_control() && c != '\n')
        );
        illegal += usize::from(!verdict.legal);
    }
    assert!(illegal > 500);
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
        "Jane rolled a 5 but can’t move from 98",
        "Jane rolled a 5, did not move from 98, and needs 2 to reach 100",
        "Jane rolled a 5 and stays at 98",
        "Jane rolled a 5 and moved from 98 to 98\nJane rolled a 5 and cannot move",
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
fn each_common_mistake_is_named() {
    let cases: [(&str, Option<usize>, &[&str]); 16] = [
        ("Jane 1 94 50", Some(1), &["95 (the end of the walk) or 97", "follow the chain"]),
        (
            "Jane 1 94 95,Ben 2 0 2,Jane 3 50 53",
            Some(3),
            &["from square 97, after line 1", "follow the chain"],
        ),
        ("Jane 1 94 95,Ben 2 0 2,Jane 3 95 98", Some(3), &["slides down"]),
        ("Jane 4 94 98,Ben 2 0 2", Some(2), &["walks or climbs"]),
        ("Jane 6 94 100,Ben 2 0 2", Some(2), &["after the win"]),
        ("Jane 3 94 97,Ben 2 0 2,Jane 5 97 102", Some(3), &["does not move the piece"]),
        ("Jane 3 94 97,Ben 2 0 2,Jane 4 97 100", Some(3), &["legal with --overshoot win"]),
        ("Jane 3 94 97,Ben 2 1 3,Jane 3 97 100", Some(2), &["square 0", "legal with --start 1"]),
        ("Ben 2 0 2", Some(1), &["a move by Jane", "seat order"]),
        ("Jane 1 94 -45", Some(1), &["negative"]),
        ("Jane 3 94 97,Ben 2 0 2,Ben 1 2 3", Some(3), &["printed nothing for an overshoot"]),
        ("Jane 3 94 97,Ben 2 0 2", None, &["printed nothing for the winning move"]),
        ("Jane 3 94 97,Ben 6 0 6,Ben 1 6 7,Jane 3 97 100", Some(3), &["legal with --sixes again"]),
        (
            "Jane 3 94 97,Ben 8 0 8,Jane 3 97 100",
            Some(2),
            &["can give, not 8", "legal with --sixes sum"],
        ),
        ("Jane 0 94 94", Some(1), &["start at 0"]),
        (
            "Player1 3 94 97",
            None,
            &["No move lines", "(Jane or Ben)", "line 1, which has none of those names"],
        ),
    ];
    for (moves, line, phrases) in cases {
        let sentence = |short: &str| {
            let [name, value, from, to] = short.split(' ').collect::<Vec<_>>()[..] else {
                panic!()
            };
            format!("{name} rolled a {value} and moved from {from} to {to}\n")
        };
        let verdict =
            judge(&near_the_end(), &moves.split(',').map(sentence).collect::<String>(), None);
        let reason = verdict.reason.unwrap();
        assert_eq!(verdict.line, line, "{moves}: {reason}");
        assert!(phrases.iter().all(|phrase| reason.contains(phrase)), "{moves}: {reason}");
    }
}

#[test]
fn a_missing_face_counts_from_the_124th_roll() {
    let start = game("rules: basic\nplayers: [{name: Jane, square: 99}]\nsnakes: {}");
    let missing = |rolls: usize| {
        let misses = (1..rolls).map(|roll| format!("Jane rolled {} from 99 to 99\n", 2 + roll % 4));
        let text = misses.collect::<String>() + "Jane rolled 1 from 99 to 100";
        judge(&start, &text, None).evidence.missing_faces(Die::STANDARD)
    };
    assert_eq!(missing(123), []);
    assert_eq!(missing(124), [Face::SIX]);
}

#[test]
fn a_repeated_game_is_no_new_evidence_about_the_die() {
    let start = game("rules: basic\nplayers: [{name: Jane, square: 99}]\nsnakes: {}");
    let evidence = |first: usize, rolls: usize| {
        let misses = (first..first + rolls - 1)
            .map(|roll| format!("Jane rolled {} from 99 to 99\n", 2 + roll % 4));
        judge(&start, &(misses.collect::<String>() + "Jane rolled 1 from 99 to 100"), None).evidence
    };
    let mut all = Evidence::default();
    [(0, 50), (0, 50), (0, 70), (1, 30)]
        .iter()
        .for_each(|&(first, rolls)| all.merge(&evidence(first, rolls)));
    assert_eq!(all.rolls(), 100);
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
fn a_die_from_0_to_5_is_not_taken_for_summed_sixes() {
    let text = "Jane rolled 0 from 94 to 94\nBen rolled 2 from 0 to 2\nJane rolled 4 from 94 to 98";
    assert!(!judge(&near_the_end(), text, None).reason.unwrap().contains("variation"));
}

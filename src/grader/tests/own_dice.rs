//! Which games count, for a program that rolls its own dice.

use super::recorded::*;
use crate::game::Dice;
use crate::grader::gradebook::in_words;
use crate::grader::marks::Standing::{self, Marked, NeedsALook};
use crate::grader::programs::{Ending, Run, Stream};
use crate::grader::suite::{Suite, Task};
use crate::grader::trials::Plan;
use crate::sample::Chance;

const GAME: &str = "{rules: {preset: basic, start: 1, items: true}, players: [Ana, Ben], snakes: {52: 33}, ladders: {9: 30, 48: 69}, sticks: [40]}";
const STICK: &str = "Do you want to use your big stick? (y/n)";

/// Legal games, in which a big stick is used or is not.
fn games(suite: &Suite, uses_a_stick: bool) -> impl Iterator<Item = String> {
    let all = (0..).map(|seed| transcript(&suite.tests[0].game, Dice::seeded(seed)));
    all.filter(move |text| text.contains("used a big stick") == uses_a_stick)
}

/// A game in which the big stick does nothing.
fn with_useless_stick(suite: &Suite) -> String {
    let no_items = GAME.replace("items: true", "items: false").parse::<crate::Scenario>().unwrap();
    let uses_one =
        |&seed: &u64| transcript(&suite.tests[0].game, Dice::seeded(seed)).contains("used a big");
    transcript(no_items.game(), Dice::seeded((0..).find(uses_one).unwrap()))
}

/// The status, whether the test passed, and what the teacher is told.
fn verdict(suite: &Suite, runs: &[Made]) -> (Standing, bool, String) {
    let marks = marks(suite, runs);
    let words = serde_json::to_string(&in_words(&Default::default(), &marks, suite)).unwrap();
    (marks.standing, marks.results[0].outcome.has_passed(), words)
}

#[test]
fn a_fault_is_put_down_to_our_answer_only_if_other_games_met_the_same_situation() {
    let suite = &scenarios(Task::INTERACTIVE, &[GAME]);
    let made = |text: String, questions: &[&str], plan: &Plan| {
        Made::new(0, Run::printing(text)).asking(suite, questions, plan.clone())
    };
    let bad = made(with_useless_stick(suite), &[STICK], &Plan::default());
    let others = Vec::from_iter((1..).zip(bad.talk.alternatives()).map(|(way, it)| Plan {
        way,
        dialogue: it.dialogue,
        is_experiment: true,
    }));
    let in_use = Plan { is_experiment: false, ..others[0].clone() };
    let ten = |uses_a_stick: bool, plan: &Plan| {
        let questions = if uses_a_stick { &[STICK][..] } else { &[] };
        Vec::from_iter(games(suite, uses_a_stick).take(10).map(|it| made(it, questions, plan)))
    };
    let bad_again =
        Vec::from_iter(others.iter().map(|it| made(with_useless_stick(suite), &[STICK], it)));
    for (case, later, status, passes, phrase) in [
        ("nothing else was tried", vec![], NeedsALook, false, "Expected: a move from square 79"),
        ("no other game used a stick", ten(false, &in_use), NeedsALook, false, "may be the cause"),
        ("too few games", ten(true, &in_use)[..3].to_vec(), NeedsALook, false, "may be the cause"),
        ("the same answers", ten(true, &Plan::default()), NeedsALook, false, "may be the cause"),
        ("another answer clears it", ten(true, &in_use), Marked, true, "Answered"),
        ("every answer shows it", bad_again, Marked, false, "Expected: a move from square 79"),
    ] {
        let said = verdict(suite, &[vec![bad.clone()], later].concat());
        assert!(
            (said.0, said.1) == (status, passes) && said.2.contains(phrase),
            "{case}: {said:?}"
        );
    }
}

#[test]
fn a_bad_ending_counts_and_is_called_what_it_is() {
    for (task, status) in [(Task::OwnDice, Marked), (Task::INTERACTIVE, NeedsALook)] {
        let suite = &scenarios(task, &[GAME]);
        let good =
            Vec::from_iter(games(suite, false).take(9).map(|it| Made::new(0, Run::printing(it))));
        for (ending, phrase) in [
            (timeout(false), "timed out"),
            (Ending::Flooded(Stream::Output), "flooded standard output"),
            (exit(3), "exited with status 3"),
        ] {
            let said = verdict(suite, &[&[Made::new(0, ended("", ending))], &good[..]].concat());
            assert!((said.0, said.1) == (status, false) && said.2.contains(phrase), "{said:?}");
        }
        // A run is set aside only if the machine was seen to fail.
        let disturbed = Made::new(0, ended("", Ending::GraderFailed("no memory".into())));
        assert!(verdict(suite, &[&[disturbed], &good[..]].concat()).1);
    }
}

#[test]
fn a_die_that_looks_uneven_needs_a_look_until_more_games_decide() {
    let suite = &scenarios(Task::OwnDice, &[GAME]);
    let mut chance = Chance::new(1);
    let loaded = |_| {
        let rolls = (0..2000).map(|_| chance.pick(&[1, 2, 3, 4, 5, 6, 6]));
        Made::new(0, Run::printing(transcript(&suite.tests[0].game, Dice::listed(rolls))))
    };
    let games = Vec::from_iter((0..30).map(loaded));
    let mut verdicts = Vec::from_iter((1..30).map(|count| verdict(suite, &games[..count])));
    verdicts.dedup_by_key(|it| (it.0, it.1));
    let [.., doubtful, unfair] = &verdicts[..] else { panic!("{verdicts:?}") };
    assert!(doubtful.0 == NeedsALook && doubtful.2.contains("look uneven"), "{doubtful:?}");
    assert!(
        (unfair.0, unfair.1) == (Marked, false) && unfair.2.contains("are uneven"),
        "{unfair:?}"
    );
}

#[test]
fn a_good_game_that_was_answered_in_the_same_way_never_excuses_a_failed_one() {
    for task in [Task::OwnDice, Task::INTERACTIVE] {
        let (suite, mut failures) = (&scenarios(task, &[GAME]), 0);
        let legal = Vec::from_iter(games(suite, true).take(6).chain(games(suite, false).take(6)));
        for seed in 0..40 {
            let mut chance = Chance::new(seed);
            let made = |run, chance: &mut Chance| {
                let asked = &["Press Enter to roll", STICK][..chance.below(3)];
                // The number of a way says nothing. Only the answers do.
                let plan = Plan { way: chance.below(2), ..Plan::default() };
                Made::new(0, run).asking(suite, asked, plan)
            };
            let first = made(spoilt(&legal[chance.below(legal.len())], &mut chance), &mut chance);
            if verdict(suite, std::slice::from_ref(&first)).1 {
                continue;
            }
            let mut all = vec![first];
            all.extend(
                legal.iter().chain(&legal).map(|it| made(Run::printing(it.clone()), &mut chance)),
            );
            shuffle(&mut all, &mut chance);
            assert!(!verdict(suite, &all).1, "{task:?}, seed {seed}");
            failures += 1;
        }
        assert!(failures > 5, "{failures}");
    }
}

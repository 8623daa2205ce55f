use std::collections::BTreeMap;

use super::*;
use crate::game::{Dice, Game, RuleOption};
use crate::sample::Chance;

/// A crowded game, and the rolls of its first moves.
fn scenario(seed: u64) -> (Game, Vec<u8>) {
    let mut chance = Chance::new(seed);
    let squares = chance.pick(&[10, 14, 25, 40]);
    let (game, mut dice) = (chance.game(squares), Dice::seeded(seed));
    for _ in 0..chance.pick(&[8, 30, 90]) {
        dice.throw(game.rules()).unwrap();
    }
    (game, dice.rolled().to_vec())
}

#[test]
fn the_right_steps_play_as_the_game_does() {
    for seed in 0..1000 {
        let (game, rolls) = scenario(seed);
        let stepped = Played::by(GameWithMistakes::through_steps(&game), &rolls);
        let (mut engine, mut dice) = (game.clone(), Dice::listed(rolls));
        let events: Vec<_> =
            std::iter::from_fn(|| engine.make_move(&mut dice).ok()).flatten().collect();
        assert!(
            stepped.events().eq(&events) && stepped.closing() == engine.closing(),
            "seed {seed}"
        );
    }
}

#[test]
fn every_mistake_shows_in_some_game() {
    let mut shown = BTreeMap::new();
    // Chance seldom lands the middle player on both others, or lines up what a stick reaches.
    let rare = [
        "{players: [{square: 97}, {square: 94}, {square: 97}], snakes: {}, rolls: [5, 3]}",
        "{players: [{sticks: 1}], ladders: {4: 20}, snakes: {20: 9}, rolls: [3]}",
        "{players: [{sticks: 2}], ladders: {4: 20, 30: 50}, rolls: [3]}",
    ];
    let rare = rare.map(|text| text.parse::<crate::Scenario>().unwrap());
    let rare = rare.map(|scenario| (scenario.game().clone(), scenario.rolls().unwrap().to_vec()));
    for (game, rolls) in (0..1500).map(scenario).chain(rare) {
        let right = Played::right(&game, &rolls);
        for mistake in catalogue(game.rules(), None) {
            // Options that add a rule have nothing to show it on, such as items on a bare board.
            let adds_items = mistake.option() == Some(RuleOption::Items(true));
            let shows =
                shown.entry(mistake.as_if.replace("a double", "a six")).or_insert(adds_items);
            *shows = *shows || right.shows(&game, &rolls, &[&mistake]) != Shows::Nowhere;
        }
    }
    let never: Vec<_> =
        shown.iter().filter(|(_, shows)| !**shows).map(|(words, _)| words).collect();
    assert!(never.is_empty() && shown.len() >= 100, "of {}: {never:#?}", shown.len());
}

#[test]
fn an_explanation_reproduces_the_output_with_no_more_mistakes_than_were_made() {
    let (mut explained, mut wrong) = (0, 0);
    for seed in 0..300 {
        let (game, rolls) = scenario(seed);
        let (mut chance, all) = (Chance::new(seed), catalogue(game.rules(), None));
        let right = Played::right(&game, &rolls);
        let visible: Vec<_> =
            all.iter().filter(|m| right.shows(&game, &rolls, &[m]) != Shows::Nowhere).collect();
        let mut planted: Vec<&Mistake> = Vec::new();
        for _ in 0..(1 + chance.below(3)).min(visible.len()) {
            let mistake = chance.pick(&visible);
            if planted.iter().all(|other| !other.clashes_with(mistake)) {
                planted.push(mistake);
            }
        }
        let lines = |mistakes: &[&Mistake]| {
            Played::with(&game, &rolls, mistakes)
                .map_or(Vec::new(), |played| played.lines().collect())
        };
        let output: Vec<String> = lines(&planted);
        let mismatch = |mistakes: &[&Mistake]| {
            let lines = lines(mistakes);
            (lines != output).then(|| lines.iter().zip(&output).take_while(|(a, b)| a == b).count())
        };
        wrong += usize::from(mismatch(&[]).is_some());
        if let Some(explanation) = explain(&all, mismatch) {
            assert_eq!(lines(&explanation.mistakes()), output, "seed {seed}");
            assert!(planted.len() > 1 || explanation.suspects.len() == 1, "seed {seed}");
            explained += 1;
        }
    }
    assert!(wrong > 250 && explained * 10 > wrong * 8, "{explained} of {wrong}");
}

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
        "{players: [{sticks: 1, biscuits: 1}], ladders: {7: 20}, snakes: {30: 9}, rolls: [6]}",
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
    assert!(never.is_empty() && shown.len() >= 200, "of {}: {never:#?}", shown.len());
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

#[test]
fn a_mistake_is_skipped_only_where_it_cannot_show() {
    for seed in 0..60 {
        let (game, rolls) = scenario(seed);
        let right = Played::right(&game, &rolls);
        for mistake in catalogue(game.rules(), None) {
            let quickly = [Shows::InMoves, Shows::InClosing, Shows::InEvents]
                .into_iter()
                .find(|&place| right.shows_as(place, &game, &rolls, &[&mistake]));
            let in_full = right.shows(&game, &rolls, &[&mistake]);
            assert_eq!(quickly.unwrap_or(Shows::Nowhere), in_full, "{seed}: {}", mistake.as_if);
        }
    }
}

#[test]
fn a_player_with_a_shared_store_feeds_the_biscuit_of_another() {
    let text = "{players: [Jane, {name: Ben, biscuits: 1}], snakes: {4: 2}, rolls: [3, 3]}";
    let scenario = text.parse::<crate::Scenario>().unwrap();
    let all = catalogue(scenario.game().rules(), None);
    let shared = all.iter().find(|it| it.as_if.ends_with("shared one store of biscuits")).unwrap();
    let played = Played::with(scenario.game(), scenario.rolls().unwrap(), &[shared]).unwrap();
    let lines = Vec::from_iter(played.lines());
    assert_eq!(lines[1], "[Jane] fed a biscuit to the snake on square [4].");
    assert_eq!(lines[3], "[Ben] slid down a snake from square [4] to [2].");
}

//! What a program's legal games have shown, and what they have not.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Die, Event, Face, Game, Keyword, Throw};
use crate::render::Rule;

/// A fair die fails less often than this.
const FALSE_ALARM: f64 = 1e-9;
/// Games that agree for this many moves are taken to have had the same seed.
const OPENING_MOVES: usize = 12;

/// The rules met and the faces shown in some games with one kind of die.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    rules: BTreeSet<Rule>,
    faces: BTreeSet<Face>,
    /// How many rolls the longest game with each opening had. A program seeded from the clock
    /// repeats its rolls for a second, and a repeat says nothing new about its die.
    games: BTreeMap<Vec<u8>, usize>,
}

impl Evidence {
    /// Adds a legal move to the evidence of one game. A move line gives only the value, which with
    /// summed sixes and a big die may come from several of the `possible` throws. All their faces
    /// get the benefit of the doubt.
    pub(super) fn add_move(&mut self, events: &[Event], throw: Throw, possible: &[Throw]) {
        self.rules.extend(Rule::met_in(events));
        let alike = possible.iter().filter(|other| other.value() == throw.value());
        self.faces.extend(alike.flat_map(Throw::faces));
        let (mut opening, rolls) = self.games.pop_first().unwrap_or_default();
        opening.extend((opening.len() < OPENING_MOVES).then_some(throw.value()));
        self.games.insert(opening, rolls + throw.faces().len());
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.rules.extend(&other.rules);
        self.faces.extend(&other.faces);
        for (opening, &rolls) in &other.games {
            let longest = self.games.entry(opening.clone()).or_default();
            *longest = rolls.max(*longest);
        }
    }

    /// How many rolls there were, without the games that only repeat the start of another.
    pub(crate) fn rolls(&self) -> usize {
        // In sorted order, an opening comes just before one that goes on from it.
        let next_openings = self.games.keys().skip(1).map(Some).chain([None]);
        let games = self.games.iter().zip(next_openings);
        games
            .filter(|((opening, _), next)| !next.is_some_and(|next| next.starts_with(opening)))
            .map(|((_, rolls), _)| rolls)
            .sum()
    }

    /// The rules of `game` that come up by chance, and never did.
    pub(crate) fn unmet(&self, game: &Game) -> impl Iterator<Item = Rule> {
        let comes_up_by_chance = |rule: &Rule| {
            !matches!(rule, Rule::Start | Rule::Turns | Rule::Walk | Rule::Ending | Rule::Points)
        };
        Rule::all()
            .filter(comes_up_by_chance)
            .filter(|rule| rule.is_in_force(game) && !self.rules.contains(rule))
    }

    /// The faces never shown, once there are too many rolls for that to be chance.
    ///
    /// A fair die misses one given face with the chance (1 - 1/faces)^rolls, and some face with at
    /// most `faces` times that. For six faces, that falls below one in a billion at 124 rolls.
    pub(crate) fn missing_faces(&self, die: Die) -> Vec<Face> {
        let faces = f64::from(die.faces());
        let by_chance = faces * (1.0 - 1.0 / faces).powf(self.rolls() as f64);
        die.each_face()
            .filter(|face| by_chance < FALSE_ALARM && !self.faces.contains(face))
            .collect()
    }
}

//! A record of where pieces went after landing on each square, on a board that the program made.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::game::{BigStick, Rules};
use crate::grader::reading::ObservedMove;
use crate::rulebook::Rule;

pub(crate) const STICK: i32 = BigStick::LENGTH as i32;

/// The squares that pieces went to after landing on one square. If a piece stayed, the key is that
/// same square.
pub(crate) type Ends = BTreeMap<i32, Sightings>;

/// For each square that a piece landed on, the squares that the piece went to next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Map(pub(crate) BTreeMap<i32, Ends>);

/// How often, and on which output lines, a piece went from one particular square to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sightings {
    pub(crate) count: usize,
    /// For pieces that stayed on the square: how many had arrived by a snake or a ladder.
    pub(crate) by_a_jump: usize,
    pub(crate) first_line: usize,
    pub(crate) last_line: usize,
    /// True if the jump is certainly a single snake or ladder, with no chain and no big stick.
    pub(crate) is_single: bool,
}

/// A snake, a ladder or a chain of them.
pub(crate) struct Jump {
    pub(crate) from: i32,
    pub(crate) to: i32,
    pub(crate) seen: Sightings,
}

/// The snakes and ladders that were seen. A chain that was printed as a single jump counts as one
/// snake or ladder.
#[derive(Clone, Serialize, serde::Deserialize)]
pub(crate) struct SeenBoard {
    snakes: BTreeMap<i32, i32>,
    ladders: BTreeMap<i32, i32>,
}

impl Map {
    /// Notes a move whose walk ended on `walked`, and whose piece came to rest on `rest`.
    pub(crate) fn note(&mut self, seen: &ObservedMove, walked: i32, rest: i32, rules: Rules) {
        // A later line with exactly two numbers, the piece's square and a new square, describes one
        // snake or ladder.
        let mut path = vec![walked];
        for line in seen.mentions.chunk_by(|a, b| a.line == b.line) {
            if let [start, end] = line
                && start.line != seen.line
                && Some(&start.value) == path.last()
                && end.value != start.value
            {
                path.push(end.value);
            }
        }
        let is_told = path.last() == Some(&rest);
        if !is_told {
            path = vec![walked, rest];
            path.dedup();
        }
        let mut has_climbed = false;
        for hop in path.windows(2) {
            let may_be_a_stick = rules.items() && has_climbed && hop[1] == hop[0] + STICK;
            if !may_be_a_stick {
                self.add(hop[0], hop[1], seen.line, is_told || !(rules.chains() || rules.items()));
            }
            has_climbed = hop[1] > hop[0];
        }
        if path.len() == 1 || rules.chains() {
            self.add(rest, rest, seen.line, true).by_a_jump += usize::from(path.len() > 1);
        }
    }

    fn add(&mut self, from: i32, to: i32, line: usize, is_single: bool) -> &mut Sightings {
        let first =
            Sightings { count: 0, by_a_jump: 0, first_line: line, last_line: line, is_single };
        let seen = self.0.entry(from).or_default().entry(to).or_insert(first);
        (seen.count, seen.last_line) = (seen.count + 1, line);
        seen.is_single &= is_single;
        seen
    }

    pub(crate) fn jumps(&self) -> impl DoubleEndedIterator<Item = Jump> {
        self.0.iter().flat_map(|(&from, ends)| {
            let elsewhere = ends.iter().filter(move |(to, _)| **to != from);
            elsewhere.map(move |(&to, &seen)| Jump { from, to, seen })
        })
    }

    pub(crate) fn seen(&self) -> SeenBoard {
        // A big stick makes a ladder look longer, so the lowest top that was seen is the real top.
        // In reverse order, the lowest top is inserted last and replaces the others.
        let jumps = self.jumps().rev().map(|jump| (jump.from, jump.to));
        let (snakes, ladders) = jumps.partition(|(from, to)| to < from);
        SeenBoard { snakes, ladders }
    }

    pub(crate) fn rules_met(&self) -> BTreeSet<Rule> {
        self.jumps().map(|it| if it.to < it.from { Rule::Snake } else { Rule::Ladder }).collect()
    }

    /// Returns how many jumps both maps have, and how many squares lead to completely different
    /// places in the two maps.
    pub(crate) fn compare(&self, other: &Self) -> (usize, usize) {
        let is_shared = |it: &Jump| other.0.get(&it.from).is_some_and(|to| to.contains_key(&it.to));
        let both = self.0.iter().filter_map(|(from, ends)| Some((ends, other.0.get(from)?)));
        let differ = both.filter(|(ours, theirs)| ours.keys().all(|to| !theirs.contains_key(to)));
        (self.jumps().filter(is_shared).count(), differ.count())
    }
}

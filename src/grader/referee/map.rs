//! A record of where pieces went after landing on each square, on a board that the program made.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::visit::Visit;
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
    pub(crate) first: Visit,
    pub(crate) last_line: usize,
    /// True if the jump is certainly a single snake or ladder, with no chain and no big stick.
    pub(crate) is_single: bool,
    /// True if some move printed the second square itself. Otherwise, only the start of a later move
    /// showed that square.
    pub(crate) is_printed: bool,
    /// True if each of these moves would also be explained by pieces that begin on another square.
    pub(crate) may_be_another_start: bool,
}

/// A snake, a ladder or a chain of them.
pub(crate) struct Jump {
    pub(crate) from: i32,
    pub(crate) to: i32,
    pub(crate) seen: Sightings,
}

/// The snakes and ladders that were seen. A chain that was printed as a single jump counts as one
/// snake or ladder.
#[derive(Clone, Serialize)]
pub(crate) struct SeenBoard {
    pub(crate) snakes: BTreeMap<i32, i32>,
    pub(crate) ladders: BTreeMap<i32, i32>,
}

impl Jump {
    pub(crate) fn goes_down(&self) -> bool {
        self.to < self.from
    }
}

impl Map {
    /// Notes a move whose walk ended on `visit.square`, and whose piece came to rest on `visit.end`.
    pub(crate) fn note(&mut self, seen: &ObservedMove, visit: Visit, rules: Rules) {
        let (walked, rest) = (visit.square, visit.end);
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
                self.add(
                    Visit { square: hop[0], end: hop[1], ..visit },
                    is_told || !(rules.chains() || rules.items()),
                );
            }
            has_climbed = hop[1] > hop[0];
        }
        if path.len() == 1 || rules.chains() {
            self.add(Visit { square: rest, ..visit }, true).by_a_jump +=
                usize::from(path.len() > 1);
        }
    }

    fn add(&mut self, visit: Visit, is_single: bool) -> &mut Sightings {
        let new = Sightings {
            count: 0,
            by_a_jump: 0,
            first: visit,
            last_line: visit.line,
            is_single,
            is_printed: false,
            may_be_another_start: true,
        };
        let seen = self.0.entry(visit.square).or_default().entry(visit.end).or_insert(new);
        (seen.count, seen.last_line) = (seen.count + 1, visit.line);
        seen.is_single &= is_single;
        seen.is_printed |= visit.next_line.is_none();
        seen.may_be_another_start &= visit.may_be_another_start();
        seen
    }

    /// Whether `jump` may be no snake or ladder at all, but a move that started on a wrong square.
    /// That is so for an unprinted jump, if the program prints other jumps in the same direction.
    pub(crate) fn may_be_a_wrong_start(&self, jump: &Jump) -> bool {
        let is_printed = |other: Jump| {
            other.goes_down() == jump.goes_down()
                && other.seen.is_printed
                && !other.seen.may_be_another_start
        };
        jump.seen.may_be_another_start || (!jump.seen.is_printed && self.jumps().any(is_printed))
    }

    /// The jumps that can be called snakes and ladders.
    fn sure_jumps(&self) -> impl DoubleEndedIterator<Item = Jump> {
        self.jumps().filter(|jump| !self.may_be_a_wrong_start(jump))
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
        let jumps = self.sure_jumps().rev().map(|jump| (jump.from, jump.to));
        let (snakes, ladders) = jumps.partition(|(from, to)| to < from);
        SeenBoard { snakes, ladders }
    }

    pub(crate) fn rules_met(&self) -> BTreeSet<Rule> {
        self.sure_jumps()
            .map(|it| if it.goes_down() { Rule::Snake } else { Rule::Ladder })
            .collect()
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

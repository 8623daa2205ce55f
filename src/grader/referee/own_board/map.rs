//! What each square has been seen to do, and whether any board could do all of that.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::game::{BigStick, Game, Rules};
use crate::grader::referee::told::Told;
use crate::rulebook::{Requirement, Rule};
use crate::support::text::counted;

const STICK: i32 = BigStick::LENGTH as i32;

/// The most of each thing that the board may have. `None` is no bound.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) snakes: Option<usize>,
    pub(crate) ladders: Option<usize>,
    pub(crate) biscuits: Option<usize>,
    pub(crate) sticks: Option<usize>,
}

/// For each square, each place that a piece went from it. That is the square itself if it stayed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Map(BTreeMap<i32, BTreeMap<i32, Sightings>>);

#[derive(Clone, Copy, Debug)]
struct Sightings {
    count: usize,
    /// How many of those that stayed had come by a snake or a ladder.
    by_a_jump: usize,
    first_line: usize,
    last_line: usize,
    /// Whether it is surely one snake or ladder, and not a chain or a stick.
    is_single: bool,
}

/// The snakes and ladders that were seen. A chain that was printed as one counts as one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SeenBoard {
    snakes: BTreeMap<i32, i32>,
    ladders: BTreeMap<i32, i32>,
}

/// The line at which it showed, the rule, and what was due.
type Contradiction = (usize, Requirement, String);

impl Map {
    /// Notes a move whose walk ended on `walked`, and whose piece came to rest on `rest`.
    pub(super) fn note(&mut self, told: &Told, walked: i32, rest: i32, rules: Rules) {
        // A later line with both ends tells of one jump.
        let mut path = vec![walked];
        for line in told.numbers.chunk_by(|a, b| a.0 == b.0).filter(|line| line[0].0 != told.line) {
            if let [(_, start, _), (_, end, _)] = *line
                && Some(&start) == path.last()
                && end != start
            {
                path.push(end);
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
                self.add(hop[0], hop[1], told.line, is_told || !(rules.chains() || rules.items()));
            }
            has_climbed = hop[1] > hop[0];
        }
        if path.len() == 1 || rules.chains() {
            self.add(rest, rest, told.line, true).by_a_jump += usize::from(path.len() > 1);
        }
    }

    fn add(&mut self, from: i32, to: i32, line: usize, is_single: bool) -> &mut Sightings {
        let first =
            Sightings { count: 0, by_a_jump: 0, first_line: line, last_line: line, is_single };
        let seen = self.0.entry(from).or_default().entry(to).or_insert(first);
        *seen = Sightings {
            count: seen.count + 1,
            last_line: line,
            is_single: seen.is_single && is_single,
            ..*seen
        };
        seen
    }

    fn jumps(&self) -> impl Iterator<Item = (i32, i32, Sightings)> {
        let each = self
            .0
            .iter()
            .flat_map(|(&from, ends)| ends.iter().map(move |(&to, &seen)| (from, to, seen)));
        each.filter(|(from, to, _)| from != to)
    }

    pub(crate) fn seen(&self) -> SeenBoard {
        // Where a stick has made a ladder longer, the lower end is the ladder's own.
        let ends = |goes_down: bool| {
            let jumps: Vec<_> =
                self.jumps().filter(|(from, to, _)| (to < from) == goes_down).collect();
            jumps.into_iter().rev().map(|(from, to, _)| (from, to)).collect()
        };
        SeenBoard { snakes: ends(true), ladders: ends(false) }
    }

    pub(crate) fn rules_met(&self) -> BTreeSet<Rule> {
        self.jumps()
            .map(|(from, to, _)| if to < from { Rule::Snake } else { Rule::Ladder })
            .collect()
    }

    pub(super) fn leads_to_from_near(&self, square: i32, reach: i32, end: i32) -> bool {
        self.jumps().any(|(from, to, _)| to == end && (square + 1..=square + reach).contains(&from))
    }

    /// How many jumps two games share, and on how many squares they plainly differ.
    pub(crate) fn compare(&self, other: &Self) -> (usize, usize) {
        let shared = self
            .jumps()
            .filter(|(from, to, _)| other.0.get(from).is_some_and(|ends| ends.contains_key(to)))
            .count();
        let both = self.0.iter().filter_map(|(from, ends)| Some((ends, other.0.get(from)?)));
        (
            shared,
            both.filter(|(ours, theirs)| ours.keys().all(|to| !theirs.contains_key(to))).count(),
        )
    }

    pub(super) fn contradictions(&self, game: &Game, bounds: Bounds) -> Vec<Contradiction> {
        let (rules, mut found) = (game.rules(), Vec::new());
        // The fewest biscuits and sticks that explain it all, and the line where each last rose.
        let (mut fed, mut used) = ((0, 0), (0, 0));
        for (&square, ends) in &self.0 {
            let pairs =
                ends.iter().flat_map(|low| ends.range(low.0 + 1..).map(move |high| (low, high)));
            let mut is_fed = false;
            for ((&low, a), (&high, b)) in pairs {
                let may_be_a_chain =
                    rules.items() && rules.chains() && !(a.is_single && b.is_single);
                if rules.items() && (high == square || (low == square && may_be_a_chain)) {
                    is_fed = true;
                } else if rules.items() && low > square && high == low + STICK && !b.is_single {
                    let fewest = if rules.chains() { a.count.min(b.count) } else { b.count };
                    used = (used.0 + fewest, used.1.max(a.last_line.max(b.last_line)));
                } else if !may_be_a_chain {
                    let (earlier, seen, later) =
                        if a.first_line < b.first_line { (low, a, b) } else { (high, b, a) };
                    let last = i32::from(game.board().last().number());
                    let rule = match high {
                        _ if rules.items() && high == last && low + STICK > last => Rule::StickKept,
                        _ if ends.get(&square).is_some_and(|it| it.by_a_jump == it.count) => {
                            Rule::Chain
                        }
                        _ if low < square => Rule::Snake,
                        _ => Rule::Ladder,
                    };
                    let did = if earlier == square {
                        "had nothing on it".into()
                    } else {
                        format!("led to {earlier}")
                    };
                    found.push((
                        later.first_line,
                        rule.into(),
                        format!(
                            "the same as at line {}, where square {square} {did}",
                            seen.first_line
                        ),
                    ));
                    break;
                }
            }
            if let Some(stays) = ends.get(&square).filter(|_| is_fed) {
                fed = (
                    fed.0 + stays.count,
                    ends.values().map(|seen| seen.last_line).fold(fed.1, usize::max),
                );
            }
        }

        let held = |count: fn(&crate::game::Player) -> usize| {
            game.players().iter().map(count).sum::<usize>()
        };
        let items = [
            (
                fed,
                bounds.biscuits.map(|most| most + held(crate::game::Player::biscuits)),
                // A missed chain looks just like a biscuit, so only the snake can be named.
                Rule::Snake,
                ("a piece stayed on a snake's head", "biscuit"),
            ),
            (
                used,
                bounds
                    .sticks
                    .filter(|_| !rules.chains())
                    .map(|most| most + held(crate::game::Player::big_sticks)),
                Rule::BigStick,
                ("a ladder went 10 further", "big stick"),
            ),
        ];
        for ((count, line), most, rule, (what, item)) in items {
            if let Some(most) = most.filter(|&most| count > most) {
                found.push((
                    line,
                    rule.into(),
                    format!(
                        "no more than {}, but {what} {}",
                        counted(most, item),
                        counted(count, "time")
                    ),
                ));
            }
        }
        for (goes_down, most, link) in
            [(true, bounds.snakes, "snake"), (false, bounds.ladders, "ladder")]
        {
            let (count, line) = self.fewest_links(goes_down, rules);
            if let Some(most) = most.filter(|&most| count > most) {
                found.push((
                    line,
                    Requirement::RandomBoard,
                    format!("no more than {}, but this game needs {count}", counted(most, link)),
                ));
            }
        }
        found
    }

    /// The fewest snakes, or ladders, that the jumps need, and the line of the last to be seen.
    fn fewest_links(&self, goes_down: bool, rules: Rules) -> (usize, usize) {
        let jumps = || self.jumps().filter(|(from, to, _)| (to < from) == goes_down);
        let singles: BTreeSet<i32> =
            jumps().filter(|jump| jump.2.is_single || !rules.chains()).map(|jump| jump.0).collect();
        // Chains may share a link, but not if they end apart. Only a square that always did the
        // same is counted, as an item may have changed the others.
        let steady = jumps().filter(|jump| {
            self.0[&jump.0].len() == 1 && !self.jumps().any(|other| other.0 == jump.1)
        });
        let mut ends: BTreeSet<i32> = steady.map(|jump| jump.1).collect();
        if rules.items() {
            ends = ends.iter().copied().filter(|end| !ends.contains(&(end - STICK))).collect();
        }
        (singles.len().max(ends.len()), jumps().map(|jump| jump.2.first_line).max().unwrap_or(1))
    }
}

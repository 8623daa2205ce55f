//! Whether any board could do all that the squares have been seen to do.

use std::collections::BTreeSet;

use crate::game::{Game, Player, Rules};
use crate::grader::referee::fault::Diagnosis;
use crate::grader::referee::map::{Ends, Jump, Map, STICK};
use crate::rulebook::{Requirement, Rule};
use crate::scenario::BoardRequest;
use crate::support::text::counted;

/// The most of each thing that the board may have. `None` is no bound.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) snakes: Option<usize>,
    pub(crate) ladders: Option<usize>,
    pub(crate) biscuits: Option<usize>,
    pub(crate) sticks: Option<usize>,
}

/// Something that no board could explain, and the line at which it showed.
pub(super) struct Contradiction {
    pub(super) line: usize,
    pub(super) found: Diagnosis,
}

/// The fewest of one thing that explain the game, and the line where the last was needed.
#[derive(Clone, Copy, Default)]
struct Needed {
    count: usize,
    line: usize,
}

/// The items that are needed to explain why a square did different things.
#[derive(Default)]
struct Items {
    biscuits: Needed,
    sticks: Needed,
}

pub(super) fn contradictions(map: &Map, game: &Game, bounds: Bounds) -> Vec<Contradiction> {
    let mut items = Items::default();
    let squares = map.0.iter();
    let mut all: Vec<_> = squares.filter_map(|(&at, ends)| items.explain(at, ends, game)).collect();
    all.extend(items.too_many(game, bounds));
    for (goes_down, most, link) in
        [(true, bounds.snakes, "snake"), (false, bounds.ladders, "ladder")]
    {
        let Needed { count, line } = fewest_links(map, goes_down, game.rules());
        if let Some(most) = most.filter(|&most| count > most) {
            let expected =
                format!("no more than {}, but this game needs {count}", counted(most, link));
            all.push(Contradiction {
                line,
                found: Diagnosis::fact(expected, Requirement::RandomBoard),
            });
        }
    }
    all
}

impl Items {
    /// Counts the items that explain a square's different ends, until two are found that none can.
    fn explain(&mut self, square: i32, ends: &Ends, game: &Game) -> Option<Contradiction> {
        let (rules, mut is_fed, mut unexplained) = (game.rules(), false, None);
        let pairs =
            ends.iter().flat_map(|low| ends.range(low.0 + 1..).map(move |high| (low, high)));
        for ((&low, a), (&high, b)) in pairs {
            let may_be_a_chain = rules.items() && rules.chains() && !(a.is_single && b.is_single);
            if rules.items() && (high == square || (low == square && may_be_a_chain)) {
                is_fed = true;
            } else if rules.items() && low > square && high == low + STICK && !b.is_single {
                self.sticks.count += if rules.chains() { a.count.min(b.count) } else { b.count };
                self.sticks.line = self.sticks.line.max(a.last_line).max(b.last_line);
            } else if !may_be_a_chain {
                unexplained = Some(two_ends(square, ends, [low, high], game));
                break;
            }
        }
        if let Some(stays) = ends.get(&square).filter(|_| is_fed) {
            let last_lines = ends.values().map(|seen| seen.last_line);
            self.biscuits.count += stays.count;
            self.biscuits.line = last_lines.fold(self.biscuits.line, usize::max);
        }
        unexplained
    }

    /// The items that were needed more often than the board and the players have them.
    fn too_many(&self, game: &Game, bounds: Bounds) -> impl Iterator<Item = Contradiction> {
        let held = |count: fn(&Player) -> usize| game.players().iter().map(count).sum::<usize>();
        let check = |Needed { count, line }, most: Option<usize>, rule: Rule, item, what| {
            let most = counted(most.filter(|&most| count > most)?, item);
            let expected = format!("no more than {most}, but {what} {}", counted(count, "time"));
            Some(Contradiction { line, found: Diagnosis::fact(expected, rule) })
        };
        let most = bounds.biscuits.map(|most| most + held(Player::biscuits));
        // A missed chain looks just like a biscuit, so only the snake can be named.
        let fed =
            check(self.biscuits, most, Rule::Snake, "biscuit", "a piece stayed on a snake's head");
        let most = bounds.sticks.map(|most| most + held(Player::big_sticks));
        let used =
            check(self.sticks, most, Rule::BigStick, "big stick", "a ladder went 10 further");
        fed.into_iter().chain(used.filter(|_| !game.rules().chains()))
    }
}

/// Reports that `square` led to two different squares. The one that was seen later is the fault.
fn two_ends(square: i32, ends: &Ends, [low, high]: [i32; 2], game: &Game) -> Contradiction {
    let last = i32::from(game.board().last().number());
    let rule = match high {
        _ if game.rules().items() && high == last && low + STICK > last => Rule::StickKept,
        _ if ends.get(&square).is_some_and(|stays| stays.by_a_jump == stays.count) => Rule::Chain,
        _ if low < square => Rule::Snake,
        _ => Rule::Ladder,
    };
    // A walk that is one square out looks just like a very short snake or ladder.
    let may_be_a_walk = |end: i32| (end - square).abs() == 1 && !ends[&end].is_single;
    let rule = if may_be_a_walk(low) || may_be_a_walk(high) {
        Requirement::PossibleMove
    } else {
        rule.into()
    };
    let line = |end: i32| ends[&end].first_line;
    let (earlier, later) = if line(low) < line(high) { (low, high) } else { (high, low) };
    let did =
        if earlier == square { "had nothing on it".into() } else { format!("led to {earlier}") };
    let expected = format!("the same as at line {}, where square {square} {did}", line(earlier));
    Contradiction { line: line(later), found: Diagnosis::fact(expected, rule) }
}

/// The fewest snakes, or ladders, that the jumps need.
fn fewest_links(map: &Map, goes_down: bool, rules: Rules) -> Needed {
    let jumps = || map.jumps().filter(|jump| (jump.to < jump.from) == goes_down);
    let singles = jumps().filter(|jump| jump.seen.is_single || !rules.chains());
    let starts: BTreeSet<i32> = singles.map(|jump| jump.from).collect();
    // Chains that end on different squares need different last links. Only a square that always did the
    // same is counted, as an item may have changed the others.
    let is_steady =
        |it: &Jump| map.0[&it.from].len() == 1 && !map.jumps().any(|next| next.from == it.to);
    let ends: BTreeSet<i32> = jumps().filter(is_steady).map(|jump| jump.to).collect();
    let apart = ends.iter().filter(|&end| !(rules.items() && ends.contains(&(end - STICK))));
    let line = jumps().map(|jump| jump.seen.first_line).max().unwrap_or(1);
    Needed { count: starts.len().max(apart.count()), line }
}

impl BoardRequest {
    /// The bounds for a program that was told all of this.
    pub(crate) fn bounds(self) -> Bounds {
        let items = self.difficulty.map(|level| usize::from(level.recipe().items));
        let (snakes, ladders) = (self.snakes.map(usize::from), self.ladders.map(usize::from));
        Bounds { snakes, ladders, biscuits: items, sticks: items }
    }
}

//! Checking whether any board could explain all the moves that were seen.

use std::collections::BTreeSet;

use crate::game::{Game, Player, Rules};
use crate::grader::referee::fault::Diagnosis;
use crate::grader::referee::map::{Ends, Jump, Map, STICK};
use crate::rulebook::{Requirement, Rule};
use crate::scenario::BoardRequest;
use crate::support::text::counted;

/// The maximum number of snakes, ladders and items that the board may have. `None` means no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) snakes: Option<usize>,
    pub(crate) ladders: Option<usize>,
    pub(crate) biscuits: Option<usize>,
    pub(crate) sticks: Option<usize>,
}

/// Something that no board could explain, after the number of the line where it was seen.
type Contradiction = (usize, Diagnosis);

/// The smallest number of snakes, ladders, biscuits or big sticks that explains the game, and the
/// output line where the last of them was needed.
#[derive(Clone, Copy, Default)]
struct Needed {
    count: usize,
    line: usize,
}

/// The items that are needed to explain why pieces that landed on one square went to different squares.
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
            all.push((line, Diagnosis::fact(expected, Requirement::RandomBoard)));
        }
    }
    all
}

impl Items {
    /// Counts the items needed to explain why `square` led to different squares. Returns a
    /// contradiction if no item can explain two of those squares.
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

    /// Returns a contradiction for each kind of item that the game needs more of than the board and
    /// the players could have.
    fn too_many(&self, game: &Game, bounds: Bounds) -> impl Iterator<Item = Contradiction> {
        let held = |count: fn(&Player) -> usize| game.players().iter().map(count).sum::<usize>();
        let check = |Needed { count, line }, most: Option<usize>, rule: Rule, item, what| {
            let most = counted(most.filter(|&most| count > most)?, item);
            let expected = format!("no more than {most}, but {what} {}", counted(count, "time"));
            Some((line, Diagnosis::fact(expected, rule)))
        };
        let most = bounds.biscuits.map(|most| most + held(Player::biscuits));
        // A program that stops a chain at a snake's head looks the same as a player who feeds the
        // snake a biscuit. So the fault names only the snake rule.
        let fed =
            check(self.biscuits, most, Rule::Snake, "biscuit", "a piece stayed on a snake's head");
        let most = bounds.sticks.map(|most| most + held(Player::big_sticks));
        let used =
            check(self.sticks, most, Rule::BigStick, "big stick", "a ladder went 10 further");
        fed.into_iter().chain(used.filter(|_| !game.rules().chains()))
    }
}

/// Reports that `square` led to two different squares. The fault is placed at the later of the two
/// moves.
fn two_ends(square: i32, ends: &Ends, [low, high]: [i32; 2], game: &Game) -> Contradiction {
    let last = i32::from(game.board().last().number());
    let rule = match high {
        _ if game.rules().items() && high == last && low + STICK > last => Rule::StickKept,
        _ if ends.get(&square).is_some_and(|stays| stays.by_a_jump == stays.count) => Rule::Chain,
        _ if low < square => Rule::Snake,
        _ => Rule::Ladder,
    };
    // A walk that is off by one square looks just like a very short snake or ladder.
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
    (line(later), Diagnosis::fact(expected, rule))
}

/// Returns the smallest number of snakes (if `goes_down`) or ladders that explains the jumps in `map`.
fn fewest_links(map: &Map, goes_down: bool, rules: Rules) -> Needed {
    let jumps = || map.jumps().filter(|jump| (jump.to < jump.from) == goes_down);
    let singles = jumps().filter(|jump| jump.seen.is_single || !rules.chains());
    let starts: BTreeSet<i32> = singles.map(|jump| jump.from).collect();
    // Chains that end on different squares must end with different snakes or ladders. Count only start
    // squares that always led to the same place, because an item may have affected the other squares.
    let is_steady =
        |it: &Jump| map.0[&it.from].len() == 1 && !map.jumps().any(|next| next.from == it.to);
    let ends: BTreeSet<i32> = jumps().filter(is_steady).map(|jump| jump.to).collect();
    let apart = ends.iter().filter(|&end| !(rules.items() && ends.contains(&(end - STICK))));
    let line = jumps().map(|jump| jump.seen.first_line).max().unwrap_or(1);
    Needed { count: starts.len().max(apart.count()), line }
}

impl BoardRequest {
    /// Returns the limits on the board of a program that was given every value in this request.
    pub(crate) fn bounds(self) -> Bounds {
        let items = self.difficulty.map(|level| usize::from(level.recipe().items));
        let (snakes, ladders) = (self.snakes.map(usize::from), self.ladders.map(usize::from));
        Bounds { snakes, ladders, biscuits: items, sticks: items }
    }
}

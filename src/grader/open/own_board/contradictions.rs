//! Checking whether any board could explain all the moves that were seen.

use std::collections::BTreeSet;

use crate::game::{Game, Player, Rules};
use crate::grader::referee::fault::{Contradiction, Diagnosis, ItemsNeeded, OtherPiece};
use crate::grader::referee::map::{Ends, Jump, Map, STICK};
use crate::grader::referee::visit::Visit;
use crate::rulebook::{Requirement, Rule};
use crate::scenario::BoardRequest;

/// The maximum number of snakes, ladders and items that the board may have. `None` means no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) snakes: Option<usize>,
    pub(crate) ladders: Option<usize>,
    pub(crate) biscuits: Option<usize>,
    pub(crate) sticks: Option<usize>,
}

/// Something that no board could explain, after the number of the line where it was seen.
type Finding = (usize, Diagnosis);

/// The smallest number of biscuits or big sticks that explains the game, the squares where they were
/// needed, and the output line where the last of them was needed.
#[derive(Default)]
struct Needed {
    count: usize,
    squares: BTreeSet<i32>,
    line: usize,
}

/// The items that are needed to explain why pieces that landed on one square went to different squares.
#[derive(Default)]
struct Items {
    biscuits: Needed,
    sticks: Needed,
}

pub(super) fn contradictions(map: &Map, game: &Game, bounds: Bounds) -> Vec<Finding> {
    let mut items = Items::default();
    let squares = map.0.iter();
    let mut all: Vec<_> =
        squares.filter_map(|(&at, ends)| items.explain(at, ends, map, game)).collect();
    all.extend(items.too_many(game, bounds));
    for (goes_down, most) in [(true, bounds.snakes), (false, bounds.ladders)] {
        all.extend(most.and_then(|most| too_many_jumps(map, goes_down, most, game.rules())));
    }
    all
}

impl Items {
    /// Counts the items needed to explain why `square` led to different squares. Returns a
    /// contradiction if no item can explain two of those squares.
    fn explain(&mut self, square: i32, ends: &Ends, map: &Map, game: &Game) -> Option<Finding> {
        let (rules, mut is_fed, mut unexplained) = (game.rules(), false, None);
        let pairs =
            ends.iter().flat_map(|low| ends.range(low.0 + 1..).map(move |high| (low, high)));
        for ((&low, a), (&high, b)) in pairs {
            let may_be_a_chain = rules.items() && rules.chains() && !(a.is_single && b.is_single);
            if rules.items() && (high == square || (low == square && may_be_a_chain)) {
                is_fed = true;
            } else if rules.items() && low > square && high == low + STICK && !b.is_single {
                self.sticks.count += if rules.chains() { a.count.min(b.count) } else { b.count };
                self.sticks.squares.insert(square);
                self.sticks.line = self.sticks.line.max(a.last_line).max(b.last_line);
            } else if !may_be_a_chain {
                unexplained = Some(two_ends(square, [low, high], map, game));
                break;
            }
        }
        if let Some(stays) = ends.get(&square).filter(|_| is_fed) {
            let last_lines = ends.values().map(|seen| seen.last_line);
            self.biscuits.count += stays.count;
            self.biscuits.squares.insert(square);
            self.biscuits.line = last_lines.fold(self.biscuits.line, usize::max);
        }
        unexplained
    }

    /// Returns a contradiction for each kind of item that the game needs more of than the board and
    /// the players could have.
    fn too_many(&self, game: &Game, bounds: Bounds) -> impl Iterator<Item = Finding> {
        let held = |count: fn(&Player) -> usize| game.players().iter().map(count).sum::<usize>();
        let check = |needed: &Needed,
                     most: Option<usize>,
                     rule: Rule,
                     kind: fn(ItemsNeeded) -> Contradiction| {
            let most = most.filter(|&most| needed.count > most)?;
            let squares = needed.squares.iter().copied().collect();
            let found = kind(ItemsNeeded { most, needed: needed.count, squares });
            Some((needed.line, found.by(rule)))
        };
        let most = bounds.biscuits.map(|most| most + held(Player::biscuits));
        // A program that stops a chain at a snake's head looks the same as a player who feeds the
        // snake a biscuit. So the fault names only the snake rule.
        let fed = check(&self.biscuits, most, Rule::Snake, Contradiction::TooManyBiscuits);
        let most = bounds.sticks.map(|most| most + held(Player::big_sticks));
        let used = check(&self.sticks, most, Rule::BigStick, Contradiction::TooManySticks);
        fed.into_iter().chain(used.filter(|_| !game.rules().chains()))
    }
}

/// Reports that `square` led to two different squares. The fault is placed at the line that shows
/// the later of the two.
fn two_ends(square: i32, [low, high]: [i32; 2], map: &Map, game: &Game) -> Finding {
    let (ends, last) = (&map.0[&square], i32::from(game.board().last().number()));
    let mut visits = [low, high].map(|end| ends[&end].first);
    visits.sort_by_key(Visit::last_line);
    let other_piece = other_piece(visits);
    let rule = match high {
        _ if game.rules().items() && high == last && low + STICK > last => Rule::StickKept,
        _ if ends.get(&square).is_some_and(|stays| stays.by_a_jump == stays.count) => Rule::Chain,
        _ if low < square => Rule::Snake,
        _ => Rule::Ladder,
    };
    // A walk that is off by one square looks just like a very short snake or ladder.
    let may_be_a_walk = |end: i32| (end - square).abs() == 1 && !ends[&end].is_single;
    let mut jumps =
        map.jumps().filter(|jump| jump.from == square && [low, high].contains(&jump.to));
    let rule = if may_be_a_walk(low) || may_be_a_walk(high) || other_piece.is_some() {
        Requirement::PossibleMove
    } else if jumps.any(|jump| map.may_be_a_wrong_start(&jump)) {
        Requirement::OwnSquare
    } else {
        rule.into()
    };
    let found = Contradiction::TwoEnds { visits: visits.into(), other_piece };
    (visits[1].last_line(), found.by(rule))
}

/// Finds a piece that one of the two moves landed on and did not stop on. That piece was on the
/// square that both moves led to, or on the square where the other move ended.
fn other_piece([earlier, later]: [Visit; 2]) -> Option<OtherPiece> {
    [(later, earlier), (earlier, later)].into_iter().find_map(|(visit, other)| {
        let mut squares = [other.end, visit.square].into_iter().filter(|&at| at != visit.end);
        squares.find_map(|square| OtherPiece::met_by(&visit, square))
    })
}

/// Reports that the game needs more than `most` snakes (if `goes_down`) or ladders, if it does.
fn too_many_jumps(map: &Map, goes_down: bool, most: usize, rules: Rules) -> Option<Finding> {
    let mut jumps = Vec::from_iter(map.jumps().filter(|jump| jump.goes_down() == goes_down));
    let needed = Some(fewest_links(map, &jumps, rules)).filter(|&needed| needed > most)?;
    // Moves that may have started on a wrong square are listed first.
    jumps.sort_by_cached_key(|jump| (!map.may_be_a_wrong_start(jump), jump.seen.first.line));
    let visits = Vec::from_iter(jumps.iter().map(|jump| jump.seen.first));
    let unsure = jumps.partition_point(|jump| map.may_be_a_wrong_start(jump));
    // The board is blamed only if it has too many snakes or ladders even without those moves.
    let (rule, blamed) = match fewest_links(map, &jumps[unsure..], rules) > most {
        true => (Requirement::RandomBoard, &visits[unsure..]),
        false => (Requirement::OwnSquare, &visits[..unsure]),
    };
    let line = blamed.iter().map(Visit::last_line).max()?;
    Some((line, Contradiction::TooManyJumps { goes_down, most, needed, visits }.by(rule)))
}

/// Returns the smallest number of snakes or ladders that explains `jumps`, which are jumps of `map`
/// that all go the same way.
fn fewest_links(map: &Map, jumps: &[Jump], rules: Rules) -> usize {
    let singles = jumps.iter().filter(|jump| jump.seen.is_single || !rules.chains());
    let starts: BTreeSet<i32> = singles.map(|jump| jump.from).collect();
    // Chains that end on different squares must end with different snakes or ladders. Count only start
    // squares that always led to the same place, because an item may have affected the other squares.
    let is_steady =
        |it: &&Jump| map.0[&it.from].len() == 1 && !map.jumps().any(|next| next.from == it.to);
    let ends: BTreeSet<i32> = jumps.iter().filter(is_steady).map(|jump| jump.to).collect();
    let apart = ends.iter().filter(|&end| !(rules.items() && ends.contains(&(end - STICK))));
    starts.len().max(apart.count())
}

impl BoardRequest {
    /// Returns the limits on the board of a program that was given every value in this request.
    pub(crate) fn bounds(self) -> Bounds {
        let items = self.difficulty.map(|level| usize::from(level.recipe().items));
        let (snakes, ladders) = (self.snakes.map(usize::from), self.ladders.map(usize::from));
        Bounds { snakes, ladders, biscuits: items, sticks: items }
    }
}

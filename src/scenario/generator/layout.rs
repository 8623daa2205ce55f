//! Placing snakes and ladders as a printed board has them: spread from bottom to top, mostly
//! steep and a few rows long, and seldom crossing.

use std::ops::Range;

use rand_pcg::Pcg32;

use crate::game::{Board, Square, draw_below};

/// The squares that may hold an end or an item.
const USABLE: Range<u8> = 2..100;
/// Heads need a row below them, and feet a row above.
const HEADS: Range<u8> = 12..100;
const FEET: Range<u8> = 2..90;
/// Items are placed low on the board, so that there is time to use them.
const ITEMS: Range<u8> = 2..80;

/// How much a link is favoured for spanning 0, 1, 2... rows or columns. The rare shapes are there
/// for crowded boards, on which nothing else is left.
type Weights = [u32; 10];
const USUAL_ROWS: Weights = [0, 200, 400, 300, 200, 100, 50, 4, 1, 1];
/// A link is drawn again to change par. Very short and very long links change it most.
const REDRAWN_ROWS: Weights = [0, 300, 100, 100, 100, 100, 100, 150, 200, 300];
const COLUMNS: Weights = [300, 400, 400, 200, 40, 4, 1, 1, 1, 1];
/// Of this many starts drawn for a link, the one with the most room is kept.
const STARTS_COMPARED: usize = 3;
/// Of this many ends drawn for a new link, the one that crosses the fewest others is kept.
const ENDS_COMPARED: usize = 4;

/// A snake or a ladder.
#[derive(Clone, Debug)]
struct Link {
    is_snake: bool,
    /// The range of squares in which it starts. Each link has its own, which spreads them out.
    stretch: Range<u8>,
    start: Square,
    /// The same as `start` until an end is drawn.
    end: Square,
}

/// The snakes and ladders of a candidate board.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    links: Vec<Link>,
}

impl Layout {
    /// A whole new layout.
    pub(super) fn draw(snakes: u8, ladders: u8, generator: &mut Pcg32) -> Self {
        loop {
            if let Some(layout) = Self::try_draw(snakes, ladders, generator) {
                return layout;
            }
        }
    }

    /// This layout with one snake or ladder drawn again, or only its end.
    pub(super) fn with_one_redrawn(&self, generator: &mut Pcg32) -> Self {
        let mut redraw = || {
            // The kind is chosen first, since changing one of the rarer kind changes par most.
            let is_snake = draw_below(generator, 2) == 0;
            let mut of_kind: Vec<usize> = (0..self.links.len()).collect();
            of_kind.retain(|&index| self.links[index].is_snake == is_snake);
            let mut layout = self.clone();
            let old = layout.links.swap_remove(of_kind[pick_index(of_kind.len(), generator)?]);
            if draw_below(generator, 3) == 0 {
                layout.links.push(Link { end: old.start, ..old });
            } else {
                layout.add_start(is_snake, old.stretch, generator)?;
            }
            layout.add_end(layout.links.len() - 1, REDRAWN_ROWS, 1, generator)?;
            Some(layout)
        };
        // A board may have only one kind, or neither.
        (0..8).find_map(|_| redraw()).unwrap_or_else(|| self.clone())
    }

    /// The board with these snakes and ladders.
    pub(super) fn board(&self) -> Board {
        let mut board = Board::new(Board::USUAL_SQUARES).expect("the usual size is allowed");
        for link in &self.links {
            board.add_link(link.start, link.end).expect("every end has a square of its own");
        }
        board
    }

    /// The board, with `count` biscuits and as many big sticks on free squares.
    pub(super) fn board_with_items(&self, count: u8, generator: &mut Pcg32) -> Board {
        let mut board = self.board();
        for add in [Board::add_biscuit, Board::add_big_stick] {
            for stretch in stretches(ITEMS, count) {
                let square = [stretch, USABLE].into_iter().find_map(|range| {
                    let mut free = self.free_squares(range);
                    free.retain(|&square| board.at(square).is_none());
                    pick_index(free.len(), generator).map(|index| free[index])
                });
                let square = square.expect("the most ends and items fill 86 of 98 squares");
                add(&mut board, square).expect("the square is free");
            }
        }
        board
    }

    /// Fails, rarely, if a crowded board leaves some link no end.
    fn try_draw(snakes: u8, ladders: u8, generator: &mut Pcg32) -> Option<Self> {
        let mut layout = Self { links: Vec::new() };
        // The lowest snakes and the highest ladders have the fewest ends to choose from, so they
        // choose first.
        for stretch in stretches(HEADS, snakes) {
            layout.add_start(true, stretch, generator)?;
        }
        for stretch in stretches(FEET, ladders).rev() {
            layout.add_start(false, stretch, generator)?;
        }
        for index in 0..layout.links.len() {
            layout.add_end(index, USUAL_ROWS, ENDS_COMPARED, generator)?;
        }
        Some(layout)
    }

    fn add_start(
        &mut self,
        is_snake: bool,
        stretch: Range<u8>,
        generator: &mut Pcg32,
    ) -> Option<()> {
        let mut free = self.free_squares(stretch.clone());
        // With no two heads side by side, even a two-sided die can get past them all.
        let heads = self.links.iter().filter(|link| is_snake && link.is_snake);
        for head in heads {
            free.retain(|square| square.number().abs_diff(head.start.number()) > 1);
        }
        let starts = (0..STARTS_COMPARED).filter_map(|_| pick_index(free.len(), generator));
        let crowding =
            |start: &Square| self.links.iter().map(|link| link.crowds(*start)).sum::<u32>();
        let start = starts.map(|index| free[index]).min_by_key(crowding)?;
        self.links.push(Link { is_snake, stretch, start, end: start });
        Some(())
    }

    fn add_end(
        &mut self,
        index: usize,
        rows: Weights,
        compared: usize,
        generator: &mut Pcg32,
    ) -> Option<()> {
        let Link { is_snake, start, .. } = self.links[index];
        let range =
            if is_snake { USABLE.start..start.number() } else { start.number()..USABLE.end };
        let free = self.free_squares(range);
        let weights: Vec<u32> = free.iter().map(|&end| weight(start, end, rows)).collect();
        let ends = (0..compared).filter_map(|_| pick_weighted(&weights, generator));
        let crossings =
            |end: &Square| self.links.iter().filter(|link| link.crosses(start, *end)).count();
        self.links[index].end = ends.map(|index| free[index]).min_by_key(crossings)?;
        Some(())
    }

    fn free_squares(&self, range: Range<u8>) -> Vec<Square> {
        let mut taken = [false; Board::USUAL_SQUARES as usize];
        for link in &self.links {
            taken[link.start.index()] = true;
            taken[link.end.index()] = true;
        }
        range.map(Square::new).filter(|square| !taken[square.index()]).collect()
    }
}

impl Link {
    /// How much this link's start crowds `square`: more when it is near, and 0 when it is far.
    fn crowds(&self, square: Square) -> u32 {
        let rows = 5u8.saturating_sub(self.start.row().abs_diff(square.row()));
        let columns = 3u8.saturating_sub(self.start.column().abs_diff(square.column()));
        u32::from(rows * columns)
    }

    /// Whether the straight line from `a` to `b` crosses or touches this link's.
    fn crosses(&self, a: Square, b: Square) -> bool {
        let (c, d) = (self.start, self.end);
        let rows_meet = a.row().max(b.row()) >= c.row().min(d.row())
            && c.row().max(d.row()) >= a.row().min(b.row());
        c != d
            && rows_meet
            && side(a, b, c) * side(a, b, d) <= 0
            && side(c, d, a) * side(c, d, b) <= 0
    }
}

/// Positive if `point` is left of the line from `a` to `b`, negative if right, and 0 if on it.
fn side(a: Square, b: Square, point: Square) -> i32 {
    let across = |to: Square| i32::from(to.column()) - i32::from(a.column());
    let up = |to: Square| i32::from(to.row()) - i32::from(a.row());
    across(b) * up(point) - up(b) * across(point)
}

fn weight(start: Square, end: Square, row_weights: Weights) -> u32 {
    let rows = start.row().abs_diff(end.row());
    let columns = start.column().abs_diff(end.column());
    row_weights[usize::from(rows)] * COLUMNS[usize::from(columns)]
}

/// `range` cut into `count` nearly equal parts.
fn stretches(range: Range<u8>, count: u8) -> impl DoubleEndedIterator<Item = Range<u8>> {
    let cut =
        move |part: u8| range.start + (range.len() * usize::from(part) / usize::from(count)) as u8;
    (0..count).map(move |part| cut(part)..cut(part + 1))
}

fn pick_index(count: usize, generator: &mut Pcg32) -> Option<usize> {
    (count > 0).then(|| draw_below(generator, count as u32) as usize)
}

fn pick_weighted(weights: &[u32], generator: &mut Pcg32) -> Option<usize> {
    let total: u32 = weights.iter().sum();
    let drawn = pick_index(total as usize, generator)?;
    let mut running = 0;
    weights.iter().position(|&weight| {
        running += weight as usize;
        running > drawn
    })
}

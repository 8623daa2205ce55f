//! Chooses a path for each snake, and a colour for each snake and ladder. The aim is that a player
//! can easily follow each snake and ladder from one end to the other.
//!
//! These choices are called the layout. The layout does not depend on the pieces or the items, so
//! it never changes during a game.

use super::scale::Scale;
use crate::game::{Board, Ladder, Snake, Square};
use crate::render::geometry::{self, CELL, Track};
use crate::render::palette::{self, Shades};
use crate::render::point::Point;

/// The distances by which the middle of a snake may curve to the side, measured in squares.
/// Positive values curve to one side, and negative values to the other. The smallest curves come
/// first, because the first of several equally good paths is chosen.
const CURVES: [f64; 9] = [0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0];

// A pixel's "cost" says how bad it is to draw a snake over that pixel. For example, covering a
// square's number is worse than covering an empty pixel. For each snake, we choose the path whose
// pixels have the lowest total cost.
const COST_OF_EMPTY_PIXEL: u32 = 1;
const COST_OF_NUMBER: u32 = 2;
const COST_OF_OTHER_BODY: u32 = 5;
const COST_OF_OTHER_END: u32 = 12;
const COST_OF_FORBIDDEN_PIXEL: u32 = 200;

/// A snake or a ladder, with its path and its colour.
#[derive(Debug)]
pub(in crate::render) struct Figure {
    /// The square of the snake's head or the ladder's foot.
    pub(in crate::render) from: Square,
    /// The square of the snake's tail or the ladder's top.
    pub(in crate::render) to: Square,
    pub(in crate::render) track: Track,
    pub(in crate::render) shades: Shades,
}

/// All the snakes and ladders of a board.
#[derive(Debug)]
pub(in crate::render) struct Layout {
    pub(super) snakes: Vec<Figure>,
    pub(super) ladders: Vec<Figure>,
}

impl Layout {
    pub(in crate::render) fn new(board: &Board) -> Self {
        let mut layout = Self { snakes: Vec::new(), ladders: Vec::new() };
        let mut costs = Costs::new(board);
        for ladder in board.ladders() {
            layout.add_ladder(board, ladder, &mut costs);
        }
        for snake in board.snakes() {
            layout.add_snake(board, snake, &mut costs);
        }
        layout
    }

    /// Returns the snake whose head is on `square`, or the ladder whose foot is on `square`, if
    /// there is one.
    pub(in crate::render) fn starting_on(&self, square: Square) -> Option<&Figure> {
        self.snakes.iter().chain(&self.ladders).find(|figure| figure.from == square)
    }

    /// Returns a snake whose tail is on `square`, or a ladder whose top is on `square`, if there is
    /// one.
    pub(super) fn ending_on(&self, square: Square) -> Option<&Figure> {
        self.snakes.iter().chain(&self.ladders).find(|figure| figure.to == square)
    }

    fn add_ladder(&mut self, board: &Board, ladder: Ladder, costs: &mut Costs) {
        let (from, to) = (ladder.foot(), ladder.top());
        let track = Track::straight(geometry::anchor(board, from), geometry::anchor(board, to));
        costs.add_body(track);
        let shades = least_used_nearby(palette::LADDERS, track, &self.ladders);
        self.ladders.push(Figure { from, to, track, shades });
    }

    fn add_snake(&mut self, board: &Board, snake: Snake, costs: &mut Costs) {
        let (from, to) = (snake.head(), snake.tail());
        let (head, tail) = (geometry::anchor(board, from), geometry::anchor(board, to));
        let windings = [0, 1].map(|side| Track::winding(head, tail, side));
        // Allow only curves of at most a quarter of the snake's length, because a short snake with
        // a wide curve would look like a ring.
        let curves = CURVES.iter().map(|curve| curve * CELL);
        let curves = curves.filter(|curve| curve.abs() <= windings[0].length() / 4.0);
        let tracks = curves.flat_map(|curve| windings.map(|track| track.curved(curve)));
        let track = tracks.min_by_key(|&track| costs.of(track)).unwrap_or(windings[0]);
        costs.add_body(track);
        let shades = least_used_nearby(palette::SNAKES, track, &self.snakes);
        self.snakes.push(Figure { from, to, track, shades });
    }
}

/// Chooses a colour from `choices` for the snake or ladder that follows `track`. `others` are the
/// snakes or ladders that already have a colour. We prefer the colour that is used least near
/// `track`, and then the colour that is used least on the whole board.
fn least_used_nearby<const N: usize>(
    choices: [Shades; N],
    track: Track,
    others: &[Figure],
) -> Shades {
    /// The distance, in squares, below which two snakes or two ladders seem to touch.
    const TOUCHING: f64 = 0.7;
    const NEAR: f64 = 1.5;
    let own_points: Vec<Point> = track.points(CELL / 2.0).collect();
    // Find the colour of each other snake or ladder, and its shortest distance from `track`, in
    // squares.
    let distance_to = |other: &Figure| {
        let points = other.track.points(CELL / 2.0);
        let distances = points.flat_map(|a| own_points.iter().map(move |&b| (a - b).length()));
        (other.shades, distances.fold(f64::MAX, f64::min) / CELL)
    };
    let neighbours: Vec<(Shades, f64)> = others.iter().map(distance_to).collect();
    let usage = |&shades: &Shades| {
        let within = |limit: f64| neighbours.iter().filter(move |(_, distance)| *distance < limit);
        let same = |limit: f64| within(limit).filter(|(other, _)| *other == shades).count();
        let alike =
            within(TOUCHING).filter(|(other, _)| palette::look_alike(*other, shades)).count();
        // The colour with the smallest tuple is chosen. So the first aim is that few touching
        // neighbours have this colour. Tuples are compared from left to right, and a later count
        // matters only if the earlier counts are equal.
        (same(TOUCHING), alike, same(NEAR), same(f64::MAX))
    };
    choices.into_iter().min_by_key(usage).unwrap_or(choices[0])
}

/// Stores a cost for each pixel of the board: a number that says how bad it is to draw a snake
/// there. We use the pixels of the board at its smallest size, because the snakes have the least
/// room at that size.
struct Costs(Vec<u32>);

impl Costs {
    const SCALE: Scale = Scale::SMALLEST;
    /// The distance (about one pixel) between the points that we check along a snake's path. The
    /// cost of the path is the sum of the costs at those points.
    const STEP: f64 = CELL / 6.0;

    fn new(board: &Board) -> Self {
        let (Scale { width, height, .. }, columns) = (Self::SCALE, Self::SCALE.columns());
        let mut costs = vec![COST_OF_EMPTY_PIXEL; columns * 2 * Self::SCALE.lines(board)];
        let mut add = |square: Square, xs: std::ops::Range<usize>, lines: usize, cost: u32| {
            let corner = Self::SCALE.spot(geometry::corner(board, square));
            for y in 2 * corner.line..2 * (corner.line + lines) {
                let row = &mut costs[y * columns + corner.column..];
                row[xs.clone()].iter_mut().for_each(|pixel| *pixel += cost);
            }
        };
        board.squares().for_each(|square| add(square, 0..2, 1, COST_OF_NUMBER));
        let snake_ends = board.snakes().flat_map(|snake| [snake.head(), snake.tail()]);
        let ladder_ends = board.ladders().flat_map(|ladder| [ladder.foot(), ladder.top()]);
        // Raise the cost of each square where a snake or a ladder starts or ends, so that other
        // snakes avoid the square. A snake cannot avoid its own two end squares. Their cost is
        // about the same for all its possible paths, so it hardly affects the choice of path.
        snake_ends.chain(ladder_ends).for_each(|end| add(end, 1..width, height, COST_OF_OTHER_END));
        add(board.last(), 0..width, height, COST_OF_FORBIDDEN_PIXEL);
        Self(costs)
    }

    fn of(&self, track: Track) -> u32 {
        let cost = |point| self.index(point).map_or(COST_OF_FORBIDDEN_PIXEL, |index| self.0[index]);
        track.points(Self::STEP).map(|point| cost(Self::SCALE.pixel(point))).sum()
    }

    /// Raises the cost of the pixels on and beside `track`, so that later snakes avoid them.
    fn add_body(&mut self, track: Track) {
        const AROUND: [(f64, f64); 5] = [(0., 0.), (-1., 0.), (1., 0.), (0., -1.), (0., 1.)];
        for pixel in track.points(Self::STEP).map(|point| Self::SCALE.pixel(point)) {
            for (x, y) in AROUND {
                if let Some(index) = self.index(pixel + Point::new(x, y)) {
                    self.0[index] += COST_OF_OTHER_BODY;
                }
            }
        }
    }

    /// Returns the index of a pixel in the list of costs, or `None` if the pixel is off the board.
    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let columns = Self::SCALE.columns();
        let index = y as usize * columns + x as usize;
        ((0.0..columns as f64).contains(&x) && y >= 0.0 && index < self.0.len()).then_some(index)
    }
}

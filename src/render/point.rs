//! Defines `Point`, which stores a position or a direction in a drawing of the board.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A position, or a vector (the distance and direction from one position to another). A point is
/// printed as `x,y`, which is the format that SVG image files use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Returns a vector of length 1, at a right angle to this vector.
    pub(super) fn sideways(self) -> Self {
        Self::new(-self.y, self.x) * (1.0 / self.length())
    }

    /// Returns the direction of this vector as an angle in degrees, measured clockwise: 0 points
    /// right, and 90 points down.
    pub(super) fn degrees(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1},{:.1}", self.x, self.y)
    }
}

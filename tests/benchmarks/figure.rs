//! A measured number with its noise, and whether it meets a target.

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};

/// A measured number. Half of the rounds gave a value within about `noise` of it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Figure {
    pub(crate) value: f64,
    noise: f64,
}

pub(crate) enum Target {
    AtMost(f64),
    AtLeast(f64),
}

impl Figure {
    /// The median of several rounds. Its noise is half the distance between their quartiles.
    pub(crate) fn median(mut rounds: Vec<f64>) -> Self {
        rounds.sort_by(f64::total_cmp);
        let quartile = |number: usize| rounds[number * rounds.len() / 4];
        Self { value: quartile(2), noise: (quartile(3) - quartile(1)) / 2.0 }
    }
}

/// Prints a figure. Returns false if it misses its target by more than its noise.
pub(crate) fn report(
    what: &str,
    figure: impl Into<Figure>,
    target: Target,
    detail: String,
) -> bool {
    let Figure { value, noise } = figure.into();
    let (miss, target) = match target {
        Target::AtMost(most) => (value - most, format!("<= {most}")),
        Target::AtLeast(least) => (least - value, format!(">= {least}")),
    };
    let verdict = match miss {
        ..=0.0 => "ok  ",
        _ if miss <= noise => "near",
        _ => "MISS",
    };
    println!("{verdict} {what:56} {value:6.2} +-{noise:<5.2} {target:7} {detail}");
    miss <= noise
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self { value, noise: 0.0 }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

impl Add for Figure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, noise: self.noise.hypot(other.noise) }
    }
}

impl Sub for Figure {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { value: self.value - other.value, noise: self.noise.hypot(other.noise) }
    }
}

impl Mul<f64> for Figure {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { value: self.value * factor, noise: self.noise * factor }
    }
}

impl Div for Figure {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let value = self.value / other.value;
        Self { value, noise: value * (self.noise / self.value).hypot(other.noise / other.value) }
    }
}

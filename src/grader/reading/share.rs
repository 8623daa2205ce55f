//! A fraction to compare counts with, so that no rounding is needed.

/// `Share(6, 10)` is six in every ten.
#[derive(Clone, Copy)]
pub(crate) struct Share(pub(crate) usize, pub(crate) usize);

impl Share {
    pub(crate) const HALF: Self = Self(1, 2);

    /// Whether `part` is at least this share of `whole`.
    pub(crate) fn is_reached(self, part: usize, whole: usize) -> bool {
        part * self.1 >= whole * self.0
    }

    /// Whether `part` is more than this share of `whole`.
    pub(crate) fn is_exceeded(self, part: usize, whole: usize) -> bool {
        part * self.1 > whole * self.0
    }
}

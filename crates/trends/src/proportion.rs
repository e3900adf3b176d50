//! Intervals for shares and their differences: Wilson (1927), and method 10 of Newcombe (1998).

use crate::{Difference, SMALL_CELL, Share};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// Some posts among others, before any rounding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) own: u64,
    pub(crate) all: u64,
}

impl Share {
    /// `posts` among `of`, with its interval. `None` if `of` is 0, or less than `posts`.
    pub fn new(posts: u64, of: u64) -> Option<Self> {
        (of >= posts.max(1)).then(|| {
            let count = Count { own: posts, all: of };
            let [low, high] = count.interval().map(rounded);
            Self { posts, of, share: rounded(count.share()), low, high, difference: None }
        })
    }
}

impl Difference {
    /// Whether it is above 0 by about three standard errors. At two, one of twenty topics that are
    /// all alike would be picked out in every other report.
    pub(crate) fn is_well_above_zero(self) -> bool {
        self.is_clear && self.value > 1.5 * (self.value - self.low)
    }
}

impl Count {
    pub(crate) fn total<'a>(counts: impl IntoIterator<Item = &'a Self>) -> Self {
        counts.into_iter().fold(Self::default(), |sum, count| Self {
            own: sum.own + count.own,
            all: sum.all + count.all,
        })
    }

    pub(crate) fn share(self) -> f64 {
        self.own as f64 / self.all.max(1) as f64
    }

    /// As a share, with its difference from a whole that it is part of.
    pub(crate) fn within(self, whole: Option<Self>) -> Option<Share> {
        let difference = whole.and_then(|whole| self.less_whole(whole));
        Share::new(self.own, self.all).map(|share| Share { difference, ..share })
    }

    /// The difference from the share of other posts.
    pub(crate) fn less(self, other: Self) -> Difference {
        self.scaled_difference(other, 1.0)
    }

    /// A part is not independent of its whole, but it is of the rest, and its difference from the
    /// whole is that from the rest times the rest's weight.
    fn less_whole(self, whole: Self) -> Option<Difference> {
        let rest =
            Self { own: whole.own.checked_sub(self.own)?, all: whole.all.checked_sub(self.all)? };
        Some(self.scaled_difference(rest, rest.all as f64 / whole.all.max(1) as f64))
    }

    fn scaled_difference(self, other: Self, scale: f64) -> Difference {
        let (mine, theirs) = (self.share(), other.share());
        let ([my_low, my_high], [their_low, their_high]) = (self.interval(), other.interval());
        let value = mine - theirs;
        let low = value - (mine - my_low).hypot(their_high - theirs);
        let high = value + (my_high - mine).hypot(theirs - their_low);
        let is_clear = (low > 0.0 || high < 0.0) && self.all.min(other.all) >= SMALL_CELL;
        let [value, low, high] = [value, low, high].map(|end| rounded(end * scale));
        Difference { value, low, high, is_clear }
    }

    fn interval(self) -> [f64; 2] {
        let (all, share) = (self.all as f64, self.share());
        let centre = self.own as f64 + Z * Z / 2.0;
        let reach = Z * (all * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        [centre - reach, centre + reach].map(|end| (end / (all + Z * Z)).clamp(0.0, 1.0))
    }
}

/// To a thousandth of a percentage point. More digits would double the size of a summary.
pub(crate) fn rounded(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1e5).round() / 1e5 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_near(found: [f64; 2], expected: [f64; 2]) -> bool {
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4)
    }

    #[test]
    fn intervals_are_those_of_newcombes_worked_examples() {
        assert!(is_near(Count { own: 81, all: 263 }.interval(), [0.2553, 0.3662]));
        assert!(is_near(Count { own: 0, all: 20 }.interval(), [0.0, 0.1611]));
        let difference = Count { own: 56, all: 70 }.less(Count { own: 48, all: 80 });
        assert!(is_near([difference.low, difference.high], [0.0524, 0.3339]));
        assert!(difference.is_clear);
    }

    #[test]
    fn a_part_differs_from_its_whole_by_less_than_from_the_rest() {
        let (part, whole) = (Count { own: 60, all: 100 }, Count { own: 80, all: 200 });
        let difference = part.less_whole(whole).unwrap();
        assert!(difference.value == 0.2 && difference.is_clear);
        assert_eq!(whole.less_whole(whole), Some(Difference::default()));
    }

    #[test]
    fn a_small_cell_is_never_clearly_different_and_nothing_has_no_share() {
        assert!(!Count { own: 20, all: 20 }.less(Count { own: 0, all: 1000 }).is_clear);
        assert_eq!([Share::new(0, 0), Share::new(2, 1)], [None; 2]);
    }
}

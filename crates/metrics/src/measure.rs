//! From counts of windows to a topic's score.

use crate::cooccurrence::Cooccurrences;

/// Added to a pair's probability, so that words which never meet have a finite score.
const EPSILON: f64 = 1e-12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Cv,
    Npmi,
    Umass,
}

impl Measure {
    pub(crate) fn score(self, topic: &[u32], counts: &Cooccurrences) -> f64 {
        let of_pair = match self {
            _ if topic.len() < 2 => return self.floor(),
            Self::Cv => return c_v(topic, counts),
            Self::Npmi => Shares::npmi,
            Self::Umass => Shares::log_conditional,
        };
        let pairs = (1..topic.len()).flat_map(|rank| (0..rank).map(move |above| (above, rank)));
        mean(pairs.map(|(above, rank)| {
            Shares::new(topic[above], topic[rank], counts).map_or(self.floor(), of_pair)
        }))
    }

    /// The score where the corpus gives no evidence.
    fn floor(self) -> f64 {
        match self {
            Self::Cv => 0.0,
            Self::Npmi => -1.0,
            Self::Umass => EPSILON.ln(),
        }
    }
}

/// The shares of windows that hold each of two words, and both.
#[derive(Clone, Copy)]
struct Shares {
    first: f64,
    second: f64,
    both: f64,
}

impl Shares {
    /// `None` if the corpus lacks either word.
    fn new(first: u32, second: u32, counts: &Cooccurrences) -> Option<Self> {
        let share = |count: u64| count as f64 / counts.windows() as f64;
        let shares = Self {
            first: share(counts.of_word(first)),
            second: share(counts.of_word(second)),
            both: share(counts.of_pair(first, second)),
        };
        (shares.first > 0.0 && shares.second > 0.0).then_some(shares)
    }

    fn npmi(self) -> f64 {
        if self.both == 1.0 {
            return 1.0;
        }
        let both = self.both + EPSILON;
        ((both / (self.first * self.second)).ln() / -both.ln()).min(1.0)
    }

    /// The log probability of the second word given the first.
    fn log_conditional(self) -> f64 {
        ((self.both + EPSILON) / self.first).ln().min(0.0)
    }
}

fn c_v(topic: &[u32], counts: &Cooccurrences) -> f64 {
    // The matrix is computed twice, row by row, so that a long topic needs no square of memory.
    let vector = |word: u32| {
        topic.iter().map(move |&other| Shares::new(word, other, counts).map_or(0.0, Shares::npmi))
    };
    // NPMI is symmetric, so a row's sum is also its column's.
    let whole: Vec<f64> = topic.iter().map(|&word| vector(word).sum()).collect();
    let whole_square: f64 = whole.iter().map(|value| value * value).sum();
    mean(topic.iter().map(|&word| {
        let (dot, square) = vector(word)
            .zip(&whole)
            .fold((0.0, 0.0), |(dot, square), (own, all)| (dot + own * all, square + own * own));
        let lengths = (square * whole_square).sqrt();
        if lengths > 0.0 { (dot / lengths).min(1.0) } else { Measure::Cv.floor() }
    }))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

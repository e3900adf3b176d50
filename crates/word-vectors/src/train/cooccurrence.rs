//! Counts how often words occur near each other.

use foldhash::HashMap;
use topicmood_core::{Cancelled, Corpus};

use super::grid::Grid;
use super::vocabulary::Vocabulary;

/// A word and a context that were seen together, as rows within their shards.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub(super) word: u32,
    pub(super) context: u32,
    pub(super) log_count: f32,
    pub(super) weight: f32,
}

impl Cell {
    pub(super) fn new((word, context): (u32, u32), count: f64, saturation: f64) -> Self {
        let weight = (count / saturation).min(1.0).powf(0.75);
        Self { word, context, log_count: count.ln() as f32, weight: weight as f32 }
    }
}

/// The count for each word row and context row of one block.
pub(super) type Counts = HashMap<(u32, u32), f64>;

/// The counts of one group's words, by context group. A pair `d` words apart adds `1 / d`.
///
/// `heartbeat` is called now and then, so that a long count can be cancelled.
pub(super) fn count_group(
    corpus: &Corpus,
    vocabulary: &Vocabulary,
    (grid, group): (Grid, usize),
    window: usize,
    heartbeat: impl Fn() -> Result<(), Cancelled>,
) -> Result<Vec<Counts>, Cancelled> {
    let mut blocks = vec![Counts::default(); grid.groups()];
    let mut places = Vec::new();
    for (number, document) in corpus.documents().enumerate() {
        if number % 4096 == 0 {
            heartbeat()?;
        }
        places.clear();
        places.extend(vocabulary.ranks(document).map(|rank| grid.place(rank)));
        for (position, &(_, word)) in places.iter().enumerate().filter(|(_, p)| p.0 == group) {
            let before = places[..position].iter().rev().zip(1..=window);
            let after = places[position + 1..].iter().zip(1..=window);
            for (&(block, context), distance) in before.chain(after) {
                *blocks[block].entry((word, context)).or_default() += 1.0 / distance as f64;
            }
        }
    }
    Ok(blocks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_fall_with_distance_and_stay_within_window_and_document() {
        // Word 4 is too rare to keep, so it leaves no gap.
        let documents = [vec![0, 4, 1, 2, 3], vec![1, 0], vec![0], vec![2], vec![3]];
        let corpus: Corpus = documents.into_iter().collect();
        let vocabulary = Vocabulary::new(&corpus, &["a", "b", "c", "d", "e"], 2).unwrap();
        let grid = Grid::for_tokens(0);
        let blocks = count_group(&corpus, &vocabulary, (grid, 0), 2, || Ok(())).unwrap();
        let counts: Vec<_> = blocks.iter().map(|block| block.get(&(0, 0)).copied()).collect();
        assert_eq!(counts, [None, Some(2.0), Some(0.5), None]);
    }
}

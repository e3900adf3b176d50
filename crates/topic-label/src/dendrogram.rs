//! How topics relate.

use rayon::prelude::*;

use crate::Topics;

/// One step of a dendrogram, in the form that SciPy's `linkage` gives: with `n` topics, the numbers
/// below `n` are topics, and `n + i` is the group that step `i` made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Merge {
    /// The lower-numbered side.
    pub left: usize,
    /// The other side.
    pub right: usize,
    /// The mean distance between the topics of the two sides.
    pub distance: f64,
}

impl Topics {
    /// The Hellinger distance between two topics: 0 if they are the same, and 1 if they share no word.
    pub fn distance(&self, first: usize, second: usize) -> f64 {
        let gaps = self.roots[first]
            .iter()
            .zip(&self.roots[second])
            .map(|(a, b)| f64::from(a - b).powi(2));
        (gaps.sum::<f64>() / 2.0).sqrt().min(1.0)
    }

    /// Joins the first `count` topics by average linkage, nearest first. Time grows with the square
    /// of the count.
    pub fn dendrogram(&self, count: usize) -> Vec<Merge> {
        let count = count.min(self.len());
        let row = |first| (first + 1..count).map(move |second| self.distance(first, second));
        let mut distances: Vec<f64> = (0..count).into_par_iter().flat_map_iter(row).collect();
        let linkage = kodama::linkage(&mut distances, count, kodama::Method::Average);
        let steps = linkage.steps().iter();
        steps
            .map(|step| Merge {
                left: step.cluster1,
                right: step.cluster2,
                distance: step.dissimilarity,
            })
            .collect()
    }
}

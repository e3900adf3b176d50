//! Turns text into skip-gram's training pairs.

use rand::RngExt;
use topicmood_core::Seed;

use super::grid::Grid;
use super::noise::Noise;
use super::vocabulary::Vocabulary;

/// A word and a context, as rows within their shards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pair {
    pub(super) word: u32,
    /// The row, then one bit for the label, which keeps a pair to eight bytes.
    labelled_context: u32,
}

impl Pair {
    #[inline]
    pub(super) fn new(word: u32, context: u32, is_real: bool) -> Self {
        Self { word, labelled_context: context << 1 | u32::from(is_real) }
    }

    #[inline(always)]
    pub(super) fn context(self) -> u32 {
        self.labelled_context >> 1
    }

    /// 1 for a context found in the text, and 0 for noise.
    #[inline(always)]
    pub(super) fn label(self) -> f32 {
        (self.labelled_context & 1) as f32
    }
}

/// The pairs of one piece of text, by word group and context group.
#[derive(Debug, Clone, Default)]
pub(super) struct Batch {
    pub(super) blocks: Vec<Vec<Vec<Pair>>>,
}

pub(super) struct PairSampler<'a> {
    vocabulary: &'a Vocabulary<'a>,
    grid: Grid,
    window: usize,
    negatives: usize,
    noise: Noise,
    /// By rank, the chance that an occurrence survives subsampling.
    survival: Vec<f32>,
}

impl<'a> PairSampler<'a> {
    pub(super) fn new(
        vocabulary: &'a Vocabulary<'a>,
        grid: Grid,
        window: usize,
        negatives: usize,
        subsample: f64,
    ) -> Self {
        let threshold = subsample * vocabulary.counts.iter().sum::<u64>() as f64;
        let survival = vocabulary.counts.iter().map(|&count| {
            let ratio = threshold / count as f64;
            if subsample == 0.0 { 1.0 } else { (ratio.sqrt() + ratio) as f32 }
        });
        let noise = Noise::new(&vocabulary.counts);
        Self { vocabulary, grid, window, negatives, noise, survival: survival.collect() }
    }

    /// Refills `batch` from some passages of word ids.
    pub(super) fn sample(&self, passages: &[&[u32]], seed: Seed, batch: &mut Batch) {
        let (grid, mut rng) = (self.grid, seed.rng());
        batch.blocks.resize_with(grid.groups(), || vec![Vec::new(); grid.groups()]);
        batch.blocks.iter_mut().flatten().for_each(Vec::clear);
        let mut ranks = Vec::new();
        for passage in passages {
            ranks.clear();
            let survives = |&rank: &u32| rng.random::<f32>() < self.survival[rank as usize];
            ranks.extend(self.vocabulary.ranks(passage).filter(survives));
            for (position, &rank) in ranks.iter().enumerate() {
                let (group, word) = grid.place(rank);
                let blocks = &mut batch.blocks[group][..];
                let mut push = |context, is_real| {
                    let (group, context) = grid.place(context);
                    blocks[group].push(Pair::new(word, context, is_real));
                };
                let reach = rng.random_range(1..=self.window);
                let before = &ranks[position.saturating_sub(reach)..position];
                for &context in before.iter().chain(ranks[position + 1..].iter().take(reach)) {
                    push(context, true);
                    for _ in 0..self.negatives {
                        let drawn = self.noise.draw(&mut rng);
                        if drawn != context {
                            push(drawn, false);
                        }
                    }
                }
            }
        }
    }
}

//! Counts the windows that hold each topic word, and each pair of words that share a topic.
//!
//! No window is visited. The windows that hold a word form a few runs of consecutive numbers. The
//! commoner word of a pair is laid out as a bit set, once for all its partners, and the rarer
//! word's runs are probed against it. A pair thus costs as much as its rarer word has occurrences,
//! whatever the window, and memory follows the pairs asked for, not the square of the vocabulary.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use topicmood_core::Corpus;

use crate::window_set::WindowSet;

/// About how many tokens are indexed at a time, so that the index stays in the cache.
const SHARD_TOKENS: usize = 1 << 17;

pub(crate) struct Cooccurrences {
    /// For each word id, its place among the topic words that the corpus has, commonest first.
    places: Vec<Option<u32>>,
    /// For each place, the later places that share a topic with it, in order.
    partners: Vec<Vec<u32>>,
    /// For each place, its own count and then one for each partner. Shards add to these at once,
    /// and sums of integers do not depend on who adds first.
    counts: Vec<Vec<AtomicU64>>,
    windows: u64,
}

impl Cooccurrences {
    pub(crate) fn count(corpus: &Corpus, topics: &[&[u32]], window: usize) -> Self {
        let mut table = Self::empty(corpus, topics);
        let shards = (corpus.token_count() / SHARD_TOKENS + 1)
            .next_multiple_of(rayon::current_num_threads());
        let documents = corpus.len().div_ceil(shards);
        table.windows = (0..shards)
            .into_par_iter()
            .map(|shard| shard * documents..corpus.len().min((shard + 1) * documents))
            .filter(|shard| !shard.is_empty())
            .map_init(
                || vec![Vec::new(); table.partners.len()],
                |runs, shard| {
                    let documents = shard.map(|index| corpus.document(index));
                    let windows = table.find_runs(documents, window, runs);
                    table.add_shard(runs, windows);
                    windows as u64
                },
            )
            .sum();
        table
    }

    pub(crate) fn windows(&self) -> u64 {
        self.windows
    }

    /// How many windows hold a topic's word.
    pub(crate) fn of_word(&self, word: u32) -> u64 {
        self.of_pair(word, word)
    }

    /// How many windows hold both of two words of one topic.
    pub(crate) fn of_pair(&self, first: u32, second: u32) -> u64 {
        let Some((first, second)) = self.place(first).zip(self.place(second)) else { return 0 };
        let (commoner, rarer) = (first.min(second) as usize, first.max(second));
        let column = match first == second {
            true => 0,
            false => 1 + self.partners[commoner].partition_point(|&partner| partner < rarer),
        };
        self.counts[commoner][column].load(Ordering::Relaxed)
    }

    fn place(&self, word: u32) -> Option<u32> {
        *self.places.get(word as usize)?
    }

    fn empty(corpus: &Corpus, topics: &[&[u32]]) -> Self {
        let frequencies = corpus.word_counts();
        let frequency = |word: u32| frequencies.get(word as usize).copied().unwrap_or(0);
        let mut words: Vec<u32> = topics.concat();
        words.retain(|&word| frequency(word) > 0);
        words.sort_unstable_by_key(|&word| (std::cmp::Reverse(frequency(word)), word));
        words.dedup();
        let mut places = vec![None; frequencies.len()];
        for (place, &word) in (0..).zip(&words) {
            places[word as usize] = Some(place);
        }
        let mut partners = vec![Vec::new(); words.len()];
        for topic in topics {
            let mut own: Vec<u32> =
                topic.iter().filter_map(|&word| *places.get(word as usize)?).collect();
            own.sort_unstable();
            for (index, &place) in own.iter().enumerate() {
                partners[place as usize].extend_from_slice(&own[index + 1..]);
            }
        }
        let counts = partners.iter_mut().map(|partners| {
            partners.sort_unstable();
            partners.dedup();
            (0..=partners.len()).map(|_| AtomicU64::new(0)).collect()
        });
        Self { counts: counts.collect(), places, partners, windows: 0 }
    }

    /// Numbers the documents' windows from 0, and fills `runs` with those that hold each word.
    /// Returns how many windows there are.
    fn find_runs<'a>(
        &self,
        documents: impl Iterator<Item = &'a [u32]>,
        window: usize,
        runs: &mut [Vec<Range<usize>>],
    ) -> usize {
        runs.iter_mut().for_each(Vec::clear);
        let mut first_window = 0;
        for document in documents {
            let windows = document.len().saturating_sub(window) + 1;
            for (position, &word) in document.iter().enumerate() {
                let Some(place) = self.place(word) else { continue };
                let start = first_window + (position + 1).saturating_sub(window);
                let end = first_window + (position + 1).min(windows);
                let runs = &mut runs[place as usize];
                match runs.last_mut() {
                    Some(last) if last.end > start => last.end = end,
                    _ => runs.push(start..end),
                }
            }
            first_window += windows;
        }
        first_window
    }

    fn add_shard(&self, runs: &[Vec<Range<usize>>], windows: usize) {
        let add = |total: &AtomicU64, count: u64| {
            if count > 0 {
                total.fetch_add(count, Ordering::Relaxed);
            }
        };
        let mut set = WindowSet::new(windows);
        for ((own, partners), counts) in runs.iter().zip(&self.partners).zip(&self.counts) {
            if own.is_empty() {
                continue;
            }
            add(&counts[0], own.iter().map(|run| run.len() as u64).sum());
            own.iter().for_each(|run| set.toggle(run));
            for (&partner, total) in partners.iter().zip(&counts[1..]) {
                add(total, runs[partner as usize].iter().map(|run| set.overlap(run)).sum());
            }
            own.iter().for_each(|run| set.toggle(run));
        }
    }
}

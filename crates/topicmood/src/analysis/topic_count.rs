//! Chooses the number of topics.
//!
//! Coherence is nearly flat over a wide range of counts, so its maximum is mostly the seed's doing.
//! It only rules counts out; among the rest, the size of the corpus decides.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use topicmood_core::{Corpus, Monitor};
use topicmood_lda_gibbs::Lda;
use topicmood_metrics::Coherence;
use topicmood_trends::{CoherencePoint, TopicCount, TopicCountRule};

use crate::Error;

const COUNTS: [usize; 10] = [5, 6, 8, 10, 12, 14, 17, 20, 25, 30];

/// A count is tried only if there are this many texts for each topic.
const TEXTS_A_TOPIC: usize = 10;

const SAMPLE_TOKENS: usize = 400_000;

/// The window of c_v. A longer post would make many windows and outvote the short ones, so the
/// trials see only this much of it.
const LONGEST: usize = 110;

const TRIAL_SWEEPS: usize = 200;
const TOP_WORDS: usize = 10;

/// A difference in c_v that another seed could make.
const NOISE: f64 = 0.02;

/// The documents of `corpus` must be in random order.
pub(super) fn choose(corpus: &Corpus, seed: u64, monitor: &Monitor) -> Result<TopicCount, Error> {
    let mut sample = Corpus::default();
    for words in corpus.documents() {
        if sample.token_count() < SAMPLE_TOKENS {
            sample.push(words.iter().copied().take(LONGEST));
        }
    }

    let counts: Vec<usize> =
        COUNTS.into_iter().filter(|count| count * TEXTS_A_TOPIC <= corpus.len()).collect();
    let done = AtomicU64::new(0);
    let report =
        |done| monitor.report("Choosing the number of topics", done, Some(counts.len() as u64));
    report(0)?;
    let trials = counts.par_iter().with_max_len(1).map(|&topics| {
        let point = trial(&sample, topics, seed)?;
        report(done.fetch_add(1, Ordering::Relaxed) + 1)?;
        Ok(point)
    });
    Ok(decide(trials.collect::<Result<_, Error>>()?, corpus.len()))
}

/// Shares a given number of topics between two languages by the cube roots of their texts, at least
/// one each. A single group gets them all.
pub(super) fn share_out(topics: usize, texts: &[usize]) -> Vec<usize> {
    let &[first, second] = texts else { return vec![topics] };
    let share = 1.0 / (1.0 + (second as f64 / first as f64).cbrt());
    let own = ((topics as f64 * share).round() as usize).clamp(1, topics - 1);
    vec![own, topics - own]
}

fn trial(sample: &Corpus, topics: usize, seed: u64) -> Result<CoherencePoint, Error> {
    let lda = Lda::params(topics).sweeps(TRIAL_SWEEPS).samples(3).seed(seed).fit(sample)?;
    let top_words = (0..topics).map(|topic| {
        lda.top_words(topic, TOP_WORDS).iter().map(|top| top.word).collect::<Vec<_>>()
    });
    // A topic that the sampler left with one word or none has no coherence.
    let top_words: Vec<_> = top_words.filter(|words| words.len() > 1).collect();
    if top_words.is_empty() {
        return Ok(CoherencePoint { topics, c_v: 0.0, npmi: -1.0 });
    }
    let mean = |measure: Coherence| measure.score(sample, &top_words).map(|scores| scores.mean);
    Ok(CoherencePoint { topics, c_v: mean(Coherence::c_v())?, npmi: mean(Coherence::npmi())? })
}

fn decide(curve: Vec<CoherencePoint>, texts: usize) -> TopicCount {
    let by_size = (texts as f64).cbrt() / 2.0;
    let best = curve.iter().map(|point| point.c_v).fold(f64::NEG_INFINITY, f64::max);
    let gap = |point: &&CoherencePoint| (point.topics as f64 - by_size).abs();
    let nearest = curve
        .iter()
        .filter(|point| point.c_v >= best - NOISE)
        .min_by(|a, b| gap(a).total_cmp(&gap(b)));
    // Below zero, a topic's words meet less often than by chance, and c_v rewards just that.
    let is_measurable = curve.iter().filter(|point| point.npmi < 0.0).count() * 2 < curve.len();
    match nearest.filter(|point| is_measurable && point.npmi >= 0.0) {
        Some(point) => TopicCount {
            chosen: point.topics,
            rule: TopicCountRule::Coherence,
            curve,
            ..TopicCount::default()
        },
        None => {
            let chosen = (by_size.round() as usize).clamp(2, COUNTS[COUNTS.len() - 1]).min(texts);
            TopicCount { chosen, rule: TopicCountRule::Size, curve, ..TopicCount::default() }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(curve: &[(usize, f64, f64)], texts: usize) -> (usize, TopicCountRule) {
        let count = decide(
            curve.iter().map(|&(topics, c_v, npmi)| CoherencePoint { topics, c_v, npmi }).collect(),
            texts,
        );
        (count.chosen, count.rule)
    }

    #[test]
    fn size_decides_among_counts_that_are_about_as_coherent() {
        let curve = [(5, 0.40, 0.1), (11, 0.50, 0.1), (17, 0.49, 0.1), (30, 0.505, 0.1)];
        assert_eq!(chosen(&curve, 40_000), (17, TopicCountRule::Coherence));
        assert_eq!(chosen(&curve, 1000), (11, TopicCountRule::Coherence));
    }

    #[test]
    fn size_alone_decides_where_npmi_is_negative_or_nothing_was_tried() {
        assert_eq!(chosen(&[(5, 0.3, -0.1), (30, 0.5, -0.3)], 2000), (6, TopicCountRule::Size));
        assert_eq!(chosen(&[(5, 0.3, -0.1), (8, 0.3, -0.1), (25, 0.5, 0.01)], 2000).0, 6);
        assert_eq!([1, 10].map(|texts| chosen(&[], texts).0), [1, 2]);
    }
}

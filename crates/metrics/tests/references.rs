//! Coherence against gensim's values and against a count of every window.

use approx::assert_abs_diff_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use topicmood_core::Corpus;
use topicmood_metrics::Coherence;

#[derive(Deserialize)]
struct Reference {
    documents: Vec<Vec<u32>>,
    topics: Vec<Vec<u32>>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    measure: String,
    window: Option<usize>,
    per_topic: Vec<f64>,
}

#[test]
fn scores_are_gensims_where_no_word_repeats() {
    let reference: Reference = serde_json::from_str(include_str!("gensim/reference.json")).unwrap();
    let corpus: Corpus = reference.documents.into_iter().collect();
    assert_eq!(reference.cases.len(), 6);
    for case in reference.cases {
        let coherence = match case.measure.as_str() {
            "c_v" => Coherence::c_v(),
            "c_npmi" => Coherence::npmi(),
            _ => Coherence::umass(),
        };
        let coherence = case.window.map_or(coherence, |window| coherence.window(window));
        let scores = coherence.score(&corpus, &reference.topics).unwrap();
        assert_abs_diff_eq!(scores.per_topic[..], case.per_topic[..], epsilon = 1e-9);
        assert_abs_diff_eq!(scores.mean, mean(case.per_topic), epsilon = 1e-9);
    }
}

/// The definitions, followed to the letter.
struct BruteForce<'a> {
    windows: Vec<&'a [u32]>,
}

impl<'a> BruteForce<'a> {
    fn new(documents: &'a [Vec<u32>], window: usize) -> Self {
        let windows = documents.iter().flat_map(|document| match document.len() > window {
            true => document.windows(window).collect(),
            false => vec![&document[..]],
        });
        Self { windows: windows.collect() }
    }

    fn share(&self, words: &[u32]) -> f64 {
        let holds_all = |window: &&&[u32]| words.iter().all(|word| window.contains(word));
        self.windows.iter().filter(holds_all).count() as f64 / self.windows.len() as f64
    }

    fn npmi(&self, a: u32, b: u32) -> Option<f64> {
        let (apart, both) = (self.share(&[a]) * self.share(&[b]), self.share(&[a, b]));
        let formula = ((both + 1e-12) / apart).ln() / -(both + 1e-12).ln();
        (apart > 0.0).then_some(if both == 1.0 { 1.0 } else { formula })
    }

    fn scores(&self, topic: &[u32]) -> [f64; 3] {
        let pairs = || (0..topic.len()).flat_map(|i| (0..i).map(move |j| (topic[j], topic[i])));
        let umass = |(a, b)| match self.npmi(a, b) {
            Some(_) => ((self.share(&[a, b]) + 1e-12) / self.share(&[a])).ln(),
            None => 1e-12_f64.ln(),
        };
        let vector = |&a: &u32| topic.iter().map(|&b| self.npmi(a, b).unwrap_or(0.0)).collect();
        let vectors: Vec<Vec<f64>> = topic.iter().map(vector).collect();
        let sum: Vec<f64> = (0..topic.len()).map(|i| vectors.iter().map(|v| v[i]).sum()).collect();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let cosine = |v: &Vec<f64>| dot(v, &sum) / (dot(v, v) * dot(&sum, &sum)).sqrt();
        [
            mean(vectors.iter().map(cosine).map(|value| if value.is_nan() { 0.0 } else { value })),
            mean(pairs().map(|(a, b)| self.npmi(a, b).unwrap_or(-1.0))),
            mean(pairs().map(umass)),
        ]
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scores_match_a_count_of_every_window(
        documents in vec(prop_oneof![vec(0..30_u32, 0..8), vec(0..30_u32, 0..300)], 1..10),
        topics in vec(subsequence((0..32).collect::<Vec<u32>>(), 2..7).prop_shuffle(), 1..5),
        window in prop_oneof![2..12_usize, 60..140_usize],
        threads in 1..4_usize,
    ) {
        let corpus: Corpus = documents.iter().cloned().collect();
        let brute_force = BruteForce::new(&documents, window);
        let expected: Vec<_> = topics.iter().map(|topic| brute_force.scores(topic)).collect();
        let measures = [Coherence::c_v(), Coherence::npmi(), Coherence::umass()];
        for (measure, coherence) in measures.into_iter().enumerate() {
            let coherence = coherence.window(window).threads(threads);
            let scores = coherence.score(&corpus, &topics).unwrap();
            let expected: Vec<_> = expected.iter().map(|scores| scores[measure]).collect();
            assert_abs_diff_eq!(scores.per_topic[..], expected[..], epsilon = 1e-7);
        }
    }
}

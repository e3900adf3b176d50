//! What names and distances promise for any topics and posts.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::Threads;
use topicmood_topic_label::{TermSimilarity, TopicPosts, Topics, Word};

const TERMS: [&str; 6] = ["ward", "bed", "queue", "بخار", "دوا", "😷"];

/// The terms, a term that the topics lack, a stop word and a break.
const WRITTEN: [&str; 9] = ["ward", "bed", "queue", "بخار", "دوا", "😷", "jab", "of", "."];

/// Few distinct weights, so that terms and whole topics tie.
fn weights() -> impl Strategy<Value = Vec<Vec<f64>>> {
    let topic = vec(prop::sample::select(&[0.0, 1.0, 50.0][..]), TERMS.len());
    vec(topic.prop_filter("a topic needs a word", |topic| topic.iter().sum::<f64>() > 0.0), 1..7)
}

fn bag() -> impl Strategy<Value = Vec<(&'static str, f64)>> {
    vec((prop::sample::select(&WRITTEN[..]), 0.1..9.0), 1..6)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn names_are_distinct_runs_of_a_topics_own_posts_on_any_threads(
        weights in weights(),
        written in vec((0..6usize, vec(prop::sample::select(&WRITTEN[..]), 0..8), 1..4usize), 0..20),
    ) {
        let topics = Topics::new(TERMS, &weights)?;
        let (mut posts, mut texts) = (TopicPosts::new(&topics), Vec::new());
        for (topic, post, copies) in written {
            let words = post.iter().map(|&word| match word {
                "." => Word::BREAK,
                "of" => Word::stop(word),
                _ => Word::term(word, word),
            });
            for _ in 0..copies {
                posts.push(topic % topics.len(), words.clone())?;
                texts.push((topic % topics.len(), format!(" {} ", post.join(" "))));
            }
        }
        let phrases = Threads::Exactly(1).run(|| posts.phrases())?;
        prop_assert_eq!(&Threads::Exactly(3).run(|| posts.phrases())?, &phrases);
        let names: Vec<_> = phrases.iter().filter_map(|own| Some(&own.first()?.text)).collect();
        prop_assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
        for (topic, own) in phrases.iter().enumerate() {
            let members: Vec<_> = (0..texts.len()).filter(|&post| texts[post].0 == topic).collect();
            for phrase in own {
                let holds = |post: &usize| texts[*post].1.contains(&format!(" {} ", phrase.text));
                let holders = members.iter().copied().filter(holds).count() as f64;
                prop_assert!(holders > 0.0 && !phrase.text.contains('.'));
                prop_assert_eq!(phrase.coverage, holders / members.len() as f64);
                prop_assert_eq!(phrase.precision, holders / (0..texts.len()).filter(holds).count() as f64);
            }
            let mut typical = posts.typical(topic, usize::MAX);
            typical.sort_unstable();
            prop_assert_eq!(typical, members);
        }
    }

    #[test]
    fn a_dendrogram_joins_every_topic_once_at_rising_distances(weights in weights()) {
        let topics = Topics::new(TERMS, &weights)?;
        let merges = topics.dendrogram(topics.len());
        let mut joined: Vec<_> = merges.iter().flat_map(|merge| [merge.left, merge.right]).collect();
        joined.sort_unstable();
        prop_assert!(joined.into_iter().eq(0..2 * (topics.len() - 1)));
        prop_assert!(merges.is_sorted_by(|a, b| a.distance <= b.distance));
        prop_assert!(merges.iter().all(|merge| (0.0..=1.0).contains(&merge.distance)));
    }

    #[test]
    fn keywords_fall_in_probability_and_sum_to_at_most_one(weights in weights()) {
        let topics = Topics::new(TERMS, &weights)?;
        for topic in 0..topics.len() {
            let shares: Vec<_> = topics.keywords(topic).map(|word| word.probability).collect();
            prop_assert!(shares.iter().rev().is_sorted() && shares.iter().all(|&share| share > 0.0));
            prop_assert!((0.9..1.00001).contains(&shares.iter().sum::<f64>()));
            prop_assert!(topics.distinctive_words(topic).next().is_some());
        }
    }

    #[test]
    fn soft_cosine_is_symmetric_and_one_for_a_bag_with_itself(
        pairs in vec((prop::sample::select(&TERMS[..]), prop::sample::select(&TERMS[..]), 0.0..=1.0), 0..10),
        (first, second) in (bag(), bag()),
    ) {
        let similarity = TermSimilarity::from_pairs(pairs)?;
        let between = similarity.soft_cosine(first.clone(), second.clone());
        prop_assert!((0.0..=1.0).contains(&between));
        prop_assert!((similarity.soft_cosine(second, first.clone()) - between).abs() < 1e-12);
        prop_assert!((similarity.soft_cosine(first.clone(), first) - 1.0).abs() < 1e-12);
    }
}

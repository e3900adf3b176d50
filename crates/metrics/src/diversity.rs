use crate::MetricsError;

/// The share of the topics' words that are distinct: 1 if no two topics share a word, and 1/k for
/// k copies of one topic.
///
/// Dieng, Ruiz and Blei, "Topic Modeling in Embedding Spaces" (2020), take each topic's top 25
/// words. Here every word given is used.
pub fn diversity(topics: &[impl AsRef<[u32]>]) -> Result<f64, MetricsError> {
    let mut words: Vec<u32> = topics.iter().flat_map(AsRef::as_ref).copied().collect();
    let listed = words.len();
    if listed == 0 {
        return Err(MetricsError::NoWords);
    }
    words.sort_unstable();
    words.dedup();
    Ok(words.len() as f64 / listed as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diversity_runs_from_copies_to_disjoint_topics() {
        assert_eq!(diversity(&[[7, 1]; 4]).unwrap(), 0.25);
        assert_eq!(diversity(&[vec![0, 1, 2], vec![3]]).unwrap(), 1.0);
    }

    #[test]
    fn topics_without_words_have_no_diversity() {
        assert!(matches!(diversity(&[[0; 0]]), Err(MetricsError::NoWords)));
    }
}

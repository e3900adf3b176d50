//! The posts that show a topic best.

use crate::TopicPosts;

/// Past this many terms, a post is no longer a quick example.
const READABLE_TERMS: usize = 15;

impl TopicPosts<'_> {
    /// The numbers of a topic's most typical posts, best first, at most `count` of them.
    ///
    /// A post is typical when its terms, taken as a distribution, overlap the topic's (their
    /// Bhattacharyya coefficient). Long posts are marked down. A post that shares most of its terms
    /// with a better one comes only after all that do not.
    pub fn typical(&self, topic: usize, count: usize) -> Vec<usize> {
        let roots = &self.topics.roots[topic];
        let scored = self.lists[topic].iter().map(|(post, words)| {
            let mut terms: Vec<u32> = words.iter().filter_map(|word| word.term).collect();
            let length = terms.len().max(1) as f32;
            terms.sort_unstable();
            terms.dedup();
            let overlap = terms.iter().filter_map(|&term| roots.get(term as usize)).sum::<f32>()
                / length.sqrt();
            (overlap * (READABLE_TERMS as f32 / length).sqrt().min(1.0), post, terms)
        });
        let mut ranked: Vec<_> = scored.collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

        let (mut chosen, mut echoes) = (Vec::<(usize, &[u32])>::new(), Vec::new());
        for (_, post, terms) in &ranked {
            if chosen.len() == count {
                break;
            }
            let shared = |other: &[u32]| {
                terms.iter().filter(|term| other.binary_search(term).is_ok()).count()
            };
            if chosen
                .iter()
                .any(|(_, better)| shared(better) * 3 > terms.len().min(better.len()) * 2)
            {
                echoes.push(*post);
            } else {
                chosen.push((*post, terms));
            }
        }
        chosen.into_iter().map(|(post, _)| post).chain(echoes).take(count).collect()
    }
}

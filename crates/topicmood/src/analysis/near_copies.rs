//! One headline or form letter, posted with other tags or another ending.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rayon::prelude::*;
use topicmood_core::Corpus;

use super::fitting::FEW_TEXTS;

/// Near copies start with this many equal terms.
const OPENING: usize = 6;

/// Keeps the most posted of each set of texts that open alike and share three quarters of their terms.
///
/// A small corpus has no text to spare. And an opening that a tenth of all texts have is the
/// heading of a feed, under which the rest is what matters.
pub(super) fn without_near_copies(
    texts: Vec<usize>,
    corpus: &Corpus,
    copies: impl Fn(usize) -> u64 + Sync,
) -> Vec<usize> {
    let total = texts.len();
    if total < FEW_TEXTS {
        return texts;
    }
    let opening = |(place, &text): (usize, &usize)| {
        Some((FixedState::default().hash_one(corpus.document(text).get(..OPENING)?), place))
    };
    let mut openings: Vec<_> = texts.par_iter().enumerate().filter_map(opening).collect();
    openings.par_sort_unstable();
    let sets = openings.par_chunk_by(|a, b| a.0 == b.0);
    let sets = sets.filter(|set| set.len() > 1 && set.len() * 10 < total);
    let words = |place: usize| corpus.document(texts[place]);
    let near_copies = sets.flat_map_iter(|set| {
        let places = set.iter().map(|&(_, place)| place);
        let leader = places.clone().min_by_key(|&place| Reverse(copies(texts[place]))).unwrap_or(0);
        places.filter(move |&place| place != leader && mostly_overlap(words(place), words(leader)))
    });
    let mut is_kept = vec![true; total];
    near_copies.collect::<Vec<_>>().into_iter().for_each(|place| is_kept[place] = false);
    texts.into_iter().zip(is_kept).filter_map(|(text, is_kept)| is_kept.then_some(text)).collect()
}

fn mostly_overlap(first: &[u32], second: &[u32]) -> bool {
    let (shorter, mut longer) = if first.len() < second.len() {
        (first, second.to_vec())
    } else {
        (second, first.to_vec())
    };
    longer.sort_unstable();
    shorter.iter().filter(|term| longer.binary_search(term).is_ok()).count() * 4
        >= shorter.len() * 3
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(documents: &[Vec<u32>]) -> Vec<usize> {
        let corpus: Corpus =
            documents.iter().cloned().chain((0..300).map(|word| vec![word])).collect();
        let mut kept =
            without_near_copies((0..corpus.len()).collect(), &corpus, |text| u64::from(text == 1));
        kept.retain(|&text| text < documents.len());
        kept
    }

    #[test]
    fn the_most_posted_form_of_a_headline_stays_and_so_does_another_story_under_it() {
        let ending = |rest: &[u32]| [&[1, 2, 3, 4, 5, 6], rest].concat();
        assert_eq!(
            kept(&[ending(&[7, 8]), ending(&[7, 9, 10]), ending(&[]), ending(&[20, 21, 22, 23])]),
            [1, 3]
        );
        assert_eq!(kept(&(0..50).map(|word| ending(&[word])).collect::<Vec<_>>()).len(), 50);
    }
}

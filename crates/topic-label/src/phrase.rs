//! The default names: phrases that people wrote.

use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;

use crate::TopicPosts;
use crate::ngrams::{self, LONGEST_NAME, Ngram, Usage};
use crate::unfit::Unfit;

/// The most used single words, and the most used longer runs, that a topic chooses among.
const SHORTLIST: usize = 150;

/// A name and its runners-up.
const KEPT: usize = 5;

/// A run is a mere piece of a longer one if that share of its uses are in the longer one.
const PIECE_SHARE: f64 = 0.6;

/// Two words say more than one, and are used far less.
const PHRASE_WEIGHT: f64 = 4.5;

/// Coverage counts for less and less from about here on, or a bare `prices` would always win.
const AMPLE_COVERAGE: f64 = 0.3;

/// A name that fewer of the topic's posts hold than this is marked down further: it is about one
/// story, however precise.
const THIN_COVERAGE: f64 = 0.015;

/// Uses in other topics that every phrase is charged with, so that five out of five is not perfect.
const DOUBT: f64 = 3.0;

/// The power of the terms' probability in the score: enough to put the topic's leading words
/// before the name of one of its stories.
const TYPICALITY_POWER: f64 = 0.2;

/// What is left of the score of a run that never reads as a noun phrase.
const NOT_A_NOUN_PHRASE: f64 = 0.2;

/// A possible name for a topic.
#[derive(Debug, Clone, PartialEq)]
pub struct Phrase {
    /// One to four words, as people wrote them.
    pub text: String,
    /// The share of the topic's posts that hold it.
    pub coverage: f64,
    /// The share of the posts that hold it whose main topic this is.
    pub precision: f64,
}

struct Candidate {
    phrase: Phrase,
    /// Its terms, sorted. Phrases with the same terms are one name, as `price` and `prices` are.
    terms: Vec<u32>,
    score: f64,
}

impl TopicPosts<'_> {
    /// For each topic, its name and then up to four runners-up. The list is empty for a topic whose
    /// posts offer no name that is still free.
    ///
    /// A name is a run of one to four words in the topic's posts. It scores by how many of them hold
    /// it and by how few other posts do, and more for being several words, a noun phrase, and made
    /// of the topic's leading terms. No two
    /// topics get the same one, and none is profanity, one vague word, or made only of words of the whole corpus.
    pub fn phrases(&self) -> Vec<Vec<Phrase>> {
        let usages: Vec<_> = self.lists.par_iter().map(ngrams::count).collect();
        let unfit = Unfit::new();
        let shortlists: Vec<_> =
            usages.par_iter().map(|usages| self.shortlist(usages, &unfit)).collect();

        let mut everywhere: HashMap<Ngram, u32> =
            shortlists.iter().flatten().map(|&(ngram, _)| (ngram, 0)).collect();
        for (ngram, usage) in usages.iter().flatten() {
            if let Some(posts) = everywhere.get_mut(ngram) {
                *posts += usage.posts;
            }
        }
        let candidates = shortlists.iter().enumerate().map(|(topic, shortlist)| {
            let scored = shortlist
                .iter()
                .map(|(ngram, usage)| self.candidate(topic, ngram, usage, everywhere[ngram]));
            let mut candidates: Vec<_> = scored.collect();
            candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
            candidates
        });
        share_out(candidates.collect())
    }

    fn shortlist<'u>(
        &self,
        usages: &HashMap<Ngram, Usage<'u>>,
        unfit: &Unfit,
    ) -> Vec<(Ngram, Usage<'u>)> {
        let is_distinctive = |usage: &Usage<'_>| {
            usage
                .example
                .iter()
                .filter_map(|word| word.term)
                .any(|term| self.topics.is_distinctive(term))
        };
        let mut ranked: Vec<_> = usages
            .iter()
            .filter(|(_, usage)| is_distinctive(usage))
            .map(|(&ngram, &usage)| (ngram, usage))
            .collect();
        ranked.sort_unstable_by_key(|&(ngram, usage)| (Reverse(usage.posts), ngram));
        // One post's turn of phrase is no name, while any word is shared.
        let least = ranked.first().map_or(0, |(_, usage)| usage.posts.min(2));
        let shared = ranked.iter().take_while(|(_, usage)| usage.posts >= least);
        let words = shared.clone().filter(|(_, usage)| usage.example.len() == 1).take(SHORTLIST);
        let runs = shared.filter(|(_, usage)| usage.example.len() > 1).take(SHORTLIST);
        let clean: Vec<_> = runs
            .chain(words)
            .filter(|(ngram, _)| !unfit.rules_out(&self.spell(ngram)))
            .copied()
            .collect();

        let is_piece = |(ngram, usage): &(Ngram, Usage<'_>)| {
            let length = usage.example.len();
            clean.iter().any(|(whole, of_whole)| {
                of_whole.example.len() > length
                    && of_whole.posts > 1
                    && f64::from(of_whole.posts) >= PIECE_SHARE * f64::from(usage.posts)
                    && whole.windows(length).any(|part| part == &ngram[..length])
            })
        };
        clean
            .iter()
            .filter(|entry| entry.1.example.len() <= LONGEST_NAME && !is_piece(entry))
            .copied()
            .collect()
    }

    fn candidate(
        &self,
        topic: usize,
        ngram: &Ngram,
        usage: &Usage<'_>,
        everywhere: u32,
    ) -> Candidate {
        let posts = f64::from(usage.posts);
        let phrase = Phrase {
            text: self.spell(ngram),
            coverage: posts / self.lists[topic].len() as f64,
            precision: posts / f64::from(everywhere),
        };
        let mut terms: Vec<u32> = usage.example.iter().filter_map(|word| word.term).collect();
        terms.sort_unstable();
        terms.dedup();
        let length = if terms.len() > 1 { PHRASE_WEIGHT } else { 1.0 };
        let form =
            NOT_A_NOUN_PHRASE + (1.0 - NOT_A_NOUN_PHRASE) * f64::from(usage.as_noun_phrase) / posts;
        let known = terms.iter().filter(|&&term| self.topics.is_distinctive(term));
        let logs: Vec<f64> = known
            .map(|&term| 2.0 * f64::from(self.topics.roots[topic][term as usize]).max(1e-6).ln())
            .collect();
        let typicality = (TYPICALITY_POWER * logs.iter().sum::<f64>() / logs.len() as f64).exp();
        let coverage = phrase.coverage / (phrase.coverage + AMPLE_COVERAGE)
            * (phrase.coverage / THIN_COVERAGE).min(1.0);
        Candidate {
            score: coverage * posts / (f64::from(everywhere) + DOUBT) * length * form * typicality,
            phrase,
            terms,
        }
    }

    fn spell(&self, ngram: &Ngram) -> String {
        ngram.iter().flatten().map(|&word| self.spellings.get(word)).collect::<Vec<_>>().join(" ")
    }
}

/// Gives each name to the topic in which it scores best. `candidates` are best first.
fn share_out(candidates: Vec<Vec<Candidate>>) -> Vec<Vec<Phrase>> {
    let bids = candidates
        .iter()
        .enumerate()
        .flat_map(|(topic, own)| own.iter().map(move |candidate| (topic, candidate)));
    let mut bids: Vec<_> = bids.collect();
    bids.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));

    let mut chosen: Vec<Vec<&Candidate>> = vec![Vec::new(); candidates.len()];
    let (mut taken_terms, mut taken_texts) = (HashSet::new(), HashSet::new());
    for &(topic, candidate) in &bids {
        if chosen[topic].is_empty()
            && !taken_terms.contains(&candidate.terms)
            && taken_texts.insert(&candidate.phrase.text)
        {
            taken_terms.insert(&candidate.terms);
            chosen[topic].push(candidate);
        }
    }
    for (topic, candidate) in bids {
        // A runner-up is worth reading only if it has a term that the better ones lack.
        let is_new = |term: &u32| chosen[topic].iter().all(|better| !better.terms.contains(term));
        if (1..KEPT).contains(&chosen[topic].len())
            && !taken_terms.contains(&candidate.terms)
            && candidate.terms.iter().any(is_new)
        {
            chosen[topic].push(candidate);
        }
    }
    chosen
        .iter()
        .map(|own| own.iter().map(|candidate| candidate.phrase.clone()).collect())
        .collect()
}

//! The labels of Shahriar and Sarker (2023), *Exploring a Hybrid Deep Learning Framework to
//! Automatically Discover Topic and Sentiment in COVID-19 Tweets*, sections 3.2 to 3.4.

use std::cmp::Reverse;

use crate::soft_cosine::Target;
use crate::{TermSimilarity, TopicPosts, WordClass};

/// The length of each of the paper's term lists.
const LISTED: usize = 20;

/// A term, and how often a topic's posts use it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TermCount<'a> {
    /// The term.
    pub term: &'a str,
    /// Its uses.
    pub count: usize,
}

/// The twenty most used terms of each kind in a topic's posts, most used first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TermLists<'a> {
    /// Adjectives and verbs.
    pub sentiment: Vec<TermCount<'a>>,
    /// Nouns.
    pub aspect: Vec<TermCount<'a>>,
}

/// A sentiment term with an aspect term, such as `hoard food`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AttributeTag<'a> {
    /// The adjective or verb.
    pub sentiment: &'a str,
    /// The noun.
    pub aspect: &'a str,
    /// The pair's soft cosine to the topic's posts.
    pub soft_cosine: f64,
}

/// Scores any label by its soft cosine to one topic's posts, taken as one bag of terms.
#[derive(Debug, Clone)]
pub struct LabelScorer<'a>(Target<'a>);

impl LabelScorer<'_> {
    /// The score of a label, given as terms that were cleaned as the posts were.
    pub fn score<'t>(&self, terms: impl IntoIterator<Item = &'t str>) -> f64 {
        self.0.soft_cosine(terms.into_iter().map(|term| (term, 1.0)))
    }
}

impl TopicPosts<'_> {
    /// The terms that a topic's attribute tag is made from.
    pub fn term_lists(&self, topic: usize) -> TermLists<'_> {
        use WordClass::{Adjective, Name, Noun, Untagged, Verb};
        let top = |classes: [WordClass; 3]| {
            let mut counts = self.term_counts(topic, |class| classes.contains(&class));
            counts.sort_by_key(|entry| Reverse(entry.count));
            counts.truncate(LISTED);
            counts
        };
        TermLists {
            sentiment: top([Adjective, Verb, Untagged]),
            aspect: top([Noun, Name, Untagged]),
        }
    }

    /// The scorer of labels for a topic.
    pub fn label_scorer<'s>(
        &'s self,
        topic: usize,
        similarity: &'s TermSimilarity,
    ) -> LabelScorer<'s> {
        let counts = self.term_counts(topic, |_| true);
        LabelScorer(similarity.target(counts.iter().map(|entry| (entry.term, entry.count as f64))))
    }

    /// Every pair of two different terms from the topic's [lists](Self::term_lists), best first. The
    /// first is the paper's label.
    ///
    /// The paper does not say how a label meets many posts, or where its similarities come from. We
    /// pool the posts, and count only terms of the topics' vocabulary.
    pub fn attribute_tags(
        &self,
        topic: usize,
        similarity: &TermSimilarity,
    ) -> Vec<AttributeTag<'_>> {
        let (lists, scorer) = (self.term_lists(topic), self.label_scorer(topic, similarity));
        let mut tags = Vec::new();
        for &TermCount { term: sentiment, .. } in &lists.sentiment {
            for &TermCount { term: aspect, .. } in
                lists.aspect.iter().filter(|aspect| aspect.term != sentiment)
            {
                tags.push(AttributeTag {
                    sentiment,
                    aspect,
                    soft_cosine: scorer.score([sentiment, aspect]),
                });
            }
        }
        tags.sort_by(|a, b| b.soft_cosine.total_cmp(&a.soft_cosine));
        tags
    }

    fn term_counts(&self, topic: usize, accept: impl Fn(WordClass) -> bool) -> Vec<TermCount<'_>> {
        let mut counts = vec![0; self.topics.terms.len()];
        for word in self.lists[topic].words().iter().filter(|word| accept(word.class)) {
            if let Some(count) = word.term.and_then(|term| counts.get_mut(term as usize)) {
                *count += 1;
            }
        }
        let used = (0..).zip(counts).filter(|&(_, count)| count > 0);
        used.map(|(term, count)| TermCount { term: self.terms.get(term), count }).collect()
    }
}

//! Gives each topic its name, words and typical posts.

use std::str::FromStr;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use topicmood_core::Corpus;
use topicmood_topic_label::{TermSimilarity, TopicPosts, Topics};
use topicmood_trends::{Merge, Topic};

use super::AnalysisParams;
use super::assignment::Assignment;
use super::examples::CANDIDATES;
use super::intake::Intake;
use super::label_words::LabelWords;
use crate::topic_model::Name;
use crate::{Error, TopicModel, vectors};

/// Names and examples come from a sample of this many terms, and at least `MIN_TEXTS` texts a topic.
const SAMPLE_TERMS: usize = 1_500_000;
const MIN_TEXTS: usize = 50;

/// Only this many of the commonest words get similarities, whose cost is the square of it.
const SIMILAR_WORDS: usize = 10_000;

const WORDS: usize = 30;
const RUNNERS_UP: usize = 4;

/// The largest topics that a reader can take in as one tree.
const TREE_TOPICS: usize = 100;

/// How topics are named.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TopicLabels {
    /// One to four words that people wrote, typical of the topic and rare in the others.
    #[default]
    Phrase,
    /// A sentiment term and an aspect term, as Shahriar and Sarker (2023) choose them.
    AttributeTag,
    /// The three most probable words.
    Keywords,
}

impl TopicLabels {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Phrase => "phrase",
            Self::AttributeTag => "attribute-tag",
            Self::Keywords => "keywords",
        }
    }
}

impl FromStr for TopicLabels {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = [Self::Phrase, Self::AttributeTag, Self::Keywords].into_iter();
        all.find(|labels| labels.name() == name)
            .ok_or_else(|| Error::UnknownLabels(name.to_owned()))
    }
}

pub(super) struct Description {
    /// The topics that are shown, with their numbers.
    pub(super) topics: Vec<(usize, Topic)>,
    /// The most typical documents of each, best first.
    pub(super) typical: Vec<Vec<usize>>,
    pub(super) dendrogram: Vec<Merge>,
}

/// Describes the topics, names them in the model if it has no names yet, and edits them there.
pub(super) fn describe(
    intake: &Intake,
    assignment: &Assignment,
    model: &mut TopicModel,
    params: &AnalysisParams,
) -> Result<Description, Error> {
    let topics = Topics::new(
        model.vocabulary.words(),
        model.order.iter().map(|&topic| model.lda.word_probabilities(topic)),
    )?;
    let topics = topics.in_families(&model.languages());
    let sample = sample(intake, assignment, topics.len());
    let mut posts = TopicPosts::new(&topics);
    for (step, texts) in (0..).step_by(4096).zip(sample.chunks(4096)) {
        params.monitor.report("Naming topics", step, Some(sample.len() as u64))?;
        let words = texts.par_iter().map_init(Default::default, |buffers, &(document, _)| {
            Ok(LabelWords::of(
                &intake.spool.get(intake.documents[document].offset)?.text,
                &model.cleaner,
                buffers,
            ))
        });
        for (words, &(_, topic)) in words.collect::<Result<Vec<_>, Error>>()?.iter().zip(texts) {
            posts.push(topic, words.iter())?;
        }
    }

    let is_unnamed = model.names.is_empty();
    let needs_vectors = params.score_names
        || params.vectors.is_some()
        || (is_unnamed && params.labels == TopicLabels::AttributeTag);
    let similarity =
        needs_vectors.then(|| similarity(intake, &sample, model, params)).transpose()?;
    if is_unnamed {
        model.names = names(
            &topics,
            &posts,
            params.labels,
            similarity.as_ref().unwrap_or(&TermSimilarity::default()),
        );
    }

    params.edits.apply(&mut model.names)?;

    let members = model.members();
    let edited = (members.len() < topics.len()).then(|| merged(model, &members)).transpose()?;
    let shown = edited.as_ref().unwrap_or(&topics);
    let described = members.par_iter().enumerate().map(|(place, ids)| {
        let (id, names) = (ids[0], &model.names[ids[0] - 1]);
        let mut topic = Topic::named(model.name(id).unwrap_or_default());
        topic.merged = ids[1..].to_vec();
        let found = ids.iter().map(|id| &model.names[id - 1].name).chain(&names.other_names);
        topic.other_names =
            found.filter(|&name| *name != topic.name).take(RUNNERS_UP).cloned().collect();
        topic.soft_cosine = similarity.as_ref().filter(|_| ids.len() == 1).map(|similarity| {
            posts
                .label_scorer(id - 1, similarity)
                .score(model.terms_of_name(&topic.name).iter().map(String::as_str))
        });
        (topic.words, topic.word_probabilities) = shown
            .distinctive_words(place)
            .take(WORDS)
            .map(|word| (word.term.to_owned(), (word.probability * 1e6).round() / 1e6))
            .unzip();
        // Merged topics take turns.
        let mut typical: Vec<_> = ids
            .iter()
            .flat_map(|id| posts.typical(id - 1, CANDIDATES).into_iter().enumerate())
            .collect();
        typical.sort_by_key(|&(turn, _)| turn);
        ((id, topic), typical.into_iter().map(|(_, post)| sample[post].0).collect::<Vec<_>>())
    });
    let (described, typical) = described.unzip();
    let merges = shown.dendrogram(TREE_TOPICS).into_iter();
    let dendrogram = merges
        .map(|merge| Merge {
            left: merge.left + 1,
            right: merge.right + 1,
            distance: merge.distance,
        })
        .collect();
    Ok(Description { topics: described, typical, dendrogram })
}

/// The words of each set of topics, where a topic counts by its share of the fitted words.
fn merged(model: &TopicModel, members: &[Vec<usize>]) -> Result<Topics, Error> {
    let mut shares = vec![0.0; model.topic_count()];
    for (topic, share) in model.lda.topics_by_share() {
        shares[topic] = share.max(1e-9);
    }
    let weights = members.iter().map(|ids| {
        let mut sums = vec![0.0; model.vocabulary.len()];
        for topic in ids.iter().map(|id| model.order[id - 1]) {
            for (sum, probability) in sums.iter_mut().zip(model.lda.word_probabilities(topic)) {
                *sum += shares[topic] * probability;
            }
        }
        sums
    });
    let languages = model.languages();
    let families: Vec<usize> = members.iter().map(|ids| languages[ids[0] - 1]).collect();
    Ok(Topics::new(model.vocabulary.words(), weights)?.in_families(&families))
}

/// Distinct texts, as their document and topic.
fn sample(intake: &Intake, assignment: &Assignment, topics: usize) -> Vec<(usize, usize)> {
    let (mut terms, mut taken) = (0, vec![0; topics]);
    let assigned = intake
        .texts
        .iter()
        .copied()
        .filter_map(|document| Some((document, assignment.topic(document)?)));
    let sampled = assigned.filter(|&(document, topic)| {
        terms += intake.corpus.document(document).len();
        taken[topic] += 1;
        terms <= SAMPLE_TERMS || taken[topic] <= MIN_TEXTS
    });
    sampled.collect()
}

/// From the user's vectors, or else from vectors trained on the sample.
fn similarity(
    intake: &Intake,
    sample: &[(usize, usize)],
    model: &TopicModel,
    params: &AnalysisParams,
) -> Result<TermSimilarity, Error> {
    let words: Vec<&str> = model.vocabulary.words().take(SIMILAR_WORDS).collect();
    let vectors = if let Some(path) = &params.vectors {
        Some(vectors::read(path, &words, &params.monitor)?)
    } else {
        let id = |&term: &u32| {
            model.vocabulary.id(intake.terms.word(term)?).filter(|&id| (id as usize) < words.len())
        };
        let corpus: Corpus = sample
            .iter()
            .map(|&(document, _)| intake.corpus.document(document).iter().filter_map(id))
            .collect();
        vectors::train(&corpus, &words, 100, params.seed, &params.monitor)?
    };
    params.monitor.report("Comparing words", 0, None)?;
    Ok(vectors.as_ref().map(TermSimilarity::from_vectors).unwrap_or_default())
}

fn names(
    topics: &Topics,
    posts: &TopicPosts<'_>,
    labels: TopicLabels,
    similarity: &TermSimilarity,
) -> Vec<Name> {
    let indices = (0..topics.len()).into_par_iter();
    let ranked: Vec<Vec<String>> = match labels {
        TopicLabels::Phrase => posts
            .phrases()
            .into_iter()
            .map(|phrases| phrases.into_iter().map(|phrase| phrase.text).collect())
            .collect(),
        TopicLabels::AttributeTag => indices
            .map(|topic| {
                let tags = posts.attribute_tags(topic, similarity).into_iter().take(1 + RUNNERS_UP);
                tags.map(|tag| format!("{} {}", tag.sentiment, tag.aspect)).collect()
            })
            .collect(),
        TopicLabels::Keywords => indices
            .map(|topic| {
                vec![
                    topics
                        .keywords(topic)
                        .take(3)
                        .map(|word| word.term)
                        .collect::<Vec<_>>()
                        .join(" "),
                ]
            })
            .collect(),
    };
    let name = |(id, ranked): (usize, Vec<String>)| {
        let mut ranked = ranked.into_iter();
        Name {
            name: ranked.next().unwrap_or_else(|| format!("topic {id}")),
            other_names: ranked.collect(),
            ..Name::default()
        }
    };
    (1..).zip(ranked).map(name).collect()
}

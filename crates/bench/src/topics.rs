//! Topic sampling and coherence.

use std::cmp::Reverse;

use serde_json::{Value, json};
use topicmood::Corpus;
use topicmood::lda_gibbs::Lda;
use topicmood::metrics::Coherence;

use crate::data::read_text;
use crate::{Arguments, Result, timed};

/// Unlike the peers' times, ours includes building the tables and giving back the assignments.
pub(crate) fn lda(arguments: &Arguments) -> Result<Value> {
    let (corpus, _) = arguments.corpus()?;
    let params = Lda::params(arguments.topics)
        .alpha(0.1)
        .beta(0.01)
        .learn_priors(arguments.learn_priors)
        .sweeps(arguments.sweeps)
        .seed(arguments.seed)
        .threads(arguments.threads);
    let (seconds, fitted) = timed(|| params.fit_with_assignments(&corpus));
    let (lda, assignments) = fitted?;
    if let Some(path) = &arguments.state {
        let line = |topics: &Vec<u16>| {
            topics.iter().map(u16::to_string).collect::<Vec<_>>().join(" ") + "\n"
        };
        std::fs::write(path, assignments.iter().map(line).collect::<String>())?;
    }
    Ok(json!({
        "seconds": seconds,
        "tokens_per_s": (corpus.token_count() * arguments.sweeps) as f64 / seconds,
        "log_likelihood_per_token": lda.trace().last().map(|point| point.log_likelihood),
    }))
}

pub(crate) fn coherence(arguments: &Arguments) -> Result<Value> {
    let (corpus, words) = arguments.corpus()?;
    let topics = match &arguments.state {
        Some(path) => {
            let id = |word: &str| {
                words.iter().position(|known| known == word).unwrap_or(words.len()) as u32
            };
            read_text(path)?.lines().map(|line| line.split_whitespace().map(id).collect()).collect()
        }
        None => frequent_words_dealt_out(&corpus, arguments.topics),
    };
    let mut figures = json!({});
    for (name, measure) in [("c_v", Coherence::c_v()), ("c_npmi", Coherence::npmi())] {
        let (seconds, scores) =
            timed(|| measure.threads(arguments.threads).score(&corpus, &topics));
        figures[name] = scores?.mean.into();
        figures[format!("{name}_seconds")] = seconds.into();
    }
    Ok(figures)
}

fn frequent_words_dealt_out(corpus: &Corpus, topics: usize) -> Vec<Vec<u32>> {
    let counts = corpus.word_counts();
    let mut ids: Vec<u32> = (0..counts.len() as u32).collect();
    ids.sort_by_key(|&id| Reverse(counts[id as usize]));
    (0..topics)
        .map(|topic| ids.iter().copied().skip(topic).step_by(topics).take(10).collect())
        .collect()
}

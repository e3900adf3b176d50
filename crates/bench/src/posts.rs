//! Any number of distinct posts, spliced from real ones.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::json;
use topicmood::posts::ReadOptions;
use topicmood::textprep::{Fingerprint, lex};
use topicmood::{Seed, Tokens};

use crate::{Arguments, Result};

/// The posts are spread evenly over 120 days from 1 February 2020.
const FIRST_SECOND: u64 = 1_580_515_200;
const SECONDS: u64 = 120 * 86_400;

/// So many repeats in a row mean that the source has no more splices to give.
const MOST_TRIES: usize = 1000;

/// Each post is the start of one real post, a coined word, and the end of another.
pub(crate) fn write(arguments: &Arguments) -> Result<()> {
    let texts = source(arguments)?;
    let sources = texts.iter().map(|text| text.split_whitespace().collect::<Vec<_>>());
    let sources: Vec<_> = sources.filter(|words| words.len() > 3).collect();
    let parts: Vec<&str> = sources.iter().flatten().copied().filter(is_plain_word).collect();
    let seed = Seed::new(arguments.seed);
    let (mut rng, mut seen, mut tokens) = (seed.rng(), HashSet::new(), Tokens::default());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for number in 0..arguments.posts {
        let splices = (0..MOST_TRIES).filter_map(|_| {
            let (first, second) = (sources.choose(&mut rng)?, sources.choose(&mut rng)?);
            let coined = coin(&parts, seed.stream(pareto(&mut rng, 5000.0)))?;
            let mut middle =
                |words: &[&str]| rng.random_range(words.len() / 3..=words.len() * 2 / 3);
            Some(
                [&first[..middle(first)], &[&coined], &second[middle(second)..]].concat().join(" "),
            )
        });
        let is_new = |text: &String| {
            lex(text, &mut tokens);
            seen.insert(Fingerprint::of(&tokens).value() as u64)
        };
        let text = { splices }.find(is_new).ok_or("the source has too few posts to splice")?;
        let post = json!({
            "id": 1_200_000_000_000_000_000 + number,
            "created_utc": FIRST_SECOND + number * SECONDS / arguments.posts,
            "region": format!("place {}", pareto(&mut rng, 1.0)),
            "text": text,
        });
        writeln!(out, "{post}")?;
    }
    Ok(out.flush()?)
}

fn source(arguments: &Arguments) -> Result<Vec<String>> {
    let Some(path) = &arguments.corpus else {
        let tweets = arguments.texts("covid-tweets/unlabelled.jsonl.gz")?;
        return Ok([tweets, arguments.corona_tweets()?].concat());
    };
    ReadOptions::new().times(false).open(path)?.map(|row| Ok(row?.post?.text)).collect()
}

fn is_plain_word(word: &&str) -> bool {
    word.chars().count() > 3 && word.chars().all(char::is_alphabetic)
}

/// A rank under Zipf's law with an exponent of 1.4. The number of different ranks then grows as the
/// 0.7th power of the draws, without end, as a vocabulary does under Heaps' law.
fn pareto(rng: &mut impl Rng, least: f64) -> u64 {
    (least * (1.0 - rng.random::<f64>()).powf(-2.5)) as u64
}

/// The start of one real word and the whole of another: the same for the same seed.
fn coin(parts: &[&str], seed: Seed) -> Option<String> {
    let mut rng = seed.rng();
    let start = parts.choose(&mut rng)?.chars().take(5);
    Some(start.chain(parts.choose(&mut rng)?.chars()).collect())
}

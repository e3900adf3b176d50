//! Language, cleaning and TF-IDF on real posts.

mod vectorizer;

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::Value;
use topicmood_textprep::{
    Cutoffs, Fingerprint, Language, Pipeline, Preset, Terms, Tokens, VocabularyBuilder, lex,
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// One column of a CSV or JSON Lines file.
fn posts(name: &str, column: &str) -> Outcome<Vec<String>> {
    let folder = std::env::var("TOPICMOOD_DATA").map_err(|_| "TOPICMOOD_DATA is not set")?;
    let mut bytes = Vec::new();
    GzDecoder::new(File::open(Path::new(&folder).join(name))?).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    if name.ends_with(".csv.gz") {
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let index =
            reader.headers()?.iter().position(|name| name == column).ok_or("no such column")?;
        return reader.records().map(|row| Ok(row?[index].to_owned())).collect();
    }
    let cell = |line| {
        Ok(serde_json::from_str::<Value>(line)?[column].as_str().ok_or("no such key")?.to_owned())
    };
    text.lines().map(cell).collect()
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn at_least_99_in_100_posts_get_their_language() -> Outcome {
    let mut tokens = Tokens::default();
    for (name, column, language) in [
        ("urdu-covid-parallel/pairs.jsonl.gz", "en", Language::English),
        ("urdu-covid-parallel/pairs.jsonl.gz", "ur", Language::Urdu),
        ("urdu-emotion/train.jsonl.gz", "text", Language::Urdu),
        ("tweeteval-sentiment/dev.jsonl.gz", "text", Language::English),
        ("tweeteval-sentiment/test.jsonl.gz", "text", Language::English),
    ] {
        let posts = posts(name, column)?;
        let is_right = |post: &&String| {
            lex(post, &mut tokens);
            tokens.language() == Some(language)
        };
        let share = posts.iter().filter(is_right).count() as f64 / posts.len() as f64;
        println!("{name} {column}: {share:.4}");
        assert!(share >= 0.99);
    }
    Ok(())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_commonest_terms_hold_no_debris() -> Outcome {
    const DEBRIS: &str = "amp gt http https www com co rt deleted removed bot automatically moderators x200b \
        like get people dont im covid19 coronavirus user ہے نہیں کے ھے";
    let pipeline = Pipeline::preset(Preset::Topics);
    let (mut tokens, mut terms) = (Tokens::default(), Terms::default());
    for (name, column, subject) in [
        ("corona/train.csv.gz", "OriginalTweet", "prices"),
        ("reddit-states/comments.jsonl.gz", "body", "county"),
        ("covid-tweets/unlabelled.jsonl.gz", "text", "wuhan"),
        ("dengue/tweets.jsonl.gz", "text", "mosquito"),
        ("urdu-emotion/train.jsonl.gz", "text", "خوشی"),
    ] {
        let (mut builder, mut seen) = (VocabularyBuilder::new(), HashSet::new());
        for post in posts(name, column)? {
            lex(&post, &mut tokens);
            if Preset::Topics.selection().admits(&post, &tokens)
                && seen.insert(Fingerprint::of(&tokens))
            {
                pipeline.terms(&tokens, &mut terms);
                builder.add_document(terms.forms());
            }
        }
        let (top, _) = builder.finish(Cutoffs { max_size: 300, ..Cutoffs::default() });
        let is_mojibake = |word: &str| word.contains(['ä', 'â', 'ü', 'ô']);
        let debris: Vec<_> = top
            .words()
            .filter(|word| is_mojibake(word) || DEBRIS.split(' ').any(|known| known == *word))
            .collect();
        assert_eq!((debris, top.id(subject).is_some()), (vec![], true), "{name}");
    }
    Ok(())
}

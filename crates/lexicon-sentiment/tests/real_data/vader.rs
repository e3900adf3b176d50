//! The reference against the original program, and our rule set against people's labels.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use topicmood_lexicon_sentiment::{Scorer, Vader};

use crate::{Outcome, correlation, python, read, rows, text};

fn assert_equal_to_original(posts: &[String]) -> Outcome {
    let original = python("vader_scores.py", posts)?;
    let reference = Vader::reference();
    for (post, line) in posts.iter().zip(original.lines()) {
        let ours =
            reference.polarity(post).map(|p| [p.negative, p.neutral, p.positive, p.compound]);
        assert_eq!(ours, Some(serde_json::from_str(line)?), "{post:?}");
    }
    Ok(())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_reference_equals_the_original_on_every_corona_tweet() -> Outcome {
    let table = read("corona/train.csv.gz")?;
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let column =
        reader.headers()?.iter().position(|name| name == "OriginalTweet").ok_or("no text")?;
    let posts: Vec<_> = reader
        .records()
        .map(|row| row.map(|row| row[column].to_owned()))
        .collect::<Result<_, _>>()?;
    assert_eq!(posts.len(), 41_157);
    assert_equal_to_original(&posts)
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_reference_equals_the_original_across_the_other_corpora() -> Outcome {
    let mut posts = Vec::new();
    for name in [
        "covid-tweets/unlabelled.jsonl.gz",
        "dengue/tweets.jsonl.gz",
        "goemotions-ekman/train.jsonl.gz",
        "reddit-states/comments.jsonl.gz",
        "sentistrength-ratings/all.jsonl.gz",
        "tweeteval-emotion/train.jsonl.gz",
        "urdu-emotion/train.jsonl.gz",
        "vader-ratings/tweets.jsonl.gz",
    ] {
        let rows = rows(name)?;
        posts
            .extend(rows.iter().step_by(rows.len().div_ceil(5000)).map(|row| text(row).to_owned()));
    }
    assert_equal_to_original(&posts)
}

/// Real posts seldom reach the idioms, or two rules at once.
#[test]
#[ignore = "needs TOPICMOOD_PYTHON"]
fn the_reference_equals_the_original_where_rules_collide() -> Outcome {
    const PIECES: &str = "no|NO|or|nor|not|never|so|SO|this|without|doubt|least|at|very|VERY|but|BUT|kind|of|\
        sort|just enough|kinda|the|shit|bomb|bad|ass|badass|bus stop|yeah right|kiss of death|to die for|\
        beating heart|good|GOOD|huge|ok|fine|sure|isn't|x'n'ty|ward|(dirty)|no!|!|??|:)|:D|:-Þ|<3|😭|❤️|💓|🔛|\
        👍🏽|🚏|\u{212A}ill|É|پانی|\u{85}|\u{1F}|\u{A0}|\n";
    let piece = prop::sample::select(PIECES.split('|').collect::<Vec<_>>());
    let gap = prop::sample::select(&[" ", " ", " ", " ", " ", " ", ", ", ""][..]);
    let post = prop::collection::vec((piece, gap), 0..14).prop_map(|pieces| {
        pieces.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect::<String>()
    });
    let mut runner = TestRunner::deterministic();
    let posts: Vec<_> =
        (0..30_000).map(|_| post.new_tree(&mut runner).unwrap().current()).collect();
    assert_equal_to_original(&posts)
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn our_rules_follow_human_ratings_as_closely_as_the_reference() -> Outcome {
    let rows = rows("vader-ratings/tweets.jsonl.gz")?;
    let ratings: Vec<_> = rows.iter().map(|row| row["rating"].as_f64().unwrap()).collect();
    let [ours, reference] = [Vader::new(), Vader::reference()].map(|vader| {
        let score = |row| vader.score(text(row)).map_or(0.0, |score| score.intensity);
        correlation(&rows.iter().map(score).collect::<Vec<_>>(), &ratings)
    });
    println!("Pearson r: vader {ours:.4}, reference {reference:.4}");
    assert!(ours >= reference && reference > 0.87);
    Ok(())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn our_rules_recall_tweeteval_labels_as_well_as_the_reference() -> Outcome {
    let rows = rows("tweeteval-sentiment/test.jsonl.gz")?;
    let [ours, reference] = [Vader::new(), Vader::reference()].map(|vader| {
        let recall = |(index, label): (usize, &String)| {
            let class = rows.iter().filter(|row| row["label"] == **label);
            let found = class
                .clone()
                .filter(|row| vader.score(text(row)).is_some_and(|score| score.label == index));
            found.count() as f64 / class.count() as f64
        };
        vader.labels().iter().enumerate().map(recall).sum::<f64>() / 3.0
    });
    println!("macro recall: vader {ours:.4}, reference {reference:.4}");
    assert!(ours >= reference && reference > 0.56);
    Ok(())
}

//! The Urdu lists against people's labels, and against translations.

use topicmood_lexicon_sentiment::{Scorer, UrduEmotion, UrduSentiment, Vader};

use crate::{Outcome, rows, text};

/// The share of posts that get a label other than `neutral`, and the share of those that are right.
fn coverage_and_accuracy(scorer: &dyn Scorer, name: &str) -> Outcome<(f64, f64)> {
    let rows = rows(name)?;
    let given =
        rows.iter().filter_map(|row| Some((&scorer.labels()[scorer.score(text(row))?.label], row)));
    let verdicts: Vec<_> = given
        .filter(|(label, _)| *label != "neutral")
        .map(|(label, row)| row["label"] == **label)
        .collect();
    let right = verdicts.iter().filter(|&&is_right| is_right).count();
    let shares = (verdicts.len() as f64 / rows.len() as f64, right as f64 / verdicts.len() as f64);
    println!("{name}: {:.4} labelled, {:.4} of those right", shares.0, shares.1);
    Ok(shares)
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn most_posts_get_a_polarity_and_most_of_those_are_right() -> Outcome {
    let (coverage, accuracy) =
        coverage_and_accuracy(&UrduSentiment::new(), "urdu-sentiment/half.jsonl.gz")?;
    assert!(coverage >= 0.7 && accuracy >= 0.7);
    Ok(())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn emotions_are_right_far_more_often_than_by_chance() -> Outcome {
    let (coverage, accuracy) =
        coverage_and_accuracy(&UrduEmotion::new(), "urdu-emotion/test.jsonl.gz")?;
    assert!(coverage >= 0.4 && accuracy >= 0.5);
    Ok(())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn a_sentence_and_its_translation_mostly_agree() -> Outcome {
    let (english, urdu) = (Vader::new(), UrduSentiment::new());
    let mut pairs = Vec::new();
    for row in rows("urdu-covid-parallel/pairs.jsonl.gz")? {
        let label =
            |scorer: &dyn Scorer, side: &str| Some(scorer.score(row[side].as_str()?)?.label);
        pairs.extend(label(&english, "en").zip(label(&urdu, "ur")));
    }
    let agreement = |pairs: &[(usize, usize)]| {
        pairs.iter().filter(|(a, b)| a == b).count() as f64 / pairs.len() as f64
    };
    let (all, scored) = (agreement(&pairs), pairs.len());
    pairs.retain(|&(a, b)| a != 1 && b != 1);
    println!(
        "same label: {all:.4} of {scored}; same sign: {:.4} of {}",
        agreement(&pairs),
        pairs.len()
    );
    assert!(all > 0.5 && agreement(&pairs) > 0.7);
    Ok(())
}

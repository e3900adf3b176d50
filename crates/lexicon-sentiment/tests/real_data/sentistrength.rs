//! SentiStrength against the ratings that its authors collected.

use std::fs::File;
use std::path::PathBuf;

use topicmood_lexicon_sentiment::{SentiStrength, SentiStrengthTables, Strengths};

use crate::{Outcome, correlation, rows, text};

/// The original program's correlations on the same posts, positive and then negative: for each, the
/// better of its default and of `maxWordsAfterBoosters 1`.
const ORIGINAL: [f64; 2] = [0.5941, 0.5500];

/// On every second post, from the second. The rules were developed on the others.
fn assert_within(margin: f64, scorer: &SentiStrength) -> Outcome {
    let rows = rows("sentistrength-ratings/all.jsonl.gz")?;
    let held_out = || rows.iter().skip(1).step_by(2);
    let none = Strengths { positive: 1, negative: -1 };
    let found: Vec<_> = held_out().map(|row| scorer.strengths(text(row)).unwrap_or(none)).collect();
    for (side, scale) in ["positive", "negative"].into_iter().enumerate() {
        let ours: Vec<f64> =
            found.iter().map(|found| [found.positive, found.negative][side].into()).collect();
        let rated: Vec<_> = held_out().map(|row| row[scale].as_f64().unwrap()).collect();
        let r = correlation(&ours, &rated);
        println!("sentistrength within {margin}, {scale}: r = {r:.4}");
        assert!(r >= ORIGINAL[side] - margin);
    }
    Ok(())
}

/// The original's tables may not be shared, so they are tried only where someone has them.
#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn strengths_follow_people_about_as_closely_as_the_originals() -> Outcome {
    assert_within(0.05, &SentiStrength::new())?;
    let Some(folder) = std::env::var_os("TOPICMOOD_SENTISTRENGTH").map(PathBuf::from) else {
        return Ok(());
    };
    let tables = SentiStrengthTables::read(|name| File::open(folder.join(name)))?;
    assert_within(0.02, &SentiStrength::with_tables(tables))
}

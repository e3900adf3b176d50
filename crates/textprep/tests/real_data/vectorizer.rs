//! The vectorizer against scikit-learn's.

use std::process::Command;

use approx::assert_relative_eq;
use serde_json::{Value, json};
use topicmood_textprep::{Cutoffs, Input, Ngrams, Norm, Vectorizer, VectorizerParams, Weighting};

use crate::{Outcome, posts};

/// Row bounds, columns and values.
type Cells = (Vec<usize>, Vec<usize>, Vec<f32>);

/// Our settings, and the arguments of `TfidfVectorizer` that mean the same.
fn cases() -> [(VectorizerParams, Value); 7] {
    let terms = |ngrams| Vectorizer::params().ngrams(ngrams);
    let raw = |ngrams| terms(ngrams).input(Input::RawText);
    let within = |min_documents, max_document_share| Cutoffs {
        min_documents,
        max_document_share,
        ..Cutoffs::default()
    };
    [
        (raw(Ngrams::words(1..=1)), json!({"ngram_range": [1, 1]})),
        (
            raw(Ngrams::words(1..=2)).cutoffs(within(2, 1.0)).sublinear(true),
            json!({"ngram_range": [1, 2], "min_df": 2, "sublinear_tf": true}),
        ),
        (
            terms(Ngrams::words(2..=3)).smooth_idf(false).norm(Norm::L1),
            json!({"ngram_range": [2, 3], "lowercase": false, "token_pattern": r"\S+", "smooth_idf": false, "norm": "l1"}),
        ),
        (
            raw(Ngrams::characters_in_words(2..=5)).cutoffs(within(3, 0.2)).sublinear(true),
            json!({"ngram_range": [2, 5], "analyzer": "char_wb", "min_df": 3, "max_df": 0.2, "sublinear_tf": true}),
        ),
        (
            terms(Ngrams::characters_in_words(5..=6)).weighting(Weighting::Counts),
            json!({"ngram_range": [5, 6], "analyzer": "char_wb", "lowercase": false, "use_idf": false, "norm": null}),
        ),
        (
            raw(Ngrams::characters(1..=3)).norm(Norm::None),
            json!({"ngram_range": [1, 3], "analyzer": "char", "norm": null}),
        ),
        (
            terms(Ngrams::characters(4..=4)).weighting(Weighting::Binary).cutoffs(within(2, 0.05)),
            json!({"ngram_range": [4, 4], "analyzer": "char", "lowercase": false, "min_df": 2, "max_df": 0.05,
                   "binary": true, "use_idf": false, "norm": null}),
        ),
    ]
}

#[test]
#[ignore = "needs TOPICMOOD_DATA and TOPICMOOD_PYTHON"]
fn columns_and_rows_are_scikit_learns_in_english_and_urdu() -> Outcome {
    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    for (name, column) in [
        ("tweeteval-sentiment/dev.jsonl.gz", "text"),
        ("corona/test.csv.gz", "OriginalTweet"),
        ("urdu-emotion/train.jsonl.gz", "text"),
    ] {
        let posts = posts(name, column)?;
        seen.extend_from_slice(&posts[..600]);
        unseen.extend_from_slice(&posts[600..800]);
    }
    let (params, arguments): (Vec<_>, Vec<_>) = cases().into_iter().unzip();
    let job = tempfile::NamedTempFile::new()?;
    std::fs::write(&job, json!({"seen": seen, "unseen": unseen, "cases": arguments}).to_string())?;
    let output = Command::new(std::env::var_os("TOPICMOOD_PYTHON").unwrap_or("python3".into()))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real_data/sklearn_rows.py"))
        .arg(job.path())
        .output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout)?;
    assert_eq!(printed.lines().count(), params.len());

    for (params, line) in params.iter().zip(printed.lines()) {
        let (names, cells): (Vec<String>, [Cells; 2]) = serde_json::from_str(line)?;
        let (vectorizer, fitted) = params.fit_transform(&seen)?;
        assert_eq!(vectorizer.columns(), names.len(), "{params:?}");
        for (column, name) in names.into_iter().enumerate() {
            assert_eq!(vectorizer.column_name(column), Some(name), "{params:?}");
        }
        for (ours, (bounds, columns, values)) in
            [fitted, vectorizer.transform(&unseen)].iter().zip(cells)
        {
            assert!(*ours.proper_indptr() == bounds && ours.indices() == columns, "{params:?}");
            for (&ours, theirs) in ours.data().iter().zip(values) {
                assert_relative_eq!(ours, theirs, max_relative = 1e-6);
            }
        }
    }
    Ok(())
}

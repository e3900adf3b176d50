//! Counts and TF-IDF: fixed cases, and a plain twin that builds every n-gram as a string.

use std::collections::{BTreeMap, BTreeSet};

use approx::assert_relative_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::{ModelFile, ModelFileError};
use topicmood_textprep::{
    Cutoffs, Input, Ngrams, Norm, Vectorizer, VectorizerError, VectorizerParams, Weighting,
};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn counts(ngrams: Ngrams) -> VectorizerParams {
    Vectorizer::params().ngrams(ngrams).weighting(Weighting::Counts)
}

fn names(vectorizer: &Vectorizer) -> Vec<String> {
    (0..).map_while(|column| vectorizer.column_name(column)).collect()
}

fn stored(vectorizer: &Vectorizer) -> Result<ModelFile, ModelFileError> {
    let mut file = ModelFile::new("test");
    vectorizer.store(&mut file)?;
    Ok(file)
}

#[test]
fn each_weighting_follows_its_formula() -> Outcome {
    let params = Vectorizer::params;
    let (smooth, twice) = (1.0 + 2f32.ln(), 1.0 + 2f32.ln());
    let common = 1.0 + (4f32 / 3.0).ln();
    let length = common.hypot(2.0 * smooth);
    for (params, expected) in [
        (params(), [common / length, 2.0 * smooth / length]),
        (params().norm(Norm::None).sublinear(true), [common, twice * smooth]),
        (params().norm(Norm::None).smooth_idf(false), [1.0 + 1.5f32.ln(), 2.0 + 2.0 * 3f32.ln()]),
        (params().weighting(Weighting::Counts), [1.0, 2.0]),
        (params().weighting(Weighting::Counts).norm(Norm::L1), [1.0 / 3.0, 2.0 / 3.0]),
        (params().weighting(Weighting::Binary).sublinear(true), [1.0, 1.0]),
    ] {
        let (_, rows) = params.fit_transform(&["😷 بخار 😷", "", "بخار"])?;
        assert_eq!(*rows.proper_indptr(), [0, 2, 2, 3]);
        assert_relative_eq!(rows.data()[..2], expected[..], max_relative = 1e-6);
    }
    Ok(())
}

#[test]
fn raw_text_is_cut_by_pythons_word_characters() -> Outcome {
    let params = Vectorizer::params().input(Input::RawText);
    let vectorizer = params.fit(&["ICU's a B_2, é 😷😷 بُخار۔۱۲ ΟΔΟΣ m² ⒶⒷ"])?;
    assert_eq!(names(&vectorizer), ["b_2", "icu", "m²", "οδος", "خار", "۱۲"]);
    Ok(())
}

#[test]
fn whitespace_and_short_words_are_treated_as_scikit_learn_treats_them() -> Outcome {
    let across = counts(Ngrams::characters(2..=2)).fit(&["a\tب\r\n\u{1F}😷"])?;
    assert_eq!(names(&across), ["\tب", " 😷", "a\t", "ب "]);
    let within = counts(Ngrams::characters_in_words(4..=5)).fit(&["😷 دوا"])?;
    assert_eq!(names(&within), [" دوا", " دوا ", " 😷 ", "دوا "]);
    Ok(())
}

#[test]
fn cutoffs_drop_the_rare_and_the_common_and_then_keep_the_most_used() -> Outcome {
    let documents = ["the ward bed", "the ward bed", "the دوا دوا دوا", "the دوا 😷 😷 😷 😷 😷"];
    let cutoffs = Cutoffs { min_documents: 2, max_document_share: 0.5, max_size: 2 };
    let params = Vectorizer::params().cutoffs(cutoffs);
    assert_eq!(names(&params.fit(&documents)?), ["bed", "دوا"]);
    assert_eq!(names(&params.weighting(Weighting::Binary).fit(&documents)?), ["bed", "ward"]);
    Ok(())
}

#[test]
fn input_that_yields_no_column_is_an_error_that_says_why() {
    let pairs = counts(Ngrams::words(2..=2));
    assert!(matches!(pairs.fit(&[""; 0]), Err(VectorizerError::NoNgrams { documents: 0 })));
    assert!(matches!(pairs.fit(&["بخار", " "]), Err(VectorizerError::NoNgrams { documents: 2 })));
    let strict = pairs.cutoffs(Cutoffs { min_documents: 2, ..Cutoffs::default() });
    assert!(matches!(
        strict.fit(&["no beds 😷"]),
        Err(VectorizerError::AllCutOff { ngrams: 2, .. })
    ));
}

#[test]
fn impossible_lengths_are_refused() {
    for (shortest, longest) in [(0, 1), (3, 2), (1, Ngrams::MAX_LENGTH + 1)] {
        let result = counts(Ngrams::characters(shortest..=longest)).fit(&["fever"]);
        assert!(matches!(result, Err(VectorizerError::Lengths { .. })));
    }
}

#[test]
fn rows_stay_the_same_after_more_words_than_are_remembered() -> Outcome {
    let long = |number: usize| format!("{number}{}", "ب".repeat(50_000));
    let vectorizer = counts(Ngrams::characters_in_words(1..=2)).fit(&["دوا بب 😷"])?;
    let documents = Vec::from_iter((0..50).flat_map(|number| [long(number), "😷 دوا".into()]));
    let (rows, expected) = (vectorizer.transform(&documents), vectorizer.transform(&["😷 دوا"]));
    for row in rows.outer_iterator().skip(1).step_by(2) {
        assert_eq!(Some(row), expected.outer_view(0));
    }
    Ok(())
}

#[test]
fn a_file_that_no_fit_could_give_is_refused() -> Outcome {
    const START: u32 = u32::MAX;
    let sound = stored(&counts(Ngrams::words(1..=2)).fit(&["دوا 😷"])?)?;
    assert_eq!(sound.integers("vectorizer.edges")?, [START, 0, 0, 1, START, 1]);
    let complaint = |damage: &dyn Fn(&mut ModelFile)| {
        let mut file = sound.clone();
        damage(&mut file);
        Vectorizer::restore(&file).unwrap_err().to_string()
    };
    for (edges, expected) in [
        (&[START, 0, 0, 1, START][..], "pairs"),
        (&[START, 0, 0, 2, START, 1], "unknown word"),
        (&[1, 0, 0, 1, START, 1], "no beginning"),
        (&[START, 0, 9, 1, START, 1], "no beginning"),
        (&[START, 0, 0, 1, 1, 1], "longer"),
        (&[START, 0, 0, 1, START, 0], "twice"),
        (&[START, 0], "3 columns for 1"),
    ] {
        assert!(complaint(&|file| file.put_integers("vectorizer.edges", edges)).contains(expected));
    }
    assert!(complaint(&|file| file.put_floats("vectorizer.idf", &[1.0, f32::NAN])).contains("NaN"));
    assert!(
        complaint(&|file| file.put_json("vectorizer.words", &"a a").unwrap()).contains("twice")
    );
    Ok(())
}

/// The n-grams of one document, for each way to cut it, in the order of [`KINDS`].
fn plain_ngrams(document: &str, kind: usize, shortest: usize, longest: usize) -> Vec<String> {
    let runs = |units: Vec<String>, glue: &str, shortest: usize| -> Vec<String> {
        (shortest..=longest).flat_map(|n| units.windows(n)).map(|run| run.join(glue)).collect()
    };
    let letters = |text: &str| text.chars().map(String::from).collect::<Vec<_>>();
    let words = document.split_whitespace();
    match kind {
        0 => runs(words.map(String::from).collect(), " ", shortest),
        1 => {
            let mut units = letters(document);
            units.dedup_by(|a, b| a == " " && b == " ");
            runs(units, "", shortest)
        }
        _ => words
            .flat_map(|word| {
                runs(letters(&format!(" {word} ")), "", shortest.min(word.chars().count() + 2))
            })
            .collect(),
    }
}

const KINDS: [fn(std::ops::RangeInclusive<usize>) -> Ngrams; 3] =
    [Ngrams::words, Ngrams::characters, Ngrams::characters_in_words];

/// Few letters, so that n-grams repeat. One sorts before the space, and one word is long.
const DOCUMENT: &str = "([a\x01ب😷]{1,2} {0,2}|quarantined[ab]? ){0,12}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn counts_are_those_of_the_plain_twin(
        documents in vec(DOCUMENT, 2..12),
        (kind, shortest, more, min_documents) in (0..3usize, 1..5usize, 0..3usize, 1..3usize),
    ) {
        let ngrams = |document: &str| plain_ngrams(document, kind, shortest, shortest + more);
        let mut spread = BTreeMap::<String, usize>::new();
        for name in documents[1..].iter().flat_map(|document| BTreeSet::from_iter(ngrams(document))) {
            *spread.entry(name).or_default() += 1;
        }
        spread.retain(|_, documents| *documents >= min_documents);
        let cutoffs = Cutoffs { min_documents, ..Cutoffs::default() };
        let fitted = counts(KINDS[kind](shortest..=shortest + more)).cutoffs(cutoffs).fit(&documents[1..]);
        prop_assert_eq!(fitted.is_err(), spread.is_empty());
        let Ok(vectorizer) = fitted else { return Ok(()) };
        prop_assert_eq!(names(&vectorizer), Vec::from_iter(spread.keys().cloned()));
        for (document, row) in documents.iter().zip(vectorizer.transform(&documents).outer_iterator()) {
            let ngrams = ngrams(document);
            for (column, name) in spread.keys().enumerate() {
                let uses = ngrams.iter().filter(|&ngram| ngram == name).count();
                prop_assert_eq!(row.get(column).copied(), (uses > 0).then_some(uses as f32));
            }
        }
    }

    #[test]
    fn threads_batches_and_storage_change_nothing(
        documents in vec(r"(\PC|\s|[a-c ]|بخار|😷){0,20}", 0..6),
        (kind, longest, copies) in (0..3usize, 1..5usize, 1..150usize),
        input in prop::sample::select(&[Input::Terms, Input::RawText][..]),
    ) {
        let once = documents.iter().map(String::as_str).chain(["no beds"]);
        let documents: Vec<_> = once.cycle().take((documents.len() + 1) * copies).collect();
        let params = Vectorizer::params().input(input).ngrams(KINDS[kind](1..=longest));
        let (vectorizer, rows) = params.clone().threads(3).fit_transform(&documents)?;
        prop_assert_eq!(&params.threads(1).fit(&documents)?, &vectorizer);
        let loaded = Vectorizer::restore(&stored(&vectorizer)?)?;
        prop_assert_eq!(&loaded, &vectorizer);
        prop_assert_eq!(&loaded.transform(&documents), &rows);
        for (document, row) in documents.iter().zip(rows.outer_iterator()).rev().take(6) {
            let alone = loaded.transform(&[document]);
            prop_assert_eq!(alone.outer_view(0), Some(row));
            prop_assert!(row.nnz() == 0 || (row.l2_norm() - 1.0).abs() < 1e-5);
        }
    }
}

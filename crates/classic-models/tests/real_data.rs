//! Each model's accuracy on real tweets, against that of its twin in scikit-learn 1.9.1 or XGBoost
//! 3.2.0 with the same features and settings. A randomised twin's is its mean over three seeds.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use flate2::read::GzDecoder;
use topicmood_classic_models::sprs::{CsMat, TriMat};
use topicmood_classic_models::{Boosting, Forest, Knn, Logistic, Model, NaiveBayes, Svm, Tree};

const ROWS: usize = 12_000;
const TRAINING_ROWS: usize = 4000;

/// The first tweets that have words, as `TfidfVectorizer` weighs them, and their classes.
fn tweets() -> (CsMat<f32>, Vec<usize>) {
    let folder = std::env::var("TOPICMOOD_DATA").expect("set TOPICMOOD_DATA");
    let file = File::open(Path::new(&folder).join("bench/labelled-train.tsv.gz")).unwrap();
    let text = std::io::read_to_string(GzDecoder::new(file)).unwrap();
    let rows = text.lines().map(|line| line.split_once('\t').unwrap());
    let (labels, posts): (Vec<_>, Vec<_>) = rows.filter(|row| !row.1.is_empty()).take(ROWS).unzip();
    let words: BTreeSet<_> = posts.iter().flat_map(|post| post.split_whitespace()).collect();
    let columns: BTreeMap<_, _> = words.into_iter().zip(0..).collect();
    let mut counts = TriMat::new((ROWS, columns.len()));
    for (row, post) in posts.iter().enumerate() {
        post.split_whitespace().for_each(|word| counts.add_triplet(row, columns[word], 1.0));
    }
    let (mut matrix, mut uses): (CsMat<f32>, _) = (counts.to_csr(), vec![1.0; columns.len()]);
    matrix.indices().iter().for_each(|&column| uses[column] += 1.0);
    for mut row in matrix.outer_iterator_mut() {
        for (column, value) in row.iter_mut() {
            *value *= 1.0 + ((ROWS + 1) as f32 / uses[column]).ln();
        }
        row.unit_normalize();
    }
    let class = |label| ["negative", "neutral", "positive"].binary_search(label).unwrap();
    (matrix, labels.iter().map(class).collect())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn every_model_is_as_accurate_as_its_twin() {
    let (matrix, classes) = tweets();
    let [x, unseen] =
        [0..TRAINING_ROWS, TRAINING_ROWS..ROWS].map(|rows| matrix.slice_outer(rows).to_owned());
    let (y, truth) = classes.split_at(TRAINING_ROWS);
    let check = |name: &str, model: &dyn Model, twin: f64, tolerance: f64| {
        let predicted = model.predict(&(&unseen).into()).unwrap();
        let right = truth.iter().zip(predicted).filter(|(one, other)| *one == other).count();
        let accuracy = right as f64 / truth.len() as f64;
        println!("{name}: {accuracy} against {twin}");
        assert!((accuracy - twin).abs() <= tolerance, "{name}");
    };
    check("naive Bayes", &NaiveBayes::params().fit(&x, y).unwrap(), 0.6210, 0.01);
    check("logistic", &Logistic::params().fit(&x, y).unwrap(), 0.6589, 0.01);
    check("SVM", &Svm::params().fit(&x, y).unwrap(), 0.6754, 0.01);
    check("kNN", &Knn::params().fit(&x, y).unwrap(), 0.5132, 0.01);
    check("tree", &Tree::params().fit(&x, y).unwrap(), 0.5609, 0.02);
    check("forest", &Forest::params().trees(30).fit(&x, y).unwrap(), 0.6365, 0.02);
    check("extra trees", &Forest::extra_trees().trees(30).fit(&x, y).unwrap(), 0.6748, 0.02);
    check("boosting", &Boosting::params().trees(30).fit(&x, y).unwrap(), 0.6154, 0.01);
}

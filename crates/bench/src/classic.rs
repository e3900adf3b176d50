//! The classic models with their default settings, on features that `classic_peers.py` wrote.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use topicmood::classic_models::sprs::CsMat;
use topicmood::classic_models::{
    Boosting, Features, Forest, Knn, Logistic, Model, NaiveBayes, Svm, Tree,
};
use topicmood::{Algorithm, Threads};

use crate::{Arguments, Result, timed};

#[derive(Args)]
#[group(id = "classic")]
pub(crate) struct Options {
    /// classic: the folder of the features
    #[arg(long)]
    features: Option<PathBuf>,
    /// classic: the model to fit
    #[arg(long, default_value_t = Algorithm::Svm)]
    model: Algorithm,
}

enum Matrix {
    Sparse(CsMat<f32>),
    Dense(Vec<f32>, usize),
}

impl Matrix {
    fn features(&self) -> Result<Features<'_>> {
        match self {
            Self::Sparse(matrix) => Ok(matrix.into()),
            Self::Dense(values, columns) => Ok(Features::dense(values, *columns)?),
        }
    }
}

fn numbers<T>(path: &Path, parse: impl Fn([u8; 4]) -> T) -> Result<Vec<T>> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(bytes.as_chunks().0.iter().copied().map(parse).collect())
}

/// A split's features and classes.
fn read_split(stem: &Path) -> Result<(Matrix, Vec<usize>)> {
    let whole =
        |part| numbers(&stem.with_extension(part), |bytes| u32::from_le_bytes(bytes) as usize);
    let values = numbers(&stem.with_extension("values"), f32::from_le_bytes)?;
    let [rows, columns] = whole("shape")?[..] else { return Err("a shape has two numbers".into()) };
    let matrix = if stem.with_extension("starts").exists() {
        let matrix = CsMat::try_new((rows, columns), whole("starts")?, whole("columns")?, values);
        Matrix::Sparse(matrix.map_err(|(.., error)| error)?)
    } else {
        Matrix::Dense(values, columns)
    };
    Ok((matrix, whole("classes")?))
}

fn fit(
    algorithm: Algorithm,
    seed: u64,
    features: Features<'_>,
    classes: &[usize],
) -> Result<Box<dyn Model>> {
    Ok(match algorithm {
        Algorithm::NaiveBayes => Box::new(NaiveBayes::params().fit(features, classes)?),
        Algorithm::Logistic => Box::new(Logistic::params().fit(features, classes)?),
        Algorithm::Svm => Box::new(Svm::params().seed(seed).fit(features, classes)?),
        Algorithm::Knn => Box::new(Knn::params().fit(features, classes)?),
        Algorithm::Tree => Box::new(Tree::params().fit(features, classes)?),
        Algorithm::Forest => Box::new(Forest::params().seed(seed).fit(features, classes)?),
        Algorithm::ExtraTrees => Box::new(Forest::extra_trees().seed(seed).fit(features, classes)?),
        Algorithm::Boosting => Box::new(Boosting::params().fit(features, classes)?),
        other => return Err(format!("`{other}` has no twin to be timed against").into()),
    })
}

/// The shortest of the runs that start within a fifth of a second.
fn quickest<T>(work: impl Fn() -> T) -> (f64, T) {
    let (mut shortest, result) = timed(&work);
    let mut spent = shortest;
    while spent < 0.2 {
        let (seconds, _) = timed(&work);
        (shortest, spent) = (shortest.min(seconds), spent + seconds);
    }
    (shortest, result)
}

pub(crate) fn classic(arguments: &Arguments) -> Result<Value> {
    let Options { features: folder, model } = &arguments.classic;
    let folder = folder.as_ref().ok_or("run: python crates/bench/compare.py classic")?;
    let (train, classes) = read_split(&folder.join("train"))?;
    let (dev, truth) = read_split(&folder.join("dev"))?;
    let (train, dev) = (train.features()?, dev.features()?);
    Threads::Exactly(arguments.threads).run(|| {
        let (fit_seconds, model) = quickest(|| fit(*model, arguments.seed, train, &classes));
        let model = model?;
        let (predict_seconds, predicted) = quickest(|| model.predict(&dev));
        let right = predicted?.iter().zip(&truth).filter(|(one, other)| one == other).count();
        Ok(json!({
            "fit_seconds": fit_seconds,
            "predict_seconds": predict_seconds,
            "accuracy": right as f64 / truth.len() as f64,
        }))
    })?
}

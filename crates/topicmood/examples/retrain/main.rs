//! Trains the built-in models `sentiment` and `emotion`. The same data gives the same bytes.
//!
//!     cargo run --release -p topicmood --example retrain -- DATA CRATES OUT [sentiment|emotion]
//!
//! `DATA` is the folder of the data sets. `CRATES` is the folder `crates` of a checkout, which has
//! the word lists and the model-written posts. The weights are written into the folder `OUT`.
//!
//! A first fit leaves out the dev splits, on which its probabilities are calibrated. The model that is
//! written learns from those as well. No test split is read.
#![expect(clippy::print_stdout, reason = "a program, which reports its progress")]

mod calibration;
mod design;
// Training and scoring must share this file. Only explanations read the words' places.
#[expect(dead_code)]
#[path = "../../src/scorers/trained/features.rs"]
mod features;
mod lists;
mod made_up;
mod posts;
mod recipe;
#[path = "../../src/scorers/trained/table.rs"]
mod table;

use std::path::{Path, PathBuf};

use topicmood::classic_models::{Logistic, Solver};
use topicmood_builtin_models::Weights;

use design::Design;
use lists::Lists;
use posts::Labelled;
use recipe::Recipe;
use table::Table;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [data, crates, out, only @ ..] = &arguments[..] else {
        return Err(
            "give three folders: the data sets', a checkout's `crates`, and one to write into"
                .into(),
        );
    };
    match only.first().map(|name| name.to_str()) {
        None => train(&recipe::SENTIMENT, data, crates, out)
            .and_then(|()| train(&recipe::EMOTION, data, crates, out)),
        Some(Some("sentiment")) => train(&recipe::SENTIMENT, data, crates, out),
        Some(Some("emotion")) => train(&recipe::EMOTION, data, crates, out),
        Some(_) => Err("the models are `sentiment` and `emotion`".into()),
    }
}

fn train<const LABELS: usize>(
    recipe: &Recipe<LABELS>,
    data: &Path,
    crates: &Path,
    out: &Path,
) -> Outcome {
    let lists = Lists::read(crates)?;
    let sharpness = {
        let training = posts::training(recipe, &["train"], data, crates)?;
        let design = Design::new(recipe, &lists, &training);
        let table = Table::new(fit(recipe, &design, &training, 1.0)?);
        let dev = posts::dev(recipe, data)?;
        let sums: Vec<_> =
            dev.iter().map(|post| table.sums(&design.read(post), std::iter::empty())).collect();
        calibration::sharpness(&sums, &dev)
    };
    println!("  weights are scaled by {sharpness:.2} to fit the dev posts");

    let training = posts::training(recipe, &["train", "dev"], data, crates)?;
    let design = Design::new(recipe, &lists, &training);
    let mut bytes = Vec::new();
    fit(recipe, &design, &training, sharpness)?.save(&mut bytes)?;
    std::fs::write(out.join(format!("{}.tmood", recipe.name)), &bytes)?;
    println!("  {} bytes", bytes.len());
    Ok(())
}

fn fit<const LABELS: usize>(
    recipe: &Recipe<LABELS>,
    design: &Design<LABELS>,
    posts: &[Labelled],
    sharpness: f32,
) -> Outcome<Weights<LABELS>> {
    let matrix = design.matrix(posts);
    println!("{}: {} posts, {} features", recipe.name, matrix.rows(), matrix.cols());
    let labels: Vec<_> = posts.iter().map(|post| post.label).collect();
    let weights: Vec<_> = posts.iter().map(|post| post.weight).collect();
    let model = Logistic::params()
        .c(recipe.c)
        .solver(Solver::Lbfgs)
        .fit_weighted(&matrix, &labels, &weights)?;
    Ok(Weights::new(&design.fitted(model.linear()).folded(sharpness)))
}

//! Trains the built-in models `sentiment` and `emotion`, and writes their weights into
//! `crates/builtin-models/data`. The same data gives the same bytes.
//!
//!     cargo run --release -p topicmood --example retrain -- DATA_FOLDER [sentiment|emotion]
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

use topicmood::classic_models::Logistic;
use topicmood_builtin_models::Weights;

use design::Design;
use lists::Lists;
use posts::Labelled;
use recipe::Recipe;
use table::Table;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let mut arguments = std::env::args_os().skip(1);
    let data = PathBuf::from(arguments.next().ok_or("give the folder of the data sets")?);
    let only = arguments.next();
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match only.as_ref().map(|name| name.to_str()) {
        None => train(&recipe::SENTIMENT, &data, &crates)
            .and_then(|()| train(&recipe::EMOTION, &data, &crates)),
        Some(Some("sentiment")) => train(&recipe::SENTIMENT, &data, &crates),
        Some(Some("emotion")) => train(&recipe::EMOTION, &data, &crates),
        Some(_) => Err("the models are `sentiment` and `emotion`".into()),
    }
}

fn train<const LABELS: usize>(recipe: &Recipe<LABELS>, data: &Path, crates: &Path) -> Outcome {
    let lists = Lists::read(crates)?;
    let sharpness = {
        let training = posts::training(recipe, &["train"], data, crates)?;
        let design = Design::new(recipe, &lists, &training);
        let table = Table(fit(recipe, &design, &training, 1.0)?);
        let dev = posts::dev(recipe, data)?;
        let sums: Vec<_> =
            dev.iter().map(|post| table.sums(&design.read(post), std::iter::empty())).collect();
        calibration::sharpness(&sums, &dev)
    };
    println!("  weights are scaled by {sharpness:.2} to fit the dev posts");

    let training = posts::training(recipe, &["train", "dev"], data, crates)?;
    let design = Design::new(recipe, &lists, &training);
    let mut bytes = Vec::new();
    fit(recipe, &design, &training, sharpness)?.write(&mut bytes)?;
    std::fs::write(crates.join(format!("builtin-models/data/{}.tmood", recipe.name)), &bytes)?;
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
    let model = Logistic::params().c(recipe.c).fit_weighted(&matrix, &labels, &weights)?;
    Ok(Weights::new(&design.fitted(model.linear()).folded(sharpness)))
}

//! Model files behind their checksum. The first byte picks one of the files in format 1, and the
//! rest edits its sections. The file is written again, loaded, and used.
#![no_main]

mod sections;

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::Unstructured;
use topicmood::classic_models::{
    Boosting, Elm, Features, Forest, Knn, Linear, Logistic, Model, NaiveBayes, OneVsRest, Svm, Tree,
};
use topicmood::lda_gibbs::Lda;
#[cfg(feature = "nn")]
use topicmood::{
    AisaHcm, TextNetwork,
    classic_models::sprs::CsMat,
    nn_models::{BeliefNetwork, Device, Input, Network},
};
use topicmood::{Analysis, Classifier, Scorer, TextClassifier, TopicModel};
use topicmood_fuzz::{POSTS, check_analysis, check_probabilities, check_scorer};

use self::sections::Sections;

/// In the order of their paths.
static FILES: LazyLock<Vec<Sections>> = LazyLock::new(|| {
    let crates = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates");
    let folders = ["lda-gibbs", "topicmood"].map(|name| format!("{crates}/{name}/tests/format-1"));
    let files = folders.iter().flat_map(|folder| std::fs::read_dir(folder).expect("it is there"));
    let mut paths = Vec::from_iter(files.map(|file| file.expect("it is listed").path()));
    paths.sort();
    paths.iter().map(|path| Sections::of(&std::fs::read(path).expect("it is there"))).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&which, edits)) = bytes.split_first() {
        let mut sections = FILES[usize::from(which) % FILES.len()].clone();
        let mut edits = Unstructured::new(edits);
        while !edits.is_empty() && sections.edit(&mut edits).is_ok() {}
        load_and_use(&sections.kind, &sections.file());
    }
});

/// `None` if the file is refused, or the model refuses its input.
fn load_and_use(kind: &str, file: &[u8]) -> Option<()> {
    match kind {
        "naive-bayes" => classic::<NaiveBayes>(file)?,
        "logistic" => classic::<Logistic>(file)?,
        "svm" => classic::<Svm>(file)?,
        "linear" => classic::<Linear>(file)?,
        "knn" => classic::<Knn>(file)?,
        "tree" => classic::<Tree>(file)?,
        "forest" => classic::<Forest>(file)?,
        "boosting" => classic::<Boosting>(file)?,
        "elm" => classic::<Elm>(file)?,
        "one-vs-rest" => classic::<OneVsRest<Logistic>>(file)?,
        "text-classifier" => scorer(&TextClassifier::load(file).ok()?),
        "lda" => {
            let lda = Lda::load(file).ok()?;
            check_shares(lda.topic_shares(&[0, 1, 1, 3, u32::MAX]), lda.topic_count());
            for (topic, _) in lda.topics_by_share() {
                check_probabilities(&lda.word_probabilities(topic), lda.vocabulary_size());
                assert!(lda.relevant_words(topic, 3, 0.6).len() <= 3);
            }
        }
        "topics" => {
            let model = TopicModel::load(file).ok()?;
            for post in POSTS {
                assert!(model.predict(post).is_none_or(|id| model.name(id).is_some()));
                if let Some(shares) = model.transform(post) {
                    check_shares(shares, model.topic_count());
                }
            }
            check_analysis(Analysis::params().topic_model(model));
        }
        #[cfg(feature = "nn")]
        "aisa-hcm" => classic::<AisaHcm>(file)?,
        #[cfg(feature = "nn")]
        "text-network" => scorer(&TextNetwork::load(file, Device::Cpu).ok()?),
        #[cfg(feature = "nn")]
        "belief-network" => predict(&BeliefNetwork::load(file, Device::Cpu).ok()?, &CsMat::eye(3))?,
        #[cfg(feature = "nn")]
        "network" => {
            let network = Network::load(file, Device::Cpu).ok()?;
            let posts = [Input { words: &[4, 0, 3], terms: &[1] }, Input::new(&[])];
            predict(&network, &posts[..])?;
            let found = network.contributions(&posts, &[-1.0, 0.0, 1.0]).ok()?;
            assert!(found[0].words.iter().all(|weight| weight.is_finite()));
        }
        #[cfg(not(feature = "nn"))]
        "aisa-hcm" | "text-network" | "belief-network" | "network" => {}
        other => panic!("the kind `{other}` needs an arm here"),
    }
    Some(())
}

fn classic<M: Model>(file: &[u8]) -> Option<()> {
    let model = M::load(file).ok()?;
    let values = [0.6, 0.5, 0.2, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0];
    let columns = model.columns().clamp(1, 100);
    let rows = Vec::from_iter(values.into_iter().cycle().take(3 * columns));
    predict(&model, &Features::dense(&rows, columns).ok()?)
}

fn predict<Batch: ?Sized>(model: &impl Classifier<Batch>, batch: &Batch) -> Option<()> {
    for shares in model.predict_proba(batch).ok()? {
        check_probabilities(&shares, model.classes());
    }
    assert!(model.predict(batch).ok()?.iter().all(|&class| class < model.classes()));
    Some(())
}

fn scorer(scorer: &dyn Scorer) {
    for shares in POSTS.iter().filter_map(|post| check_scorer(scorer, post)) {
        check_probabilities(&shares, scorer.labels().len());
    }
}

fn check_shares(shares: Vec<f32>, topics: usize) {
    check_probabilities(&Vec::from_iter(shares.into_iter().map(f64::from)), topics);
}

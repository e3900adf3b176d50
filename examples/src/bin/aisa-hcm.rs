//! Hilal et al. (2022): a deep belief network (DBN) that brain storm optimisation (BSO) tunes, under
//! an extreme learning machine (ELM) that beetle antennae search (BAS) tunes.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use topicmood::classic_models::{Elm, Features};
use topicmood::metrics::Metric::{self, Accuracy, MacroF1, OneVsRestAccuracy};
use topicmood::metrics::{Confusion, Spread};
use topicmood::textprep::{Pipeline, Preset};
use topicmood::{AisaHcm, Algorithm, Classifier, Error, Labelled, TextClassifier, TextFeatures};
use topicmood_examples::{Options, Study, input};

const PAPER: &str = "Artificial intelligence based sentiment analysis for health crisis management";

const METRICS: [Metric; 3] = [MacroF1, Accuracy, OneVsRestAccuracy];

/// In the order in which [`run`] gives their answers.
const PARTS: [&str; 8] = [
    "ELM",
    "ELM with BAS",
    "DBN",
    "DBN with BSO",
    "DBN and ELM",
    "DBN and ELM, with BAS",
    "DBN and ELM, with BSO",
    "AISA-HCM: with both",
];

#[derive(Parser)]
#[command(about = PAPER)]
struct Arguments {
    /// Files of posts that are labelled with their emotions [default: the bundled sample]
    posts: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { posts: files, options } = Arguments::parse();
    Study::run(["aisa-hcm", PAPER], &options, &files, [], |study| {
        let posts = Labelled::read(input(&files, "emotion"))?;
        study.classes(&posts)?;
        let splits = posts.splits(0.15, 5, study.seed)?;
        baselines(study, splits.clone())?;

        study.heading("AISA-HCM and its parts, on the same splits")?;
        let mut runs = Vec::new();
        for (number, split) in (1..).zip(&splits) {
            runs.push(run(study, split, number)?);
        }
        let rows = PARTS.iter().enumerate().map(|(part, name)| {
            let spread = |metric: Metric| Spread::of(runs.iter().map(|run| metric.of(&run[part])));
            [name.to_string()].into_iter().chain(METRICS.map(|metric| spread(metric).to_string()))
        });
        study.table(
            ["model".to_owned()].into_iter().chain(METRICS.map(|metric| metric.to_string())),
            rows,
        )?;
        study.say("The paper has an F1 of 0.889 and a one-vs-rest accuracy of 0.944, on data that it does not name.")
    })
}

fn features() -> TextFeatures {
    Algorithm::AisaHcm.features().pipeline(Pipeline::preset(Preset::AisaHcm))
}

fn baselines(study: &mut Study, splits: Vec<[Labelled; 2]>) -> Result<(), Error> {
    use Algorithm::{Boosting, ExtraTrees, Forest, Svm, Tree};
    study.heading("The baselines")?;
    let ours = TextClassifier::params(Svm).seed(study.seed);
    let [forest, boosting, svm, extra_trees, tree] = [Forest, Boosting, Svm, ExtraTrees, Tree]
        .map(|algorithm| TextClassifier::params(algorithm).features(features()).seed(study.seed));
    study.compare(
        splits,
        &[
            ("random forest", &forest),
            ("boosting", &boosting),
            ("linear SVM", &svm),
            ("extra trees", &extra_trees),
            ("decision tree", &tree),
            ("linear SVM, our features", &ours),
        ],
        &METRICS,
    )?;
    Ok(())
}

/// Both searches see the training posts alone.
fn run(
    study: &mut Study,
    [training, test]: &[Labelled; 2],
    number: u64,
) -> Result<Vec<Confusion>, Error> {
    let (featurizer, rows) = features().fit(training)?;
    let classes = Vec::from_iter(training.iter().map(|(_, class)| class));
    let seed = study.seed.wrapping_add(number);

    let params = AisaHcm::params().seed(seed).device(study.device);
    let [plain, with_bso] = [false, true]
        .map(|bso| params.clone().tune_network(bso).tune_machine(false).fit(&rows, &classes));
    let (plain, with_bso) = (plain?, with_bso?);
    let with_bas = params.refit_machine(&plain, &rows, &classes)?;
    let whole = params.refit_machine(&with_bso, &rows, &classes)?;
    let machine = |evaluations| Elm::params().seed(seed).tune(evaluations).fit(&rows, &classes);

    let unseen = featurizer.transform(test);
    let as_features = Features::from(&unseen);
    let answers = [
        machine(0)?.predict(&as_features)?,
        machine(100)?.predict(&as_features)?,
        plain.network().predict(&unseen)?,
        with_bso.network().predict(&unseen)?,
        plain.predict(&as_features)?,
        with_bas.predict(&as_features)?,
        with_bso.predict(&as_features)?,
        whole.predict(&as_features)?,
    ];
    let labels = training.labels();
    // A rare label may be missing from the test posts, which then number their classes otherwise.
    let truth = |(_, class): (_, usize)| {
        labels.iter().take_while(|&label| *label != test.labels()[class]).count()
    };
    let confusion = |answers: Vec<usize>| {
        Confusion::new(labels.len(), test.iter().map(truth).zip(answers.into_iter().map(Some)))
    };
    let confusions: Vec<Confusion> =
        answers.into_iter().map(confusion).collect::<Result<_, _>>()?;

    study.page.confusion_matrix(
        &format!("AISA-HCM, run {number}"),
        labels,
        confusions[7].matrix().to_vec(),
    );
    if number == 1 {
        study.curves("DBN with BSO", whole.validation_history());
        for (name, history) in [("BSO", whole.network_search()), ("BAS", whole.machine_search())] {
            let points = (1..).map(f64::from).zip(history.iter().copied());
            study.page.lines(
                &format!("{name} in run 1"),
                ["Evaluations", "Best fitness"],
                [(name, points)],
            );
        }
    }
    Ok(confusions)
}

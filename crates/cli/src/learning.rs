//! What `train` and `compare` share: labelled posts, and models by name.

#[cfg(feature = "nn")]
mod network;
mod network_options;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use topicmood::metrics::Metric;
use topicmood::textprep::Preset;
use topicmood::{
    Algorithm, ClassWeights, Error, Labelled, LabelledParams, Monitor, Scorer, TextClassifier,
    TextClassifierParams,
};

use self::network_options::{NETWORKS, NetworkOptions};
use crate::console::say;
use crate::options::{Common, LabelOptions, ModelOptions, set};

#[derive(Args)]
pub(crate) struct Learning {
    /// Learn this model's labels in place of the posts' own: a file, or a name such as vader
    #[arg(long, value_name = "MODEL", conflicts_with = "label_column")]
    label_with: Option<PathBuf>,
    /// A paper's cleaning: reddit-lstm, hybrid, weighted-words, aisa-hcm or bilingual [default: drop only links and mentions]
    #[arg(long, value_name = "PRESET")]
    cleaning: Option<Preset>,
    /// Let every class count the same, however few its posts
    #[arg(long)]
    balanced: bool,
    /// Train one model for each label, against all others
    #[arg(long)]
    one_vs_rest: bool,
    /// What a classic model's settings are chosen by, and models ranked by: accuracy, macro-recall, macro-f1 or weighted-f1
    #[arg(long, default_value = "macro-f1")]
    pub(crate) metric: Metric,
    #[command(flatten)]
    labels: LabelOptions,
    #[command(flatten)]
    pub(crate) scorers: ModelOptions,
    #[command(flatten)]
    pub(crate) common: Common,
    #[command(flatten)]
    network: NetworkOptions,
}

/// The settings of a model of either family.
#[cfg_attr(feature = "nn", expect(clippy::large_enum_variant, reason = "there are only a few"))]
pub(crate) enum Recipe {
    Classic(TextClassifierParams),
    #[cfg(feature = "nn")]
    Network(topicmood::TextNetworkParams),
}

pub(crate) fn architectures() -> String {
    let classic = Algorithm::ALL.map(|algorithm| algorithm.to_string());
    format!("{}, {}", classic.join(", "), NETWORKS.join(", "))
}

impl Learning {
    /// The models of these names. An option that none of them, and none of the `others`, takes is an error.
    pub(crate) fn recipes(
        &self,
        names: &[String],
        others: &[PathBuf],
        monitor: &Monitor,
    ) -> Result<Vec<Recipe>, Error> {
        let recipes: Vec<Recipe> = names
            .iter()
            .map(|name| self.recipe(name, monitor.clone()))
            .collect::<Result<_, _>>()?;
        let has_network = names.iter().any(|name| NETWORKS.contains(&name.as_str()));
        let has_scorer = self.label_with.is_some() || !others.is_empty();
        let misplaced = [
            (self.network.given().filter(|_| !has_network), NETWORKS.join(", ")),
            (
                self.scorers.given().find(|_| !has_scorer).map(|(option, _)| option),
                "the model of --label-with".to_owned(),
            ),
        ];
        match misplaced.into_iter().find_map(|(option, models)| Some((option?, models))) {
            Some((option, models)) => {
                Err(Error::OptionDoesNotApply { option, model: names.join(", "), models })
            }
            None => Ok(recipes),
        }
    }

    /// The posts, and the `others` opened. These share the word lists' options with `--label-with`.
    pub(crate) fn read(
        &self,
        others: &[PathBuf],
        monitor: Monitor,
    ) -> Result<(Labelled, Vec<Arc<dyn Scorer>>), Error> {
        let models = [others, self.label_with.as_slice()].concat();
        let mut scorers = self.scorers.scorer_options().open_each(&models)?;
        let labeller = scorers.pop_if(|_| self.label_with.is_some());
        let mut params = Labelled::params().merges(self.labels.merges()).monitor(monitor);
        params = set(params, labeller, LabelledParams::label_with);
        params = set(params, self.common.threads, LabelledParams::threads);
        let posts = params.read(self.common.input(self.labels.read_options()))?;
        posts.notes().iter().for_each(|note| say("note", note));
        Ok((posts, scorers))
    }

    /// The files besides the posts that no result may be written over.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let named = [&self.label_with, &self.network.vectors, &self.network.tokenizer];
        named.into_iter().flatten().cloned().chain(self.scorers.scorer_options().files()).collect()
    }

    fn recipe(&self, name: &str, monitor: Monitor) -> Result<Recipe, Error> {
        match name.parse() {
            #[cfg(not(feature = "nn"))]
            Ok(Algorithm::AisaHcm) => Err(Error::NoNetworks),
            Ok(algorithm) => Ok(Recipe::Classic(self.classic(algorithm).monitor(monitor))),
            #[cfg(feature = "nn")]
            Err(_) if NETWORKS.contains(&name) => self.network(name, monitor).map(Recipe::Network),
            #[cfg(not(feature = "nn"))]
            Err(_) if NETWORKS.contains(&name) => Err(Error::NoNetworks),
            Err(_) => {
                Err(Error::UnknownArchitecture { name: name.to_owned(), known: architectures() })
            }
        }
    }

    fn classic(&self, algorithm: Algorithm) -> TextClassifierParams {
        let params = TextClassifier::params(algorithm)
            .class_weights(self.class_weights())
            .one_vs_rest(self.one_vs_rest)
            .metric(self.metric)
            .seed(self.common.seed);
        #[cfg(feature = "nn")]
        let params =
            params.aisa_hcm(topicmood::AisaHcm::params().device(self.scorers.device.device));
        let params = set(params, self.cleaning, TextClassifierParams::preset);
        set(params, self.common.threads, TextClassifierParams::threads)
    }

    fn class_weights(&self) -> ClassWeights {
        if self.balanced { ClassWeights::Balanced } else { ClassWeights::Equal }
    }
}

/// A line on the posts: how many have each label, where the labels are from, and what is left out.
pub(crate) fn describe(posts: &Labelled) -> String {
    let counts = posts.labels().iter().zip(posts.counts());
    let counts = Vec::from_iter(counts.map(|(label, count)| format!("{count} {label}")));
    let labeller = posts.labeller().map(|name| format!(" labelled by {name}")).unwrap_or_default();
    let (size, counts, skipped) = (posts.len(), counts.join(", "), posts.skipped());
    crate::console::printable(&format!(
        "{size} posts{labeller}: {counts}. {skipped} rows left out."
    ))
}

//! Each algorithm's model behind one type.

use std::fmt;

use sprs::CsMat;
use topicmood_classic_models::{
    Boosting, Elm, Features, Forest, Knn, Logistic, Model, NaiveBayes, Svm, Tree,
};
use topicmood_core::{Classifier, ClassifierError, ModelFile};

use super::{Algorithm, Hyperparameter, TextClassifierParams};
use crate::{Error, ScorerOptions};

pub(super) struct Fitted(pub(super) Box<dyn Model>);

impl TextClassifierParams {
    pub(super) fn fit_rows(
        &self,
        settings: &[(Hyperparameter, f64)],
        rows: &CsMat<f32>,
        classes: &[usize],
    ) -> Result<Fitted, Error> {
        let value = |wanted| settings.iter().find(|(name, _)| *name == wanted).map(|pair| pair.1);
        // The models' builders share their verbs, but no trait.
        macro_rules! fit {
            ($params:expr $(, $name:ident => $setter:ident)*) => {{
                let params = $params.class_weights(self.class_weights.clone());
                $(let params = match value(Hyperparameter::$name) {
                    Some(value) => params.$setter(value as _),
                    None => params,
                };)*
                Box::new(params.fit(rows, classes)?)
            }};
        }
        let (seed, monitor) = (self.seed, self.monitor.clone());
        Ok(Fitted(match self.algorithm {
            Algorithm::NaiveBayes => fit!(NaiveBayes::params(), Alpha => alpha),
            Algorithm::Logistic => fit!(Logistic::params(), C => c),
            Algorithm::Svm => fit!(Svm::params().seed(seed), C => c),
            Algorithm::Knn => fit!(Knn::params(), Neighbours => neighbours),
            Algorithm::Tree => fit!(Tree::params(), MaxDepth => max_depth),
            Algorithm::Forest => {
                fit!(Forest::params().seed(seed).monitor(monitor), Trees => trees, MaxDepth => max_depth)
            }
            Algorithm::ExtraTrees => {
                let params = Forest::extra_trees().seed(seed).monitor(monitor);
                fit!(params, Trees => trees, MaxDepth => max_depth)
            }
            Algorithm::Boosting => {
                let params = Boosting::params().monitor(monitor);
                fit!(params, Trees => trees, MaxDepth => max_depth, LearningRate => learning_rate)
            }
            Algorithm::Elm => fit!(Elm::params().seed(seed), Hidden => hidden),
            #[cfg(feature = "nn")]
            Algorithm::AisaHcm => fit!(self.aisa_hcm.clone().seed(seed).monitor(monitor)),
            #[cfg(not(feature = "nn"))]
            Algorithm::AisaHcm => return Err(Error::NoNetworks),
        }))
    }
}

impl Fitted {
    #[cfg_attr(
        not(feature = "nn"),
        expect(unused_variables, reason = "only a network has a device")
    )]
    pub(super) fn restore(
        algorithm: Algorithm,
        file: &ModelFile,
        options: &ScorerOptions,
    ) -> Result<Self, Error> {
        Ok(Self(match algorithm {
            Algorithm::NaiveBayes => Box::new(NaiveBayes::restore(file)?),
            Algorithm::Logistic => Box::new(Logistic::restore(file)?),
            Algorithm::Svm => Box::new(Svm::restore(file)?),
            Algorithm::Knn => Box::new(Knn::restore(file)?),
            Algorithm::Tree => Box::new(Tree::restore(file)?),
            Algorithm::Forest | Algorithm::ExtraTrees => Box::new(Forest::restore(file)?),
            Algorithm::Boosting => Box::new(Boosting::restore(file)?),
            Algorithm::Elm => Box::new(Elm::restore(file)?),
            #[cfg(feature = "nn")]
            Algorithm::AisaHcm => Box::new(crate::AisaHcm::restore_on(file, options.device)?),
            #[cfg(not(feature = "nn"))]
            Algorithm::AisaHcm => return Err(Error::NoNetworks),
        }))
    }
}

impl Classifier<CsMat<f32>> for Fitted {
    fn classes(&self) -> usize {
        self.0.classes()
    }

    fn predict_proba(&self, rows: &CsMat<f32>) -> Result<Vec<Vec<f64>>, ClassifierError> {
        self.0.predict_proba(&Features::from(rows))
    }
}

impl fmt::Debug for Fitted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Fitted").field("classes", &self.classes()).finish_non_exhaustive()
    }
}

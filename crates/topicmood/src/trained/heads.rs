//! One model for all classes, or one for each.

use topicmood_classic_models::OneVsRest;
use topicmood_core::{Classifier, ClassifierError, ModelFile, ModelFileError};

use crate::Error;

const SECTION: &str = "one_vs_rest";

#[derive(Debug)]
pub(crate) enum Heads<Model> {
    One(Model),
    /// Every class has its model.
    OneVsRest(OneVsRest<Model>),
}

impl<Model> Heads<Model> {
    /// Calls `fit` with the class of each example: as it is, or as 1 for one class and 0 for the rest.
    pub(crate) fn fit(
        is_one_vs_rest: bool,
        classes: &[usize],
        mut fit: impl FnMut(&[usize]) -> Result<Model, Error>,
    ) -> Result<Self, Error> {
        match is_one_vs_rest {
            true => OneVsRest::fit(classes, fit).map(Self::OneVsRest),
            false => fit(classes).map(Self::One),
        }
    }

    pub(crate) fn models(&self) -> Vec<&Model> {
        match self {
            Self::One(model) => vec![model],
            Self::OneVsRest(each) => each.models().iter().flatten().collect(),
        }
    }

    pub(crate) fn store<E: From<ModelFileError>>(
        &self,
        file: &mut ModelFile,
        store: impl Fn(&Model, &mut ModelFile) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Self::One(model) = self {
            return store(model, file);
        }
        for (class, model) in self.models().into_iter().enumerate() {
            let mut part = ModelFile::new(SECTION);
            store(model, &mut part)?;
            file.put_part(&format!("class{class}"), part);
        }
        Ok(file.put_json(SECTION, &self.models().len())?)
    }

    pub(crate) fn restore<Batch: ?Sized>(
        file: &ModelFile,
        restore: impl Fn(&ModelFile) -> Result<Model, Error>,
    ) -> Result<Self, Error>
    where
        Model: Classifier<Batch>,
    {
        if !file.has(SECTION) {
            return restore(file).map(Self::One);
        }
        let model = |class: usize| match restore(&file.part(&format!("class{class}")))? {
            model if model.classes() == 2 => Ok(Some(model)),
            _ => Err(ModelFileError::invalid(SECTION, "a model does not have two classes").into()),
        };
        let models = (0..file.json(SECTION)?).map(model).collect::<Result<_, Error>>()?;
        let each = OneVsRest::from_models(models);
        Ok(Self::OneVsRest(each.map_err(|error| ModelFileError::invalid(SECTION, error))?))
    }
}

impl<Batch: ?Sized, Model: Classifier<Batch>> Classifier<Batch> for Heads<Model> {
    fn classes(&self) -> usize {
        match self {
            Self::One(model) => model.classes(),
            Self::OneVsRest(each) => each.classes(),
        }
    }

    fn predict_proba(&self, batch: &Batch) -> Result<Vec<Vec<f64>>, ClassifierError> {
        match self {
            Self::One(model) => model.predict_proba(batch),
            Self::OneVsRest(each) => each.predict_proba(batch),
        }
    }
}

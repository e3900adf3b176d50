use topicmood_core::{Classifier, ClassifierError, ModelFile, ModelFileError};

use crate::examples::{count_classes, expect_length};
use crate::model::{normalise, require, require_classes};
use crate::{ClassicError, Model};

const SECTION: &str = "one_vs_rest";

/// One two-class model for each class, of any type that implements [`Classifier`].
///
/// A class's probability is its own model's probability of class 1, scaled so that all sum to 1.
///
/// ```
/// use topicmood_classic_models::{Classifier, Features, Logistic, OneVsRest};
///
/// let features = Features::dense(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0], 3)?;
/// let model = OneVsRest::fit(&[0, 1, 2], |binary| Logistic::params().fit(features, binary))?;
/// assert_eq!(model.predict(&features)?, [0, 1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct OneVsRest<M> {
    models: Vec<Option<M>>,
}

impl<M> OneVsRest<M> {
    /// Calls `fit` for each class that has an example, in rising order, with 1 for its examples and
    /// 0 for the rest.
    pub fn fit<E: From<ClassicError>>(
        classes: &[usize],
        mut fit: impl FnMut(&[usize]) -> Result<M, E>,
    ) -> Result<Self, E> {
        let models = (0..count_classes(classes)?).map(|class| {
            let binary: Vec<usize> = classes.iter().map(|&own| usize::from(own == class)).collect();
            binary.contains(&1).then(|| fit(&binary)).transpose()
        });
        Ok(Self { models: models.collect::<Result<_, E>>()? })
    }

    /// Joins models that are fitted already: one for each class, or `None` for a class that is never
    /// predicted.
    pub fn from_models(models: Vec<Option<M>>) -> Result<Self, ClassicError> {
        if models.iter().flatten().count() < 2 {
            return Err(ClassicError::OneClass);
        }
        Ok(Self { models })
    }

    /// Each class's model, or `None` if it had no examples.
    pub fn models(&self) -> &[Option<M>] {
        &self.models
    }
}

impl<Batch: ?Sized, M: Classifier<Batch>> Classifier<Batch> for OneVsRest<M> {
    fn classes(&self) -> usize {
        self.models.len()
    }

    fn predict_proba(&self, batch: &Batch) -> Result<Vec<Vec<f64>>, ClassifierError> {
        let mut rows = Vec::new();
        for (class, model) in self.models.iter().enumerate() {
            let Some(model) = model else { continue };
            let pairs = model.predict_proba(batch)?;
            rows.resize_with(pairs.len(), || vec![0.0; self.models.len()]);
            for (row, pair) in rows.iter_mut().zip(pairs) {
                expect_length("classes in each model of one against the rest", 2, pair.len())?;
                // The floor makes a tie of the classes that have models when all say no.
                row[class] = pair[1].max(f64::MIN_POSITIVE);
            }
        }
        rows.iter_mut().for_each(|row| normalise(row));
        Ok(rows)
    }
}

impl<M: Model> Model for OneVsRest<M> {
    fn kind() -> &'static str {
        "one-vs-rest"
    }

    fn columns(&self) -> usize {
        self.models.iter().flatten().next().map_or(0, Model::columns)
    }

    fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        let present: Vec<bool> = self.models.iter().map(Option::is_some).collect();
        for (class, model) in self.models.iter().enumerate() {
            let Some(model) = model else { continue };
            let mut part = ModelFile::new(M::kind());
            model.store(&mut part)?;
            file.put_part(&format!("class{class}"), part);
        }
        file.put_json(SECTION, &(M::kind(), present))
    }

    fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let (found, present): (String, Vec<bool>) = file.json(SECTION)?;
        if found != M::kind() {
            return Err(ModelFileError::WrongKind { expected: M::kind().to_owned(), found });
        }
        require_classes(present.len(), SECTION)?;
        let models = present.iter().enumerate().map(|(class, present)| {
            present.then(|| M::restore(&file.part(&format!("class{class}")))).transpose()
        });
        let whole = Self::from_models(models.collect::<Result<_, _>>()?)
            .map_err(|error| ModelFileError::invalid(SECTION, error))?;
        let fits = |model: &M| model.classes() == 2 && model.columns() == whole.columns();
        let rule = "every model must have two classes and the same columns";
        require(whole.models.iter().flatten().all(fits), SECTION, rule)?;
        Ok(whole)
    }
}

mod index;

use index::Index;
use topicmood_core::{ClassWeights, Classifier, ClassifierError, ModelFile, ModelFileError};

use crate::examples::Examples;
use crate::model::{finite_floats, normalise, require, require_classes};
use crate::settings::{count_within, setters};
use crate::sparse::Sparse;
use crate::{ClassicError, Features, Model};

/// The k nearest neighbours by Euclidean distance (Cover and Hart 1967), as scikit-learn's
/// `KNeighborsClassifier`. Its probabilities are the classes' shares of the neighbours' votes, and a
/// vote counts as much as its class's weight.
///
/// The search is exhaustive, in `f32`, and of equally near rows the earlier wins. The model holds the
/// training features. Among rows of length 1, such as TF-IDF's, a row of zeros is nearer to most than
/// any other, so leave those out of training.
#[derive(Debug, Clone, PartialEq)]
pub struct Knn {
    index: Index,
    classes: Vec<u32>,
    class_weights: Vec<f32>,
    neighbours: usize,
}

/// The settings of [`Knn`].
#[derive(Debug, Clone)]
pub struct KnnParams {
    neighbours: usize,
    class_weights: ClassWeights,
}

impl Default for KnnParams {
    fn default() -> Self {
        Self { neighbours: 5, class_weights: ClassWeights::Equal }
    }
}

impl KnnParams {
    setters!(class_weights);
    setters! {
        /// How many neighbours vote. If there are fewer rows, all do. The default is 5.
        neighbours: usize,
    }

    /// Indexes the rows and their classes.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Knn, ClassicError> {
        count_within("the number of neighbours", self.neighbours, usize::MAX)?;
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        Ok(Knn {
            index: Index::new(Sparse::rows_of(examples.features).transposed()),
            classes: classes.iter().map(|&class| class as u32).collect(),
            class_weights: examples.class_weights.iter().map(|&weight| weight as f32).collect(),
            neighbours: self.neighbours.min(classes.len()),
        })
    }
}

impl Knn {
    /// The default settings.
    pub fn params() -> KnnParams {
        KnnParams::default()
    }
}

impl Classifier<Features<'_>> for Knn {
    fn classes(&self) -> usize {
        self.class_weights.len()
    }

    fn predict_proba(&self, batch: &Features<'_>) -> Result<Vec<Vec<f64>>, ClassifierError> {
        batch.validate_for(self.columns())?;
        Ok(self.index.map_nearest(batch, self.neighbours, |rows| {
            let mut votes = vec![0.0; self.classes()];
            for class in rows.iter().map(|&(_, row)| self.classes[row] as usize) {
                votes[class] += f64::from(self.class_weights[class]);
            }
            normalise(&mut votes);
            votes
        }))
    }
}

impl Model for Knn {
    fn kind() -> &'static str {
        "knn"
    }

    fn columns(&self) -> usize {
        self.index.columns().len()
    }

    fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        self.index.columns().store(file);
        file.put_integers("classes", &self.classes);
        file.put_floats("class_weights", &self.class_weights);
        file.put_json("neighbours", &self.neighbours)
    }

    fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let (classes, neighbours) = (file.integers("classes")?, file.json("neighbours")?);
        let class_weights = finite_floats(file, "class_weights")?;
        require_classes(class_weights.len(), "class_weights")?;
        let is_positive = class_weights.iter().all(|&weight| weight > 0.0);
        require(is_positive, "class_weights", "one is not positive")?;
        let is_known = classes.iter().all(|&class| (class as usize) < class_weights.len());
        require(is_known, "classes", "one has no weight")?;
        let rule = "it must be from 1 to the number of rows";
        require((1..=classes.len()).contains(&neighbours), "neighbours", rule)?;
        let index = Index::new(Sparse::restore(file, classes.len())?);
        Ok(Self { index, classes, class_weights, neighbours })
    }
}

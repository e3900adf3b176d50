//! Classification scores.

use crate::MetricsError;

/// How a classifier's answers met the truth. Classes are numbered from 0.
///
/// An example that got no answer is a miss for its class, and counts against no class's precision.
/// A rate with nothing to divide by is 0.
///
/// ```
/// use topicmood_metrics::Confusion;
///
/// let confusion = Confusion::new(3, [(0, Some(0)), (0, Some(2)), (2, Some(2)), (2, None)])?;
/// assert_eq!((confusion.accuracy(), confusion.class(2).precision), (0.5, 0.5));
/// assert_eq!(confusion.macro_average().recall, 0.5);
/// # Ok::<(), topicmood_metrics::MetricsError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Confusion {
    matrix: Vec<Vec<u64>>,
    unanswered: Vec<u64>,
}

/// The scores of one class, or their mean over classes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rates {
    /// The share of the answers that were right.
    pub precision: f64,
    /// The share of the examples that were found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
    /// The number of examples.
    pub support: u64,
}

impl Confusion {
    /// Counts pairs of a true class and an answer.
    pub fn new(
        classes: usize,
        pairs: impl IntoIterator<Item = (usize, Option<usize>)>,
    ) -> Result<Self, MetricsError> {
        let mut confusion =
            Self { matrix: vec![vec![0; classes]; classes], unanswered: vec![0; classes] };
        for (truth, answer) in pairs {
            match (truth.max(answer.unwrap_or(0)), answer) {
                (class, _) if class >= classes => {
                    return Err(MetricsError::NoSuchClass { class, classes });
                }
                (_, Some(answer)) => confusion.matrix[truth][answer] += 1,
                (_, None) => confusion.unanswered[truth] += 1,
            }
        }
        Ok(confusion)
    }

    /// A row for each true class, and a column for each answer.
    pub fn matrix(&self) -> &[Vec<u64>] {
        &self.matrix
    }

    /// The examples of each class that got no answer.
    pub fn unanswered(&self) -> &[u64] {
        &self.unanswered
    }

    /// The share of all examples that got the right answer.
    pub fn accuracy(&self) -> f64 {
        ratio(self.classes().map(|class| self.matrix[class][class]).sum(), self.total())
    }

    /// The scores of one class.
    ///
    /// # Panics
    /// If there is no such class.
    pub fn class(&self, class: usize) -> Rates {
        let (right, answers, support) =
            (self.matrix[class][class], self.answers(class), self.support(class));
        Rates {
            precision: ratio(right, answers),
            recall: ratio(right, support),
            f1: ratio(2 * right, answers + support),
            support,
        }
    }

    /// The plain mean over the classes that occur, as truth or as answer. One that does neither is
    /// left out, as in scikit-learn.
    pub fn macro_average(&self) -> Rates {
        self.average(|class| u64::from(self.support(class) + self.answers(class) > 0))
    }

    /// The mean over the classes, weighted by their examples.
    pub fn weighted_average(&self) -> Rates {
        self.average(|class| self.support(class))
    }

    /// The mean, over the classes that occur, of how often "this class or not" was answered rightly.
    /// Some papers call this accuracy. With more than two classes it is far above the plain one.
    pub fn one_vs_rest_accuracy(&self) -> f64 {
        let both_ways =
            self.classes().map(|class| (class, self.support(class) + self.answers(class)));
        let (mut wrong, mut questions) = (0, 0);
        for (class, uses) in both_ways.filter(|&(_, uses)| uses > 0) {
            wrong += uses - 2 * self.matrix[class][class];
            questions += self.total();
        }
        ratio(questions - wrong, questions)
    }

    /// Cohen's kappa: 1 for full agreement, and 0 for what chance would give. `None` where chance
    /// alone gives full agreement.
    pub fn kappa(&self) -> Option<f64> {
        let total = self.total();
        let chance: f64 = self
            .classes()
            .map(|class| ratio(self.support(class), total) * ratio(self.answers(class), total))
            .sum();
        (total > 0 && chance < 1.0).then(|| (self.accuracy() - chance) / (1.0 - chance))
    }

    fn average(&self, weight: impl Fn(usize) -> u64) -> Rates {
        let total = self.classes().map(&weight).sum();
        let mean = |rate: fn(Rates) -> f64| {
            self.classes().map(|class| rate(self.class(class)) * ratio(weight(class), total)).sum()
        };
        Rates {
            precision: mean(|rates| rates.precision),
            recall: mean(|rates| rates.recall),
            f1: mean(|rates| rates.f1),
            support: self.total(),
        }
    }

    fn classes(&self) -> std::ops::Range<usize> {
        0..self.matrix.len()
    }

    fn support(&self, class: usize) -> u64 {
        self.matrix[class].iter().sum::<u64>() + self.unanswered[class]
    }

    fn answers(&self, class: usize) -> u64 {
        self.matrix.iter().map(|row| row[class]).sum()
    }

    fn total(&self) -> u64 {
        self.classes().map(|class| self.support(class)).sum()
    }
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

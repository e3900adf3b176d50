//! Measures a scorer on labelled posts.

use serde::Serialize;
use topicmood_metrics::Confusion;

use crate::input::{InputRow, Scored};
use crate::labels::{Classes, beside};
use crate::{Error, Input, LabelMerges, Scoring};

/// How a scorer's labels meet those that the posts came with. An unscored post counts as a miss.
///
/// Macro means are over the classes that occur among the posts' labels or the scorer's answers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The scorer's name.
    pub model: String,
    /// The labelled posts.
    pub posts: u64,
    /// Those that the scorer gave no label.
    pub unscored: u64,
    /// The rows that are left out: unreadable, unmatched or without a label.
    pub skipped: u64,
    /// The share of the posts that got the right label.
    pub accuracy: f64,
    /// The mean precision of the classes.
    pub macro_precision: f64,
    /// Their mean recall.
    pub macro_recall: f64,
    /// Their mean F1.
    pub macro_f1: f64,
    /// Their precision, weighted by their posts.
    pub weighted_precision: f64,
    /// Their recall, weighted likewise.
    pub weighted_recall: f64,
    /// Their F1, weighted likewise.
    pub weighted_f1: f64,
    /// Cohen's kappa.
    pub kappa: Option<f64>,
    /// The scorer's labels, and then any that only the posts have.
    pub classes: Vec<ClassScores>,
    /// What a reader should know before trusting the rest.
    pub notes: Vec<String>,
    /// The counts that all these figures come from.
    #[serde(skip)]
    pub confusion: Confusion,
}

/// The scores of one class, and its row of the confusion matrix.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassScores {
    /// The label.
    pub label: String,
    /// The posts that came with it.
    pub posts: u64,
    /// The share of the scorer's uses of it that were right.
    pub precision: f64,
    /// The share of its posts that the scorer found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
    /// How many of its posts got each label, in the order of the classes.
    pub scored_as: Vec<u64>,
    /// How many got none.
    pub unscored: u64,
}

impl Scoring {
    /// Compares the scorer's labels with those of the posts, after `merges` on both sides. Where
    /// only one side has a label such as `very negative`, it counts as `negative`.
    ///
    /// ```
    /// use topicmood::posts::Post;
    /// use topicmood::{Input, LabelMerges, Scoring};
    ///
    /// let post = |text: &str| Post { text: text.into(), label: Some("Positive".into()), ..Post::default() };
    /// let input = Input::posts([post("A wonderful nurse"), post("")]);
    /// let evaluation = Scoring::new(topicmood::scorer("vader")?).evaluate(input, &LabelMerges::default())?;
    /// assert_eq!((evaluation.accuracy, evaluation.unscored), (0.5, 1));
    /// # Ok::<(), topicmood::Error>(())
    /// ```
    pub fn evaluate(&self, input: Input, merges: &LabelMerges) -> Result<Evaluation, Error> {
        self.evaluate_as(input, merges, merges.apply_to_model(&*self.scorer))
    }

    /// With `merges` on the posts' side alone, and the class of each of the scorer's labels.
    pub(crate) fn evaluate_as(
        &self,
        input: Input,
        merges: &LabelMerges,
        offered: Vec<String>,
    ) -> Result<Evaluation, Error> {
        let (mut found, mut pairs) = (Classes::default(), Vec::new());
        let work = |row: InputRow, scored: Option<Scored<'_>>, (): &mut ()| {
            let answer = scored?.scores[0].as_ref().map(|score| score.label);
            Some((merges.apply(&row.post.ok()?.label?), answer))
        };
        let collect = |batch: Vec<Option<(String, Option<usize>)>>| {
            for (truth, answer) in batch.into_iter().flatten() {
                pairs.push((found.index(&truth)?, answer));
            }
            Ok(())
        };
        let scorers = [&*self.scorer];
        let reading = self
            .threads
            .run(|| input.without_times().process(&scorers, &self.monitor, work, collect))??;
        reading.ensure_some()?;
        if pairs.is_empty() {
            return Err(Error::NoLabels);
        }

        let (mut classes, mut notes) = (Classes::default(), reading.notices);
        let answers = align(&offered, found.names(), &mut classes, &mut notes)?;
        let shared = classes.names().len();
        let truths = align(found.names(), &offered, &mut classes, &mut notes)?;
        if pairs.iter().filter(|&&(truth, _)| truths[truth] < shared).count() * 2 < pairs.len() {
            return Err(Error::OtherLabels {
                model: offered.join(", "),
                posts: found.names()[..found.names().len().min(10)].join(", "),
            });
        }
        notes.extend(classes.names()[shared..].iter().map(|label| {
            format!("The model never gives `{label}`, so those posts count as misses.")
        }));

        let aligned = pairs.iter().map(|&(truth, answer)| {
            (truths[truth], answer.and_then(|answer| answers.get(answer).copied()))
        });
        let confusion = Confusion::new(classes.names().len(), aligned)?;
        let mut evaluation = Evaluation::of(self.scorer.name(), &confusion, classes.names());
        (evaluation.skipped, evaluation.notes) = (reading.rows - evaluation.posts, notes);
        Ok(evaluation)
    }
}

/// The class of each of one side's labels, given the other side's.
fn align(
    own: &[String],
    other: &[String],
    classes: &mut Classes,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>, Error> {
    let class = |label: &String| {
        let class = beside(label, other);
        if class != label {
            notes.push(format!("`{label}` counts as `{class}`."));
        }
        classes.index(class)
    };
    own.iter().map(class).collect()
}

impl Evaluation {
    fn of(model: &str, confusion: &Confusion, labels: &[String]) -> Self {
        let (plain, weighted) = (confusion.macro_average(), confusion.weighted_average());
        let class = |(index, label): (usize, &String)| {
            let rates = confusion.class(index);
            ClassScores {
                label: label.clone(),
                posts: rates.support,
                precision: rates.precision,
                recall: rates.recall,
                f1: rates.f1,
                scored_as: confusion.matrix()[index].clone(),
                unscored: confusion.unanswered()[index],
            }
        };
        Self {
            model: model.to_owned(),
            posts: plain.support,
            unscored: confusion.unanswered().iter().sum(),
            skipped: 0,
            accuracy: confusion.accuracy(),
            macro_precision: plain.precision,
            macro_recall: plain.recall,
            macro_f1: plain.f1,
            weighted_precision: weighted.precision,
            weighted_recall: weighted.recall,
            weighted_f1: weighted.f1,
            kappa: confusion.kappa(),
            classes: labels.iter().enumerate().map(class).collect(),
            notes: Vec::new(),
            confusion: confusion.clone(),
        }
    }
}

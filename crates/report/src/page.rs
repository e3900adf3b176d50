//! A page of the caller's own figures.

use std::io::{self, Write};

use askama::Template;
use topicmood_trends::Summary;

use crate::chart::{Matrix, Series, Shading};
use crate::dendrogram::Dendrogram;
use crate::figure::Figure;
use crate::intensity::WordsByIntensity;
use crate::table::{Table, strings};
use crate::{format, topics};

/// Text, tables and charts, in the order given, as one offline HTML file in the report's style.
///
/// All text stays text, whatever markup it holds. Every chart comes with a table of its numbers.
/// A value that is not finite leaves a gap.
///
/// ```
/// use topicmood_report::Page;
///
/// let mut page = Page::new("A classifier of sentiment");
/// page.heading("Training").paragraph("The loss fell in every epoch.");
/// page.lines("Loss", ["Epoch", "Loss"], [("training", [(1.0, 0.9), (2.0, 0.6)])]);
/// page.table(["Model", "Accuracy"], [["LSTM", "0.81"], ["SVM", "0.78"]]);
/// page.grouped_bars("Classes", "Posts", ["bad", "good"], [("test", [40.0, 60.0])]);
/// page.confusion_matrix("Errors", ["bad", "good"], [[35, 5], [14, 46]]);
/// page.word_cloud("Words", [("fever", 3.0), ("بخار", 2.0)]);
///
/// let mut file = Vec::new();
/// page.write(&mut file)?;
/// assert!(file.starts_with(b"<!doctype html>"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Page {
    title: String,
    parts: Vec<Part>,
}

#[derive(Debug, Clone)]
enum Part {
    Heading(String),
    Paragraph(String),
    Table(Table),
    Figure(Box<Figure>),
    Grid(Vec<Figure>),
    Dendrogram(Dendrogram),
    Words(Box<WordsByIntensity>),
}

#[derive(Template)]
#[template(path = "page.html")]
struct Html<'a> {
    page: &'a Page,
}

impl Page {
    /// An empty page.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), parts: Vec::new() }
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Part::Heading(text.into()))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Part::Paragraph(text.into()))
    }

    /// Adds a table. The first cell of a row names it, and columns of numbers are set to the right.
    pub fn table(
        &mut self,
        header: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item: IntoIterator<Item: ToString>>,
    ) -> &mut Self {
        self.push(Part::Table(Table::new(header, rows)))
    }

    /// Adds a chart of named lines through `(x, y)` points. `axes` are the titles of x and y.
    pub fn lines(
        &mut self,
        title: &str,
        axes: [&str; 2],
        series: impl IntoIterator<Item = (impl ToString, impl IntoIterator<Item = (f64, f64)>)>,
    ) -> &mut Self {
        self.figure(Figure::lines(title, axes, Series::coloured(series)))
    }

    /// Adds bars side by side: each named series has a value for each category. `unit` says what
    /// the values measure.
    pub fn grouped_bars(
        &mut self,
        title: &str,
        unit: &str,
        categories: impl IntoIterator<Item: ToString>,
        series: impl IntoIterator<Item = (impl ToString, impl IntoIterator<Item = f64>)>,
    ) -> &mut Self {
        self.figure(Figure::bars(title, unit, false, strings(categories), Series::coloured(series)))
    }

    /// As [`grouped_bars`](Self::grouped_bars), with the bars of a category laid end to end.
    pub fn stacked_bars(
        &mut self,
        title: &str,
        unit: &str,
        categories: impl IntoIterator<Item: ToString>,
        series: impl IntoIterator<Item = (impl ToString, impl IntoIterator<Item = f64>)>,
    ) -> &mut Self {
        self.figure(Figure::bars(title, unit, true, strings(categories), Series::coloured(series)))
    }

    /// Adds a confusion matrix, with a row of counts for each true label and a column for each
    /// predicted one.
    pub fn confusion_matrix(
        &mut self,
        title: &str,
        labels: impl IntoIterator<Item: ToString>,
        counts: impl IntoIterator<Item: IntoIterator<Item = u64>>,
    ) -> &mut Self {
        let labels = strings(labels);
        let (values, texts) = counts
            .into_iter()
            .map(|row| {
                row.into_iter().map(|count| (Some(count as f64), format::count(count))).unzip()
            })
            .unzip();
        let (row_title, column_title) = ("True label", "Predicted label");
        let matrix = Matrix {
            row_title,
            column_title,
            rows: labels.clone(),
            columns: labels,
            values,
            texts,
            shading: Shading::Counts,
        };
        self.figure(
            Figure::matrix(title, matrix)
                .with_note("Rows are true labels, and columns are predicted ones."),
        )
    }

    /// Adds a cloud of words, each sized by its weight without the sign.
    pub fn word_cloud(
        &mut self,
        title: &str,
        words: impl IntoIterator<Item = (impl ToString, f64)>,
    ) -> &mut Self {
        let words = words.into_iter().map(|(word, weight)| (word.to_string(), weight));
        self.figure(Figure::cloud(title, words.collect()))
    }

    /// Adds the tree of a summary's topics, if it has one.
    pub fn dendrogram(&mut self, summary: &Summary) -> &mut Self {
        self.parts.extend(Dendrogram::of(summary).map(|tree| Part::Dendrogram(tree.unlinked())));
        self
    }

    /// Adds the coherence of each number of topics that was tried, if any was.
    pub fn coherence_curve(&mut self, summary: &Summary) -> &mut Self {
        self.figures(summary.method.topic_counts.iter().filter_map(topics::coherence))
    }

    /// Adds a word cloud for each [detailed](topicmood_trends::TopicSummary::is_detailed) topic.
    pub fn topic_clouds(&mut self, summary: &Summary) -> &mut Self {
        let clouds = topics::detailed(summary)
            .into_iter()
            .map(|topic| topics::cloud(&topics::title(topic), topic));
        self.push(Part::Grid(clouds.collect()))
    }

    /// Adds each detailed topic's posts by sentiment, if any post was scored.
    pub fn sentiment_by_topic(&mut self, summary: &Summary) -> &mut Self {
        self.figures(topics::sentiment(summary))
    }

    /// Adds the slider that shows the words at each intensity, if any post was explained.
    pub fn words_by_intensity(&mut self, summary: &Summary) -> &mut Self {
        self.parts.extend(WordsByIntensity::of(summary).map(Box::new).map(Part::Words));
        self
    }

    /// Writes the page, in many small pieces: give it a buffered writer.
    pub fn write(&self, mut writer: impl Write) -> io::Result<()> {
        Html { page: self }.write_into(&mut writer)?;
        writer.flush()
    }

    fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) -> &mut Self {
        self.parts.extend(figures.into_iter().map(Box::new).map(Part::Figure));
        self
    }

    fn figure(&mut self, figure: Figure) -> &mut Self {
        self.figures([figure])
    }

    fn push(&mut self, part: Part) -> &mut Self {
        self.parts.push(part);
        self
    }
}

//! `topicmood analyze`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use topicmood::posts::ReadOptions;
use topicmood::textprep::Preset;
use topicmood::trends::Summary;
use topicmood::{
    Analysis, AnalysisParams, DEFAULT_EMOTION_SCORER, DEFAULT_SCORER, Error, TopicEdits,
    TopicLabels, TopicModel, WordGroups,
};

use crate::console::{Bar, printable};
use crate::options::{Common, ModelOptions, model_help, set};

#[derive(Args)]
pub(crate) struct Analyze {
    /// The folder for report.html, summary.json, posts.csv and topics.tmood
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The number of topics [default: chosen from the posts]
    #[arg(long, value_name = "N")]
    topics: Option<usize>,
    /// Use the topics, numbers and names of an earlier run's topics.tmood
    #[arg(long, value_name = "FILE", conflicts_with_all = ["topics", "labels", "stop_words", "cleaning"])]
    topic_model: Option<PathBuf>,
    /// Lines that rename, merge or hide topics: `3: New name`, `merge 2, 5`, `hide 7`
    #[arg(long, value_name = "FILE")]
    topic_edits: Option<PathBuf>,
    /// Named groups of words whose posts are counted: `Economy: job, market, cost of living`
    #[arg(long, value_name = "FILE")]
    word_groups: Option<PathBuf>,
    /// Quote no posts in report.html and summary.json
    #[arg(long)]
    no_quotes: bool,
    /// Show handles, e-mail addresses, phone numbers and links there
    #[arg(long)]
    no_masking: bool,
    #[arg(long, value_name = "MODEL", default_value = DEFAULT_SCORER, help = model_help())]
    sentiment: PathBuf,
    /// The emotion model, as for --sentiment, or none
    #[arg(long, value_name = "MODEL", default_value = DEFAULT_EMOTION_SCORER)]
    emotion: PathBuf,
    /// How topics are named: phrase, attribute-tag or keywords
    #[arg(long, value_name = "KIND", default_value = TopicLabels::default().name())]
    labels: TopicLabels,
    /// Pretrained word vectors (word2vec, GloVe or fastText), to choose attribute tags and score names
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// topics, or a paper's cleaning: reddit-lstm, hybrid, weighted-words, aisa-hcm or bilingual
    #[arg(long, value_name = "PRESET", default_value = "topics")]
    cleaning: Preset,
    /// More words or phrases to keep out of the topics, with commas between them
    #[arg(long, value_name = "TERMS", value_delimiter = ',')]
    stop_words: Vec<String>,
    /// Count each text once, however often it was posted
    #[arg(long)]
    distinct: bool,
    /// The column of the region or other group [default: one named group or region, or else the file]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    group_column: Option<String>,
    #[command(flatten)]
    options: ModelOptions,
    #[command(flatten)]
    common: Common,
}

impl Analyze {
    pub(crate) fn run(self) -> Result<(), Error> {
        let bar = Bar::new(self.common.quiet);
        let input = self.common.input(set(
            ReadOptions::new(),
            self.group_column.clone(),
            ReadOptions::group_column,
        ));
        let analysis = self.params()?.monitor(bar.monitor()).fit_and_write(input, &self.out)?;
        drop(bar);

        let summary = analysis.summary();
        summary.notes.iter().for_each(|note| self.common.note(note));
        for skipped in &summary.rows.skipped {
            let place = skipped
                .first
                .first()
                .map(|place| format!(" (first at line {} of {})", place.line, place.file));
            self.common.note(format!(
                "{} of {} rows left out{}: {}",
                skipped.rows,
                summary.rows.read,
                place.unwrap_or_default(),
                skipped.reason
            ));
        }
        if self.topic_edits.is_some() && self.topic_model.is_none() {
            self.common.note("The edits go by topic numbers, which other posts or options change: to keep them, pass this run's topics.tmood as --topic-model.");
        }
        for group in &summary.word_groups {
            for word in group.words.iter().filter(|word| word.posts == 0 && word.word.contains(' '))
            {
                self.common.note(format!("No post uses the phrase `{}` of `{}`. Separate words need commas between them.", word.word, group.name));
            }
        }
        print_topics(summary, &self.out).map_err(Error::Output)
    }

    fn with_scorers(&self, params: AnalysisParams) -> Result<AnalysisParams, Error> {
        let options = self.options.scorer_options();
        let params =
            params.protect(options.files()).protect([self.sentiment.clone(), self.emotion.clone()]);
        if self.emotion == Path::new("none") {
            return Ok(params.sentiment(options.open(&self.sentiment)?).without_emotion());
        }
        let [sentiment, emotion] = options.open_pair(&self.sentiment, &self.emotion)?;
        Ok(params.sentiment(sentiment).emotion(emotion))
    }

    fn params(&self) -> Result<AnalysisParams, Error> {
        let mut params = self
            .with_scorers(Analysis::params())?
            .preset(self.cleaning)
            .stop_words(&self.stop_words)
            .labels(self.labels)
            .distinct(self.distinct)
            .quotes(!self.no_quotes)
            .masking(!self.no_masking)
            .seed(self.common.seed);
        let terms = &self.common.terms;
        let matched = (!terms.is_empty()).then(|| ("Only posts that use", terms.join(", ")));
        for (name, value) in matched.into_iter().chain(self.options.given()) {
            params = params.setting(name, value);
        }
        params = set(params, self.topics, AnalysisParams::topics);
        params = set(
            params,
            self.topic_model.as_ref().map(TopicModel::open).transpose()?,
            AnalysisParams::topic_model,
        );
        params = set(
            params,
            self.topic_edits.as_ref().map(TopicEdits::open).transpose()?,
            AnalysisParams::edits,
        );
        params = set(
            params,
            self.word_groups.as_ref().map(WordGroups::open).transpose()?,
            AnalysisParams::word_groups,
        );
        params = set(params, self.vectors.clone(), AnalysisParams::vectors);
        Ok(set(params, self.common.threads, AnalysisParams::threads))
    }
}

fn print_topics(summary: &Summary, folder: &Path) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Topic    Posts  Sentiment  Name")?;
    for topic in &summary.topics {
        let intensity = topic
            .sentiment
            .intensity
            .map_or("-".to_owned(), |intensity| format!("{intensity:+.2}"));
        writeln!(
            out,
            "{:>5} {:>8} {intensity:>10}  {}",
            topic.id,
            topic.posts,
            printable(&topic.about.name)
        )?;
    }
    print_alerts(summary, &mut out)?;
    writeln!(
        out,
        "\n{} posts analysed. Open {}",
        summary.rows.analysed,
        folder.join("report.html").display()
    )
}

fn print_alerts(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let topics = summary.alerts.iter().map(|alert| (alert.rise, format!("topic {}", alert.topic)));
    let moods = summary.mood_alerts.iter().map(|alert| (alert.rise, alert.mood.clone()));
    let mut alerts: Vec<_> = topics.chain(moods).collect();
    alerts.sort_by_key(|(rise, _)| rise.start);
    if !alerts.is_empty() {
        writeln!(out)?;
    }
    for (rise, series) in alerts {
        let [from, to] = [rise.baseline_share, rise.share].map(|share| share * 100.0);
        let end = rise.end.map_or("still elevated".to_owned(), |end| format!("over by {end}"));
        writeln!(out, "Alert on {}: {series} rose from {from:.1}% to {to:.1}%, {end}", rise.start)?;
    }
    if !summary.new_words.is_empty() {
        let words: Vec<&str> =
            summary.new_words.iter().take(10).map(|new| new.word.as_str()).collect();
        writeln!(
            out,
            "\nRising words that the topics do not know, or hardly: {}",
            printable(&words.join(", "))
        )?;
    }
    Ok(())
}

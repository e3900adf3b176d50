//! The figures that run over time.

use std::iter::once;

use jiff::Timestamp;
use topicmood_trends::{Mood, Period, Rise, Slice, Summary, TimeUnit, Timeline, TopicSummary};

use crate::chart::{Chart, Matrix, Series, Shading, Shares};
use crate::figure::Figure;
use crate::format::{self, Estimate};
use crate::table::Table;
use crate::{colour, topics};

/// A summary that has two periods or more.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OverTime<'a> {
    summary: &'a Summary,
    pub(crate) timeline: &'a Timeline,
}

/// One topic's share of a period or a group.
pub(crate) fn topic_share(slice: &Slice, topic: &TopicSummary) -> Option<Estimate> {
    let entry = slice.topics.iter().find(|entry| entry.topic == topic.id)?;
    Some(Estimate::of(&entry.share))
}

impl<'a> OverTime<'a> {
    pub(crate) fn of(summary: &'a Summary) -> Option<Self> {
        let timeline = summary.timeline.as_ref().filter(|timeline| timeline.periods.len() > 1)?;
        Some(Self { summary, timeline })
    }

    pub(crate) fn has_partial_periods(&self) -> bool {
        self.timeline.periods.iter().any(|period| period.is_partial)
    }

    pub(crate) fn volume(&self) -> Figure {
        let periods = self.timeline.periods.iter();
        let posts = periods.clone().map(|period| (period.slice.posts, period.posts_at_full_length));
        let rows = periods.map(|period| {
            let Period { slice, .. } = period;
            [self.name(period), format::count(slice.posts), format::count(slice.distinct)]
        });
        let unit = format::unit(self.timeline.unit);
        let chart = Chart::Volume { starts: self.starts(), posts: posts.collect() };
        let table = Table::new([self.heading(), "Posts", "Without copies"], rows);
        let note = self.has_partial_periods().then(|| format!(
            "Hatching marks a partial {unit}, and shows how high it would stand at the same pace."
        ));
        Figure::new(format!("Posts per {unit}"), chart, table).with_note(note.unwrap_or_default())
    }

    /// Negative and positive posts, or each label where the scorer's labels lean neither way.
    pub(crate) fn sentiment(&self) -> Option<Figure> {
        let all = Some(&self.summary.sentiment).filter(|mood| mood.scored > 0)?;
        let series = if all.negative.is_some() && all.positive.is_some() {
            let negative = self.line(|slice| slice.sentiment.negative.as_ref().map(Estimate::of));
            let positive = self.line(|slice| slice.sentiment.positive.as_ref().map(Estimate::of));
            Series::coloured([("negative", negative), ("positive", positive)])
        } else {
            let line = |index| self.line(|slice| Estimate::of_label(&slice.sentiment, index));
            Series::coloured(topics::labels(all).into_iter().zip((0..).map(line)))
        };
        Some(self.shares("Sentiment", series, None, self.mood_rises("negative")))
    }

    /// A figure for each emotion that any post shows.
    pub(crate) fn emotions(&self) -> Vec<Figure> {
        let labels = self.summary.emotion.iter().flat_map(|mood: &Mood| &mood.labels).enumerate();
        let shown = labels.filter(|(_, all)| all.posts > 0 && all.label != "neutral");
        let figures = shown.map(|(index, all)| {
            let values = self.line(|slice| Estimate::of_label(slice.emotion.as_ref()?, index));
            let (name, colour) = (all.label.clone(), colour::of_label(&all.label, index));
            let series = vec![Series { name, colour, values }];
            self.shares(&all.label, series, Some(all.share), self.mood_rises(&all.label))
        });
        figures.collect()
    }

    pub(crate) fn topic(&self, title: &str, topic: &TopicSummary) -> Figure {
        let series = Series::coloured([("Share", self.line(|slice| topic_share(slice, topic)))]);
        let alerts = self.summary.alerts.iter().filter(|alert| alert.topic == topic.id);
        self.shares(title, series, Some(topic.share), alerts.map(|alert| &alert.rise))
    }

    /// A figure for each topic that has an alert, in the order of their first.
    pub(crate) fn alerted_topics(&self) -> Vec<Figure> {
        let first = |topic: &TopicSummary| {
            self.summary.alerts.iter().position(|alert| alert.topic == topic.id)
        };
        let mut alerted = topics::detailed(self.summary);
        alerted.retain(|topic| first(topic).is_some());
        alerted.sort_by_key(|topic| first(topic));
        alerted.into_iter().map(|topic| self.topic(&topics::title(topic), topic)).collect()
    }

    pub(crate) fn all_topics(&self) -> Option<Figure> {
        let (topics, periods) = (topics::detailed(self.summary), &self.timeline.periods);
        let mut matrix =
            Matrix { row_title: "Topic", shading: Shading::Periods, ..Matrix::default() };
        for topic in &topics {
            let line = self.line(|slice| topic_share(slice, topic)).into_iter();
            matrix.rows.push(topics::title(topic));
            matrix.values.push(line.clone().map(|cell| Some(cell?.share)).collect());
            matrix
                .texts
                .push(line.map(|cell| format::cell(cell.map(|cell| cell.brief()))).collect());
        }
        matrix.columns = periods.iter().map(|period| self.name(period)).collect();
        let note = format!(
            "Each topic's share of the posts of a {}: each row is darkest where that topic peaked. Open a topic for its counts and intervals.",
            format::unit(self.timeline.unit)
        );
        (topics.len() > 1)
            .then(|| Figure::matrix("What was talked about when", matrix).with_note(note))
    }

    fn mood_rises(&self, mood: &'a str) -> impl Iterator<Item = &'a Rise> {
        let alerts = self.summary.mood_alerts.iter();
        alerts.filter(move |alert| alert.mood == mood).map(|alert| &alert.rise)
    }

    fn line(&self, estimate: impl Fn(&Slice) -> Option<Estimate>) -> Vec<Option<Estimate>> {
        self.timeline.periods.iter().map(|period| estimate(&period.slice)).collect()
    }

    fn shares(
        &self,
        title: &str,
        lines: Vec<Series<Option<Estimate>>>,
        level: Option<f64>,
        rises: impl Iterator<Item = &'a Rise>,
    ) -> Figure {
        let periods = self.timeline.periods.iter().enumerate();
        let at = |index: usize| lines.iter().map(move |line| line.values[index]);
        let rows = periods
            .clone()
            .map(|(index, period)| once(self.name(period)).chain(at(index).map(format::cell)));
        let names = lines.iter().map(|line| line.name.as_str());
        let table = Table::new(once(self.heading()).chain(names), rows);

        let rough = periods.filter(|&(index, period)| {
            period.is_partial || at(index).flatten().any(|estimate| estimate.is_small())
        });
        let ends = |estimate: &Option<Estimate>| estimate.map(|it| [it.share, it.low, it.high]);
        let series = lines.iter().map(|line| Series {
            name: line.name.clone(),
            colour: line.colour,
            values: line.values.iter().map(ends).collect(),
        });
        let shares = Shares {
            starts: self.starts(),
            series: series.collect(),
            rough: rough.map(|(index, _)| index).collect(),
            level,
            alerts: rises.map(|rise| (rise.start, rise.end)).collect(),
        };
        Figure::new(title, Chart::Shares(shares), table)
    }

    fn starts(&self) -> Vec<Timestamp> {
        self.timeline.periods.iter().map(|period| period.start).collect()
    }

    fn heading(&self) -> &'static str {
        match self.timeline.unit {
            TimeUnit::Hour => "Hour (UTC)",
            TimeUnit::Day => "Day",
            TimeUnit::Week => "Week from",
            TimeUnit::Month => "Month from",
            TimeUnit::Year => "Year from",
        }
    }

    fn name(&self, period: &Period) -> String {
        let partial = if period.is_partial { " (partial)" } else { "" };
        format!("{}{partial}", format::time(&period.start, &self.timeline.unit))
    }
}

//! The report. Each of its sections is a template in `templates/report`.

use askama::Template;
use topicmood_trends::{GroupSource, SMALL_CELL, Summary, TopicCountRule, TopicSummary};

use crate::dendrogram::Dendrogram;
use crate::findings::Standing;
use crate::format::{self, Estimate};
use crate::intensity::WordsByIntensity;
use crate::timeline::OverTime;
use crate::topics::{self, Name};
use crate::{colour, findings, groups};

#[derive(Template)]
#[template(path = "report.html")]
pub(crate) struct Report<'a> {
    summary: &'a Summary,
    over_time: Option<OverTime<'a>>,
    words: Option<WordsByIntensity>,
    /// What a full bar stands for: a topic's share, and a period's posts.
    largest_share: f64,
    busiest_period: f64,
}

impl<'a> Report<'a> {
    pub(crate) fn of(summary: &'a Summary) -> Self {
        let shares = summary.topics.iter().map(|topic| topic.share);
        let periods = summary.timeline.iter().flat_map(|timeline| &timeline.periods);
        Self {
            summary,
            over_time: OverTime::of(summary),
            words: WordsByIntensity::of(summary),
            largest_share: shares.fold(f64::MIN_POSITIVE, f64::max),
            busiest_period: periods.map(|period| period.slice.posts as f64).fold(1.0, f64::max),
        }
    }

    fn has_retrospective_alerts(&self) -> bool {
        self.summary.alerts.iter().any(|alert| alert.is_retrospective)
            || self.summary.mood_alerts.iter().any(|alert| alert.rise.is_retrospective)
    }

    fn numbered(&self, ids: &[usize]) -> Vec<&'a TopicSummary> {
        ids.iter().filter_map(|&id| topics::numbered(self.summary, id)).collect()
    }
}

//! What the first screen says first. It picks from the summary, and computes nothing.

use topicmood_trends::{Change, Rise, Summary};

use crate::format::{self, percent};
use crate::groups;
use crate::topics::{self, Name};

/// One answer to one question.
#[derive(Debug)]
pub(crate) struct Finding {
    pub(crate) question: &'static str,
    pub(crate) answer: Name,
    pub(crate) grounds: String,
}

/// An alert of any kind.
#[derive(Debug)]
pub(crate) struct Episode<'a> {
    pub(crate) name: Name,
    pub(crate) rise: &'a Rise,
}

/// A share that rose.
#[derive(Debug)]
pub(crate) struct Riser {
    pub(crate) name: Name,
    pub(crate) standing: Standing,
    pub(crate) before: String,
    /// The latest share, or the highest of an alert that has ended.
    pub(crate) after: String,
    pub(crate) since: String,
}

/// In the order in which they matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Alert,
    Rising,
    Ended,
}

pub(crate) fn findings(summary: &Summary) -> Vec<Finding> {
    [largest, most_negative, rising, place].into_iter().filter_map(|find| find(summary)).collect()
}

/// All alerts, earliest first.
pub(crate) fn episodes(summary: &Summary) -> Vec<Episode<'_>> {
    let of_topics = summary.alerts.iter().filter_map(|alert| {
        Some(Episode { name: Name::of(topics::numbered(summary, alert.topic)?), rise: &alert.rise })
    });
    let of_moods = summary
        .mood_alerts
        .iter()
        .map(|alert| Episode { name: mood(&alert.mood), rise: &alert.rise });
    let mut episodes: Vec<_> = of_topics.chain(of_moods).collect();
    episodes.sort_by_key(|episode| episode.rise.start);
    episodes
}

/// Up to five shares that rose, each named once, the most pressing first.
pub(crate) fn risers(summary: &Summary) -> Vec<Riser> {
    let gain = |episode: &Episode<'_>| episode.rise.peak_share - episode.rise.baseline_share;
    let mut episodes = episodes(summary);
    episodes.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
    let alerts = episodes.into_iter().map(|Episode { name, rise }| {
        let (standing, after) = match rise.end {
            None => (Standing::Alert, percent(rise.latest_share)),
            Some(_) => (Standing::Ended, percent(rise.peak_share)),
        };
        Riser {
            name,
            standing,
            before: percent(rise.baseline_share),
            after,
            since: format::date(&rise.start),
        }
    });
    let rising = rising_topics(summary).into_iter().filter_map(|(name, change)| {
        let since = format::time(
            &summary.headline.recent.as_ref()?.start,
            &summary.timeline.as_ref()?.unit,
        );
        let (before, after) = (percent(change.before.share), percent(change.after.share));
        Some(Riser { name, standing: Standing::Rising, before, after, since })
    });
    let mut all: Vec<Riser> = alerts.chain(rising).collect();
    all.sort_by_key(|riser| riser.standing);
    let mut risers: Vec<Riser> = Vec::new();
    for riser in all {
        if risers.len() < 5 && risers.iter().all(|listed| listed.name != riser.name) {
            risers.push(riser);
        }
    }
    risers
}

/// The topics whose share rose of late.
fn rising_topics(summary: &Summary) -> Vec<(Name, &Change)> {
    let changes = summary.headline.recent.iter().flat_map(|recent| &recent.rising);
    let name = |change: &Change| topics::numbered(summary, change.topic?).map(Name::of);
    changes.filter_map(|change| Some((name(change)?, change))).collect()
}

/// Those, and then negativity and fear, whichever way they went.
pub(crate) fn changes(summary: &Summary) -> Vec<(Name, &Change)> {
    let recent = summary.headline.recent.iter();
    let moods = recent.flat_map(|recent| [("negative", &recent.negative), ("fear", &recent.fear)]);
    let moods = moods.filter_map(|(name, change)| Some((mood(name), change.as_ref()?)));
    rising_topics(summary).into_iter().chain(moods).collect()
}

fn mood(name: &str) -> Name {
    Name::plain(match name {
        "negative" => "Negative posts",
        "fear" => "Fearful posts",
        other => other,
    })
}

fn largest(summary: &Summary) -> Option<Finding> {
    let topic = topics::numbered(summary, *summary.headline.largest.first()?)?;
    let (share, all) = (percent(topic.share), format::posts(summary.rows.with_topic));
    let grounds = format!("{share} of the {all} with a topic.");
    Some(Finding { question: "Talked about most", answer: Name::of(topic), grounds })
}

fn most_negative(summary: &Summary) -> Option<Finding> {
    let topic = topics::numbered(summary, *summary.headline.most_negative.first()?)?;
    let grounds = against_all(summary, topic.sentiment.negative?.share)?;
    Some(Finding { question: "Most negative topic", answer: Name::of(topic), grounds })
}

fn rising(summary: &Summary) -> Option<Finding> {
    let Riser { name, standing, before, after, since } = risers(summary).into_iter().next()?;
    let (question, when) = match standing {
        Standing::Alert => ("Rose, and still high", ". Alert since"),
        Standing::Rising => ("Rising", " since"),
        Standing::Ended => ("Rose, and fell back", " at its peak. Alert on"),
    };
    let grounds = format!("From {before} of posts to {after}{when} {since}.");
    Some(Finding { question, answer: name, grounds })
}

fn place(summary: &Summary) -> Option<Finding> {
    let group = groups::by_negativity(summary.groups.as_ref()?).into_iter().find(|group| {
        !group.is_other
            && groups::negativity(group).is_some_and(|gap| gap.is_clear && gap.value > 0.0)
    })?;
    let grounds = against_all(summary, group.slice.sentiment.negative?.share)?;
    Some(Finding { question: "Most negative group", answer: Name::plain(&group.name), grounds })
}

fn against_all(summary: &Summary, negative: f64) -> Option<String> {
    let all = percent(summary.sentiment.negative?.share);
    Some(format!("{} negative, against {all} of all scored posts.", percent(negative)))
}

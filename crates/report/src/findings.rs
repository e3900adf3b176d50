//! What the first screen says first. It picks from the summary, and computes nothing.

use topicmood_trends::{Change, Rise, SMALL_CELL, Share, Summary};

use crate::format::{self, percent};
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
    /// Such as `1.0% → 5.1%`.
    pub(crate) change: String,
    /// When it started, or when an alert that is over ended.
    pub(crate) date: String,
    /// The same in a sentence.
    grounds: String,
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
    let gain = |Episode { rise, .. }: &Episode<'_>| {
        let level = if rise.is_still_elevated { rise.latest_share } else { rise.peak_share };
        level - rise.baseline_share
    };
    let mut episodes = episodes(summary);
    episodes.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
    let alerts = episodes.into_iter().map(alerted);
    let rising = rising_topics(summary).into_iter().filter_map(|(name, change)| {
        let date = format::time(
            &summary.headline.recent.as_ref()?.start,
            &summary.timeline.as_ref()?.unit,
        );
        let (before, after) = (percent(change.before.share), percent(change.after.share));
        let grounds = format!("From {before} of posts to {after} since {date}.");
        Some(Riser {
            name,
            standing: Standing::Rising,
            change: format!("{before} → {after}"),
            date,
            grounds,
        })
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

fn alerted(Episode { name, rise }: Episode<'_>) -> Riser {
    let (usual, start) = (percent(rise.baseline_share), format::date(&rise.start));
    let Some(end) = rise.end.as_ref().map(format::date) else {
        let latest = percent(rise.latest_share);
        let grounds = format!("From {usual} of posts to {latest}. Alert since {start}.");
        return Riser {
            name,
            standing: Standing::Alert,
            change: format!("{usual} → {latest}"),
            date: start,
            grounds,
        };
    };
    // One day's share may rest on a handful of posts, and is then no figure for a first page.
    let height = if rise.of < SMALL_CELL { "higher".to_owned() } else { percent(rise.peak_share) };
    let grounds = format!("Above its usual {usual} of posts from {start} to {end}.");
    Riser {
        name,
        standing: Standing::Ended,
        change: format!("{usual} → {height}"),
        date: end,
        grounds,
    }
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
    let grounds = against_all(summary, topic.sentiment.negative?)?;
    Some(Finding { question: "Most negative topic", answer: Name::of(topic), grounds })
}

fn rising(summary: &Summary) -> Option<Finding> {
    let Riser { name, standing, grounds, .. } = risers(summary).into_iter().next()?;
    let question = match standing {
        Standing::Alert => "Rose, and still high",
        Standing::Rising => "Rising",
        Standing::Ended => "Rose for a time",
    };
    Some(Finding { question, answer: name, grounds })
}

fn place(summary: &Summary) -> Option<Finding> {
    let group = summary.groups.as_ref()?.groups.get(summary.headline.most_negative_group?)?;
    let grounds = against_all(summary, group.slice.sentiment.negative?)?;
    Some(Finding { question: "Most negative group", answer: Name::plain(&group.name), grounds })
}

fn against_all(summary: &Summary, negative: Share) -> Option<String> {
    let all = percent(summary.sentiment.negative?.share);
    let (share, interval) =
        (percent(negative.share), format::interval(negative.low, negative.high));
    Some(format!("{share} negative, against {all} overall. Sampling range: {interval}."))
}

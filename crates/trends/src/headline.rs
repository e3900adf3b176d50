//! Chooses what to say first.

use crate::counts::Counts;
use crate::frame::Frame;
use crate::proportion::Count;
use crate::timeline::{DAY, Dated, HOUR, between, timestamp};
use crate::{Change, Groups, Headline, Mood, Recent, SMALL_CELL, Share, TopicSummary};

const LISTED: usize = 5;

/// A rising topic gained this many times its earlier share.
const LEAST_GAIN: f64 = 0.2;

pub(crate) fn headline(
    topics: &[TopicSummary],
    groups: Option<&Groups>,
    posts: &[Dated],
    frame: &Frame<'_>,
) -> Headline {
    let most = |side: fn(&Mood) -> Option<Share>| {
        let topics = topics.iter().filter(|topic| topic.is_detailed);
        well_above(topics.map(|topic| (topic.id, side(&topic.sentiment))))
    };
    let groups = groups.iter().flat_map(|all| all.groups.iter().enumerate());
    let listed = groups.filter(|(_, group)| !group.is_other);
    let groups = well_above(listed.map(|(place, group)| (place, group.slice.sentiment.negative)));
    let largest = frame.by_size.iter().map(|&topic| &topics[topic]).filter(|topic| topic.posts > 0);
    Headline {
        largest: largest.take(LISTED).map(|topic| topic.id).collect(),
        most_negative: most(|mood| mood.negative),
        most_positive: most(|mood| mood.positive),
        most_negative_group: groups.first().copied(),
        recent: recent(posts, frame),
    }
}

/// The numbers of the shares that are furthest above that of all posts, if well above it.
fn well_above(shares: impl Iterator<Item = (usize, Option<Share>)>) -> Vec<usize> {
    let differences = shares.filter_map(|(number, share)| Some((number, share?.difference?)));
    let mut above: Vec<_> = differences.filter(|(_, by)| by.is_well_above_zero()).collect();
    above.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
    above.into_iter().take(LISTED).map(|(number, _)| number).collect()
}

/// The last quarter of the days, or of the hours, and at most a week, against four times as long.
fn recent(posts: &[Dated], frame: &Frame<'_>) -> Option<Recent> {
    let (first, last) = (posts.first()?.0, posts.last()?.0);
    let unit = if last - first >= DAY { DAY } else { HOUR };
    let [first, end] = [first, last + unit].map(|second| second - second.rem_euclid(unit));
    let length = ((end - first) / unit / 4).clamp(1, 7) * unit;
    let (earlier_start, start) = ((end - 5 * length).max(first), end - length);
    let [before, after] = [(earlier_start, start), (start, end)].map(|(start, end)| {
        let marks = between(posts, start, end).iter().map(|&(_, mark)| mark);
        marks.filter(|mark| !mark.is_copy).collect::<Counts>()
    });
    let change = |topic, count: &dyn Fn(&Counts) -> Count| {
        let (before, after) = (count(&before), count(&after));
        let difference = after.less(before);
        Some(Change { topic, before: before.within(None)?, after: after.within(None)?, difference })
    };
    let is_rising = |Change { before, difference: by, .. }: &Change| {
        by.is_well_above_zero() && by.value >= LEAST_GAIN * before.share
    };
    let changes = frame.ids.iter().enumerate();
    let changes = changes
        .filter_map(|(topic, &id)| change(Some(id), &|counts| counts.topics.count(&[topic])));
    let mut rising: Vec<Change> = changes.filter(is_rising).collect();
    rising.sort_by(|a, b| b.difference.value.total_cmp(&a.difference.value));
    rising.truncate(LISTED);
    (before.posts.min(after.posts) >= SMALL_CELL).then(|| Recent {
        earlier_start: timestamp(earlier_start),
        start: timestamp(start),
        rising,
        negative: change(None, &|counts| counts.sentiment.labels.count(&frame.negative))
            .filter(|_| !frame.negative.is_empty()),
        fear: change(None, &|counts| counts.emotion.labels.count(&frame.fear))
            .filter(|_| !frame.fear.is_empty()),
    })
}

//! The groups, side by side.

use topicmood_trends::{Difference, Group, Groups, Summary};

use crate::figure::Figure;
use crate::format::Estimate;
use crate::timeline::topic_share;
use crate::topics;

/// How a group's share of negative posts differs from that of all posts.
pub(crate) fn negativity(group: &Group) -> Option<Difference> {
    group.slice.sentiment.negative?.difference
}

/// The most negative first, and the one that holds all the unlisted values last.
pub(crate) fn by_negativity(groups: &Groups) -> Vec<&Group> {
    let value = |group: &Group| negativity(group).map_or(f64::MIN, |gap| gap.value);
    let mut sorted: Vec<&Group> = groups.groups.iter().collect();
    sorted.sort_by(|a, b| a.is_other.cmp(&b.is_other).then(value(b).total_cmp(&value(a))));
    sorted
}

/// The size of the largest difference that must fit on the scale.
pub(crate) fn widest_difference(groups: &Groups) -> f64 {
    let gaps = groups.groups.iter().filter_map(negativity);
    gaps.map(|gap| gap.high.max(-gap.low)).fold(0.05, f64::max)
}

fn names(groups: &Groups) -> Vec<String> {
    groups.groups.iter().map(|group| group.name.clone()).collect()
}

pub(crate) fn topics(summary: &Summary, groups: &Groups) -> Option<Figure> {
    let topics = Some(topics::detailed(summary)).filter(|topics| topics.len() > 1)?;
    let share = |row: usize, column: usize| topic_share(&groups.groups[column].slice, topics[row]);
    let axes = [topics::titles(&topics), names(groups)];
    let what = "Each topic's share of a group's posts.";
    Some(Figure::differences("What each group talks about", what, "Topic", axes, share))
}

pub(crate) fn emotions(summary: &Summary, groups: &Groups) -> Option<Figure> {
    let all = summary.emotion.as_ref().filter(|mood| mood.scored > 0)?;
    let share =
        |row: usize, column| Estimate::of_label(groups.groups[row].slice.emotion.as_ref()?, column);
    let axes = [names(groups), topics::labels(all)];
    let what = "Shares of a group's posts that got a label.";
    Some(Figure::differences("Emotions by group", what, "Group", axes, share))
}

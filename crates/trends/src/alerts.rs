//! Watches each topic's share of the distinct posts, and the shares of negativity and fear.

mod cusum;
#[cfg(test)]
mod simulation;

use jiff::civil::Date;

use self::cusum::{Day, first_judged, watch};
use crate::counts::Mark;
use crate::frame::Frame;
use crate::proportion::Count;
use crate::timeline::{DAY, Dated, date};
use crate::{Alert, MoodAlert, Rise, Summary};

/// More alerts than anyone will read. The latest are kept.
const MOST_ALERTS: usize = 300;

/// Fills in the summary's alerts, from posts in order of time. Those that start by the day
/// `hindsight` are retrospective.
pub(crate) fn raise(
    summary: &mut Summary,
    posts: &[Dated],
    frame: &Frame<'_>,
    hindsight: Option<Date>,
) {
    let distinct = || {
        posts
            .iter()
            .filter(|(_, mark)| !mark.is_copy)
            .map(|&(second, mark)| (second.div_euclid(DAY), mark))
    };
    let mood = |labels: &[usize], label_of: fn(Mark) -> Option<usize>| {
        daily(distinct().filter_map(|(day, mark)| Some((day, labels.contains(&label_of(mark)?)))))
    };
    let moods = [
        (!frame.negative.is_empty())
            .then(|| ("negative", mood(&frame.negative, |mark| mark.sentiment.label.get()))),
        (!frame.fear.is_empty())
            .then(|| ("fear", mood(&frame.fear, |mark| mark.emotion.label.get()))),
    ];
    let series = frame.ids.len() + moods.iter().flatten().count();
    let mark = move |rise: Rise| Rise { is_retrospective: Some(rise.start) <= hindsight, ..rise };
    let rises = |days: &[Day]| watch(days, series).into_iter().map(mark);

    let with_topic = || distinct().filter_map(|(day, mark)| Some((day, mark.topic.get()?)));
    let totals = daily(with_topic().map(|(day, _)| (day, false)));
    // Days by topic, not topics by day: the table of both could be far larger than the posts.
    let mut by_topic = vec![Vec::new(); frame.ids.len()];
    with_topic().for_each(|(day, topic)| add(&mut by_topic[topic], day, true));
    for (&topic, own) in frame.ids.iter().zip(&by_topic) {
        let (mut days, mut own) = (totals.clone(), own.iter().peekable());
        for day in &mut days {
            day.count.own =
                own.next_if(|own| own.number == day.number).map_or(0, |own| own.count.own);
        }
        summary.alerts.extend(rises(&days).map(|rise| Alert { topic, rise }));
    }
    for (name, days) in moods.iter().flatten() {
        summary
            .mood_alerts
            .extend(rises(days).map(|rise| MoodAlert { mood: (*name).to_owned(), rise }));
    }
    summary.alerts.sort_by_key(|alert| alert.rise.start);
    summary.mood_alerts.sort_by_key(|alert| alert.rise.start);
    let dropped = keep_latest(&mut summary.alerts) + keep_latest(&mut summary.mood_alerts);
    if dropped > 0 {
        summary.notes.push(format!("The {dropped} earliest alerts are not listed."));
    }

    let all_series = moods.iter().flatten().map(|(_, days)| days).chain([&totals]);
    let from = all_series.filter_map(|days| first_judged(days)).min();
    summary.method.alerts_checked = from.is_some();
    summary.method.alerts_from = from.map(|day| date(day * DAY));
    summary.method.alert_series = series;
}

fn keep_latest<T>(alerts: &mut Vec<T>) -> usize {
    alerts.drain(..alerts.len().saturating_sub(MOST_ALERTS)).count()
}

/// From each post's day and whether it is of the series, in order of time.
fn daily(posts: impl Iterator<Item = (i64, bool)>) -> Vec<Day> {
    let mut days = Vec::new();
    posts.for_each(|(day, is_own)| add(&mut days, day, is_own));
    days
}

fn add(days: &mut Vec<Day>, number: i64, is_own: bool) {
    let count = Count { own: is_own.into(), all: 1 };
    match days.last_mut().filter(|last| last.number == number) {
        Some(last) => last.count = Count::total([&last.count, &count]),
        None => days.push(Day { number, count }),
    }
}

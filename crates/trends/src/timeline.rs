//! Cuts the dated posts into periods.

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Span, Timestamp};

use crate::counts::Mark;
use crate::frame::{Frame, Role};
use crate::{Period, TimeUnit, Timeline};

pub(crate) const HOUR: i64 = 3600;
pub(crate) const DAY: i64 = 24 * HOUR;

/// A post with its second of Unix time.
pub(crate) type Dated = (i64, Mark);

/// The posts in order of time, without the strays.
///
/// A stray is one of the few earliest or latest that a gap parts from the rest, if the gap is longer
/// than a week and than all the rest. Day 0 is what a missing date turns into, however often.
pub(crate) fn without_strays(posts: &mut Vec<Dated>) -> &[Dated] {
    if posts.iter().any(|&(second, _)| second.abs() >= DAY) {
        posts.retain(|&(second, _)| second.abs() >= DAY);
    }
    posts.sort_unstable_by_key(|&(second, _)| second);
    let Some(&(median, _)) = posts.get(posts.len() / 2) else { return &[] };
    let posts = between(posts, median - 99 * 365 * DAY, median + 99 * 365 * DAY);
    let few = (posts.len() / 50).max(3.min(posts.len() / 5));
    let (mut first, mut last) = (few, posts.len() - 1 - few);
    let longest_gap = (posts[last].0 - posts[first].0).max(7 * DAY);
    while first > 0 && posts[first].0 - posts[first - 1].0 <= longest_gap {
        first -= 1;
    }
    while last + 1 < posts.len() && posts[last + 1].0 - posts[last].0 <= longest_gap {
        last += 1;
    }
    &posts[first..=last]
}

/// Of posts in order of time, those from `start` to just before `end`.
pub(crate) fn between(posts: &[Dated], start: i64, end: i64) -> &[Dated] {
    let place = |limit| posts.partition_point(|&(second, _)| second < limit);
    &posts[place(start)..place(end)]
}

/// The periods of posts in order of time. The counts of those left out are the caller's to fill in.
pub(crate) fn timeline(posts: &[Dated], frame: &Frame<'_>) -> Option<Timeline> {
    let (first, last) = (posts.first()?.0, posts.last()?.0);
    let unit = unit(posts, last.div_euclid(DAY) - first.div_euclid(DAY) + 1);
    let mut bounds = vec![start_of(first, unit, 0)];
    while bounds[bounds.len() - 1] <= last {
        bounds.push(start_of(first, unit, bounds.len() as i64));
    }
    let inner = between(posts, bounds[1], bounds[bounds.len() - 2].max(bounds[1]));
    let periods = bounds.windows(2).map(|bounds| {
        let (start, end) = (bounds[0], bounds[1]);
        let covered = coverage([start, end], [first.max(start), last.min(end - 1)], inner);
        let own = between(posts, start, end);
        Period {
            start: timestamp(start),
            is_partial: covered < 1.0,
            posts_at_full_length: (own.len() as f64 / covered).round(),
            slice: frame.slice(&own.iter().map(|&(_, mark)| mark).collect(), Role::Period),
        }
    });
    Some(Timeline {
        unit,
        first: timestamp(first),
        last: timestamp(last),
        dated: posts.len() as u64,
        periods: periods.collect(),
        ..Timeline::default()
    })
}

/// Days are kept past a month only where each has enough posts for its shares to be steady.
fn unit(posts: &[Dated], days: i64) -> TimeUnit {
    let has_clock = posts.iter().any(|(second, _)| (second - posts[0].0) % DAY != 0);
    match days {
        ..=4 if has_clock => TimeUnit::Hour,
        ..=31 => TimeUnit::Day,
        ..=120 if posts.len() as i64 >= 200 * days => TimeUnit::Day,
        32..=1100 => TimeUnit::Week,
        1101..=6000 => TimeUnit::Month,
        _ => TimeUnit::Year,
    }
}

/// The start of the period that comes `later` periods after the one that holds `second`.
fn start_of(second: i64, unit: TimeUnit, later: i64) -> i64 {
    let floor =
        |length: i64, shift: i64| second - (second + shift).rem_euclid(length) + later * length;
    let calendar = |start: Date, span: Span| {
        let midnight = start.checked_add(span).and_then(|day| Offset::UTC.to_timestamp(day.into()));
        // At either end of the calendar, a period reaches just past the last moment that can be.
        let end =
            if later == 0 { Timestamp::MIN.as_second() } else { Timestamp::MAX.as_second() + 1 };
        midnight.map_or(end, Timestamp::as_second)
    };
    match unit {
        TimeUnit::Hour => floor(HOUR, 0),
        TimeUnit::Day => floor(DAY, 0),
        // Day 0 was a Thursday.
        TimeUnit::Week => floor(7 * DAY, 3 * DAY),
        TimeUnit::Month => calendar(date(second).first_of_month(), Span::new().months(later)),
        TimeUnit::Year => calendar(date(second).first_of_year(), Span::new().years(later)),
    }
}

/// The part of a period that the data cover, from the second `from` to the second `to`.
///
/// Longer periods go by whole days. People sleep, so an hour or a day goes by the share of the
/// inner periods' posts that came at the covered times, and is whole if that is nearly all.
fn coverage([start, end]: [i64; 2], [from, to]: [i64; 2], inner: &[Dated]) -> f64 {
    let length = end - start;
    if length > DAY {
        return ((to.div_euclid(DAY) - from.div_euclid(DAY) + 1) * DAY) as f64 / length as f64;
    }
    if to - from + 1 == length || (length == DAY && inner.is_empty()) {
        return 1.0;
    }
    let is_covered =
        |(second, _): &&Dated| (from..=to).contains(&(start + second.rem_euclid(length)));
    let share = match inner.iter().filter(is_covered).count() {
        0 => (to - from + 1).max(length / 60) as f64 / length as f64,
        covered => covered as f64 / inner.len() as f64,
    };
    if share >= 0.9 { 1.0 } else { share }
}

pub(crate) fn timestamp(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap_or(if second < 0 {
        Timestamp::MIN
    } else {
        Timestamp::MAX
    })
}

pub(crate) fn date(second: i64) -> Date {
    Offset::UTC.to_datetime(timestamp(second)).date()
}

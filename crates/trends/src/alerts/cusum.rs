//! Finds the days on which a share rose and stayed up.
//!
//! The method is Page's (1954) cumulative sum, on each day's standard score against a moving
//! baseline with a guard band, as in the C2 and C3 of the Early Aberration Reporting System
//! (Hutwagner et al. 2003). We depart from those in a longer baseline, and in the variance: posts
//! are not independent, so shares vary far more than a binomial says, and the score allows for as
//! much of that as the baseline shows. Nothing about a day depends on a later one.

use crate::Rise;
use crate::proportion::{Count, rounded};
use crate::timeline::{DAY, date};

/// The baseline is the days before the last `GUARD`, which may already hold the start of a rise.
const BASELINE: i64 = 28;
const GUARD: i64 = 2;

/// No alert comes before the baseline has this many days with posts.
const LEAST_BASELINE: usize = 14;

/// What a day's score must pass to add to the sum, and the most that it counts for: one viral day
/// is no alert.
const ALLOWANCE: f64 = 1.0;
const HIGHEST_SCORE: f64 = 4.0;

/// The threshold is set for a watch of this many days, and grows if the watch goes on.
const SEASON: usize = 90;
const THRESHOLD_OFFSET: f64 = 1.0;

/// A rise must be this many times the baseline's odds, and have this many posts, to be worth
/// anyone's time. Odds, since a share that is already a half could hardly be half as much again.
const LEAST_RATIO: f64 = 1.5;
const LEAST_POSTS: u64 = 10;

/// A rise is over when a whole week is less than this many times its baseline's odds.
const SETTLED_RATIO: f64 = 1.25;
const WEEK: i64 = 7;

/// A day that has posts.
#[derive(Debug, Clone, Copy)]
pub(super) struct Day {
    /// Days since 1970.
    pub(super) number: i64,
    pub(super) count: Count,
}

/// The rises in one series of days, in order, when `series` of them are watched together.
pub(super) fn watch(days: &[Day], series: usize) -> Vec<Rise> {
    let mut rises: Vec<Rise> = Vec::new();
    let (mut sum, mut run, mut judged) = (0.0, 0, 0);
    let mut open: Option<(i64, f64)> = None;
    for &Day { number, count: today } in days {
        if let Some(((start, usual), rise)) = open.zip(rises.last_mut()) {
            let week = total(within(days, (number - WEEK + 1).max(start), number + 1));
            rise.latest_share = rounded(week.share());
            // A day of three posts has a high share by chance.
            if today.share() > rise.peak_share && today.own >= LEAST_POSTS {
                (rise.peak, rise.peak_share) = (date(number * DAY), rounded(today.share()));
            }
            if number - start >= WEEK && week.share() < raised(usual, SETTLED_RATIO) {
                (rise.end, rise.is_still_elevated, open) = (Some(date(number * DAY)), false, None);
            }
            continue;
        }
        let Some(baseline) = baseline(days, number) else {
            (sum, run) = (0.0, 0);
            continue;
        };
        judged += 1;
        let (usual, score) = score(today, baseline);
        sum = f64::max(0.0, sum + score.min(HIGHEST_SCORE) - ALLOWANCE);
        run = if sum > 0.0 { run + today.own } else { 0 };
        // The more series and days are watched, the more chances there are of a false alert.
        let threshold = ((series * judged.max(SEASON)) as f64).ln() + THRESHOLD_OFFSET;
        if sum > threshold && run >= LEAST_POSTS && today.share() >= raised(usual, LEAST_RATIO) {
            rises.push(first_day(number, today, usual));
            (sum, run, open) = (0.0, 0, Some((number, usual)));
        }
    }
    rises
}

/// The first day that has enough days before it.
pub(super) fn first_judged(days: &[Day]) -> Option<i64> {
    days.iter().map(|day| day.number).find(|&number| baseline(days, number).is_some())
}

fn first_day(number: i64, today: Count, usual: f64) -> Rise {
    let (start, share) = (date(number * DAY), rounded(today.share()));
    Rise {
        start,
        is_still_elevated: true,
        posts: today.own,
        of: today.all,
        share,
        baseline_share: rounded(usual),
        peak: start,
        peak_share: share,
        latest_share: share,
        ..Rise::default()
    }
}

/// The baseline's share, and the day's standard score against it.
fn score(today: Count, baseline: &[Day]) -> (f64, f64) {
    // Half a post keeps a topic that was never seen from having no variance.
    let Count { own, all } = total(baseline);
    let usual = (own as f64 + 0.5) / (all as f64 + 1.0);
    let binomial = |count: Count| {
        let expected = count.all as f64 * usual;
        (count.own as f64 - expected) / (expected * (1.0 - usual)).sqrt()
    };
    let days = baseline.len() as f64;
    let dispersion =
        baseline.iter().map(|day| binomial(day.count).powi(2)).sum::<f64>() / (days - 1.0);
    // What a whole day has in common does not average out, so it weighs more on a busier day, as in
    // a beta-binomial.
    let busier = (today.all as f64 * days / all as f64).max(1.0);
    (usual, binomial(today) / (1.0 + (dispersion - 1.0).max(0.0) * busier).sqrt())
}

/// The share whose odds are `ratio` times those of `share`.
fn raised(share: f64, ratio: f64) -> f64 {
    ratio * share / (1.0 + (ratio - 1.0) * share)
}

fn baseline(days: &[Day], number: i64) -> Option<&[Day]> {
    Some(within(days, number - GUARD - BASELINE, number - GUARD))
        .filter(|days| days.len() >= LEAST_BASELINE)
}

fn within(days: &[Day], start: i64, end: i64) -> &[Day] {
    let place = |limit| days.partition_point(|day| day.number < limit);
    &days[place(start)..place(end)]
}

fn total(days: &[Day]) -> Count {
    Count::total(days.iter().map(|day| &day.count))
}

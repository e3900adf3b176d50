//! Finds the days on which a topic's share of the posts rose and stayed up.
//!
//! The method is Page's (1954) cumulative sum, on each day's standard score against a moving
//! baseline. Posts are not independent, so shares vary far more than a binomial says; the score
//! allows for as much of that as the baseline shows.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::{Span, Timestamp, tz::Offset};

use crate::Alert;

/// The baseline is the days before the last `GUARD`, which may already hold the start of a rise.
const BASELINE: i64 = 28;
const GUARD: i64 = 2;

/// No alert comes before the baseline has this many days with posts.
const LEAST_BASELINE: usize = 14;

/// What a day's score must pass to add to the sum, and the most that it counts for: one viral day
/// is no alert.
const ALLOWANCE: f64 = 1.0;
const HIGHEST_SCORE: f64 = 4.0;

/// A rise must be this many times the baseline, and have this many posts, to be worth anyone's time.
const LEAST_RATIO: f64 = 1.5;
const LEAST_POSTS: u64 = 10;

/// A rise is over when a whole week is less than this many times its baseline.
const SETTLED_RATIO: f64 = 1.25;
const WEEK: i64 = 7;

/// Posts by day and topic.
#[derive(Debug, Clone, Default)]
pub(crate) struct DailyCounts(BTreeMap<Date, Vec<u32>>);

/// One topic's posts among all, on one day or several.
#[derive(Debug, Clone, Copy, Default)]
struct Count {
    own: u64,
    all: u64,
}

impl DailyCounts {
    pub(crate) fn add(&mut self, time: Timestamp, topic: usize) {
        let counts = self.0.entry(Offset::UTC.to_datetime(time).date()).or_default();
        counts.resize(counts.len().max(topic + 1), 0);
        counts[topic] += 1;
    }

    /// `None` if no day has enough days before it to be judged.
    pub(crate) fn alerts(&self, topics: usize) -> Option<Vec<Alert>> {
        let totals: Vec<u64> = self
            .0
            .values()
            .map(|counts| counts.iter().map(|&count| u64::from(count)).sum())
            .collect();
        let judged = self
            .0
            .keys()
            .filter(|&&day| self.0.range(baseline_days(day)).count() >= LEAST_BASELINE)
            .count();
        // The more days and topics are watched, the more chances there are of a false alert.
        let threshold = (((topics * judged) as f64).ln() + 1.0).max(5.0);
        let mut alerts = Vec::new();
        for topic in 0..topics {
            let count = |(counts, &all): (&Vec<u32>, &u64)| Count {
                own: counts.get(topic).map_or(0, |&own| own.into()),
                all,
            };
            let series =
                self.0.keys().copied().zip(self.0.values().zip(&totals).map(count)).collect();
            alerts.extend(watch(&series, topic + 1, threshold));
        }
        alerts.sort_by_key(|alert| alert.start);
        (judged > 0).then_some(alerts)
    }
}

fn watch(series: &BTreeMap<Date, Count>, topic: usize, threshold: f64) -> Vec<Alert> {
    let mut alerts: Vec<Alert> = Vec::new();
    let (mut sum, mut run) = (0.0, Count::default());
    for (&day, &today) in series {
        if let Some(alert) = alerts.last_mut().filter(|alert| alert.end.is_none()) {
            let week =
                Count::total(series.range(before(day, WEEK - 1)..=day).map(|(_, count)| count));
            let is_over = before(day, WEEK) >= alert.start
                && week.share() < SETTLED_RATIO * alert.baseline_share;
            alert.rise.end = is_over.then_some(day);
            continue;
        }
        let baseline: Vec<Count> =
            series.range(baseline_days(day)).map(|(_, &count)| count).collect();
        if baseline.len() < LEAST_BASELINE {
            (sum, run) = Default::default();
            continue;
        }
        // Half a post keeps a topic that was never seen from having no variance.
        let Count { own, all } = Count::total(&baseline);
        let usual = (own as f64 + 0.5) / (all as f64 + 1.0);
        let dispersion = baseline.iter().map(|count| count.score(usual).powi(2)).sum::<f64>()
            / (baseline.len() - 1) as f64;
        sum = f64::max(
            0.0,
            sum + (today.score(usual) / dispersion.max(1.0).sqrt()).min(HIGHEST_SCORE) - ALLOWANCE,
        );
        run = if sum > 0.0 { Count::total([&run, &today]) } else { Count::default() };
        if sum > threshold && run.own >= LEAST_POSTS && today.share() >= LEAST_RATIO * usual {
            alerts.push(Alert {
                topic,
                rise: crate::Rise {
                    start: day,
                    share: today.share(),
                    baseline_share: usual,
                    ..Default::default()
                },
            });
            (sum, run) = Default::default();
        }
    }
    alerts
}

fn baseline_days(day: Date) -> std::ops::Range<Date> {
    before(day, GUARD + BASELINE)..before(day, GUARD)
}

fn before(day: Date, days: i64) -> Date {
    day.saturating_sub(Span::new().days(days))
}

impl Count {
    fn total<'a>(counts: impl IntoIterator<Item = &'a Self>) -> Self {
        counts.into_iter().fold(Self::default(), |sum, count| Self {
            own: sum.own + count.own,
            all: sum.all + count.all,
        })
    }

    fn share(self) -> f64 {
        self.own as f64 / self.all as f64
    }

    /// The binomial standard score against a usual share.
    fn score(self, usual: f64) -> f64 {
        let expected = self.all as f64 * usual;
        (self.own as f64 - expected) / (expected * (1.0 - usual)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use rand::RngExt;
    use topicmood_core::Seed;

    use super::*;

    const FIRST: Date = date(2024, 1, 1);

    fn day(number: i64) -> Date {
        before(FIRST, -number)
    }

    /// Twenty topics of 100 posts a day, each day off by a log-normal 25%, and the first topic
    /// times `factor(day)`.
    fn stream(days: i64, seed: u64, factor: impl Fn(i64) -> f64) -> DailyCounts {
        let mut rng = Seed::new(seed).rng();
        let mut posts = |mean: f64| {
            let normal = (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
            (mean * (0.25 * normal).exp()) as u32
        };
        let mut counts = |number| {
            (0..20)
                .map(|topic| posts(if topic == 0 { 100.0 * factor(number) } else { 100.0 }))
                .collect()
        };
        DailyCounts((0..days).map(|number| (day(number), counts(number))).collect())
    }

    #[test]
    fn noise_alone_alerts_in_at_most_one_run_in_ten() {
        let alerting = (0..200)
            .filter(|&seed| !stream(110, seed, |_| 1.0).alerts(20).unwrap().is_empty())
            .count();
        println!("{alerting} of 200 runs have a false alert");
        assert!(alerting <= 20);
    }

    #[test]
    fn a_tripled_share_is_found_within_days_and_ends_a_week_after_it_does() {
        let alerts = stream(110, 1, |day| if (50..80).contains(&day) { 3.0 } else { 1.0 })
            .alerts(20)
            .unwrap();
        let [Alert { topic: 1, rise: crate::Rise { start, end: Some(end), .. } }] = alerts[..]
        else {
            panic!("{alerts:?}")
        };
        assert!(
            (day(51)..=day(54)).contains(&start) && (day(83)..=day(88)).contains(&end),
            "{alerts:?}"
        );
    }

    #[test]
    fn a_rise_that_lasts_is_one_alert_that_has_not_ended() {
        let alerts = stream(110, 2, |day| if day >= 30 { 3.0 } else { 1.0 }).alerts(20).unwrap();
        assert!(
            matches!(alerts[..], [Alert { topic: 1, rise: crate::Rise { end: None, .. } }]),
            "{alerts:?}"
        );
    }

    #[test]
    fn one_viral_day_is_no_alert_and_two_weeks_are_too_few_to_judge() {
        assert_eq!(
            stream(60, 3, |day| if day == 40 { 50.0 } else { 1.0 }).alerts(20),
            Some(Vec::new())
        );
        assert_eq!(stream(16, 4, |_| 1.0).alerts(20), None);
    }
}

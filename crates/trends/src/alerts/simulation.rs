//! False alerts and delays on simulated streams. With `--nocapture` these print the figures in
//! `docs/report.md`.

use std::ops::Range;

use rand::RngExt;
use rand_distr::{Binomial, LogNormal, Poisson};
use topicmood_core::Seed;

use super::cusum::{Day, first_judged, watch};
use crate::Rise;
use crate::proportion::Count;
use crate::timeline::{DAY, date};

/// The threshold was chosen on seeds below 1,000. Choose any new one there too, never on these.
const SEEDS: Range<u64> = 10_000..11_000;

#[derive(Debug, Clone, Copy)]
struct Stream {
    topics: usize,
    days: i64,
    posts_a_day: f64,
    /// How many times as many posts there are on the last day as on the first.
    growth: f64,
}

const USUAL: Stream = Stream { topics: 20, days: 110, posts_a_day: 2000.0, growth: 1.0 };

impl Stream {
    /// The topics, whose sizes fall as one over the root of their rank, then negativity at 30% and
    /// fear at 5%. Each day, each is off by a log-normal 25% and times `factor(series, day)`, and
    /// its posts are then drawn.
    fn draw(self, seed: u64, factor: impl Fn(usize, i64) -> f64) -> Vec<Vec<Day>> {
        let (mut rng, noise) = (Seed::new(seed).rng(), LogNormal::new(0.0, 0.25).unwrap());
        let weight = |topic: usize| (topic as f64 + 1.0).powf(-0.5);
        let scale = self.posts_a_day / (0..self.topics).map(weight).sum::<f64>();
        let mut series = vec![Vec::new(); self.topics + 2];
        for number in 0..self.days {
            let scale = scale * self.growth.powf(number as f64 / self.days as f64);
            let mut own: Vec<u64> = (0..self.topics)
                .map(|topic| {
                    let mean = scale * weight(topic) * factor(topic, number) * rng.sample(noise);
                    rng.sample(Poisson::new(mean).unwrap()) as u64
                })
                .collect();
            let all = own.iter().sum();
            for usual in [0.3, 0.05] {
                let share = usual * factor(own.len(), number) * rng.sample(noise);
                own.push(rng.sample(Binomial::new(all, share.min(1.0)).unwrap()));
            }
            for (days, own) in series.iter_mut().zip(own) {
                days.push(Day { number, count: Count { own, all } });
            }
        }
        series
    }

    /// The rises of one series, which alone is times `factor(day)`.
    fn rises(self, seed: u64, planted: usize, factor: impl Fn(i64) -> f64) -> Vec<Rise> {
        let all = self.draw(seed, |series, day| if series == planted { factor(day) } else { 1.0 });
        watch(&all[planted], all.len())
    }
}

fn number(day: jiff::civil::Date) -> i64 {
    day.duration_since(date(0)).as_secs() / DAY
}

#[test]
fn noise_alone_alerts_in_at_most_one_run_in_ten() {
    for stream in [
        USUAL,
        Stream { posts_a_day: 100.0, ..USUAL },
        Stream { posts_a_day: 300.0, growth: 50.0, ..USUAL },
        Stream { topics: 5, days: 60, posts_a_day: 300.0, ..USUAL },
        Stream { topics: 50, posts_a_day: 20_000.0, ..USUAL },
        Stream { days: 365, ..USUAL },
    ] {
        let alerting = SEEDS.filter(|&seed| {
            let all = stream.draw(seed, |_, _| 1.0);
            all.iter().any(|days| !watch(days, all.len()).is_empty())
        });
        let (alerting, runs) = (alerting.count(), SEEDS.count());
        println!("{stream:?}: {alerting} of {runs} runs have a false alert");
        assert!(alerting * 10 <= runs);
    }
}

#[test]
fn planted_outbreaks_are_found_and_the_larger_the_sooner() {
    const START: i64 = 60;
    let stream = Stream { days: START + 14, ..USUAL };
    let found = |name: &str, series: usize, factor: &dyn Fn(i64) -> f64| {
        let planted = |day| if day >= START { factor(day - START + 1) } else { 1.0 };
        let first = |seed| {
            let starts =
                stream.rises(seed, series, planted).into_iter().map(|rise| number(rise.start));
            starts.map(|start| start - START + 1).find(|&day| day >= 1)
        };
        let mut days: Vec<i64> = SEEDS.filter_map(first).collect();
        days.sort_unstable();
        let (share, median) = (days.len() as f64 / SEEDS.count() as f64, days[days.len() / 2]);
        println!(
            "{name}: {:.1}% in 14 days, median on day {median}, nine in ten of those by day {}",
            share * 100.0,
            days[days.len() * 9 / 10]
        );
        (share, median)
    };
    let [slight, double, triple, fivefold] =
        [1.5, 2.0, 3.0, 5.0].map(|size| found(&format!("a topic times {size}"), 9, &|_| size));
    let growing = found("a topic doubling each week", 9, &|day| 2f64.powf(day as f64 / 7.0));
    let negative = found("negativity times 2", USUAL.topics, &|_| 2.0);
    let fear = found("fear times 2", USUAL.topics + 1, &|_| 2.0);
    assert!(
        slight.0 < double.0 && [double, growing, negative, fear].iter().all(|found| found.0 > 0.7)
    );
    assert!([triple, fivefold].iter().all(|&(share, median)| share > 0.97 && median <= 4));
}

#[test]
fn a_rise_ends_a_week_after_it_falls_and_one_that_lasts_is_still_elevated() {
    let rises = USUAL.rises(1, 9, |day| if (50..80).contains(&day) { 3.0 } else { 1.0 });
    let [Rise { end: Some(end), is_still_elevated: false, peak, .. }] = rises[..] else {
        panic!("{rises:?}")
    };
    assert!((83..=90).contains(&number(end)) && (50..80).contains(&number(peak)), "{rises:?}");

    let rises = USUAL.rises(2, 9, |day| if day >= 30 { 3.0 } else { 1.0 });
    let [rise @ Rise { end: None, is_still_elevated: true, .. }] = rises[..] else {
        panic!("{rises:?}")
    };
    assert!(rise.latest_share > 2.0 * rise.baseline_share);
}

#[test]
fn later_days_never_change_when_an_alert_starts() {
    let stream = Stream { days: 300, ..USUAL };
    let days =
        &stream.draw(3, |series, day| if series == 9 && day % 70 >= 50 { 2.2 } else { 1.0 })[9];
    let starts = |days| watch(days, 22).into_iter().map(|rise| number(rise.start));
    assert!(starts(days).count() >= 3);
    for length in 0..300 {
        assert!(starts(&days[..length]).eq(starts(days).filter(|&start| start < length as i64)));
    }
}

#[test]
fn one_viral_day_is_no_alert_and_sixteen_days_are_too_few_to_judge() {
    assert_eq!(USUAL.rises(3, 9, |day| if day == 40 { 50.0 } else { 1.0 }), []);
    let days = &USUAL.draw(4, |_, _| 1.0)[0];
    assert_eq!([first_judged(&days[..16]), first_judged(days)], [None, Some(16)]);
}

//! From scored posts to a summary.
#![cfg(test)]

use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::Language;
use topicmood_trends::{
    Place, Scale, ScoredPost, Summary, Tally, TimeUnit, Timeline, Topic, Verdict,
};

const MONDAY: &str = "2024-01-01T09:00:00Z";

fn scale(labels: &[&str]) -> Scale {
    Scale { model: "mine".into(), labels: labels.iter().map(|&label| label.into()).collect() }
}

fn tally(topics: usize) -> Tally {
    let (sentiment, emotion) =
        (scale(&["negative", "neutral", "positive"]), scale(&["fear", "joy"]));
    Tally::new(vec![Topic::named("topic"); topics], sentiment, Some(emotion))
}

fn summary<'a>(mut tally: Tally, posts: impl IntoIterator<Item = ScoredPost<'a>>) -> Summary {
    posts.into_iter().for_each(|post| tally.add(&post));
    tally.finish()
}

fn post(topic: usize, label: usize) -> ScoredPost<'static> {
    let sentiment = Some(Verdict { label, intensity: (label as f64 - 1.0) / 2.0 });
    ScoredPost { topic: Some(topic), sentiment, ..ScoredPost::default() }
}

fn at(hours: i64) -> Option<Timestamp> {
    Some(MONDAY.parse::<Timestamp>().unwrap() + SignedDuration::from_hours(hours))
}

fn timeline(hours: impl IntoIterator<Item = i64>) -> Timeline {
    summary(tally(1), hours.into_iter().map(|hours| ScoredPost { time: at(hours), ..post(0, 0) }))
        .timeline
        .unwrap()
}

/// Ten posts in office hours on each of these days.
fn daily(days: std::ops::Range<i64>) -> impl Iterator<Item = i64> {
    days.flat_map(|day| (0..10).map(move |hour| day * 24 + hour))
}

#[test]
fn every_row_is_counted_once_and_unscored_is_not_neutral() {
    let mut tally = tally(2);
    (4..=15).for_each(|row| tally.skip("broken", Place { row, file: "f".into(), line: row + 1 }));
    let posts = [
        post(0, 0),
        ScoredPost { topic: Some(0), language: Some(Language::Urdu), ..ScoredPost::default() },
        ScoredPost { is_copy: true, ..post(7, 0) },
        ScoredPost { is_hidden: true, ..ScoredPost::default() },
    ];
    let Summary { rows, topics, sentiment, languages, .. } = summary(tally, posts);
    assert_eq!((rows.read, rows.analysed, rows.copies), (16, 4, 1));
    assert_eq!((rows.with_topic, rows.in_hidden_topics, rows.without_topic), (2, 1, 1));
    assert_eq!(
        (rows.skipped[0].rows, rows.skipped[0].first.len(), rows.skipped[0].first[0].line),
        (12, 10, 5)
    );
    assert_eq!((sentiment.scored, sentiment.unscored, sentiment.labels[1].posts), (2, 2, 0));
    assert_eq!(
        (languages[0].posts, languages[0].with_topic, languages[0].with_sentiment),
        (1, 1, 0)
    );
    assert_eq!(
        (topics[0].id, topics[0].share, topics[0].sentiment.intensity),
        (1, 1.0, Some(-0.5))
    );
    assert_eq!(
        (topics[1].posts, topics[1].sentiment.negative, topics[1].sentiment.intensity),
        (0, None, None)
    );
}

#[test]
fn ten_posts_a_day_for_six_weeks_and_two_days_are_flat_with_a_partial_last_week() {
    let Timeline { unit, periods, .. } = timeline(daily(0..44));
    assert_eq!(unit, TimeUnit::Week);
    let weeks: Vec<_> = periods
        .iter()
        .map(|week| (week.slice.posts, week.is_partial, week.slice.is_small))
        .collect();
    assert_eq!(weeks, [[(70, false, false); 6].as_slice(), &[(20, true, true)]].concat());
    assert!(periods.iter().all(|week| week.posts_at_full_length == 70.0));
    assert!(periods.iter().all(|week| week.slice.topics[0].share.share == 1.0));
}

#[test]
fn a_day_is_partial_only_if_it_lacks_hours_in_which_people_post() {
    let partial = |timeline: Timeline| -> Vec<_> {
        timeline
            .periods
            .iter()
            .filter(|day| day.is_partial)
            .map(|day| (day.slice.posts, day.posts_at_full_length))
            .collect()
    };
    assert_eq!(partial(timeline(daily(0..10))), []);
    assert_eq!(partial(timeline(daily(0..10).take(95))), [(5, 10.0)]);
}

#[test]
fn the_unit_suits_the_span_and_dates_without_a_clock_are_never_hours() {
    for (step, count, unit) in [
        (1, 48, TimeUnit::Hour),
        (24, 3, TimeUnit::Day),
        (5, 100, TimeUnit::Day),
        (24, 400, TimeUnit::Week),
        (240, 400, TimeUnit::Month),
        (2400, 400, TimeUnit::Year),
    ] {
        assert_eq!(timeline((0..count).map(|index| index * step)).unit, unit);
    }
}

#[test]
fn stray_dates_are_counted_apart_and_a_gap_is_no_share_of_zero() {
    let (to_1970, to_2099) = (-(19_723 * 24 + 9), 75 * 365 * 24);
    let hours = daily(0..3).chain(daily(4..8)).chain([to_1970; 40]).chain([to_2099, -9000]);
    let Timeline { unit, periods, dated, stray, first, .. } = timeline(hours);
    assert_eq!((unit, periods.len(), dated, stray, Some(first)), (TimeUnit::Day, 8, 70, 42, at(0)));
    let gap = &periods[3].slice;
    assert!(gap.posts == 0 && gap.topics.is_empty() && gap.sentiment.negative.is_none());
}

#[test]
fn messy_groups_fold_into_the_largest_few_and_other() {
    let tail: Vec<String> = (0..3000).map(|n| format!("village {n}")).collect();
    let heads = [
        ("New York, NY", 60, 0),
        ("new  york ny", 40, 0),
        ("لاہور", 80, 1),
        (" ", 5, 1),
        ("Other", 50, 1),
    ];
    let heads = heads.into_iter().flat_map(|(name, count, topic)| vec![(name, topic); count]);
    let posts = heads.chain(tail.iter().map(|name| (name.as_str(), 1)));
    let posts = posts.map(|(group, topic)| ScoredPost { group: Some(group), ..post(topic, 1) });
    let groups = summary(tally(2), posts).groups.unwrap();
    assert_eq!((groups.values, groups.ungrouped), (3003, 5));
    let found: Vec<_> = groups
        .groups
        .iter()
        .map(|group| (group.name.as_str(), group.slice.posts, group.is_other))
        .collect();
    assert_eq!(found, [("New York, NY", 100, false), ("لاہور", 80, false), ("other", 3050, true)]);
    assert_eq!(groups.groups[0].stands_out, Some(1));
}

#[test]
fn five_classes_and_a_users_own_labels_have_a_negative_share() {
    let negative = |labels: &[&str], intensities: &[f64]| {
        let verdicts =
            intensities.iter().enumerate().map(|(label, &intensity)| Verdict { label, intensity });
        let posts = verdicts
            .map(|verdict| ScoredPost { sentiment: Some(verdict), ..ScoredPost::default() });
        summary(Tally::new(Vec::new(), scale(labels), None), posts)
            .sentiment
            .negative
            .map(|share| share.share)
    };
    let five = ["very negative", "negative", "neutral", "positive", "very positive"];
    assert_eq!(negative(&five, &[-0.9, -0.1, -0.3, 0.3, 0.9]), Some(0.4));
    assert_eq!(negative(&["برا", "اچھا"], &[-0.7, 0.7]), Some(0.5));
    assert_eq!(negative(&["rumour", "news"], &[0.0, 0.0]), None);
}

/// 200 posts a day for 60 days. The last of four topics has 20 of them, all negative and fearful,
/// and from day 50 it has 100 more.
fn outbreak(is_copy: bool) -> impl Iterator<Item = ScoredPost<'static>> {
    let places = (0..60)
        .flat_map(|day| (0..if day < 50 { 200 } else { 300 }).map(move |place| (day, place)));
    places.map(move |(day, place)| {
        let is_extra = place >= 200;
        let (topic, label) = if place < 20 || is_extra { (3, 0) } else { (place % 3, 1) };
        let emotion = Some(Verdict { label, intensity: 0.0 });
        ScoredPost {
            time: at(day * 24),
            emotion,
            is_copy: is_copy && is_extra,
            ..post(topic, label)
        }
    })
}

#[test]
fn an_outbreak_leads_the_headline_and_raises_alerts_on_its_topic_fear_and_negativity() {
    let Summary { headline, alerts, mood_alerts, method, .. } = summary(tally(4), outbreak(false));
    let recent = headline.recent.unwrap();
    assert_eq!(
        (headline.most_negative, recent.rising.len(), recent.rising[0].topic),
        (vec![4], 1, Some(4))
    );
    let [alert] = alerts[..] else { panic!("{alerts:?}") };
    assert_eq!(
        (alert.topic, alert.rise.start.to_string(), alert.rise.share),
        (4, "2024-02-22".into(), 0.4)
    );
    assert!(alert.rise.is_retrospective && alert.rise.is_still_elevated);
    assert_eq!(
        mood_alerts.iter().map(|alert| &alert.mood).collect::<Vec<_>>(),
        ["negative", "fear"]
    );
    assert_eq!((method.alerts_checked, method.alert_series), (true, 6));
    let saved = |last_day| summary(tally(4).saved_topics(last_day), outbreak(false)).alerts[0];
    let last_days = [None, alert.start.yesterday().ok(), Some(alert.start)];
    assert_eq!(last_days.map(|day| saved(day).is_retrospective), [false, false, true]);
}

#[test]
fn copies_of_a_post_raise_no_alert() {
    let Summary { alerts, mood_alerts, .. } = summary(tally(4), outbreak(true));
    assert!(alerts.is_empty() && mood_alerts.is_empty());
}

#[test]
fn a_summary_stays_small_whatever_the_topics_days_groups_and_labels() {
    let names: Vec<String> = (0..1000).map(|n| format!("name {n}")).collect();
    let labels: Vec<&str> = names.iter().map(String::as_str).collect();
    let tally = Tally::new(vec![Topic::named("topic"); 1000], scale(&labels), Some(scale(&labels)));
    let posts = (0..100_000).map(|n| {
        let (time, group) = (at(n as i64 % 1099 * 24), Some(labels[n % 997]));
        ScoredPost { time, group, emotion: post(0, n % 991).sentiment, ..post(n % 1000, n % 983) }
    });
    let bytes = serde_json::to_vec(&summary(tally, posts)).unwrap().len();
    assert!(bytes < 3_000_000, "{bytes}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_posts_add_up_in_any_order_and_survive_json(
        centre in prop_oneof![Just(Timestamp::MIN.as_second()), Just(Timestamp::MAX.as_second()), -9_000_000_000..9_000_000_000_i64],
        spread in 0..40_u32,
        rows in prop::collection::vec((0..5_usize, 0..4_usize, any::<f64>(), any::<Option<i64>>(), "[aAbـ😷 .-]{0,3}"), 0..120),
    ) {
        let posts = rows.iter().map(|(topic, label, intensity, offset, group)| ScoredPost {
            topic: Some(*topic),
            sentiment: Some(Verdict { label: *label, intensity: *intensity }),
            time: offset.and_then(|offset| Timestamp::from_second(centre + offset % (1 << spread)).ok()),
            group: Some(group),
            ..ScoredPost::default()
        });
        let (found, all) = (summary(tally(4), posts.clone()), rows.len() as u64);
        prop_assert_eq!(&found, &summary(tally(4), posts.rev()));
        prop_assert_eq!(&found, &serde_json::from_slice::<Summary>(&serde_json::to_vec(&found)?)?);
        prop_assert_eq!(found.topics.iter().map(|topic| topic.posts).sum::<u64>() + found.rows.without_topic, all);
        if let Some(Timeline { periods, undated, stray, .. }) = &found.timeline {
            prop_assert!(periods.len() <= 200);
            prop_assert_eq!(periods.iter().map(|period| period.slice.posts).sum::<u64>() + undated + stray, all);
        }
        if let Some(groups) = &found.groups {
            prop_assert_eq!(groups.groups.iter().map(|group| group.slice.posts).sum::<u64>() + groups.ungrouped, all);
        }
        for label in found.topics.iter().flat_map(|topic| &topic.sentiment.labels) {
            prop_assert!(0.0 <= label.low && label.low <= label.share && label.share <= label.high && label.high <= 1.0);
        }
    }
}

#[test]
fn the_first_page_names_a_group_or_topic_only_when_chance_among_many_will_not_explain_it() {
    let headline = |negative: usize| {
        let posts = (0..500).map(|n| ScoredPost {
            group: Some(["a", "b", "c", "d", "e"][n / 100]),
            ..post(n / 100, usize::from(n % 100 >= if n / 100 == 2 { negative } else { 40 }))
        });
        let summary = summary(tally(5), posts);
        let difference = summary.topics[2].sentiment.negative.unwrap().difference.unwrap();
        assert!(difference.is_clear);
        (summary.headline.most_negative, summary.headline.most_negative_group)
    };
    assert_eq!([headline(53), headline(65)], [(vec![], None), (vec![3], Some(2))]);
}

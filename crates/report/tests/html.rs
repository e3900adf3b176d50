//! What the file says before any script runs. `browser-tests` covers the rest.
#![cfg(test)]

use proptest::prelude::*;
use topicmood_report::Page;
use topicmood_trends::{
    Alert, Example, Merge, Period, Piece, Scale, ScoredPost, Share, Summary, Tally, Timeline,
    Timestamp, Topic, TopicShare, TopicSummary, Verdict,
};

/// The page without its styles and scripts.
fn body(bytes: Vec<u8>) -> String {
    let page = String::from_utf8(bytes).unwrap();
    page[page.find("<body>").unwrap()..page.find("<footer").unwrap()].to_owned()
}

fn report(summary: &Summary) -> String {
    let mut bytes = Vec::new();
    topicmood_report::write(summary, &mut bytes).unwrap();
    body(bytes)
}

fn written(page: &Page) -> Vec<u8> {
    let mut bytes = Vec::new();
    page.write(&mut bytes).unwrap();
    bytes
}

fn summary(names: &[&str], dendrogram: &[(usize, usize, f64)]) -> Summary {
    let mut summary = Summary::default();
    for (id, name) in (1..).zip(names) {
        let mut topic = TopicSummary::default();
        (topic.id, topic.rank, topic.is_detailed) = (id, id, true);
        topic.about.name = name.to_string();
        summary.topics.push(topic);
    }
    summary.dendrogram =
        dendrogram.iter().map(|&(left, right, distance)| Merge { left, right, distance }).collect();
    summary
}

#[test]
fn an_empty_summary_has_only_a_first_sheet_and_a_method() {
    let page = report(&Summary::default());
    assert_eq!(page.matches("<section").count(), 2);
    assert!(page.contains("The posts have no dates") && page.contains("No post could be scored"));
    assert!(!page.contains("NaN") && !page.contains("0%"));
}

#[test]
fn topics_keep_their_numbers_and_come_largest_first() {
    let mut summary = summary(&["small", "ڈینگی وارڈ 12 (ICU)", "tiny"], &[]);
    (summary.topics[0].rank, summary.topics[1].rank) = (2, 1);
    summary.topics[2].is_detailed = false;
    let page = report(&summary);
    assert!(page.find("id=\"topic-2\"").unwrap() < page.find("id=\"topic-1\"").unwrap());
    assert!(page.contains("<bdi>ڈینگی وارڈ 12 (ICU)</bdi>"));
    assert!(page.contains("3. \u{2068}tiny\u{2069}") && !page.contains("topic-3"));
}

#[test]
fn a_quote_has_its_deciding_words_row_and_copies() {
    let mut summary = summary(&["wards"], &[]);
    let pieces = [("kind", 0.4), (" nurse, ", 0.0), ("گندا", -1.0), (" 😷", 0.0)];
    let pieces = pieces.map(|(text, weight)| Piece { text: text.into(), weight }).to_vec();
    summary.topics[0].about.examples =
        vec![Example { row: 7, copies: 50, pieces, ..Example::default() }];
    let page = report(&summary);
    assert!(page.contains("<mark>kind</mark> nurse, <mark class=\"down\">گندا</mark> 😷"));
    assert!(page.contains("Row 7") && page.contains("posted 50 times"));
}

#[test]
fn an_empty_period_is_a_gap_and_a_small_or_partial_one_is_marked() {
    let period = |start: &str, of: u64, is_partial| {
        let (mut period, mut entry, mut share) =
            (Period::default(), TopicShare::default(), Share::default());
        (share.posts, share.of, share.share, share.low, share.high) = (of / 2, of, 0.5, 0.4, 0.6);
        (entry.topic, entry.share) = (1, share);
        (period.start, period.is_partial) =
            (format!("{start}T00:00Z").parse().unwrap(), is_partial);
        period.slice.topics.extend((of > 0).then_some(entry));
        period
    };
    let (mut summary, mut timeline) = (summary(&["wards"], &[]), Timeline::default());
    let days = [
        ("2024-08-05", 100, false),
        ("2024-08-06", 0, false),
        ("2024-08-07", 10, false),
        ("2024-08-08", 100, true),
    ];
    timeline.periods = days.map(|(start, of, is_partial)| period(start, of, is_partial)).to_vec();
    summary.timeline = Some(timeline);
    let page = report(&summary);
    assert!(page.contains("\"values\":[[0.5,0.4,0.6],null,") && page.contains("\"rough\":[2,3]"));
    assert!(
        page.contains(">50% (40–60%), 50 of 100<") && page.contains(">50%† (40–60%), 5 of 10<")
    );
    assert!(page.contains("8 Aug 2024 (partial)"));
}

#[test]
fn only_a_retrospective_alert_is_called_so() {
    for is_retrospective in [true, false] {
        let (mut summary, mut alert) = (summary(&["fever"], &[]), Alert::default());
        (alert.topic, alert.rise.is_retrospective) = (1, is_retrospective);
        (summary.alerts, summary.method.alerts_checked) = (vec![alert], true);
        assert_eq!(report(&summary).contains("retrospective"), is_retrospective);
    }
}

#[test]
fn two_identical_topics_still_make_a_tree() {
    assert!(report(&summary(&["a", "a"], &[(1, 2, 0.0)])).contains("M1.000 0.50H1.000V1.50H1.000"));
}

#[test]
fn two_identical_topics_are_both_in_every_chart() {
    let labels = vec!["negative".into(), "positive".into()];
    let scale = Scale { model: "mine".into(), labels };
    let mut topic = Topic::named("fever");
    (topic.words, topic.word_probabilities) = (vec!["fever".into(), "بخار".into()], vec![0.5; 2]);
    let mut tally = Tally::new(vec![topic; 2], scale.clone(), Some(scale));
    for post in 0..240 {
        let verdict = Some(Verdict { label: post / 2 % 2, intensity: 0.0 });
        tally.add(&ScoredPost {
            topic: Some(post % 2),
            time: Timestamp::from_second(86_400 * (20_000 + post as i64 / 40)).ok(),
            group: Some(["North", "South"][post / 4 % 2]),
            sentiment: verdict,
            emotion: verdict,
            ..ScoredPost::default()
        });
    }
    let page = report(&tally.finish());
    assert!(!page.contains("NaN"));
    for own in ["Its words, sized by use", "Its leading words", "Its share of the posts over time"]
    {
        let topics = page.split("id=\"topic-").skip(1);
        assert_eq!(topics.filter(|topic| topic.contains(own)).count(), 2, "{own}");
    }
    for shared in ["Posts by topic and sentiment", "Emotions by topic"] {
        let figure = page.split("</figure>").find(|figure| figure.contains(shared)).unwrap();
        let figure = &figure[figure.find(shared).unwrap()..];
        assert!(figure.contains("1. \u{2068}fever") && figure.contains("2. \u{2068}fever"));
    }
}

#[test]
fn ten_thousand_topics_add_under_a_megabyte() {
    let mut summary = summary(&["ڈینگی وارڈ میں بستر"; 10_000], &[]);
    for topic in &mut summary.topics {
        (topic.is_detailed, topic.about.words) = (topic.id <= 50, vec!["ہسپتال".into(); 10]);
    }
    let page = report(&summary);
    assert!(page.len() < 1_000_000 && page.contains("the 9,450 that are smaller still"));
}

#[test]
fn one_topic_or_a_broken_tree_draws_none() {
    for dendrogram in [&[][..], &[(1, 3, 0.5)], &[(0, 1, 0.5)], &[(1, 2, 0.5), (3, 4, 0.7)]] {
        assert!(!report(&summary(&["a", "b"], dendrogram)).contains("<svg"));
    }
}

#[test]
fn a_page_carries_plotly_with_its_notice_and_no_mathjax() {
    let page = String::from_utf8(written(&Page::new("Empty"))).unwrap();
    assert!(page.contains("Plotly, Inc.\n") && page.contains("window.Plotly = Plotly"));
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(page.len() < 5_000_000);
}

fn markup() -> impl Strategy<Value = String> {
    "(<x>|</script><x |\"><x|<!--<x|&|'|وارڈ|😷|\\PC){1,6}"
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_names_and_tree_give_a_report_in_which_they_are_text(
        text in markup(),
        tree in prop::collection::vec((0..8usize, 0..8usize, any::<f64>()), 0..4),
    ) {
        let mut summary = summary(&[&text, &text, &text], &tree);
        summary.headline.largest = vec![1, 9];
        (summary.notes, summary.method.files) = (vec![text.clone()], vec![text.clone()]);
        let about = &mut summary.topics[0].about;
        (about.words, about.word_probabilities) = (vec![text.clone(); 2], vec![0.5]);
        about.examples = vec![Example { text, ..Example::default() }];
        prop_assert!(!report(&summary).contains("<x"));
    }

    #[test]
    fn any_text_and_ragged_numbers_give_a_page_in_which_they_are_text(
        text in markup(),
        values in prop::collection::vec(prop::num::f64::ANY, 0..4),
        counts in prop::collection::vec(prop::collection::vec(any::<u64>(), 0..4), 0..4),
    ) {
        let mut page = Page::new(&text);
        page.heading(&text).paragraph(&text).table([&text], counts.clone());
        page.lines(&text, [&text, &text], [(&text, values.iter().map(|&value| (value, value)))]);
        page.stacked_bars(&text, &text, [&text, &text], [(&text, values.clone())]);
        page.confusion_matrix(&text, [&text, &text], counts);
        page.word_cloud(&text, values.iter().map(|&value| (&text, value)));
        prop_assert!(!body(written(&page)).contains("<x"));
    }
}

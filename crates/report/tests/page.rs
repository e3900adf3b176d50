//! What the page shows.
#![cfg(test)]

use topicmood_trends::{Merge, Scale, Tally, Topic};

fn page(names: &[&str], dendrogram: &[(usize, usize, f64)]) -> String {
    let scale = Scale { model: "<u>".into(), labels: vec!["\"><i>".into()] };
    let mut summary =
        Tally::new(names.iter().copied().map(Topic::named).collect(), scale, None).finish();
    summary.dendrogram =
        dendrogram.iter().map(|&(left, right, distance)| Merge { left, right, distance }).collect();
    let mut bytes = Vec::new();
    topicmood_report::write(&summary, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn markup_in_a_name_stays_text_and_urdu_is_isolated() {
    let page = page(&["<script>alert(1)</script>", "ڈینگی وارڈ 12 (ICU)"], &[(1, 2, 0.5)]);
    assert!(!page.contains("<script") && !page.contains("<u>") && !page.contains("NaN"));
    assert!(page.contains("<bdi>ڈینگی وارڈ 12 (ICU)</bdi>"));
}

#[test]
fn two_identical_topics_still_make_a_tree() {
    assert!(page(&["a", "b"], &[(1, 2, 0.0)]).contains("M1.000 0.50H1.000V1.50H1.000"));
}

#[test]
fn one_topic_or_a_broken_tree_draws_none() {
    for dendrogram in [&[][..], &[(1, 3, 0.5)], &[(0, 1, 0.5)], &[(1, 2, 0.5), (3, 4, 0.7)]] {
        assert!(!page(&["a", "b"], dendrogram).contains("<svg"));
    }
}

//! AFINN against the `afinn` package.

use topicmood_lexicon_sentiment::SummedList;

use crate::{Outcome, python, rows, text};

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn sums_equal_the_packages_on_ascii_posts() -> Outcome {
    let mut posts = Vec::new();
    for name in [
        "tweeteval-sentiment/test",
        "goemotions-ekman/dev",
        "vader-ratings/tweets",
        "dengue/tweets",
    ] {
        let rows = rows(&format!("{name}.jsonl.gz"))?;
        posts.extend(rows.iter().map(text).filter(|post| post.is_ascii()).map(str::to_owned));
    }
    let entries = include_str!("../../data/afinn.tsv").lines().filter(|line| line.is_ascii());
    posts.extend(
        entries.filter_map(|line| Some(format!("It is the {}, then", line.split_once('\t')?.0))),
    );

    let (afinn, original) = (SummedList::afinn(), python("afinn_sums.py", &posts)?);
    let sums = posts
        .iter()
        .zip(original.lines())
        .filter_map(|(post, sum)| Some((post, afinn.sum(post)?, sum)));
    let scored = sums.clone().count();
    println!("{scored} of {} ASCII posts scored", posts.len());
    assert_eq!(sums.filter(|(_, ours, sum)| sum.parse() != Ok(*ours)).collect::<Vec<_>>(), []);
    assert!(scored * 100 > posts.len() * 99);
    Ok(())
}

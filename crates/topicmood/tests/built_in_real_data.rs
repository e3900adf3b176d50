//! The built-in scorers on posts that people labelled.
#![cfg(test)]

use std::path::PathBuf;

use topicmood::posts::{Post, ReadOptions};
use topicmood::{BUILT_IN_SCORERS, Evaluation, Input, LabelMerges, Scoring, scorer};

fn read(file: &str, options: ReadOptions) -> impl Iterator<Item = Post> + use<> {
    let folder = PathBuf::from(std::env::var("TOPICMOOD_DATA").unwrap());
    let rows = options.open(folder.join(format!("{file}.jsonl.gz"))).unwrap();
    rows.map(|row| row.unwrap().post.unwrap())
}

fn labelled(file: &str, column: &str) -> Vec<Post> {
    let posts = read(file, ReadOptions::new().label_column(column));
    posts.filter(|post| post.label.as_deref() != Some("ambiguous")).collect()
}

/// `india-emotion` has no splits. The fifth whose CRC-32 divides by 5 served as dev posts.
fn lockdown_tweets() -> Vec<Post> {
    let mut posts = labelled("india-emotion/all", "label");
    posts.retain(|post| !crc32fast::hash(post.text.as_bytes()).is_multiple_of(5));
    let sad = posts.iter_mut().filter(|post| post.label.as_deref() == Some("sad"));
    sad.for_each(|post| post.label = Some("sadness".into()));
    posts
}

fn evaluate(model: &str, posts: Vec<Post>) -> Evaluation {
    let scoring = Scoring::new(scorer(model).unwrap());
    scoring.evaluate(Input::posts(posts), &LabelMerges::default()).unwrap()
}

/// The mean over the classes that the posts have. It prints each one's figures.
fn measure(model: &str, measure: &str, posts: Vec<Post>) -> f64 {
    let found = evaluate(model, posts);
    let classes: Vec<_> = found.classes.iter().filter(|class| class.posts > 0).collect();
    let values = classes.iter().map(|class| match measure {
        "macro recall" => class.recall,
        _ => class.f1,
    });
    let mean = values.sum::<f64>() / classes.len() as f64;
    println!("{model}: {measure} {mean:.4} on {} posts", found.posts);
    for class in classes {
        println!("  {}: precision {:.3}, recall {:.3}", class.label, class.precision, class.recall);
    }
    mean
}

/// The posts that an [`Accuracy`](topicmood::Accuracy) describes.
fn described(description: &str) -> Vec<Post> {
    let count = description.split(' ').next().unwrap().replace(',', "");
    let posts = match &*count {
        "12284" => labelled("tweeteval-sentiment/test", "label"),
        "4968" => labelled("goemotions-ekman/test", "label"),
        "490" => labelled("urdu-sentiment/half", "label"),
        "634" => labelled("urdu-emotion/test", "label"),
        _ if description.contains("Reddit") => labelled("goemotions-ekman/test", "sentiment"),
        _ => lockdown_tweets(),
    };
    assert_eq!(posts.len().to_string(), count);
    posts
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn every_stated_accuracy_is_the_measured_one() {
    let mut wrong = Vec::new();
    // `nrc` and `list` need a file of the user's, and so have no figure.
    for name in BUILT_IN_SCORERS.iter().filter(|name| !["nrc", "list"].contains(name)) {
        for stated in scorer(name).unwrap().accuracy() {
            let found = measure(name, &stated.measure, described(&stated.posts));
            wrong.extend(((found - stated.value).abs() > 0.0006).then_some((name, stated, found)));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_models_reach_their_floors() {
    for (model, name, posts, floor) in [
        ("sentiment", "macro recall", labelled("tweeteval-sentiment/test", "label"), 0.66),
        ("sentiment", "macro recall", labelled("goemotions-ekman/test", "sentiment"), 0.70),
        ("emotion", "macro F1", labelled("goemotions-ekman/test", "label"), 0.62),
        ("emotion", "macro recall", lockdown_tweets(), 0.45),
    ] {
        assert!(measure(model, name, posts) >= floor);
    }
}

/// The expected calibration error of the chosen label's probability, in ten bins, when a post
/// weighs its class's size to the power of minus `balance`.
fn calibration_error(model: &str, posts: &[Post], balance: f64) -> f64 {
    let model = scorer(model).unwrap();
    let (mut gaps, mut total) = ([0.0; 10], 0.0);
    for label in model.labels() {
        let class: Vec<_> =
            posts.iter().filter(|post| post.label.as_ref() == Some(label)).collect();
        let weight = (class.len() as f64).powf(-balance);
        for score in class.iter().filter_map(|post| model.score(&post.text)) {
            let (claim, is_right) =
                (score.by_label[score.label], model.labels()[score.label] == *label);
            gaps[((claim * 10.0) as usize).min(9)] += weight * (claim - f64::from(is_right));
            total += weight;
        }
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / total
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn probabilities_are_calibrated_under_the_training_priors() {
    for (model, file, column, balance) in [
        ("sentiment", "tweeteval-sentiment/test", "label", 1.0),
        ("sentiment", "goemotions-ekman/test", "sentiment", 1.0),
        ("emotion", "goemotions-ekman/test", "label", 0.65),
    ] {
        let posts = labelled(file, column);
        let [error, as_found] = [balance, 0.0].map(|power| calibration_error(model, &posts, power));
        println!("{model} on {file}: ECE {error:.3}, and {as_found:.3} with the classes as found");
        assert!(error < 0.05);
    }
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn long_comments_do_not_drift_to_one_class() {
    let comments: Vec<_> = read("reddit-states/comments", ReadOptions::new()).step_by(4).collect();
    for (name, most) in [("sentiment", 0.65), ("emotion", 0.47)] {
        let model = scorer(name).unwrap();
        for words in [1..30, 30..100, 100..200, 200..usize::MAX] {
            let mut counts = vec![0.0; model.labels().len()];
            (comments.iter().filter(|post| words.contains(&post.text.split_whitespace().count())))
                .filter_map(|post| model.score(&post.text))
                .for_each(|score| counts[score.label] += 1.0);
            let total: f64 = counts.iter().sum();
            let shares: Vec<_> = counts.iter().map(|count| count / total).collect();
            println!("{}, {words:?} words: {shares:.2?} of {total}", model.name());
            assert!(shares.iter().all(|&share| share < most));
        }
    }
}

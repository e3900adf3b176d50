//! The defaults on real corpora. With `--nocapture` these print the figures in `docs/topics.md`.
#![cfg(test)]

use std::error::Error;
use std::path::PathBuf;

use topicmood::trends::{Alert, Summary};
use topicmood::{Analysis, Input, TopicLabels};

const CORONA: &str = "corona/train.csv.gz";

fn input(file: &str) -> Result<Input, Box<dyn Error>> {
    Ok(Input::files([PathBuf::from(std::env::var("TOPICMOOD_DATA")?).join(file)]))
}

/// Means over the topics: the share of the posts holding a name that are in its topic, and the
/// share of a topic's posts that hold its name. Both are counted afresh from `posts.csv`.
fn precision_and_coverage(analysis: &Analysis) -> Result<(f64, f64), Box<dyn Error>> {
    let spaced = |text: &str| {
        format!(
            " {} ",
            text.to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    let mut bytes = Vec::new();
    analysis.write_posts(&mut bytes)?;
    let mut posts = Vec::new();
    for row in csv::Reader::from_reader(&bytes[..]).deserialize() {
        let row: std::collections::HashMap<String, String> = row?;
        posts.push((row["topic"].parse::<usize>().ok(), spaced(&row["text"])));
    }
    let topics = &analysis.summary().topics;
    let (mut precision, mut coverage) = (0.0, 0.0);
    for topic in topics {
        let name = spaced(&topic.about.name);
        let holders: Vec<_> = posts.iter().filter(|(_, text)| text.contains(&name)).collect();
        let own = holders.iter().filter(|(id, _)| *id == Some(topic.id)).count() as f64;
        precision += own / holders.len() as f64 / topics.len() as f64;
        coverage += own / topic.posts as f64 / topics.len() as f64;
    }
    Ok((precision, coverage))
}

fn assert_the_virus_raises_an_alert(summary: &Summary) {
    let topic = |alert: &Alert| &summary.topics[alert.topic - 1].about;
    summary.alerts.iter().for_each(|alert| println!("{}: {alert:?}", topic(alert).name));
    summary.mood_alerts.iter().for_each(|alert| println!("{alert:?}"));
    let is_timely = |alert: &&Alert| {
        ("2020-01-20"..="2020-03-08").contains(&alert.rise.start.to_string().as_str())
    };
    assert!(
        summary.alerts.iter().filter(is_timely).any(|alert| topic(alert)
            .words
            .iter()
            .take(10)
            .any(|word| word == "covid"))
    );
    assert!(summary.alerts.len() + summary.mood_alerts.len() <= 15);
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn default_topics_are_clean_and_their_names_precise() {
    const DEBRIS: [&str; 10] =
        ["http", "https", "www", "com", "amp", "gt", "deleted", "removed", "bot", "automatically"];
    for (file, rows) in [
        (CORONA, 41_157),
        ("covid-tweets/unlabelled.jsonl.gz", 90_000),
        ("reddit-states/comments.jsonl.gz", 237_085),
    ] {
        let analysis = Analysis::params().fit(input(file).unwrap()).unwrap();
        let (summary, (precision, coverage)) =
            (analysis.summary(), precision_and_coverage(&analysis).unwrap());
        let names: Vec<&str> =
            summary.topics.iter().map(|topic| topic.about.name.as_str()).collect();
        println!(
            "{file}: {} topics, precision {precision:.3}, coverage {coverage:.3}: {}",
            names.len(),
            names.join(", ")
        );
        if file.starts_with("reddit") {
            assert_the_virus_raises_an_alert(summary);
        }
        assert_eq!(summary.rows.read, rows);
        assert!(serde_json::to_vec(summary).unwrap().len() < 3_500_000);
        assert!(precision >= 0.55 && coverage >= 0.05);
        for word in summary.topics.iter().flat_map(|topic| topic.about.words.iter().take(15)) {
            assert!(!DEBRIS.contains(&word.as_str()), "{word}");
        }
    }
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_attribute_tag_is_compared_with_the_other_labels() {
    let [phrases, tags, keywords] =
        [TopicLabels::Phrase, TopicLabels::AttributeTag, TopicLabels::Keywords].map(|labels| {
            let analysis = Analysis::params()
                .topics(14)
                .labels(labels)
                .score_names(true)
                .fit(input(CORONA).unwrap())
                .unwrap();
            analysis
                .summary()
                .topics
                .iter()
                .map(|topic| (topic.about.name.clone(), topic.about.soft_cosine.unwrap()))
                .collect::<Vec<_>>()
        });
    for index in 0..14 {
        let cells = [&phrases, &tags, &keywords]
            .map(|labels| format!("{} | {:.2}", labels[index].0, labels[index].1));
        println!("| {} | {} |", index + 1, cells.join(" | "));
    }
    let wins = |others: &[(String, f64)]| {
        tags.iter().zip(others).filter(|(tag, other)| tag.1 >= other.1).count()
    };
    println!(
        "The tag beats or ties the keywords on {} topics, and the phrase on {}",
        wins(&keywords),
        wins(&phrases)
    );
    assert!(
        tags.iter().all(|(name, soft_cosine)| name.split(' ').count() == 2 && *soft_cosine > 0.2)
    );
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn a_corpus_on_a_grid_gives_the_same_bytes_on_any_threads() {
    let [one, two, eight] = [1, 2, 8].map(|threads| {
        let folder = tempfile::tempdir().unwrap();
        Analysis::params()
            .threads(threads)
            .fit_and_write(input(CORONA).unwrap(), folder.path())
            .unwrap();
        ["posts.csv", "summary.json", "topics.tmood"]
            .map(|name| std::fs::read(folder.path().join(name)).unwrap())
    });
    assert!(one == two && one == eight);
}

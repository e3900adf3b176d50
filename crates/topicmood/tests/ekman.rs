//! The Ekman annotator with its tagger. The posts are model-written.
#![cfg(test)]

use std::sync::{Arc, LazyLock};

use topicmood::lexicon_sentiment::{Emotion, UserList};
use topicmood::{Input, LabelMerges, Scorer, ScorerOptions, Scoring};

static EKMAN: LazyLock<Arc<dyn Scorer>> = LazyLock::new(|| topicmood::scorer("ekman").unwrap());

fn label<'a>(scorer: &'a dyn Scorer, post: &str) -> Option<&'a str> {
    scorer.score(post).map(|score| scorer.labels()[score.label].as_str())
}

#[test]
fn nouns_adjectives_and_adverbs_count_by_lemma_or_stem() {
    for (post, emotion) in [
        ("The nurses are angry", "anger"),
        ("The ward is disgusting 🤢", "disgust"),
        ("These are our worst fears", "fear"),
        ("This is my happiest day", "joy"),
        ("Sadly he died", "sadness"),
        ("What a great surprise", "surprise"),
        ("It is an exciting day", "joy"),
        ("I am very afraid of the virus", "fear"),
        ("I am frightened", "fear"),
        ("I am disgusted by this hospital", "disgust"),
        ("I have never been so scared", "fear"),
        ("No beds, I am so sad", "sadness"),
        ("I couldn't be happier", "joy"),
        ("مجھے بہت غصہ ہے", "anger"),
    ] {
        assert_eq!(label(&**EKMAN, post), Some(emotion), "{post}");
    }
}

#[test]
fn verbs_ties_negated_words_and_neutral_posts_give_no_emotion() {
    for post in [
        "They hate the queues",
        "I am sad and angry",
        "I am not happy",
        "I am not afraid, the staff are great",
        "I was not surprised, the staff are great",
        "No worries, the staff are great",
        "The food was terrible",
        "The food was dreadful",
        "The mosquito repellent is useless and overpriced, what a failure",
        "It was unexpected",
        "The ward is bad",
        "",
    ] {
        assert_eq!((EKMAN.score(post), EKMAN.explain(post)), (None, vec![]), "{post}");
    }
}

#[test]
fn the_words_of_the_winning_emotion_explain_it() {
    let post = "I am afraid, anxious and sad";
    let words: Vec<_> = EKMAN.explain(post).into_iter().map(|word| &post[word.span]).collect();
    assert_eq!(words, ["afraid", "anxious"]);
}

#[test]
fn a_users_entries_count_whatever_their_part_of_speech() {
    let words = UserList::default()
        .assign("gasping for air", Some(Emotion::Fear))
        .rate("gasping for air", -3.0)
        .assign("angry", None);
    let ekman = ScorerOptions::default().words(words).open("ekman").unwrap();
    assert_eq!(label(&*ekman, "He is gasping for air"), Some("fear"));
    assert_eq!(label(&*ekman, "He is not gasping for air, which is great"), None);
    assert_eq!(
        ["The nurses are angry", "They are angrier"].map(|post| label(&*ekman, post)),
        [None; 2]
    );
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn most_emotions_that_it_gives_are_the_ones_that_people_gave() {
    let path = std::path::Path::new(&std::env::var("TOPICMOOD_DATA").unwrap())
        .join("goemotions-ekman/test.jsonl.gz");
    let found = Scoring::new(EKMAN.clone())
        .evaluate(Input::files([path]), &LabelMerges::default())
        .unwrap();
    let coverage = 1.0 - found.unscored as f64 / found.posts as f64;
    println!("{coverage:.4} labelled, {:.4} of those right", found.accuracy / coverage);
    assert!(coverage > 0.1 && found.accuracy / coverage > 0.65);
}

//! The public behaviour of the labellers.

use approx::assert_abs_diff_eq;
use topicmood_topic_label::{
    LabelError, Merge, TermSimilarity, TopicPosts, Topics, Word, WordClass,
};
use topicmood_word_vectors::WordVectors;

const STOP_WORDS: [&str; 6] = ["the", "of", "a", "is", "at", "کی"];

/// Reads `word`, `word/N` (a noun), `word/V`, `word/A`, `#hashtag` and `.`. A final `s` is a plural.
fn words(post: &str) -> impl Iterator<Item = Word<'_>> {
    post.split(' ').map(|word| {
        let (written, class) = match word.split_once('/') {
            Some((written, "N")) => (written, WordClass::Noun),
            Some((written, "V")) => (written, WordClass::Verb),
            Some((written, _)) => (written, WordClass::Adjective),
            None => (word, WordClass::Untagged),
        };
        match written.strip_prefix('#') {
            Some(hashtag) => Word::aside(hashtag),
            None if written == "." => Word::BREAK,
            None if STOP_WORDS.contains(&written) => Word::stop(written),
            None => Word::term(written, written.trim_end_matches('s')).class(class),
        }
    })
}

/// Runs `check` on topics whose weights are the counts of their own posts' terms.
fn with_posts(
    by_topic: &[&[&str]],
    check: impl FnOnce(&Topics, &TopicPosts<'_>),
) -> Result<(), LabelError> {
    let terms_of = |posts: &[&str]| -> Vec<String> {
        let written =
            posts.iter().flat_map(|post| post.split(' ')).filter_map(|word| word.split('/').next());
        let kept = written.filter(|word| *word != "." && !STOP_WORDS.contains(word));
        kept.map(|word| word.trim_start_matches('#').trim_end_matches('s').to_owned()).collect()
    };
    let vocabulary: std::collections::BTreeSet<String> =
        by_topic.iter().flat_map(|posts| terms_of(posts)).collect();
    let weights = by_topic.iter().map(|posts| {
        let used = terms_of(posts);
        vocabulary
            .iter()
            .map(|term| 0.01 + used.iter().filter(|other| *other == term).count() as f64)
            .collect::<Vec<_>>()
    });
    let topics = Topics::new(&vocabulary, weights)?;
    let mut posts = TopicPosts::new(&topics);
    for (topic, texts) in by_topic.iter().enumerate() {
        texts.iter().try_for_each(|text| posts.push(topic, words(text)))?;
    }
    check(&topics, &posts);
    Ok(())
}

fn names(by_topic: &[&[&str]]) -> Result<Vec<String>, LabelError> {
    let mut names = Vec::new();
    with_posts(by_topic, |_, posts| {
        names = posts
            .phrases()
            .iter()
            .map(|own| own.first().map(|phrase| phrase.text.clone()).unwrap_or_default())
            .collect();
    })?;
    Ok(names)
}

#[test]
fn a_name_keeps_the_stop_words_inside_it_and_none_at_its_ends() {
    let found =
        names(&[&["the shortage of the vaccine is . bad"; 30], &["پانی کی قلت"; 30]]).unwrap();
    assert_eq!(found, ["shortage of the vaccine", "پانی کی قلت"]);
}

#[test]
fn a_name_never_crosses_punctuation_or_breaks_off_inside_a_longer_run() {
    assert_eq!(names(&[&["oil . prices . oil", "oil . prices", "oil"]]).unwrap(), ["oil"]);
    let headline = "fever outbreak hits sao paulo";
    assert_eq!(names(&[&[headline, headline, "fever", "fever", "fever"]]).unwrap(), ["fever"]);
}

#[test]
fn profanity_hashtags_and_words_of_the_whole_corpus_are_no_names() {
    let found = names(&[
        &["covid . fucking lockdown", "covid . fucking lockdown", "covid . lockdown"],
        &["covid #stayhome sofa", "covid #stayhome sofa", "covid #stayhome"],
        &["covid", "covid"],
    ]);
    assert_eq!(found.unwrap(), ["lockdown", "sofa", ""]);
}

#[test]
fn a_shared_phrase_goes_to_the_topic_that_uses_it_most_in_any_spelling() {
    let found = names(&[
        &["oil price", "oil price", "oil price . crude", "crude . barrel"],
        &["oil prices", "oil prices", "oil prices", "oil prices"],
        &["school"],
        &["ward"],
    ]);
    assert_eq!(found.unwrap(), ["crude", "oil prices", "school", "ward"]);
}

#[test]
fn a_noun_phrase_beats_a_verb_as_often_used_and_its_figures_are_reported() {
    let posts: [&[&str]; 4] = [
        &["buy/V . masks/N", "buy/V . masks/N", "queue/N"],
        &["masks/N . buy/V . ward/N"],
        &["x"],
        &["y"],
    ];
    with_posts(&posts, |_, posts| {
        let [name, runner_up] = &posts.phrases()[0][..] else { panic!("{:?}", posts.phrases()) };
        assert_eq!((name.text.as_str(), runner_up.text.as_str()), ("masks", "buy"));
        assert_eq!((name.coverage, name.precision), (2.0 / 3.0, 2.0 / 3.0));
    })
    .unwrap();
}

#[test]
fn soft_cosine_equals_gensims() {
    // From gensim_soft_cosine.py, beside this file.
    let mut expected =
        [0.661649916681698, 0.6914107176547127, 0.0, 0.7582957496926851, 0.14285714285714285, 0.0]
            .into_iter();
    let pairs = [
        ("jab", "vaccine", 0.8),
        ("vaccine", "dose", 0.5),
        ("jab", "dose", 0.3),
        ("queue", "line", 0.65),
    ];
    let similarity = TermSimilarity::from_pairs(pairs).unwrap();
    let bags: [&[(&str, f64)]; 4] = [
        &[("jab", 1.0), ("queue", 1.0)],
        &[("vaccine", 5.0), ("dose", 2.0), ("line", 3.0), ("fever", 1.0)],
        &[("jab", 2.0), ("vaccine", 1.0)],
        &[("fever", 4.0)],
    ];
    for (index, bag) in bags.iter().enumerate() {
        for other in &bags[index + 1..] {
            assert_abs_diff_eq!(
                similarity.soft_cosine(bag.to_vec(), other.to_vec()),
                expected.next().unwrap(),
                epsilon = 1e-12
            );
        }
    }
    assert_eq!(similarity.soft_cosine([], [("jab", 1.0)]), 0.0);
    assert!(matches!(
        TermSimilarity::from_pairs([("a", "b", f64::NAN)]),
        Err(LabelError::Similarity { .. })
    ));
}

#[test]
fn vectors_give_the_squared_cosine_where_it_is_positive() {
    let vectors = WordVectors::from_rows(
        2,
        [("jab", [1.0, 0.0]), ("dose", [3.0, 4.0]), ("tax", [-1.0, 0.0])],
    )
    .unwrap();
    let similarity = TermSimilarity::from_vectors(&vectors);
    assert_abs_diff_eq!(
        similarity.soft_cosine([("jab", 1.0)], [("dose", 1.0)]),
        0.36,
        epsilon = 1e-6
    );
    assert_eq!(similarity.soft_cosine([("jab", 1.0)], [("tax", 1.0)]), 0.0);
}

#[test]
fn the_attribute_tag_is_the_best_pair_and_a_users_label_is_scored_alike() {
    let posts = [
        "hoard/V food/N",
        "hoard/V food/N",
        "empty/A shelf/N",
        "empty/A aisle/N",
        "hoard/V rack/N",
    ];
    with_posts(&[&posts], |_, posts| {
        let lists = posts.term_lists(0);
        assert_eq!(
            lists.sentiment.iter().map(|entry| (entry.term, entry.count)).collect::<Vec<_>>(),
            [("hoard", 3), ("empty", 2)]
        );
        assert_eq!((lists.aspect.len(), lists.aspect[0].term), (4, "food"));

        let plain = TermSimilarity::default();
        let tags = posts.attribute_tags(0, &plain);
        assert_eq!((tags.len(), tags[0].sentiment, tags[0].aspect), (8, "hoard", "food"));
        assert_abs_diff_eq!(tags[0].soft_cosine, 5.0 / 40f64.sqrt(), epsilon = 1e-12);
        assert_eq!(posts.label_scorer(0, &plain).score(["food", "hoard"]), tags[0].soft_cosine);

        let soft =
            TermSimilarity::from_pairs([("shelf", "aisle", 0.9), ("shelf", "rack", 0.9)]).unwrap();
        assert_eq!(posts.attribute_tags(0, &soft)[0].aspect, "shelf");
    })
    .unwrap();
}

#[test]
fn typical_posts_hold_the_leading_words_and_differ_from_each_other() {
    let own = ["weather", "ward bed nurse", "ward bed nurse today", "ward queue doctor", "bed"];
    with_posts(&[&["school"], &own], |topics, posts| {
        assert_eq!(posts.typical(1, 3), [3, 4, 1]);
        assert_eq!(posts.typical(1, 9).len(), 5);
        assert_eq!(
            topics.keywords(1).take(3).map(|word| word.term).collect::<Vec<_>>(),
            ["bed", "ward", "nurse"]
        );
    })
    .unwrap();
}

#[test]
fn words_that_top_most_topics_are_left_out_of_the_display() {
    with_posts(&[&["covid covid ward"], &["covid covid school"], &["price"]], |topics, _| {
        assert_eq!(topics.keywords(0).map(|word| word.term).collect::<Vec<_>>(), ["covid", "ward"]);
        assert_eq!(topics.distinctive_words(0).map(|word| word.term).collect::<Vec<_>>(), ["ward"]);
    })
    .unwrap();
}

#[test]
fn the_dendrogram_joins_the_nearest_first_even_if_they_are_identical() {
    let topics =
        Topics::new(["a", "b", "c"], [[1.0, 1.0, 0.0], [0.0, 0.0, 7.0], [2.0, 2.0, 0.0]]).unwrap();
    let merges = topics.dendrogram(3);
    assert_eq!(
        (merges[0], merges[1].left, merges[1].right),
        (Merge { left: 0, right: 2, distance: 0.0 }, 1, 3)
    );
    assert_abs_diff_eq!(merges[1].distance, 1.0, epsilon = 1e-6);
    assert_eq!([0, 1, 2, 9].map(|count| topics.dendrogram(count).len()), [0, 0, 1, 2]);
}

#[test]
fn bad_topics_are_refused() {
    assert!(matches!(Topics::new(["a", "a"], [[1.0, 1.0]]), Err(LabelError::RepeatedTerm(_))));
    assert!(matches!(Topics::new(["a"], [[1.0, 1.0]]), Err(LabelError::WeightCount { .. })));
    for weights in [[0.0, 0.0], [2.0, -1.0], [1.0, f64::NAN]] {
        assert!(matches!(Topics::new(["a", "b"], [weights]), Err(LabelError::Weights(0))));
    }
    let topics = Topics::new(["a"], [[1.0]]).unwrap();
    assert!(matches!(TopicPosts::new(&topics).push(1, []), Err(LabelError::NoSuchTopic { .. })));
}

#[test]
fn a_word_that_tops_the_topics_of_one_language_is_a_word_of_the_whole_corpus() {
    with_posts(
        &[&["a1"], &["a2"], &["a3"], &["ڈینگی وارڈ"], &["ڈینگی پانی"]],
        |topics, _| {
            assert_eq!(topics.distinctive_words(3).count(), 2);
            let apart = topics.clone().in_families(&[0, 0, 0, 1, 1]);
            assert_eq!(
                apart.distinctive_words(3).map(|word| word.term).collect::<Vec<_>>(),
                ["وارڈ"]
            );
        },
    )
    .unwrap();
}

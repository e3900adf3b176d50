//! Classic models on text, through the library.
#![cfg(test)]

use std::ops::ControlFlow;

use topicmood::metrics::Metric;
use topicmood::{
    Algorithm, Comparison, Error, Input, Labelled, Language, Monitor, Scorer, TextClassifier,
    TextFeatures,
};

fn posts() -> Labelled {
    let feelings = [
        ("This ward is awful", "negative"),
        ("This ward is lovely", "positive"),
        ("یہ وارڈ گندا ہے", "negative"),
        ("یہ وارڈ صاف ہے", "positive"),
    ];
    Labelled::pairs(
        (0..120).map(|n| (format!("{} {} 😷", feelings[n % 4].0, n / 4), feelings[n % 4].1)),
    )
    .unwrap()
}

#[test]
fn the_deciding_word_has_the_largest_contribution_in_both_languages() {
    for algorithm in [Algorithm::Logistic, Algorithm::Forest] {
        let model = TextClassifier::params(algorithm).fit(&posts()).unwrap();
        for (text, word, sign) in
            [("@a This ward is AWFUL 😷", "AWFUL", -1.0), ("یہ وارڈ صاف ہے", "صاف", 1.0)]
        {
            let found = model.explain(text);
            let strongest = found
                .iter()
                .max_by(|a, b| (a.weight * sign).total_cmp(&(b.weight * sign)))
                .unwrap();
            assert_eq!(&text[strongest.span.clone()], word, "{algorithm}");
        }
    }
}

#[test]
fn labels_that_name_no_feeling_are_explained_towards_the_chosen_one() {
    let subjects = ["vaccine", "masks", "schools"];
    let post =
        |n: usize| (format!("News of the {} on day {}", subjects[n % 3], n / 3), subjects[n % 3]);
    let posts = Labelled::pairs((0..90).map(post)).unwrap();
    let model = TextClassifier::params(Algorithm::Logistic).fit(&posts).unwrap();
    for subject in subjects {
        let text = format!("News of the {subject} today");
        let found = model.explain(&text);
        let strongest = found.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)).unwrap();
        assert_eq!(&text[strongest.span.clone()], subject);
    }
    let words = topicmood::words_by_intensity(&model, &["News of the masks"]).unwrap();
    assert!(!words.at(0).is_empty() && words.at(0).iter().all(|word| word.mean == 0.0));
}

#[test]
fn an_option_changes_only_the_scorers_that_take_it() {
    let options = topicmood::ScorerOptions::default().threshold(0.99);
    let scorers = options.open_each(&["vader", "afinn"]).unwrap();
    let labels = scorers.iter().map(|scorer| scorer.score("ہسپتال اچھا ہے").unwrap().label);
    assert_eq!(Vec::from_iter(labels), [1, 2]);
}

#[test]
fn the_urdu_lists_carry_a_caveat_and_a_trained_model_has_none() {
    for name in ["sentiment", "emotion", "ekman", "urdu"] {
        let scorer = topicmood::scorer(name).unwrap();
        assert!(scorer.caveat(Language::Urdu).unwrap().contains("no Urdu speaker"), "{name}");
        assert_eq!(scorer.caveat(Language::English), None);
    }
    let model = TextClassifier::params(Algorithm::NaiveBayes).fit(&posts()).unwrap();
    assert_eq!(model.caveat(Language::Urdu), None);
}

#[test]
fn a_word_far_into_a_long_post_is_explained() {
    let model = TextClassifier::params(Algorithm::Svm).fit(&posts()).unwrap();
    let text = "this ward is ".repeat(1000) + "awful";
    let last = model.explain(&text).pop().unwrap();
    assert!(&text[last.span] == "awful" && last.weight < 0.0);
}

#[test]
fn a_saved_model_scores_the_same_and_knows_its_accuracy() {
    let model = TextClassifier::params(Algorithm::Svm).one_vs_rest(true).fit(&posts()).unwrap();
    let mut bytes = Vec::new();
    model.save(&mut bytes).unwrap();
    let loaded = TextClassifier::load(&bytes[..]).unwrap();
    for text in ["lovely ward", "وارڈ گندا ہے", ""] {
        assert_eq!(loaded.score(text), model.score(text));
    }
    assert_eq!((loaded.candidates(), loaded.accuracy()[0].value), (model.candidates(), 1.0));
    assert!(topicmood::TopicModel::load(&bytes[..]).is_err());
}

#[test]
fn posts_that_the_model_cannot_read_are_not_scored() {
    let english = posts().in_language(Language::English);
    let model = TextClassifier::params(Algorithm::NaiveBayes).fit(&english).unwrap();
    for text in ["یہ وارڈ صاف ہے", "xqj qqq", "...", "[removed]", "https://example.org"]
    {
        assert_eq!((model.score(text), model.explain(text)), (None, vec![]), "{text}");
    }
}

#[test]
fn a_word_list_that_gave_the_labels_is_not_among_the_features() {
    let texts = || ["awful ward", "lovely ward"];
    let given = Labelled::pairs(texts().into_iter().zip(["a", "b"])).unwrap();
    let vader = topicmood::scorer("vader").unwrap();
    let scored = Labelled::params().label_with(vader).read(Input::texts(texts())).unwrap();
    let columns = |posts| TextFeatures::words(1).and_word_list().fit(posts).unwrap().0.columns();
    assert_eq!([columns(&given), columns(&scored)], [7, 3]);
}

#[test]
fn a_label_of_one_post_survives_the_splits_and_the_search() {
    let all = posts();
    let common = all.iter().map(|(text, class)| (text, all.labels()[class].as_str()));
    let posts = Labelled::pairs(common.chain([("So so", "neutral")])).unwrap();
    let mut comparison = Comparison::new(posts.splits(0.25, 2, 1).unwrap()).unwrap();
    for algorithm in [Algorithm::NaiveBayes, Algorithm::Svm, Algorithm::Tree] {
        let trial = comparison.add("model", &TextClassifier::params(algorithm)).unwrap();
        assert_eq!(
            (trial.first.scorer.labels().len(), trial.spread(Metric::Accuracy).mean),
            (3, 1.0)
        );
    }
}

#[test]
fn the_search_can_be_cancelled() {
    let monitor = Monitor::new(|progress| match progress.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let result = TextClassifier::params(Algorithm::Svm).monitor(monitor).fit(&posts());
    assert!(matches!(result, Err(Error::Cancelled(_))));
}

#[test]
fn models_are_built_inside_an_async_runtime_and_shared_through_arc() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(async {
        let trained = TextClassifier::params(Algorithm::Svm).fit(&posts()).unwrap();
        for model in [std::sync::Arc::new(trained), topicmood::scorer("sentiment").unwrap()] {
            let task = tokio::spawn(async move { model.score("An awful ward").unwrap().intensity });
            assert!(task.await.unwrap() < 0.0);
        }
    });
}

#[test]
fn marks_of_a_missing_value_are_no_labels_and_an_idle_merge_is_noted() {
    let table = "text,label\nfever,1\ncough,1.0\nrash,NA\nache,#N/A\nchill,0\nitch,2\n";
    let options = topicmood::posts::ReadOptions::new().format(topicmood::posts::Format::Csv);
    let input = Input::default().and_stream(table.as_bytes(), "table").options(options);
    let posts = Labelled::params().merges("2=0,3=0".parse().unwrap()).read(input).unwrap();
    assert_eq!(
        (posts.labels().join(" "), posts.counts(), posts.skipped()),
        ("0 1".into(), vec![2, 2], 2)
    );
    assert_eq!(posts.notes(), ["`3` is to be merged, but no post has that label."]);
}

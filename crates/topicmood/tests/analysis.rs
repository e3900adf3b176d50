//! The main job, through the library.

use std::ops::ControlFlow;

use topicmood::posts::Post;
use topicmood::{
    Analysis, Contribution, Error, Input, Monitor, Score, Scorer, TopicLabels, TopicModel,
};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/data/sample.csv");

/// One column of `posts.csv`.
fn column(analysis: &Analysis, name: &str) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    analysis.write_posts(&mut bytes)?;
    let mut table = csv::Reader::from_reader(&bytes[..]);
    let index =
        table.headers()?.iter().position(|header| header == name).ok_or("no such column")?;
    table.records().map(|record| Ok(record?[index].to_owned())).collect()
}

/// `count` distinct posts, each of three of the words and a number.
fn theme(words: [&'static str; 5], count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |n| {
        format!(
            "the {} and the {} of a {} {n}",
            words[n % 5],
            words[(n + 1 + n / 5 % 2) % 5],
            words[(n + 3) % 5]
        )
    })
}

const WATER: [&str; 5] = ["water", "pipe", "tanker", "drain", "pump"];
const SCHOOL: [&str; 5] = ["school", "teacher", "exam", "pupil", "lesson"];
const WARD: [&str; 5] = ["ward", "nurse", "bed", "doctor", "oxygen"];

#[test]
fn the_samples_six_themes_are_found_and_named() {
    let analysis = Analysis::params().fit(Input::files([SAMPLE])).unwrap();
    let summary = analysis.summary();
    for pair in [
        ["hospital", "bed"],
        ["mosquito", "drain"],
        ["price", "pharmacy"],
        ["school", "exam"],
        ["blood", "donor"],
        ["fever", "test"],
    ] {
        let has_pair =
            |words: &[String]| pair.iter().all(|word| words[..8].iter().any(|top| top == word));
        assert!(summary.topics.iter().any(|topic| has_pair(&topic.about.words)), "{pair:?}");
    }
    let texts = column(&analysis, "text").unwrap().join("\n").to_lowercase();
    for topic in &summary.topics {
        assert!(texts.contains(&topic.about.name), "{}", topic.about.name);
        assert_eq!(
            summary.topics.iter().filter(|other| other.about.name == topic.about.name).count(),
            1
        );
    }
    assert!(summary.method.topic_counts[0].curve.len() > 3 && summary.notes[0].contains("Urdu"));
}

#[test]
fn a_post_of_stop_words_keeps_its_row_and_the_others_keep_their_groups() {
    let rows = [("fever clinic", "North"), ("the and of", "East"), ("water shortage", "South")];
    let posts = rows.map(|(text, group)| Post {
        text: text.into(),
        group: Some(group.into()),
        ..Post::default()
    });
    let analysis = Analysis::params().fit(Input::posts(posts)).unwrap();
    assert_eq!(column(&analysis, "group").unwrap(), ["North", "East", "South"]);
    assert_eq!(column(&analysis, "topic_name").unwrap(), ["fever clinic", "", "water shortage"]);
    assert!(analysis.summary().notes.iter().any(|note| note.contains("too few distinct posts")));
}

#[test]
fn topics_are_numbered_by_size_the_same_everywhere() {
    let texts = theme(WATER, 10).chain(theme(SCHOOL, 70)).chain(theme(WARD, 20));
    let analysis = Analysis::params().topics(3).fit(Input::texts(texts)).unwrap();
    assert_eq!(
        analysis.summary().topics.iter().map(|topic| (topic.id, topic.posts)).collect::<Vec<_>>(),
        [(1, 70), (2, 20), (3, 10)]
    );
    assert_eq!(
        column(&analysis, "topic").unwrap(),
        [["3"; 10].as_slice(), &["1"; 70], &["2"; 20]].concat()
    );
    assert_eq!(
        ["exams", "nurses", "pipes"].map(|text| analysis.model().predict(text)),
        [Some(1), Some(2), Some(3)]
    );
}

#[test]
fn the_smaller_language_of_a_bilingual_file_gets_topics_of_its_own() {
    let urdu = |words: [&'static str; 5]| {
        (0..25).map(move |n| {
            format!(
                "{} اور {} کے ساتھ {} ہے {n}",
                words[n % 5],
                words[(n + 1 + n / 5 % 2) % 5],
                words[(n + 3) % 5]
            )
        })
    };
    let (water, school) =
        (["پانی", "نالی", "ٹینکر", "پائپ", "پمپ"], ["اسکول", "استاد", "امتحان", "طلبہ", "سبق"]);
    let english = theme(WATER, 200).chain(theme(SCHOOL, 150)).chain(theme(WARD, 100));
    let analysis = Analysis::params()
        .topics(5)
        .fit(Input::texts(english.chain(urdu(water)).chain(urdu(school).take(20))))
        .unwrap();
    assert_eq!(
        analysis.summary().topics.iter().map(|topic| topic.posts).collect::<Vec<_>>(),
        [200, 150, 100, 25, 20]
    );
    assert_eq!(
        ["pump", "پانی نہیں ہے", "امتحان کب ہے"].map(|text| analysis.model().predict(text)),
        [Some(1), Some(4), Some(5)]
    );
}

#[test]
fn a_viral_post_is_counted_every_time_but_learned_and_quoted_once() {
    let viral =
        (0..50).map(|n| format!("RT @user{n}: Oxygen for the ward! https://example.org/{n}"));
    let texts: Vec<String> = viral.chain(["a ward has no oxygen cylinder".to_owned()]).collect();
    let analysis = Analysis::params().topics(1).fit(Input::texts(&texts)).unwrap();
    let summary = analysis.summary();
    assert_eq!(
        (
            summary.method.fitted_texts,
            summary.topics[0].posts,
            summary.rows.copies,
            summary.rows.reposts
        ),
        (2, 51, 49, 50)
    );
    let mut examples: Vec<_> = summary.topics[0]
        .about
        .examples
        .iter()
        .map(|example| (example.row, example.copies))
        .collect();
    examples.sort();
    assert_eq!(examples, [(1, 50), (51, 1)]);

    let distinct = Analysis::params().topics(1).distinct(true).fit(Input::texts(&texts)).unwrap();
    assert_eq!((distinct.summary().topics[0].posts, distinct.summary().rows.read), (2, 51));
    assert_eq!(column(&distinct, "topic").unwrap(), ["1"; 51]);
}

#[test]
fn a_saved_model_gives_each_post_the_same_topic_in_any_company() {
    let first = Analysis::params()
        .topics(2)
        .fit(Input::texts(theme(WATER, 40).chain(theme(WARD, 20))))
        .unwrap();
    let mut bytes = Vec::new();
    first.model().save(&mut bytes).unwrap();
    let model = TopicModel::load(&bytes[..]).unwrap();

    // The first two differ only in spacing, so they are one text, but only one has known words.
    let texts = [
        "wardnurse",
        "ward nurse",
        "oxygen bed",
        "pump",
        "los pacientes esperan en el ward porque no hay camas para todos",
    ];
    let later = Analysis::params().topic_model(model.clone()).fit(Input::texts(texts)).unwrap();
    assert_eq!(column(&later, "topic").unwrap(), ["", "2", "2", "1", ""]);
    assert_eq!(texts.map(|text| model.predict(text)), [None, Some(2), Some(2), Some(1), None]);
    assert_eq!(later.summary().topics[0].about.name, first.summary().topics[0].about.name);
    let shares = model.transform("pump zzz yyy").unwrap();
    assert!(shares[0] > 0.5 && (shares.iter().sum::<f32>() - 1.0).abs() < 1e-6);
}

#[test]
fn rows_that_are_left_out_keep_their_place_and_reason() {
    let texts = [
        "COVID-19 ward",
        "[deleted]",
        "no #coronavirus beds",
        "I am a bot. Covid rules apply.",
        "water pump",
        "a nurse's face mask",
    ];
    let analysis = Analysis::params()
        .fit(Input::texts(texts).matching(["covid", "Face Mask", "deleted"]))
        .unwrap();
    let skipped = column(&analysis, "skipped").unwrap();
    assert_eq!(
        skipped,
        [
            "",
            "deleted or removed",
            "",
            "a bot's notice",
            "does not use any of the terms to match",
            ""
        ]
    );
    assert_eq!((analysis.summary().rows.read, analysis.summary().rows.analysed), (6, 3));
}

#[test]
fn every_kind_of_label_names_every_topic() {
    let name = |labels| {
        let analysis = Analysis::params()
            .topics(1)
            .labels(labels)
            .fit(Input::texts(
                (0..30).map(|n| format!("We fear a shortage of the vaccine, vaccine {n}")),
            ))
            .unwrap();
        let topic = &analysis.summary().topics[0].about;
        (topic.name.clone(), topic.soft_cosine.is_some())
    };
    assert_eq!(name(TopicLabels::AttributeTag), ("fear vaccine".to_owned(), true));
    assert_eq!(name(TopicLabels::Keywords), ("vaccine fear shortage".to_owned(), false));
}

#[test]
fn a_default_name_is_a_phrase_that_people_wrote() {
    for phrase in ["shortage of the vaccine", "stay-at-home order", "covid-19 ward", "ڈینگی وارڈ"]
    {
        for texts in [
            vec![phrase.to_owned(); 30],
            (0..30).map(|n| format!("{n}: {}! #update", phrase.to_uppercase())).collect(),
        ] {
            let analysis = Analysis::params().topics(1).fit(Input::texts(texts)).unwrap();
            assert_eq!(analysis.model().name(1), Some(phrase));
        }
    }
}

/// Reads only the first hundred bytes of a post.
struct Hasty(Vec<String>);

impl Scorer for Hasty {
    fn name(&self) -> &str {
        "hasty"
    }

    fn labels(&self) -> &[String] {
        &self.0
    }

    fn score(&self, text: &str) -> Option<Score> {
        Some(Score { label: 0, intensity: 0.0, by_label: vec![1.0], is_cut: text.len() > 100 })
    }

    fn explain(&self, _: &str) -> Vec<Contribution> {
        Vec::new()
    }
}

#[test]
fn a_very_long_post_is_kept_whole_and_a_scorers_cut_is_counted() {
    let texts = ["cough ".repeat(2000), "fever".into(), "rash".into(), "😷".into()];
    let hasty = std::sync::Arc::new(Hasty(vec!["neutral".into()]));
    for (params, cuts) in [(Analysis::params(), 0), (Analysis::params().sentiment(hasty), 1)] {
        let analysis = params.topics(40).fit(Input::texts(&texts)).unwrap();
        let summary = analysis.summary();
        assert_eq!(summary.topics.iter().map(|topic| topic.posts).sum::<u64>(), 3);
        assert_eq!(column(&analysis, "text").unwrap(), texts);
        let notes = summary.notes.iter().filter(|note| note.contains("only the start of"));
        assert_eq!(
            notes.collect::<Vec<_>>(),
            vec!["The model read only the start of 1 long post."; cuts]
        );
    }
}

#[test]
fn input_that_cannot_give_topics_is_an_error_that_says_so() {
    let fit = |input| Analysis::params().fit(input).unwrap_err();
    assert!(matches!(fit(Input::texts(["the and of", "https://example.org", ""])), Error::NoWords));
    assert!(matches!(fit(Input::texts([""; 0])), Error::NoRows(_)));
    assert!(matches!(fit(Input::texts(["ward"]).matching(["zebra"])), Error::NoMatch));
    assert!(matches!(fit(Input::texts(["ward"]).matching(["!"])), Error::EmptyTerm(_)));
}

#[test]
fn every_stage_can_be_cancelled() {
    for stage in [
        "Reading posts",
        "Choosing the number of topics",
        "Finding topics",
        "Assigning posts",
        "Naming topics",
    ] {
        let monitor = Monitor::new(move |progress| {
            if progress.stage == stage { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert!(
            matches!(
                Analysis::params().monitor(monitor).fit(Input::texts(theme(WARD, 9))),
                Err(Error::Cancelled(_))
            ),
            "{stage}"
        );
    }
}

#[test]
fn results_can_be_shared_between_threads() {
    let analysis =
        std::sync::Arc::new(Analysis::params().topics(1).fit(Input::texts(["ward"])).unwrap());
    assert_eq!(
        std::thread::spawn(move || analysis.model().predict("wards")).join().unwrap(),
        Some(1)
    );
}

#[test]
fn people_who_speak_of_bots_or_give_other_figures_are_not_left_out() {
    let texts = [
        "The monitor goes beep boop all night",
        "They think I am a bot, but I have dengue",
        "Cases rose 1.5 percent",
        "Cases rose 15 percent",
        "Dengue summary. ^I'm ^a ^bot",
    ];
    let analysis = Analysis::params().distinct(true).fit(Input::texts(texts)).unwrap();
    assert_eq!(column(&analysis, "skipped").unwrap(), ["", "", "", "", "a bot's notice"]);
}

#[test]
fn a_stop_word_goes_in_all_its_forms_and_a_phone_number_is_no_word() {
    let texts =
        ["The price rose", "Prices closed the ward", "They close the ward, call03005550100"];
    let analysis = Analysis::params()
        .topics(1)
        .stop_words(["Prices", "closed", "rose"])
        .fit(Input::texts(texts))
        .unwrap();
    assert_eq!(analysis.summary().topics[0].about.words, ["ward"]);
}

#[test]
fn a_papers_preset_chooses_the_posts_to_fit_on_and_still_assigns_the_rest() {
    let texts = ["The ward is full #dengue", "RT @a: The ward has oxygen"];
    let analysis = Analysis::params()
        .preset("weighted-words".parse().unwrap())
        .fit(Input::texts(texts))
        .unwrap();
    let topic = &analysis.summary().topics[0];
    assert_eq!((topic.posts, &topic.about.words[..]), (2, &["full", "ward"].map(String::from)[..]));
}

#[test]
fn a_chosen_count_leaves_no_topic_empty_and_a_given_one_says_so() {
    let texts = || Input::texts(theme(WATER, 150).chain(theme(WARD, 150)));
    assert!(
        Analysis::params()
            .fit(texts())
            .unwrap()
            .summary()
            .topics
            .iter()
            .all(|topic| topic.posts >= 5)
    );
    assert!(
        Analysis::params().topics(40).fit(texts()).unwrap().summary().notes[0]
            .contains("took no post")
    );
}

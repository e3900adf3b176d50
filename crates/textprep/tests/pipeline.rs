//! Cleaning, presets and the stored form.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use topicmood_textprep::{
    Contractions, Pipeline, PipelineError, Preset, Terms, TokenKind, Tokens, lex,
};

const PRESETS: [Preset; 6] = [
    Preset::Topics,
    Preset::RedditLstm,
    Preset::Hybrid,
    Preset::WeightedWords,
    Preset::AisaHcm,
    Preset::Bilingual,
];

fn lexed(text: &str) -> Tokens {
    let mut tokens = Tokens::default();
    lex(text, &mut tokens);
    tokens
}

fn topics(text: &str) -> String {
    Pipeline::preset(Preset::Topics).clean(text).join(" ")
}

#[test]
fn each_preset_cleans_as_its_paper_does() {
    let text =
        "@who Nurses dont say they can’t treat 12 Coronavirus cases, x #Lockdown بخار 😷 :( t.co/a";
    let cleaned = PRESETS.map(|preset| Pipeline::preset(preset).clean(text).join(" "));
    assert_eq!(
        cleaned,
        [
            "nurses treat covid cases lockdown بخار",
            "nurses dont say can't treat coronavirus cases x lockdown بخار",
            "nurses dont say treat 12 coronavirus cases",
            "nurses say treat 12 covid cases بخار",
            "nurs dont say can't treat 12 coronavirus case x بخار",
            "nurses dont say they can't treat 12 coronavirus cases x بخار",
        ]
    );
}

#[test]
fn removing_emoji_leaves_urdu() {
    assert_eq!(
        Pipeline::builder().build().unwrap().clean("پانی صاف نہیں 😷"),
        ["پانی", "صاف", "نہیں"]
    );
    assert_eq!(topics("پانی صاف نہیں😷"), "پانی صاف");
}

#[test]
fn topics_drop_debris_and_filler() {
    assert_eq!(
        topics("RT @a: masks amp gloves &amp;amp; lol I’m like, dont https ‚Äî \u{F8FF}üòÇ hospi…"),
        "masks gloves"
    );
}

#[test]
fn every_spelling_of_covid_is_one_term() {
    for name in [
        "COVID-19",
        "covid 19",
        "#Covid_19",
        "Corona Virus",
        "coronavirus's",
        "SARS-CoV-2",
        "2019-nCoV",
    ] {
        assert_eq!(topics(name), "covid", "{name}");
    }
    assert_eq!(topics("كرونا وائرس #کورونا_وائرس"), "کورونا کورونا");
}

#[test]
fn terms_keep_their_spans_and_tokens() {
    let text = "The 𝐰𝐚𝐫𝐝 &amp; corona  virus بُخار";
    let mut terms = Terms::default();
    let pipeline = Pipeline::preset(Preset::Topics);
    pipeline.terms(&lexed("earlier post"), &mut terms);
    pipeline.terms(&lexed(text), &mut terms);
    let found: Vec<_> =
        terms.iter().map(|term| (term.form, &text[term.span], term.token)).collect();
    assert_eq!(found, [("ward", "𝐰𝐚𝐫𝐝", 1), ("covid", "corona  virus", 3), ("بخار", "بُخار", 5)]);
}

#[test]
fn lemmas_replace_words_after_stop_words_and_before_aliases() {
    let pipeline =
        Pipeline::builder().stop_words(["be", "saw"]).alias("jab", "vaccine").build().unwrap();
    let lemmas = [Some("nurse"), Some("be"), Some("see"), Some("jab"), None];
    let mut terms = Terms::default();
    pipeline.terms_with(&lexed("nurses were saw jabs مریضوں"), |index| lemmas[index], &mut terms);
    assert!(terms.forms().eq(["nurse", "vaccine", "مریضوں"]));
}

#[test]
fn a_users_words_are_normalised_as_text_is() {
    let builder =
        Preset::Topics.builder().stop_words(["LAHORE", "كمي", "New  York", "#Covid", " "]);
    let pipeline = builder.allow_words(["WHO"]).alias("Flu-Shot", "Jab").build().unwrap();
    assert_eq!(
        pipeline.clean("WHO: Lahore کمی new york York coronavirus flu-shot"),
        ["who", "york", "jab"]
    );
    assert!(
        ["lahore", "کمی", "they'll", "lahore's"].iter().all(|form| pipeline.is_stop_word(form))
    );
    assert!(!pipeline.is_stop_word("york"));
}

#[test]
fn contractions_expand_into_their_words() {
    let pipeline = Pipeline::builder().contractions(Contractions::Expand).build().unwrap();
    let cleaned = pipeline.clean("won't isn’t we're nurse's shouldn't've o'clock");
    assert_eq!(cleaned.join(" "), "will not is not we are nurse should not o'clock");
}

#[test]
fn any_kind_of_token_can_be_kept() {
    let kinds = [TokenKind::Emoji, TokenKind::Emoticon, TokenKind::Mention, TokenKind::Punctuation];
    let pipeline = Pipeline::builder().keep(kinds).min_length(3).stem(true).build().unwrap();
    assert_eq!(pipeline.clean("@nurses so tiring! 😷 :( 12"), ["@nurses", "tire", "!", "😷", ":("]);
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let nothing = Pipeline::builder().remove([TokenKind::Word, TokenKind::Hashtag]).build();
    assert_eq!(nothing, Err(PipelineError::KeepsNothing));
    let blank = Pipeline::builder().alias("flu", " ").build();
    assert_eq!(blank, Err(PipelineError::EmptyAlias { from: "flu".into(), to: String::new() }));
}

const STORED: &str = r#"{"keep":["word","hashtag"],"contractions":"keep","min_length":2,"ascii_only":false,"stem":false,"stop_words":["the","ہے"],"aliases":{"flu shot":"jab"}}"#;

#[test]
fn the_stored_form_is_fixed() {
    let builder =
        Pipeline::builder().min_length(2).stop_words(["ہے", "The"]).alias("flu shot", "jab");
    assert_eq!(serde_json::to_string(&builder.build().unwrap()).unwrap(), STORED);
    assert_eq!(serde_json::from_str::<Pipeline>(STORED).unwrap().clean("the flu shot ہے"), ["jab"]);
}

#[test]
fn a_stored_form_is_checked_on_load() {
    for (key, value, complaint) in [
        ("keep", json!([]), "keeps no kind"),
        ("keep", json!(["noun"]), "unknown variant"),
        ("stop_words", json!(["The"]), "\"The\""),
        ("stop_words", json!(["a  b"]), "single spaces"),
        ("aliases", json!({"flu": ""}), "empty side"),
        ("lemmas", json!(true), "unknown field"),
    ] {
        let mut stored: serde_json::Value = serde_json::from_str(STORED).unwrap();
        stored[key] = value;
        let error = serde_json::from_value::<Pipeline>(stored).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn every_preset_survives_storage_and_can_be_shared() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    for pipeline in PRESETS.map(Pipeline::preset) {
        let loaded: Pipeline =
            serde_json::from_str(&serde_json::to_string(&pipeline).unwrap()).unwrap();
        assert_eq!(shared(loaded), pipeline);
    }
}

#[test]
fn presets_choose_their_posts() {
    let posts =
        ["no beds", "RT @a: no beds", "[removed]", "بستر نہیں", "no hay camas en el hospital"];
    let admitted = |preset: Preset| posts.map(|post| preset.selection().admits(post, &lexed(post)));
    assert_eq!(admitted(Preset::Topics), [true, true, false, true, true]);
    assert_eq!(admitted(Preset::WeightedWords), [true, false, true, false, false]);
    assert_eq!(admitted(Preset::Bilingual), [true, true, true, true, false]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_can_be_a_stop_word(text in "\\PC{0,12}") {
        let pipeline = Pipeline::builder().keep([TokenKind::Number, TokenKind::Emoji, TokenKind::Emoticon, TokenKind::Punctuation, TokenKind::Mention, TokenKind::Link]);
        prop_assert_eq!(pipeline.stop_words([&text]).build()?.clean(&text), [""; 0]);
    }
}

#[test]
fn stemming_joins_the_forms_of_urdu_nouns_and_spares_words_that_only_look_inflected() {
    let pipeline = Pipeline::builder().stem(true).build().unwrap();
    for forms in [
        "مریض مریضوں",
        "بیماری بیماریاں بیماریوں",
        "ٹیکہ ٹیکا ٹیکے ٹیکوں",
        "دوا دوائیں دواؤں",
        "ہدایت ہدایتیں",
    ] {
        let mut stems = pipeline.clean(forms);
        stems.dedup();
        assert_eq!(stems.len(), 1, "{stems:?}");
    }
    assert_eq!(pipeline.clean("نہیں میں ہے گاؤں wards 😷").join(" "), "نہیں میں ہے گاؤں ward");
}

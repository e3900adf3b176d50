//! Any text through the lexer, each cleaning, the tagger and each built-in scorer.
#![no_main]

use std::sync::{Arc, LazyLock};

use topicmood::tagger::{Tagged, Tagger};
use topicmood::textprep::{Pipeline, Preset, Terms, lexed};
use topicmood::{BUILT_IN_SCORERS, Scorer};
use topicmood_fuzz::{check_probabilities, check_scorer, check_span};

static TAGGER: LazyLock<Tagger> = LazyLock::new(Tagger::new);

static PIPELINES: LazyLock<[Pipeline; 6]> = LazyLock::new(|| {
    use Preset::{AisaHcm, Bilingual, Hybrid, RedditLstm, Topics, WeightedWords};
    [Topics, RedditLstm, Hybrid, WeightedWords, AisaHcm, Bilingual].map(Pipeline::preset)
});

/// `nrc` and `list` need a user's file, and are left to the target `lists`.
static SCORERS: LazyLock<Vec<(&str, Arc<dyn Scorer>)>> = LazyLock::new(|| {
    let names = BUILT_IN_SCORERS.iter().filter(|name| !["nrc", "list"].contains(name));
    names.map(|&name| (name, topicmood::scorer(name).expect("it is built in"))).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(&String::from_utf8_lossy(bytes)));

fn check(text: &str) {
    let tokens = lexed(text);
    tokens.iter().for_each(|token| check_span(text, token.span));
    assert!(tokens.iter().is_sorted_by_key(|token| token.span.start));

    let mut terms = Terms::default();
    for pipeline in PIPELINES.iter() {
        pipeline.terms(&tokens, &mut terms);
        for term in terms.iter() {
            assert!(!term.form.is_empty() && !term.form.contains(' '), "{term:?}");
            assert!(term.token < tokens.len());
            check_span(text, term.span);
        }
    }

    let mut tagged = Tagged::default();
    TAGGER.tag_tokens(text, &tokens, &mut tagged);
    assert_eq!(tagged.iter().count(), tokens.len());

    for (name, scorer) in SCORERS.iter() {
        let by_label = check_scorer(scorer.as_ref(), text);
        if let Some(shares) = by_label.filter(|_| *name == "sentiment") {
            check_probabilities(&shares, scorer.labels().len());
        }
        assert_eq!(scorer.score_lexed(text, &tokens), scorer.score(text), "{name}");
    }
}

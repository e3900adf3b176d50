//! Any text through the lexer.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(topicmood::textprep::lexed(text).iter().all(|token| text.get(token.span).is_some()));
});

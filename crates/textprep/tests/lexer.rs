//! Tokens, forms and spans.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_textprep::TokenKind::{self, *};
use topicmood_textprep::{Tokens, lex};

fn lexed(text: &str) -> Tokens {
    let mut tokens = Tokens::default();
    lex(text, &mut tokens);
    tokens
}

/// The forms, with a space between them.
fn forms(text: &str) -> String {
    lexed(text).forms_from(0).collect::<Vec<_>>().join(" ")
}

/// The tokens of one kind, as they were written.
fn written(text: &str, kind: TokenKind) -> Vec<&str> {
    lexed(text).iter().filter(|token| token.kind == kind).map(|token| &text[token.span]).collect()
}

#[test]
fn every_apostrophe_is_the_same_apostrophe() {
    for mark in [
        "'",
        "’",
        "‘",
        "ʼ",
        "´",
        "`",
        "＇",
        "\u{92}",
        "Â\u{92}",
        "â€™",
        "â\u{80}\u{99}",
        "‚Äô",
        "&#39;",
        "&apos;",
        "&#x2019;",
        "&#146;",
        "&amp;#8217;",
        "&amp;amp;rsquo;",
    ] {
        let word = format!("Isn{mark}t");
        let text = format!("{word} safe");
        assert_eq!(forms(&text), "isn't safe", "{mark}");
        assert_eq!(written(&text, Word), [&word, "safe"]);
    }
}

#[test]
fn quotes_are_not_part_of_a_word() {
    assert_eq!(
        forms("'dirty' said'dirty' nurses' o'clock"),
        "' dirty ' said ' dirty ' nurses ' o'clock"
    );
    assert_eq!(forms("\u{93}no\u{94} beds\u{85}"), "\" no \" beds …");
}

#[test]
fn decorated_letters_are_plain() {
    for word in [
        "FEVER",
        "ｆｅｖｅｒ",
        "𝐟𝐞𝐯𝐞𝐫",
        "𝓕𝓮𝓿𝓮𝓻",
        "ⓕⓔⓥⓔⓡ",
        "🅵🅴🆅🅴🆁",
        "ꜰᴇᴠᴇʀ",
        "f̶e̶v̶e̶r̶",
        "fe\u{200B}v\u{AD}er\u{FEFF}",
    ] {
        assert_eq!((forms(word).as_str(), written(word, Word)), ("fever", vec![word]));
    }
    assert_eq!(forms("ﬂu CAFE\u{301} Café Straße"), "flu café café strasse");
    assert_eq!(forms("Safe™ ½"), "safe ™ ½");
}

#[test]
fn entities_are_decoded_and_other_ampersands_stay() {
    assert_eq!(
        forms("a &amp; b &AMP;amp; c&nbsp;d &amp;#x200B; &gt; &#128567;"),
        "a & b & c d > 😷"
    );
    assert_eq!(forms("R&D; &nosuch; &#xD83D; &"), "r & d ; & nosuch ; \u{FFFD} &");
}

#[test]
fn wrongly_decoded_text_is_repaired_and_sound_text_is_not() {
    assert_eq!(
        forms("caf√© \u{F8FF}üò∑ cafÃ© ðŸ˜· a¬†b cÂ d Ø¨Ø®Ø§Ø±"),
        "café 😷 café 😷 a b c d بخار"
    );
    assert_eq!(forms("l’été café…” voilà\u{A0}» SÃO"), "l ' été café … \" voilà » são");
}

#[test]
fn urdu_spellings_of_a_word_are_one_form() {
    for (variant, plain) in [
        ("بُخار", "بخار"),
        ("بخـــار", "بخار"),
        ("ﺑﺨﺎﺭ", "بخار"),
        ("كمي", "کمی"),
        ("نهيں", "نہیں"),
        ("ا\u{653}رام", "آرام"),
        ("دوای\u{654}ی", "دوائی"),
        ("گۓ", "گئے"),
        ("\u{200F}علاج\u{200C}", "علاج"),
        ("۱۲ ١٢", "12 12"),
    ] {
        assert_eq!(forms(variant), plain);
    }
}

#[test]
fn urdu_is_split_from_numbers_english_and_punctuation() {
    let text = "وارڈ میں12 مریض ہیں۔ICUمیں۱۲بستر،کیوں؟";
    assert_eq!(written(text, Word), ["وارڈ", "میں", "مریض", "ہیں", "ICU", "میں", "بستر", "کیوں"]);
    assert_eq!(written(text, Number), ["12", "۱۲"]);
    assert_eq!(written(text, Punctuation), ["۔", "،", "؟"]);
}

#[test]
fn an_emoji_is_a_whole_cluster_with_or_without_spaces() {
    let emoji = ["😡", "😡", "❤️", "👍🏽", "👩‍⚕️", "🇵🇰", "🇬🇧", "1️⃣", "👨‍👩‍👧"];
    let text = format!("clinic{}صاف", emoji.concat());
    assert_eq!(written(&text, Emoji), emoji);
    assert_eq!(written(&text, Word), ["clinic", "صاف"]);
    assert_eq!(forms("❤️"), forms("❤"));
}

#[test]
fn emoticons_are_found_beside_words() {
    let text = "ok :) sad:( :-D xD >:( :'((( (: &lt;3 </3 -_- o_O thanks:P hmm :/ ٹھیک:)";
    let faces = [
        ":)", ":(", ":-D", "xD", ">:(", ":'(((", "(:", "&lt;3", "</3", "-_-", "o_O", ":P", ":/",
        ":)",
    ];
    assert_eq!(written(text, Emoticon), faces);
}

#[test]
fn no_emoticon_is_found_inside_a_word_or_in_ordinary_punctuation() {
    for text in [
        "smallpox exposure, expired dose",
        "taxdollars xdr photo_op hello.ok",
        "note:(see below) (see above): update:Dengue type:O",
        "at 10:30, 1:3, 8) masks, <30 days, 2<3, price:$5",
        "**note:** a =/= b, https://x.org/a:b file://c",
    ] {
        assert_eq!(written(text, Emoticon), [""; 0], "{text}");
    }
}

#[test]
fn a_link_is_one_token_without_the_punctuation_around_it() {
    for link in [
        "https://t.co/AbC1",
        "HTTP://Example.org/a_(b)?c=1&amp;d=2#e",
        "www.nih.org.pk",
        "pic.twitter.com/x",
        "who.int",
        "bbc.co.uk/news",
        "youtu.be/x-1",
        "first.last+ward@mail.example.org",
        "https://ur.wikipedia.org/wiki/بخار",
        "https://t.co/Ab…",
        "https:/…",
        "https…",
        "htt…",
        "pic.twitt…",
    ] {
        for text in
            [format!("see {link} now"), format!("see ({link}), now"), format!("see:{link}😷now")]
        {
            assert_eq!(
                (written(&text, Link), written(&text, Word)),
                (vec![link], vec!["see", "now"])
            );
        }
    }
    assert_eq!(forms("newshttps://t.co/aپانی"), "news https://t.co/a پانی");
}

#[test]
fn a_missing_space_makes_no_link() {
    assert_eq!(written("went home.so tired, the U.S. e.g. and/or bad.no beds", Link), [""; 0]);
}

#[test]
fn markdown_links_keep_their_words_and_reddit_names_are_mentions() {
    let text = "[the data](https://a.org/b) [mods](/message/compose/?to=/r/x) r/Utah /u/some-one @a_b ward/room";
    assert_eq!(written(text, Word), ["the", "data", "mods", "ward", "room"]);
    assert_eq!(written(text, Link), ["https://a.org/b", "/message/compose/?to=/r/x"]);
    assert_eq!(written(text, Mention), ["r/Utah", "/u/some-one", "@a_b"]);
}

#[test]
fn hashtags_give_their_words() {
    assert_eq!(
        forms("#StayHome#ward #stay_safe #ڈینگی_بخار ##x1 #1"),
        "stayhome ward stay safe ڈینگی بخار # x1 # 1"
    );
    assert_eq!(written("#stay_safe, a_b", Hashtag), ["#stay", "_safe"]);
}

#[test]
fn a_numbered_name_is_one_word_however_it_is_joined() {
    for name in ["covid-19", "covid19", "Covid_19", "COVID–19", "#COVIDー19", "#Covid__19"] {
        assert_eq!(forms(&format!("{name} and {name}.")), "covid19 and covid19 .");
    }
    assert_eq!(forms("H1N1 B-12 5G dirty-2 days 12dead"), "h1n1 b12 5g dirty - 2 days 12 dead");
    assert_eq!(
        written("1,200.5 on the 19th at 10:30pm, 5G", Number),
        ["1,200.5", "19th", "10:30pm"]
    );
}

#[test]
fn only_the_end_of_a_shortened_post_is_a_cut_word() {
    let long = "the queue at the clinic went round the block again today and nobody from the city";
    for end in [
        "hospi…",
        "hospi… https://t.co/a",
        "hospi... https://t.co/a #news",
        "hospi‚Ä¶",
        "hospi\u{85}",
    ] {
        assert_eq!(written(&format!("{long} {end}"), CutWord), ["hospi"], "{end}");
    }
    assert_eq!(written("RT @a: no #vacc…", CutWord), ["#vacc"]);
    for whole in [
        "so tired…",
        &format!("{long} came..."),
        &format!("{long} came …"),
        &format!("well… {long}"),
    ] {
        assert_eq!(written(whole, CutWord), [""; 0], "{whole}");
    }
}

/// Quadratic time would make these run for hours.
#[test]
fn a_mebibyte_of_one_thing_is_lexed() {
    for unit in [
        "😭",
        "🇵",
        "a.",
        "a-",
        "a@",
        "a'",
        "(",
        ":(",
        ":",
        "&amp;",
        "&",
        "#",
        "é",
        "ب",
        "1,",
        "http://",
        "\u{301}",
        "😭\u{200D}",
    ] {
        let text = unit.repeat((1 << 20) / unit.len());
        let end = lexed(&text).iter().last().map(|token| token.span.end);
        assert_eq!(end, (unit != "\u{301}").then_some(text.len()), "{unit}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spans_are_ordered_slices_and_forms_are_folded(
        text in r"(\PC|[ -~]|[a-z]{1,4}|[\x00-\xFF]|[\x{600}-\x{6FF}]|[#@_:;.'/()<3-]|&amp;|&#x301;|http://|covid-1|‚Ä|\x{200D}|\x{FE0F}|\x{20E3}|😷|…|ﷺ|ŉ| ){0,40}",
    ) {
        let tokens = lexed(&text);
        let mut end = 0;
        for (token, head) in tokens.iter().zip(tokens.heads_from(0)) {
            prop_assert!(token.span.start >= end && text.get(token.span.clone()).is_some());
            prop_assert!(!token.form.is_empty());
            prop_assert!(!token.form.contains(|found: char| found.is_whitespace() || found.is_ascii_uppercase()));
            prop_assert!(token.form.bytes().chain([0; 8]).take(8).eq(head.to_le_bytes()));
            end = token.span.end;
        }
    }
}

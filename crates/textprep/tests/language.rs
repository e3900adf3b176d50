//! The language of a post. The posts are model-written.

use topicmood_textprep::{Language, Tokens, lex};

fn assert_all(expected: Option<Language>, posts: &[&str]) {
    let mut tokens = Tokens::default();
    for post in posts {
        lex(post, &mut tokens);
        assert_eq!(tokens.language(), expected, "{post}");
    }
}

#[test]
fn short_posts_and_names_are_english() {
    assert_all(
        Some(Language::English),
        &[
            "Terrible service",
            "dengue",
            "no beds 😷",
            "#StayHome",
            "Pot meet kettle",
            "São Paulo dengue cases rise",
            "Las Vegas, Los Angeles close casinos",
            "they call the fever بخار in this part of the city",
            "oh well ¯\\_(ツ)_/¯",
        ],
    );
}

#[test]
fn urdu_is_urdu_on_any_keyboard_and_with_english_words() {
    assert_all(
        Some(Language::Urdu),
        &[
            "پانی صاف نہیں 😷",
            "بخار",
            "اتنا غصہ",
            "ہسپتال ميں پاني كي كمي ہے",
            "ﺑﺨﺎﺭ ﮨﮯ",
            "ICU میں COVID test نہیں ہوا #Lahore https://t.co/a",
            "#ڈینگی",
        ],
    );
}

#[test]
fn other_languages_in_the_same_scripts_are_other() {
    assert_all(
        Some(Language::Other),
        &[
            "El hospital está muy sucio",
            "meu irmão ta com dengue",
            "Le service est horrible",
            "Das Krankenhaus ist super",
            "adik saya kena demam berdarah",
            "may dengue ang kapatid ko",
            "hospital bohat ganda hai",
            "is waqt to bohat bura haal hai",
            "doctor acha nahi tha, very bad",
            "الخدمة في المستشفى سيئة جدا",
            "این بیمارستان خیلی شلوغ است",
            "په روغتون کې ډاکټر نشته",
        ],
    );
}

#[test]
fn other_scripts_are_other() {
    assert_all(
        Some(Language::Other),
        &["в больнице нет мест", "अस्पताल में बिस्तर नहीं", "医院没有床位 COVID"],
    );
}

#[test]
fn a_post_with_no_words_has_no_language() {
    assert_all(None, &["", " \n", "😷 :)", "https://t.co/a @name", "12 ..."]);
}

#[test]
fn roman_urdu_is_not_english_however_many_words_it_borrows() {
    assert_all(
        Some(Language::Other),
        &[
            "doctor sahab great ho aap",
            "sab fake news hai",
            "very good yaar zabardast",
            "dengue se bachao",
        ],
    );
    assert_all(Some(Language::English), &["She said shukriya to all of the nurses who were there"]);
}

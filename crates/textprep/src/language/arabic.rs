//! Urdu, or another language in the Arabic script.

use topicmood_core::Token;
use unicode_normalization::UnicodeNormalization;

/// Evidence that settles the matter without reading on.
const CLEAR_LEAD: i32 = 12;

pub(super) fn is_urdu<'a>(text: &str, words: impl Iterator<Item = Token<'a>>) -> bool {
    let mut lead = 0;
    for word in words {
        // Folding hides which keyboard was used, so the letters are read as they were typed.
        let typed = text.get(word.span).unwrap_or_default();
        lead += word_evidence(word.form);
        lead += match typed == word.form {
            true => typed.chars().map(letter_evidence).sum::<i32>(),
            false => typed.nfkc().map(letter_evidence).sum(),
        };
        if lead.abs() >= CLEAR_LEAD {
            break;
        }
    }
    lead >= 0
}

#[rustfmt::skip]
fn letter_evidence(letter: char) -> i32 {
    match letter {
        'ٹ' | 'ڈ' | 'ڑ' | 'ں' | 'ے' | 'ۓ' | 'ہ' => 3,
        'ھ' => 1,
        'ه' | 'ة' | 'إ' | 'أ' => -1,
        // Pashto, Sindhi, Kurdish and Uyghur.
        'ټ' | 'ډ' | 'ړ' | 'ږ' | 'ښ' | 'ګ' | 'ڼ' | 'ځ' | 'څ' | 'ۍ' | 'ې'
        | 'ٻ' | 'ڀ' | 'ٺ' | 'ٽ' | 'ٿ' | 'ڃ' | 'ڄ' | 'ڇ' | 'ڊ' | 'ڌ' | 'ڍ' | 'ڏ' | 'ڙ' | 'ڪ' | 'ڳ' | 'ڻ'
        | 'ڕ' | 'ڵ' | 'ۆ' | 'ێ' | 'ە' | 'ۇ' | 'ۈ' | 'ۋ' | 'ڭ' => -3,
        _ => 0,
    }
}

/// The words are model-written, in their folded spelling.
#[rustfmt::skip]
fn word_evidence(form: &str) -> i32 {
    match form {
        "کا" | "کی" | "کو" | "اور" | "اس" | "پر" | "کیا" | "کر" | "ایک" | "گیا" | "گا" | "گی" | "ہوا"
        | "بہت" | "رہا" | "رہی" | "جو" | "آپ" | "کوئی" | "لیکن" | "ہوتا" | "ہوئی" | "والا" | "اپنی" => 3,
        // Persian.
        "از" | "است" | "را" | "در" | "این" | "می" | "برای" | "با" | "ہای" | "شد" | "شود" | "نیست"
        | "بود" | "دارد" | "کرد" | "کنید" | "کند" | "خیلی" | "ہست" | "ہستند" | "نمی" | "یک" | "ویروس"
        | "چرا" | "باید" | "دارم" | "ما" | "شما" | "آن" | "خوبی"
        // Arabic.
        | "فی" | "من" | "الی" | "عن" | "مع" | "ہذا" | "ہذہ" | "التی" | "الذی" | "لا" | "لم" | "لن"
        | "کان" | "لیس" | "اذا" | "ہل" | "جدا" | "انا" | "او" | "ذلک" | "فیروس" => -2,
        "اللہ" | "الگ" | "الیکشن" | "الزام" | "البتہ" | "الفاظ" | "الرجی" | "الرٹ" | "الحمدللہ" => 1,
        _ if ["ال", "وال", "بال", "لل"].iter().any(|article| form.starts_with(article))
            && form.chars().count() > 4 => -1,
        _ => 0,
    }
}

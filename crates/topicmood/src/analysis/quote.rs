//! Posts as a report may show them.

use topicmood_core::{Token, TokenKind};
use topicmood_textprep::lexed;

/// A quotation is cut at the last space within this many characters.
const LONGEST: usize = 400;

/// The text on one line, with its entities decoded, and without what points to a person: handles,
/// e-mail addresses, phone numbers, and links, which often hold a handle.
pub(super) fn for_display(text: &str) -> String {
    let tokens = lexed(text);
    let tokens: Vec<Token<'_>> = tokens.iter().collect();
    let (mut quote, mut index) = (String::new(), 0);
    while let Some(token) = tokens.get(index) {
        if index > 0 && tokens[index - 1].span.end < token.span.start {
            quote.push(' ');
        }
        let original = &text[token.span.clone()];
        let (phone, handle) = (phone_length(&tokens[index..]), handle_length(&tokens[index..]));
        quote.push_str(match token.kind {
            _ if phone > 0 => "[phone]",
            _ if handle > 0 => "@user",
            TokenKind::Mention if !token.form.trim_start_matches('/').starts_with("r/") => "@user",
            TokenKind::Link if token.form.contains('@') && !token.form.contains('/') => "[e-mail]",
            TokenKind::Link => "[link]",
            TokenKind::Word | TokenKind::Hashtag | TokenKind::CutWord
                if holds_phone_number(token.form) =>
            {
                "[phone]"
            }
            _ if original.contains(|letter: char| letter == '&' || letter.is_control()) => {
                token.form
            }
            _ => original,
        });
        index += phone.max(handle).max(1);
        if let Some((limit, _)) = quote.char_indices().nth(LONGEST) {
            return format!("{}…", &quote[..quote[..limit].rfind(' ').unwrap_or(limit)]);
        }
    }
    quote
}

/// Whether a word has a phone number's worth of digits run into it.
pub(super) fn holds_phone_number(word: &str) -> bool {
    word.split(|letter: char| !letter.is_ascii_digit()).any(|digits| digits.len() >= 7)
}

/// The tokens of a handle that starts here in letters that the lexer does not take for one.
fn handle_length(tokens: &[Token<'_>]) -> usize {
    let goes_on = |pair: &&[Token<'_>]| {
        pair[0].span.end == pair[1].span.start
            && (matches!(pair[1].kind, TokenKind::Word | TokenKind::Number) || pair[1].form == "_")
    };
    match tokens {
        [at, name, ..]
            if at.form == "@" && name.kind == TokenKind::Word && at.span.end == name.span.start =>
        {
            1 + tokens.windows(2).take_while(goes_on).count()
        }
        _ => 0,
    }
}

/// The tokens of the phone number that starts here. Counts, years and dates in a row are none.
fn phone_length(tokens: &[Token<'_>]) -> usize {
    let is_number =
        |token: &Token<'_>| token.kind == TokenKind::Number && !token.form.contains([',', ':']);
    let is_part = |token: &&Token<'_>| {
        is_number(token) || matches!(token.form, "+" | "(" | ")" | "-" | "." | "/")
    };
    if !(is_number(&tokens[0]) || matches!(tokens[0].form, "+" | "(")) {
        return 0;
    }
    let longest = tokens.iter().take(24).take_while(is_part).count();
    let is_phone = |&length: &usize| {
        let groups = tokens[..length]
            .iter()
            .flat_map(|token| token.form.split(|mark: char| !mark.is_ascii_digit()));
        is_number(&tokens[length - 1])
            && is_phone_number(
                &groups.filter(|group| !group.is_empty()).collect::<Vec<_>>(),
                tokens[0].form == "+",
            )
    };
    (1..=longest).rev().find(is_phone).unwrap_or(0)
}

fn is_phone_number(groups: &[&str], has_plus: bool) -> bool {
    let lengths: Vec<usize> = groups.iter().map(|group| group.len()).collect();
    let is_whole = (9..=15).contains(&lengths.iter().sum::<usize>());
    let is_round = |zeros| groups.iter().all(|group| group.ends_with(zeros));
    match lengths[..] {
        _ if has_plus => is_whole,
        [1 | 2, 1 | 2, 4, ..] => false,
        [(2..), ..] if groups[0].starts_with('0') => is_whole,
        [3, 4] => !is_round("0"),
        [3, 3, 4] | [1, 3, 3, 4] => true,
        [_] | [5, 5] | [3 | 4, 7] => is_whole && !is_round("000"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_points_to_a_person_is_masked() {
        for (text, shown) in [
            ("RT @Amna_K: ask u/bob in r/texas", "RT @user: ask @user in r/texas"),
            ("mail a.b@example.org or see https://example.org/amna", "mail [e-mail] or see [link]"),
            (
                "call +92 300 5550100, (202) 555-0100 or 555-0100.",
                "call [phone], [phone] or [phone].",
            ),
            ("0300/5550100, call03005550100, 9876543210", "[phone], [phone], [phone]"),
            ("@محمد_علی شکریہ", "@user شکریہ"),
            ("رابطہ ۰۳۰۰-۵۵۵۰۱۰۰ کریں", "رابطہ [phone] کریں"),
        ] {
            assert_eq!(for_display(text), shown);
        }
    }

    #[test]
    fn dates_and_amounts_stay_and_entities_are_decoded() {
        for text in [
            "by day: 120 135 160 210",
            "2019 2020 2021",
            "500-1000 patients",
            "1000000000 rupees",
            "2024-08-05 10 beds",
            "05/08/2024 10 beds",
        ] {
            assert_eq!(for_display(text), text);
        }
        let text = "On 2024-08-05, 1,200,000,000 doses &amp; 12 beds\n\n(ICU) 😷";
        assert_eq!(for_display(text), "On 2024-08-05, 1,200,000,000 doses & 12 beds (ICU) 😷");
    }

    #[test]
    fn a_long_post_is_cut() {
        assert_eq!(for_display(&"cough ".repeat(2000)), format!("{}cough…", "cough ".repeat(65)));
        assert!(for_display(&"x".repeat(100_000)).len() < 1000);
    }
}

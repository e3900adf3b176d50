//! Posts as a report may show them.

use topicmood_core::{Token, TokenKind, Tokens};
use topicmood_textprep::lex;

/// A quotation is cut at the last space within this many characters.
const LONGEST: usize = 400;

/// The text on one line, with its entities decoded, and without what points to a person: handles,
/// e-mail addresses, phone numbers, and links, which often hold a handle.
pub(super) fn for_display(text: &str) -> String {
    let mut tokens = Tokens::default();
    lex(text, &mut tokens);
    let tokens: Vec<Token<'_>> = tokens.iter().collect();
    let (mut quote, mut index) = (String::new(), 0);
    while let Some(token) = tokens.get(index) {
        if index > 0 && tokens[index - 1].span.end < token.span.start {
            quote.push(' ');
        }
        let (original, phone) = (&text[token.span.clone()], phone_length(&tokens[index..]));
        quote.push_str(match token.kind {
            _ if phone > 0 => "[phone]",
            TokenKind::Mention if !token.form.trim_start_matches('/').starts_with("r/") => "@user",
            TokenKind::Link if token.form.contains('@') && !token.form.contains('/') => "[e-mail]",
            TokenKind::Link => "[link]",
            _ if original.contains(|letter: char| letter == '&' || letter.is_control()) => {
                token.form
            }
            _ => original,
        });
        index += phone.max(1);
        if let Some((limit, _)) = quote.char_indices().nth(LONGEST) {
            return format!("{}…", &quote[..quote[..limit].rfind(' ').unwrap_or(limit)]);
        }
    }
    quote
}

/// The tokens of the phone number that starts here: nine digits or more with the usual marks
/// between them, or seven as `555-0100`. A date has eight at most.
fn phone_length(tokens: &[Token<'_>]) -> usize {
    let is_number = |token: &Token<'_>| {
        token.kind == TokenKind::Number && !token.form.contains([',', ':', '/'])
    };
    let is_part =
        |token: &&Token<'_>| is_number(token) || matches!(token.form, "+" | "(" | ")" | "-" | ".");
    if !(is_number(&tokens[0]) || matches!(tokens[0].form, "+" | "(")) {
        return 0;
    }
    let run = &tokens[..tokens.iter().take(24).take_while(is_part).count()];
    let run = &run[..run.iter().rposition(is_number).map_or(0, |last| last + 1)];
    let shape: String = run
        .iter()
        .flat_map(|token| token.form.chars())
        .map(|mark| if mark.is_numeric() { '0' } else { mark })
        .collect();
    if shape.matches('0').count() >= 9 || shape == "000-0000" { run.len() } else { 0 }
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
            ("رابطہ ۰۳۰۰-۵۵۵۰۱۰۰ کریں", "رابطہ [phone] کریں"),
        ] {
            assert_eq!(for_display(text), shown);
        }
    }

    #[test]
    fn dates_and_amounts_stay_and_entities_are_decoded() {
        let text = "On 2024-08-05, 1,200,000,000 doses &amp; 12 beds\n\n(ICU) 😷";
        assert_eq!(for_display(text), "On 2024-08-05, 1,200,000,000 doses & 12 beds (ICU) 😷");
    }

    #[test]
    fn a_long_post_is_cut() {
        assert_eq!(for_display(&"cough ".repeat(2000)), format!("{}cough…", "cough ".repeat(65)));
        assert!(for_display(&"x".repeat(100_000)).len() < 1000);
    }
}

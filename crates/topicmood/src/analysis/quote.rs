//! Posts as a report may show them.

use topicmood_core::{Contribution, Token};
use topicmood_textprep::lexed;
use topicmood_trends::Piece;

use super::masking::mask;

/// A quotation is cut at the last token that ends within this many characters.
pub(super) const LONGEST: usize = 400;

/// A trained model gives every word some weight. Only this many are marked, and none under this
/// share of the strongest.
const MARKED: usize = 6;
const WEAKEST: f64 = 0.2;

/// A token or a mask, with the index of its contribution.
struct Part<'a> {
    is_spaced: bool,
    text: &'a str,
    contribution: Option<usize>,
}

/// The text on one line, with its entities decoded, and cut if it is long.
pub(super) fn shown(text: &str, is_masked: bool) -> String {
    pieces(text, is_masked, &[]).into_iter().map(|piece| piece.text).collect()
}

/// The text with its masks, if it needs any.
pub(super) fn masked(text: &str) -> Option<String> {
    Some(shown(text, true)).filter(|masked| *masked != shown(text, false))
}

/// [`shown`], with the strongest contributions apart. They are in text order.
pub(super) fn pieces(text: &str, is_masked: bool, contributions: &[Contribution]) -> Vec<Piece> {
    let tokens = lexed(text);
    let tokens: Vec<Token<'_>> = tokens.iter().collect();
    let parts = parts(text, &tokens, is_masked, contributions);

    let size = |index: usize| contributions[index].weight.abs();
    let mut marked: Vec<usize> = parts.iter().filter_map(|part| part.contribution).collect();
    marked.dedup();
    marked.retain(|&index| size(index).is_normal());
    marked.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    marked.truncate(MARKED);
    let strongest = marked.first().map_or(1.0, |&index| size(index));
    marked.retain(|&index| size(index) >= WEAKEST * strongest);

    let (mut pieces, mut last) = (Vec::<Piece>::new(), None);
    let mut push = |text: &str, own: Option<usize>, last: &mut Option<usize>| {
        match pieces.last_mut().filter(|_| own == *last) {
            Some(piece) => piece.text.push_str(text),
            None => {
                let weight = own.map_or(0.0, |index| contributions[index].weight / strongest);
                pieces.push(Piece {
                    text: text.to_owned(),
                    weight: (weight * 100.0).round() / 100.0,
                });
            }
        }
        *last = own;
    };
    for part in parts {
        let own = part.contribution.filter(|index| marked.contains(index));
        if part.is_spaced {
            push(" ", own.filter(|_| own == last), &mut last);
        }
        push(part.text, own, &mut last);
    }
    pieces
}

fn parts<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    is_masked: bool,
    contributions: &[Contribution],
) -> Vec<Part<'a>> {
    let (mut parts, mut index, mut room) = (Vec::new(), 0, LONGEST);
    while let Some(token) = tokens.get(index) {
        let is_spaced = index > 0 && tokens[index - 1].span.end < token.span.start;
        let original = &text[token.span.clone()];
        let is_tidy = !original.contains(|letter: char| letter == '&' || letter.is_control());
        let mask = is_masked.then(|| mask(&tokens[index..])).flatten();
        let (text, length) = mask.unwrap_or((if is_tidy { original } else { token.form }, 1));
        let next = contributions.partition_point(|earlier| earlier.span.end <= token.span.start);
        let is_weighed = contributions.get(next).is_some_and(|own| own.span.start < token.span.end);
        let contribution = (is_weighed && mask.is_none()).then_some(next);
        room = room.saturating_sub(is_spaced.into());
        if let Some((limit, _)) = text.char_indices().nth(room) {
            let head = parts.is_empty().then(|| &text[..limit]);
            let end = head.into_iter().chain(["…"]);
            parts.extend(end.map(|text| Part { is_spaced: false, text, contribution: None }));
            break;
        }
        room -= text.chars().count();
        parts.push(Part { is_spaced, text, contribution });
        index += length;
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn for_display(text: &str) -> String {
        shown(text, true)
    }

    #[test]
    fn deciding_words_are_marked_in_the_masked_text() {
        let text = "@Amna_K پانی &amp; we are fed up 😡 but fine";
        let weigh = |word: &str, weight| {
            let start = text.find(word).unwrap();
            Contribution { span: start..start + word.len(), weight }
        };
        let weights =
            [weigh("@Amna_K", 9.0), weigh("fed up", -2.0), weigh("😡", -4.0), weigh("fine", 0.1)];
        let pieces = pieces(text, true, &weights);
        assert_eq!(
            pieces.iter().map(|piece| (piece.text.as_str(), piece.weight)).collect::<Vec<_>>(),
            [
                ("@user پانی & we are ", 0.0),
                ("fed up", -0.5),
                (" ", 0.0),
                ("😡", -1.0),
                (" but fine", 0.0)
            ]
        );
    }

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
            ("9876543210,9876543211 or 9876543210/9876543211", "[phone] or [phone]"),
            ("0300 5550100 0321 5550199 or 0300-5550100/0321-5550199", "[phone] or [phone]"),
            (r"by @amna.khan.99, u/Some\_User and @bob.", "by @user, @user and @user."),
            ("mail o'brien@example.org now", "mail @user now"),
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

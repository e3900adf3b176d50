//! HTML entities, escaped once or many times.

use html_escape::NAMED_ENTITIES;

const LONGEST_NAME: usize = 32;

/// The character and length of the entity at the start of `text`.
pub(super) fn decode(text: &str) -> Option<(char, usize)> {
    let escaped = text.strip_prefix('&')?;
    let mut rest = escaped;
    while rest.get(..4).is_some_and(|name| name.eq_ignore_ascii_case("amp;")) {
        rest = &rest[4..];
    }
    let prefix = text.len() - rest.len();
    match body(rest) {
        Some((found, length)) => Some((found, prefix + length)),
        None => (rest.len() < escaped.len()).then_some(('&', prefix)),
    }
}

/// Reads `name;`, `#39;` or `#x27;`.
fn body(text: &str) -> Option<(char, usize)> {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
    let length = text.bytes().take(LONGEST_NAME).take_while(in_name).count();
    let (name, rest) = text.split_at(length);
    rest.strip_prefix(';')?;
    let found = if let Some(number) = name.strip_prefix('#') {
        let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
        char::from_u32(u32::from_str_radix(digits, radix).ok()?)
            .unwrap_or(char::REPLACEMENT_CHARACTER)
    } else {
        let index = NAMED_ENTITIES.binary_search_by_key(&name.as_bytes(), |entry| entry.0).ok()?;
        NAMED_ENTITIES[index].1.chars().next()?
    };
    Some((found, length + 1))
}

//! Faces made of punctuation.

use super::bytes_end;

/// Faces that are not eyes, a nose and a mouth. Each comes before any that it starts with.
const FIXED: [&str; 17] = [
    "</3", "<3", "^_^", "^-^", "^.^", "-_-", "-.-", ">.<", ">_<", "o_o", "o.o", "0_o", "o_0",
    "t_t", ";_;", "\\o/", "xd",
];

/// The end of the face that starts at `at`, if one does.
pub(super) fn end(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let before = at.checked_sub(1).map_or(b' ', |previous| bytes[previous]);
    match bytes[at] {
        b':' | b';' | b'=' | b'>' => upright(bytes, at, before).or_else(|| fixed(text, at, before)),
        b'(' | b')' => mirrored(bytes, at, before),
        b'<' | b'^' | b'-' | b'o' | b'0' | b't' | b'\\' | b'x' => fixed(text, at, before),
        _ => None,
    }
}

/// `:)`, `>:-(((`, `:'(`, `:d`.
fn upright(bytes: &[u8], at: usize, before: u8) -> Option<usize> {
    let skip =
        |at: usize, any: &[u8]| at + usize::from(bytes.get(at).is_some_and(|b| any.contains(b)));
    let eyes = skip(at, b">");
    if skip(eyes, b":;=") == eyes {
        return None;
    }
    let mouth = skip(skip(eyes + 1, b"'"), b"-^");
    let shape = *bytes.get(mouth)?;
    let end = bytes_end(bytes, mouth, |byte| byte == shape);
    let after = bytes.get(end).copied().unwrap_or(b' ');
    let (touches_before, touches_after) =
        (before.is_ascii_alphanumeric(), after.is_ascii_alphanumeric());
    let is_face = match shape {
        b')' => true,
        // Not `note:(see below)`.
        b'(' => !(after.is_ascii_digit() || (touches_before && touches_after)),
        // Not `=/=`, `file://`, `price:$5` or Markdown's `**note:**`.
        b'/' if after == b'=' => false,
        b'/' | b'\\' => !touches_after && (!touches_before || (end == mouth + 1 && after <= b' ')),
        b'[' | b']' | b'{' | b'}' | b'|' | b'*' | b'$' | b'@' | b'<' | b'>' | b'&' => {
            before <= b' ' && !touches_after && (bytes[eyes], shape) != (b'=', b'>')
        }
        // Not `type:o` or `10:3`. A grin may touch its word, as in `thanks:d`.
        b'd' | b'p' => !touches_after && (!touches_before || bytes[eyes] == b':'),
        b'o' | b's' | b'c' | b'l' | b'3' => !touches_before && !touches_after,
        _ => false,
    };
    is_face.then_some(end)
}

/// `(:` and `)-:`, which count only on their own, unlike the end of `(see below):`.
fn mirrored(bytes: &[u8], at: usize, before: u8) -> Option<usize> {
    if before > b' ' {
        return None;
    }
    let mouth_end = bytes_end(bytes, at, |byte| byte == bytes[at]);
    let length = match bytes[mouth_end..] {
        [b':' | b';' | b'=', ..] => 1,
        [b'-' | b'\'', b':' | b';', ..] => 2,
        _ => return None,
    };
    let end = mouth_end + length;
    bytes.get(end).is_none_or(|&after| after <= b' ' || b".,!".contains(&after)).then_some(end)
}

fn fixed(text: &str, at: usize, before: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let face = FIXED
        .iter()
        .map(|face| face.as_bytes())
        .find(|face| face[0] == bytes[at] && bytes[at..].starts_with(face))?;
    let last = *face.last()?;
    let end = bytes_end(bytes, at + face.len(), |byte| byte == last);
    // `p<3`, with a letter before it, cannot be told from `you<3`; `2<3`, `<30` and `<3.5` can.
    let is_number = before.is_ascii_digit()
        || matches!(bytes[end..], [b'%', ..] | [b'.' | b',', b'0'..=b'9', ..]);
    (!is_number && !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric)).then_some(end)
}

//! The lexer's first pass: a normalised copy of the text, and the way back to the original.

mod character;
mod entity;
mod mojibake;
mod urdu;

/// Where a folded text and its original do not line up byte for byte. Most posts have no such place.
#[derive(Debug, Default)]
pub(crate) struct Alignment {
    /// Matching offsets in the folded and the original text, just after each such place.
    anchors: Vec<(usize, usize)>,
}

impl Alignment {
    pub(crate) fn is_identity(&self) -> bool {
        self.anchors.is_empty()
    }

    /// A function from offsets in the folded text, asked in rising order, to offsets in `original`.
    /// Characters that folding dropped go with what stands before them.
    pub(crate) fn cursor<'a>(&'a self, original: &'a str) -> impl FnMut(usize) -> usize + 'a {
        let mut anchors = self.anchors.iter().copied();
        let mut next_anchor = move || anchors.next().unwrap_or((usize::MAX, original.len()));
        let (mut behind, mut ahead) = ((0, 0), next_anchor());
        move |offset| {
            while ahead.0 <= offset {
                (behind, ahead) = (ahead, next_anchor());
            }
            // The limit and the rounding matter only inside a character that folded to several.
            let found = (behind.1 + offset - behind.0).min(ahead.1);
            if original.is_char_boundary(found) {
                found
            } else {
                original.ceil_char_boundary(found)
            }
        }
    }
}

/// Writes the normalised, lower-case copy of `text` into the empty string `folded`.
pub(crate) fn fold(text: &str, folded: &mut String) -> Alignment {
    let mut alignment = Alignment::default();
    folded.reserve(text.len());
    let mut rest = text;
    loop {
        let ascii = plain_length(rest.as_bytes());
        let (plain, special) = rest.split_at(ascii + urdu::plain_length(&rest.as_bytes()[ascii..]));
        folded.push_str(plain);
        let Some((found, length)) = read_character(special) else { break };
        let before = folded.len();
        character::push_folded(found, folded);
        rest = &special[length..];
        let is_one_for_one = folded.len() == before + length
            && folded.chars().next_back().is_some_and(|last| last.len_utf8() == length);
        if !is_one_for_one {
            alignment.anchors.push((folded.len(), text.len() - rest.len()));
        }
    }
    folded.make_ascii_lowercase();
    alignment
}

const fn is_plain_ascii(byte: u8) -> bool {
    byte.is_ascii() & (byte != b'&') & (byte != b'`')
}

/// The number of leading bytes that need no more than lower-casing.
fn plain_length(bytes: &[u8]) -> usize {
    let is_special = |byte: &u8| !is_plain_ascii(*byte);
    // With no early exit inside a chunk, the compiler tests its 16 bytes at once.
    let is_plain =
        |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, byte| any | is_special(byte));
    let skipped = 16 * bytes.as_chunks().0.iter().take_while(is_plain).count();
    bytes[skipped..].iter().position(is_special).map_or(bytes.len(), |offset| skipped + offset)
}

/// The character that the start of `text` stands for, and the bytes that spell it.
fn read_character(text: &str) -> Option<(char, usize)> {
    let first = text.chars().next()?;
    let decoded = if first == '&' { entity::decode(text) } else { mojibake::repair(text) };
    let (found, length) = decoded.unwrap_or((first, first.len_utf8()));
    Some((mojibake::control_as_punctuation(found), length))
}

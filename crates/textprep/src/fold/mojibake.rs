//! Text that was once read in the wrong encoding: `isnâ€™t`, `isn‚Äôt`, `isnÂ\u{92}t`.

use std::sync::LazyLock;

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use hashbrown::HashMap;

/// The upper half of a one-byte encoding, in both directions.
struct CodePage {
    characters: Vec<char>,
    bytes: HashMap<char, u8>,
    /// The UTF-8 lead bytes that are repaired. The others are left out because they occur in sound
    /// text: `café…”` and `l’été` are both valid UTF-8 once encoded.
    is_lead: fn(u8) -> bool,
}

static WINDOWS: LazyLock<CodePage> = LazyLock::new(|| {
    let is_lead = |byte| matches!(byte, 0xC2 | 0xC3 | 0xC5 | 0xD8..=0xDB | 0xE2 | 0xEF | 0xF0);
    let mut page = CodePage::new(WINDOWS_1252, is_lead);
    // Latin-1 differs only in reading these bytes as controls.
    page.bytes.extend((0x80..=0x9F).map(|byte| (char::from(byte), byte)));
    page
});

static MAC: LazyLock<CodePage> = LazyLock::new(|| {
    CodePage::new(MACINTOSH, |byte| matches!(byte, 0xC2..=0xC5 | 0xD8..=0xDB | 0xE0..=0xF4))
});

impl CodePage {
    fn new(encoding: &'static Encoding, is_lead: fn(u8) -> bool) -> Self {
        let upper_half: Vec<u8> = (0x80..=0xFF).collect();
        let characters: Vec<char> =
            encoding.decode_without_bom_handling(&upper_half).0.chars().collect();
        let bytes = characters.iter().copied().zip(upper_half).collect();
        Self { characters, bytes, is_lead }
    }

    fn repair(&self, text: &str) -> Option<(char, usize)> {
        let mut characters = text.chars();
        let mut next_byte = || self.bytes.get(&characters.next()?).copied();
        let lead = next_byte().filter(|&byte| (self.is_lead)(byte))?;
        let mut buffer = [lead; 4];
        let sequence = buffer.get_mut(..lead.leading_ones() as usize)?;
        for byte in sequence.iter_mut().skip(1) {
            *byte = next_byte()?;
        }
        let found = str::from_utf8(sequence).ok()?.chars().next()?;
        Some((found, text.len() - characters.as_str().len()))
    }
}

/// The character whose UTF-8 bytes, misread, give the start of `text`, and the length of that start.
pub(super) fn repair(text: &str) -> Option<(char, usize)> {
    // Neither encoding has Arabic letters, so Urdu is spared the look-ups.
    if text.starts_with(|first| ('\u{600}'..='\u{6FF}').contains(&first)) {
        return None;
    }
    WINDOWS.repair(text).or_else(|| MAC.repair(text)).or_else(|| {
        // A misread no-break space, after something made the second half a plain space.
        text.starts_with("Â ").then_some((' ', "Â ".len()))
    })
}

/// Reads a C1 control as the Windows-1252 character with the same byte.
pub(super) fn control_as_punctuation(found: char) -> char {
    match found {
        '\u{80}'..='\u{9F}' => WINDOWS.characters[found as usize - 0x80],
        _ => found,
    }
}

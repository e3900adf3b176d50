//! The normal form of one character.

use std::iter::once;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use crate::scan::is_emoji;

const JOINER: char = '\u{200D}';
const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";

/// Appends the normal form of `found`, which may be empty or merge with the character before it.
pub(super) fn push_folded(found: char, folded: &mut String) {
    match found {
        '\0'..='\x7F' | '\u{600}'..='\u{6FF}' | '´' | '…' | '\u{2010}'..='\u{201F}' => {
            push_plain(found, folded);
        }
        // Unicode reads these two shapes as Arabic heh, but Urdu writers mean the two-eyed one.
        '\u{FEEB}' | '\u{FEEC}' => folded.push('ھ'),
        JOINER if folded.ends_with(is_emoji) => folded.push(JOINER),
        // Japanese input methods spelled one of 2020's commonest hashtags `#COVIDー19`.
        'ー' if folded.ends_with(|last: char| last.is_ascii_alphabetic()) => folded.push('-'),
        _ if let Some(letter) = decorated_letter(found) => folded.push(letter),
        _ if is_emoji(found) => folded.push(found),
        _ => push_compatible(found, folded),
    }
}

/// The letters of "fancy text" that NFKC leaves alone.
fn decorated_letter(found: char) -> Option<char> {
    let index = match found {
        '🅐'..='🅩' => found as usize - '🅐' as usize,
        '🅰'..='🆉' => found as usize - '🅰' as usize,
        'ɢ'..='ʟ' | 'ᴀ'..='ᴢ' | 'ꜰ'..='ꞯ' => {
            SMALL_CAPITALS.chars().position(|c| c == found)?
        }
        _ => return None,
    };
    ('a'..='z').nth(index)
}

/// NFKC and lower case, except where one symbol would become several tokens or join the word before
/// it, as `½` and `™` would.
fn push_compatible(found: char, folded: &mut String) {
    let pieces = || once(found).nfkc();
    let is_ligature = || found.is_alphabetic() && !pieces().any(|piece| piece == ' ');
    if pieces().nth(1).is_none() || is_ligature() {
        pieces().flat_map(char::to_lowercase).for_each(|piece| push_plain(piece, folded));
    } else {
        folded.push(if found.is_alphabetic() { ' ' } else { found });
    }
}

/// Folds what NFKC keeps apart and writers do not.
fn push_plain(found: char, folded: &mut String) {
    let plain = match found {
        '`' | '´' | '‘' | '’' | '‛' | 'ʼ' | '′' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        '\u{2010}'..='\u{2013}' | '−' => '-',
        'ß' => return folded.push_str("ss"),
        'ς' => 'σ',

        'ي' | 'ى' | 'ې' => 'ی',
        'ك' | 'ڪ' => 'ک',
        'ه' | 'ۀ' | 'ۂ' | 'ە' => 'ہ',
        'ة' => 'ۃ',
        'أ' | 'إ' | 'ٱ' => 'ا',
        'ۓ' => return folded.push_str("ئے"),
        '۔' => '.',
        '،' | '٬' => ',',
        '٫' => '.',
        '؛' => ';',
        '؟' => '?',
        '٪' => '%',
        '٠'..='٩' | '۰'..='۹' => char::from(b'0' + (found as u8 & 0xF)),
        '\u{653}' | '\u{654}' => return merge_madda_or_hamza(found, folded),
        '\u{300}'..='\u{36F}' => return merge_accent(found, folded),
        _ if is_dropped(found) => return,
        _ if found.is_whitespace() && !found.is_ascii() => ' ',
        _ if merge(found, folded) => return,
        _ => found,
    };
    folded.push(plain);
}

/// Arabic-script vowel marks, honorifics and tatweel; zero-width and direction marks; selectors.
fn is_dropped(found: char) -> bool {
    matches!(found,
        '\u{610}'..='\u{61A}' | '\u{61C}' | '\u{640}' | '\u{64B}'..='\u{65F}' | '\u{670}'
        | '\u{6D6}'..='\u{6ED}'
        | '\u{AD}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}')
}

/// Joins the mark to the letter before it where Urdu has such a letter, and otherwise drops it.
fn merge_madda_or_hamza(mark: char, folded: &mut String) {
    let merged = match (folded.chars().next_back(), mark) {
        (Some('ا'), '\u{653}') => "آ",
        (Some('و'), '\u{654}') => "ؤ",
        (Some('ی'), '\u{654}') => "ئ",
        (Some('ے'), '\u{654}') => "ئے",
        _ => return,
    };
    folded.pop();
    folded.push_str(merged);
}

/// An accent that makes no letter, such as a strike-through, is decoration and is dropped.
fn merge_accent(accent: char, folded: &mut String) {
    if folded.ends_with(char::is_alphabetic) {
        merge(accent, folded);
    }
}

/// Replaces the last character by its composition with `next`, if there is one.
fn merge(next: char, folded: &mut String) -> bool {
    if next.is_ascii() || ('\u{600}'..='\u{6FF}').contains(&next) {
        return false;
    }
    let last = folded.chars().next_back().map(|last| last.to_ascii_lowercase());
    let Some(merged) = last.and_then(|last| compose(last, next)) else { return false };
    folded.pop();
    folded.push(merged);
    true
}

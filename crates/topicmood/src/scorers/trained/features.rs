//! The features of a post. The retraining program compiles this same file, and any change to it
//! calls for retraining.

use std::collections::BTreeSet;
use std::ops::Range;

use topicmood_core::TokenKind;
use topicmood_lexicon_sentiment::WordInContext;
use topicmood_textprep::stem;

/// A longer post is judged as an average stretch of this many words, since the training posts are
/// short and evidence that grew with length would make every long comment extreme.
const LONGEST: f32 = 32.0;
/// Added to a post's length, so that a word alone does not count for too much.
const PADDING: f32 = 2.0;
/// No word is longer, and what is gets no n-grams.
pub(super) const MOST_LETTERS: usize = 40;
pub(super) const MOST_GRAMS: usize = 3 * MOST_LETTERS;
pub(super) const TOTALS: usize = 10;
/// These mark a post as being about health wherever they stand in a word: `#indiafightscorona`.
/// None may have over eight letters.
const HEALTH_ROOTS: [&str; 3] = ["covid", "corona", "lockdown"];

/// The hash that names a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

impl Key {
    const CLAUSE_EDGE: Self = Self(1);
    const NEGATED: Self = Self(2);
    const HEALTH: Self = Self(3);
    const STEM: Self = Self(4);
    const GRAM: Self = Self(5);
    const TOTAL: Self = Self(6);
    /// The feature that every post has.
    pub(super) const BIAS: Self = Self(7);
    /// The feature that grows from 0 to 1 as a post outgrows the training posts.
    pub(super) const LONG: Self = Self(8);
    /// These stand for any word to which VADER gives such a valence.
    const PLEASANT: Self = Self(9);
    const UNPLEASANT: Self = Self(10);
    const TURN: Self = Self(11);

    /// The features of a whole post.
    pub(super) fn totals() -> [Self; TOTALS] {
        std::array::from_fn(|number| match number {
            8 => Self::BIAS,
            9 => Self::LONG,
            _ => Self::TOTAL.and(Self(number as u64)),
        })
    }

    /// FNV-1a.
    pub(super) fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        bytes.into_iter().fold(Self(0xCBF2_9CE4_8422_2325), Self::followed_by)
    }

    fn followed_by(self, byte: u8) -> Self {
        Self((self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
    }

    fn and(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29) ^ other.0)
    }

    pub(super) fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { self.and(Self::NEGATED) } else { self }
    }

    /// The twin that adds to this feature in posts about health.
    pub(super) fn in_health(self) -> Self {
        self.and(Self::HEALTH)
    }

    pub(super) fn slot(self, slots: usize) -> usize {
        self.id() as usize % slots
    }

    /// Its key in a table of weights.
    pub(super) fn id(self) -> u32 {
        ((self.0 ^ self.0 >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as u32
    }
}

/// A word, a face or a telling mark, as the models tell them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term<'a> {
    pub(super) form: &'a str,
    pub(super) is_negated: bool,
}

impl Term<'_> {
    /// Its bytes with no apostrophe, and no character more than twice in a row.
    fn letters(self) -> impl Iterator<Item = u8> {
        let mut last = [0; 2];
        self.form.bytes().filter(move |&byte| {
            let is_kept = byte != b'\'' && !(byte.is_ascii() && last == [byte; 2]);
            last = [last[1], byte];
            is_kept
        })
    }

    pub(super) fn key(self) -> Key {
        Key::of(self.letters()).negated_if(self.is_negated)
    }

    pub(super) fn stem_key(self) -> Key {
        let key =
            |word: &str| Key::STEM.and(Key::of(stem(word).bytes())).negated_if(self.is_negated);
        if self.form.len() <= MOST_LETTERS && self.letters().count() == self.form.len() {
            return key(self.form);
        }
        key(&String::from_utf8_lossy(&Vec::from_iter(self.letters().take(MOST_LETTERS))))
    }

    /// Each run of three to five letters, ends included. A negated word has none, as they would
    /// speak for its plain sense.
    #[inline]
    pub(super) fn grams(self, room: &mut [Key; MOST_GRAMS]) -> Grams<'_> {
        let (mut marked, mut length) = ([b'>'; MOST_LETTERS + 4], 2);
        let mut is_word = !self.is_negated && self.form.len() <= MOST_LETTERS;
        marked[0] = b'<';
        for letter in self.letters().take(MOST_LETTERS) {
            is_word &= letter.is_ascii_lowercase();
            marked[length - 1] = letter;
            length += 1;
        }
        let counts = [3, 4, 5].map(|size| usize::from(is_word) * (length + 1).saturating_sub(size));
        // The runs of each length follow those of the one before, and a run's hash leads to that of
        // the next longer. Those that pass the end are written first, and then written over.
        for start in (0..counts[0]).rev() {
            let three = Key::of(marked[start..start + 3].iter().copied());
            let four = three.followed_by(marked[start + 3]);
            room[counts[0] + counts[1] + start] =
                Key::GRAM.and(four.followed_by(marked[start + 4]));
            room[counts[0] + start] = Key::GRAM.and(four);
            room[start] = Key::GRAM.and(three);
        }
        let keys = &room[..counts.iter().sum()];
        Grams { keys, value: (keys.len() as f32).sqrt().recip() }
    }
}

/// The n-grams of a word.
pub(super) struct Grams<'a> {
    pub(super) keys: &'a [Key],
    /// The value of each.
    pub(super) value: f32,
}

/// Sizes of VADER's valences: the positive and the negative, and then those of faces and phrases
/// alone, which no list of single words speaks for.
pub(super) type Valences = [f32; 4];

/// A term in its place.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub(super) term: Term<'a>,
    pub(super) key: Key,
    pub(super) span: Range<usize>,
    pub(super) valences: Valences,
}

/// A feature of two things in a row: words, the signs of their valences, or a clause's edges.
#[derive(Debug)]
pub(super) struct Pair {
    pub(super) key: Key,
    /// The places of the words that it speaks of, which may be the same one.
    pub(super) sharers: [usize; 2],
}

/// Makes the pairs of a post from its words, in order.
struct Pairing {
    pairs: Vec<Pair>,
    /// The place, key and sign of the word before, if it is in this clause.
    previous: Option<(usize, Key, Option<Key>)>,
    /// The place and sign of the last word that had a valence.
    last_rated: Option<(usize, Key)>,
}

impl Pairing {
    #[inline]
    fn push(&mut self, key: Key, sharers: [usize; 2]) {
        self.pairs.push(Pair { key, sharers });
    }

    #[inline]
    fn add_word(&mut self, at: usize, key: Key, valence: f64) {
        let sign =
            (valence != 0.0).then_some(if valence > 0.0 { Key::PLEASANT } else { Key::UNPLEASANT });
        let (before, previous, previous_sign) =
            self.previous.replace((at, key, sign)).unwrap_or((at, Key::CLAUSE_EDGE, None));
        // Pairs learn that a repeat adds less than the first use, which over a long run would cancel
        // the word.
        if previous == key {
            return;
        }
        self.push(previous.and(key), [before, at]);
        if let Some(previous_sign) = previous_sign {
            self.push(previous_sign.and(key), [before; 2]);
        }
        if let Some(sign) = sign {
            self.push(previous.and(sign), [at; 2]);
            let last = self.last_rated.replace((at, sign)).map_or(Key::CLAUSE_EDGE, |last| last.1);
            self.push(Key::TURN.and(last).and(sign), [at; 2]);
        }
    }

    fn end_clause(&mut self) {
        if let Some((at, key, _)) = self.previous.take() {
            self.push(key.and(Key::CLAUSE_EDGE), [at; 2]);
        }
    }

    fn finish(mut self) -> Vec<Pair> {
        self.end_clause();
        if let Some((at, sign)) = self.last_rated {
            self.push(Key::TURN.and(sign).and(Key::CLAUSE_EDGE), [at; 2]);
        }
        self.pairs
    }
}

/// The features of a post.
#[derive(Debug)]
pub(super) struct Post<'a> {
    pub(super) words: Vec<Word<'a>>,
    pub(super) pairs: Vec<Pair>,
    pub(super) is_about_health: bool,
    /// The value of each word and pair.
    pub(super) scale: f32,
    /// The share of the post that counts: below 1 only in a long one.
    pub(super) dilution: f32,
    valences: Valences,
}

/// The words that mark a post as being about health.
pub(super) struct HealthWords {
    keys: BTreeSet<Key>,
    /// Whether any key has this slot. There are enough that nearly every word finds its own empty.
    slots: [bool; 4096],
}

impl HealthWords {
    pub(super) fn new() -> Self {
        let key = |form| Term { form, is_negated: false }.key();
        let keys = topicmood_builtin_models::health_words().map(key).collect();
        let mut words = Self { keys, slots: [false; _] };
        for key in &words.keys {
            words.slots[key.slot(words.slots.len())] = true;
        }
        words
    }

    /// A word's plain key, and whether it is one of these or holds a root. It takes one pass over
    /// the letters, of which the last eight are kept in a number.
    #[inline]
    fn read(&self, form: &str) -> (Key, bool) {
        let (mut last, mut has_root) = (0_u64, false);
        let key = Key::of(Term { form, is_negated: false }.letters().inspect(|&letter| {
            last = last << 8 | u64::from(letter);
            for root in HEALTH_ROOTS {
                let packed = root.bytes().fold(0, |packed, byte| packed << 8 | u64::from(byte));
                has_root |= last & u64::MAX >> (64 - 8 * root.len()) == packed;
            }
        }));
        (key, has_root || (self.slots[key.slot(self.slots.len())] && self.keys.contains(&key)))
    }
}

impl<'a> Post<'a> {
    pub(super) fn new(read: Vec<WordInContext<'a>>, health_words: &HealthWords) -> Self {
        let mut words = Vec::with_capacity(read.len());
        let pairs = Vec::with_capacity(read.len() * 2);
        let mut pairing = Pairing { pairs, previous: None, last_rated: None };
        let (mut valences, mut is_about_health) = ([0.0; 4], false);
        for word in read {
            let Some(form) = plain_form(&word) else {
                if matches!(word.token.form, "." | "," | ";" | ":") {
                    pairing.end_clause();
                }
                continue;
            };
            let ((plain, is_health_word), own) = (health_words.read(form), valences_of(&word));
            is_about_health |= word.is_clinical || is_health_word;
            valences = std::array::from_fn(|kind| valences[kind] + own[kind]);
            pairing.add_word(words.len(), plain, word.valence);
            words.push(Word {
                term: Term { form, is_negated: word.is_negated },
                key: plain.negated_if(word.is_negated),
                span: word.token.span,
                valences: own,
            });
        }
        let length = words.len() as f32 + PADDING;
        let dilution = (LONGEST / length).min(1.0);
        let (pairs, scale) = (pairing.finish(), (dilution / length).sqrt());
        Self { words, pairs, is_about_health, scale, dilution, valences }
    }

    /// The values of [`Key::totals`], from VADER's valences less those that are left out.
    #[inline]
    pub(super) fn totals(&self, left_out: Valences) -> [f32; TOTALS] {
        let [positive, negative, positive_signs, negative_signs] =
            std::array::from_fn(|kind| self.valences[kind] - left_out[kind]);
        let squash = |sum: f32| sum * self.dilution / ((sum * self.dilution).powi(2) + 15.0).sqrt();
        [
            positive * self.scale / 2.0,
            negative * self.scale / 2.0,
            squash(positive_signs) * 2.0,
            squash(negative_signs) * 2.0,
            squash(positive),
            squash(negative),
            squash(positive - negative),
            squash(positive - negative).abs(),
            1.0,
            1.0 - self.dilution,
        ]
    }
}

fn valences_of(word: &WordInContext) -> Valences {
    let [positive, negative] = [word.valence, -word.valence].map(|size| size.max(0.0) as f32);
    let is_sign =
        word.is_in_phrase || matches!(word.token.kind, TokenKind::Emoji | TokenKind::Emoticon);
    [positive, negative, positive * f32::from(is_sign), negative * f32::from(is_sign)]
}

/// `None` for a token that says nothing of feeling. Forms that start with `~` stand for a class.
fn plain_form<'a>(word: &WordInContext<'a>) -> Option<&'a str> {
    let form = word.token.form;
    Some(match (word.token.kind, form) {
        (_, "positive") if word.is_clinical => "~positive",
        (_, "negative") if word.is_clinical => "~negative",
        _ if word.is_clinical => "~ruled-out",
        (TokenKind::Link | TokenKind::Mention, _) => return None,
        (TokenKind::Number, _) => "~number",
        // The first character is the emoji without its skin tone or sex.
        (TokenKind::Emoji, _) => form.get(..form.ceil_char_boundary(1))?,
        (TokenKind::Punctuation, _) => match (form.contains('!'), form.contains('?')) {
            _ if word.valence != 0.0 => "~face",
            (true, false) => {
                if form.len() > 1 {
                    "!!"
                } else {
                    "!"
                }
            }
            (_, true) => {
                if form.len() > 1 {
                    "?!"
                } else {
                    "?"
                }
            }
            _ if form.starts_with("..") || form == "…" => "…",
            _ => return None,
        },
        _ => form,
    })
}

//! Turns English and Urdu posts into tokens with byte spans, terms and a vocabulary.

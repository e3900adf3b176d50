//! English parts of speech and lemmas, with no download.

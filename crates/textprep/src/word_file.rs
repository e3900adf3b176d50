//! The format of the word lists in `data/`.

/// The words of a list. They are separated by white space, and `#` starts a comment line.
pub(crate) fn words(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}

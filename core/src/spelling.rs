//! The words in a name, and whether a list holds one in any letter case.

/// Whether `word` is in `list`, in any letter case.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| is_same_word(listed, word))
}

/// In any letter case. Nearly every word is turned away by its length and first letter, without a call.
#[inline(always)]
pub fn is_same_word(left: &str, right: &str) -> bool {
    const CASE_BIT: u8 = 0x20;
    let (left, right) = (left.as_bytes(), right.as_bytes());
    left.len() == right.len()
        && (left.is_empty() || left[0] | CASE_BIT == right[0] | CASE_BIT && left.eq_ignore_ascii_case(right))
}

/// The words of a name, parted at signs, digits and the humps of camel case.
pub fn name_words(name: &str) -> impl Iterator<Item = &str> {
    let bytes = name.as_bytes();
    let runs = bytes.chunk_by(|left, right| {
        left.is_ascii_alphabetic() == right.is_ascii_alphabetic()
            && !(left.is_ascii_lowercase() && right.is_ascii_uppercase())
    });
    runs.filter(|run| run[0].is_ascii_alphabetic()).filter_map(|run| std::str::from_utf8(run).ok())
}

pub fn has_word(name: &str, words: &[&str]) -> bool {
    name_words(name).any(|word| is_one_of(word, words))
}

/// The words of a name in code, parted at signs and at the humps of camel case. Digits stay with their word.
pub fn name_parts(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    let runs = name.as_bytes().chunk_by(|left, right| {
        left.is_ascii_alphanumeric()
            && right.is_ascii_alphanumeric()
            && (left.is_ascii_uppercase() || !right.is_ascii_uppercase())
    });
    runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok())
}

//! Counts prose in letters, so that every script counts, and tells it from filler.

use crate::collections::Set;
use crate::rubric::{Edition, Term};

const VARIED_WORDS: usize = 24;
const MOST_REPEATS: usize = 4;
const LEAST_DISTINCT_LETTERS: usize = 5;
const DUMMY_WORDS: &[&str] = &["lorem", "ipsum", "dolor", "amet"];

pub const TERMS: &[Term] = &[
    Term::List("fenced directives that hold prose", super::markdown::PROSE_DIRECTIVES),
    Term::Since(
        Edition::V1_1,
        &[
            Term::Rule("From v1.1, filler is not prose."),
            Term::Number("distinct words that no filler has", VARIED_WORDS as u64),
            Term::Number("most times that prose with fewer repeats each word, on average", MOST_REPEATS as u64),
            Term::Number("least distinct letters of prose", LEAST_DISTINCT_LETTERS as u64),
            Term::List("words that together open dummy text", DUMMY_WORDS),
        ],
    ),
];

/// Any character beyond ASCII counts unless it lies in a block of signs or symbols. Unicode's own
/// tables would tie a verdict to the compiler's version of them.
pub fn is_letter(character: char) -> bool {
    match u32::from(character) {
        0..=0x7f => character.is_ascii_alphabetic(),
        0x80..=0xbf | 0xd7 | 0xf7 | 0x300..=0x36f | 0x2000..=0x2bff | 0x2e00..=0x2e7f | 0x3000..=0x303f => false,
        0xe000..=0xf8ff | 0xfe00..=0xfe6f | 0xfeff..=0xff20 | 0xfff0..=0xffff | 0x1f000..=0x1ffff | 0xe0000.. => false,
        _ => true,
    }
}

pub fn letters(text: &str) -> u32 {
    if text.is_ascii() {
        text.bytes().map(|byte| u32::from(byte.is_ascii_alphabetic())).sum()
    } else {
        text.chars().filter(|&character| is_letter(character)).count() as u32
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_letter(character)).filter(|word| !word.is_empty())
}

#[derive(Default)]
pub struct Prose {
    pub letters: u32,
    /// The first distinct words, and how many words it took to meet them.
    opening: Vec<String>,
    opening_length: usize,
}

impl Prose {
    pub fn add(&mut self, text: &str) {
        self.letters += letters(text);
        let mut words = words(text);
        while self.opening.len() < VARIED_WORDS
            && let Some(word) = words.next()
        {
            self.opening_length += 1;
            if !self.opening.iter().any(|seen| seen.eq_ignore_ascii_case(word)) {
                self.opening.push(word.to_ascii_lowercase());
            }
        }
    }

    pub fn is_filler(&self) -> bool {
        let mut distinct_letters = Set::default();
        let mut letters = self.opening.iter().flat_map(|word| word.chars());
        let has_variety =
            letters.any(|letter| distinct_letters.insert(letter) && distinct_letters.len() >= LEAST_DISTINCT_LETTERS);
        let is_repetitive =
            self.opening.len() < VARIED_WORDS && self.opening_length > self.opening.len() * MOST_REPEATS;
        let is_dummy =
            DUMMY_WORDS.iter().all(|dummy| self.opening.iter().take(DUMMY_WORDS.len() + 1).any(|word| word == dummy));
        is_repetitive || is_dummy || !has_variety
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_counts_and_no_symbol_does() {
        assert_eq!(letters("Ab 12 → 潮汐、прилив 🌊 ──"), 10);
    }
}

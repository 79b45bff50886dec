//! Finds the few of many wildcard patterns that a text may fit, so that it need not be tried on all.

use crate::collections::Order;

/// Fewer are tried faster than they are looked up.
const LEAST_SIEVED: usize = 200;
const CLUE_BYTES: usize = 3;

/// Each pattern is filed under a clue: a few bytes that stand in every text that fits it.
#[derive(Debug, Clone, Default)]
pub struct Sieve {
    shelves: Vec<Vec<usize>>,
    unfiled: Vec<usize>,
}

impl Sieve {
    pub fn new(patterns: &mut dyn ExactSizeIterator<Item = &[u8]>) -> Self {
        let shelves = vec![Vec::new(); if patterns.len() < LEAST_SIEVED { 0 } else { patterns.len() }];
        let mut sieve = Self { shelves, unfiled: Vec::new() };
        for (place, pattern) in patterns.enumerate() {
            // What follows one of these may stand for something else.
            let plain = pattern.split(|byte| b"[{\\!".contains(byte)).next().unwrap_or_default();
            let shelves = plain.split(|byte| b"*?/".contains(byte)).flat_map(|part| sieve.shelves_for(part));
            match shelves.min_by_key(|&shelf| sieve.shelves[shelf].len()) {
                Some(emptiest) => sieve.shelves[emptiest].push(place),
                None => sieve.unfiled.push(place),
            }
        }
        sieve
    }

    /// The places, in order, of all the patterns that `text` or a part of it fits, and of some others.
    pub fn candidates(&self, text: &str) -> Vec<usize> {
        let (mut places, mut shelves) = (self.unfiled.clone(), self.shelves_for(text.as_bytes()));
        if !shelves.is_empty() {
            shelves.order();
            shelves.dedup();
            shelves.iter().for_each(|&shelf| places.extend(&self.shelves[shelf]));
            places.order();
        }
        places
    }

    fn shelves_for(&self, text: &[u8]) -> Vec<usize> {
        if self.shelves.is_empty() {
            return Vec::new();
        }
        let number = |clue: &[u8]| clue.iter().fold(0, |number, &byte| number * 257 + usize::from(byte));
        text.windows(CLUE_BYTES).map(|clue| number(clue) % self.shelves.len()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_many_patterns_few_are_left_and_none_that_fits_is_lost() {
        let mut patterns: Vec<String> = (0..5000).map(|number| format!("*a{number}*")).collect();
        patterns.extend(["**/src/**", "{src,lib}/*", "[rs]rc/*", "s\\rc/*", "s?c/*", "*"].map(str::to_owned));
        let candidates = Sieve::new(&mut patterns.iter().map(String::as_bytes)).candidates("src/a4321.js");
        assert!(candidates.len() < 100 && candidates.is_sorted(), "{candidates:?}");
        assert!([4, 43, 432, 4321].into_iter().chain(5000..5006).all(|place| candidates.contains(&place)));
    }
}

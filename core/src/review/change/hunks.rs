//! The lines in which two texts differ.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Token};

/// The histogram algorithm gives the hunks that people expect, but may take quadratic time.
const MOST_HISTOGRAM_LINES: u32 = 3000;
/// A line that stands so often on the other side does not show where it belongs.
const LEAST_COMMON_COPIES: u32 = 100;
/// Of the library's quadratic passes.
const MOST_STEPS: u64 = 200_000_000;

/// Lines that were replaced, counted from 1. An empty range starts at the line after its gap.
pub struct Hunk {
    pub before: Range<u32>,
    pub after: Range<u32>,
}

pub fn between(before: &str, after: &str) -> Vec<Hunk> {
    let input = InternedInput::new(before, after);
    let from_one = |lines: Range<u32>| lines.start + 1..lines.end + 1;
    let lines = input.before.len().max(input.after.len()) as u32;
    let is_long = lines > MOST_HISTOGRAM_LINES;
    let (start, old, new) = without_shared_ends(&input.before, &input.after);
    let tokens = input.interner.num_tokens();
    if is_long && (is_monotonous(old, new, tokens) || is_monotonous(new, old, tokens)) {
        let whole = |side: &[Token]| from_one(start..start + side.len() as u32);
        return vec![Hunk { before: whole(old), after: whole(new) }];
    }
    let mut diff = Diff::compute(if is_long { Algorithm::Myers } else { Algorithm::Histogram }, &input);
    // This only slides hunks to where they read best, and may pass over the rest of the file for each.
    if diff.hunks().count() as u64 * u64::from(lines) <= MOST_STEPS {
        diff.postprocess_lines(&input);
    }
    diff.hunks().map(|hunk| Hunk { before: from_one(hunk.before), after: from_one(hunk.after) }).collect()
}

/// How many lines both sides start with, and what each holds from there to the lines that both end with.
fn without_shared_ends<'a>(before: &'a [Token], after: &'a [Token]) -> (u32, &'a [Token], &'a [Token]) {
    let start = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let (before, after) = (&before[start..], &after[start..]);
    let end = before.iter().rev().zip(after.iter().rev()).take_while(|(old, new)| old == new).count();
    (start as u32, &before[..before.len() - end], &after[..after.len() - end])
}

/// From each common line, the library looks back to the last line that shows where it belongs.
fn is_monotonous(side: &[Token], other: &[Token], tokens: u32) -> bool {
    let mut copies = vec![0; tokens as usize];
    other.iter().for_each(|line| copies[line.0 as usize] += 1);
    let (mut run, mut looked_back) = (0, 0);
    for line in side {
        let copies = copies[line.0 as usize];
        run = if (1..LEAST_COMMON_COPIES).contains(&copies) { 0 } else { run + 1 };
        looked_back += if copies == 0 { 0 } else { run };
    }
    looked_back > MOST_STEPS
}

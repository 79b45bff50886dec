//! EVO-04: little copied code.

use super::repetition;
use crate::evidence::Evidence;
use crate::evidence::duplicates;
use crate::rubric::{Criterion, Outcome, Tell, Term};

const MOST_ONE_LINE_IN: usize = 10;

pub static CRITERION: Criterion = Criterion {
    id: "EVO-04",
    tell: Tell::Repeat,
    title: "At most a tenth of the source lines lie in a second or later copy of an eight-line block.",
    why: "Some repetition is cheaper than the wrong abstraction. Much of it shows code that was generated again \
        where it should have been shared.",
    how: "Blank lines, comments and imports are dropped and spacing is evened. The first copy of a block, by \
        path, is free; each later one is a finding. Examples, benchmarks and docs are left out, since each must \
        stand alone, and so are translations, migrations and files that are tables of data. N/A for very little \
        source.",
    example: "A module and its near twin `module_v2`, which together are most of the project.",
    fix: "Move the block into one function or module, and use it from each place.",
    terms: &[Term::Number("at most one line in", MOST_ONE_LINE_IN as u64), Term::Group(repetition::BLOCK_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    repetition::with_source(
        evidence,
        |file| !file.is_aside,
        |texts| {
            let total: usize = texts.iter().map(|text| text.lines.len()).sum();
            let mut copies = duplicates::blocks(texts, &repetition::BLOCKS);
            copies.retain(|block| block.copied_lines > 0);
            let copied: usize = copies.iter().map(|block| block.copied_lines).sum();
            let faults = copies.iter().map(|block| repetition::fault(block).weighing(block.copied_lines));
            Outcome::allowing(
                total / MOST_ONE_LINE_IN,
                faults.collect(),
                format!("{copied} of {total} lines are copies"),
            )
        },
    )
}

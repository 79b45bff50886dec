//! Blocks that the change wrote, and that stood in the source already.

use crate::collections::Map;
use crate::evidence::duplicates::hash;
use crate::evidence::{Evidence, File};
use crate::language::Line;
use crate::review::change::checks::COPY;
use crate::review::change::context::{Changed, Context, is_shipped};
use crate::review::change::finding::Finding;
use crate::wording::quote;

const BLOCK_LINES: usize = 8;
/// Less than this is the language's own boilerplate.
const LEAST_BLOCK_CHARACTERS: u32 = 120;

type Places<'a> = Map<u64, Vec<(&'a File, u32)>>;

pub fn check(context: &Context<'_>) -> Vec<Finding> {
    let files: Vec<_> = context.new_files().filter(Changed::is_shipped).map(|new| (new, written_blocks(new))).collect();
    let wanted: Places<'_> =
        files.iter().flat_map(|(_, blocks)| blocks).map(|block| (hash(block), Vec::new())).collect();
    if wanted.is_empty() {
        return Vec::new();
    }
    let (before, after) = (places(&context.before.evidence, wanted.clone()), places(&context.after.evidence, wanted));
    // A block that only moved stands as often as it did.
    let multiplied = after.iter().filter(|(hash, now)| (1..now.len()).contains(&before[*hash].len()));
    let originals: Map<u64, _> = multiplied
        .filter_map(|(hash, now)| Some((*hash, now.iter().find(|(file, line)| !context.adds(&file.path, *line))?)))
        .collect();
    let findings = files.iter().filter_map(|(new, blocks)| {
        let (block, (twin, line)) = blocks.iter().find_map(|block| Some((block, *originals.get(&hash(block))?)))?;
        let message =
            format!("The lines from here on repeat {BLOCK_LINES} or more that stand in {}.", quote(&twin.path));
        let fix =
            format!("Share the code at {}, and call it from both places.", quote(&format!("{}:{line}", twin.path)));
        Some(COPY.at(new.path(), block[0].number, &message, &fix))
    });
    findings.collect()
}

fn written_blocks(new: Changed<'_>) -> Vec<&[Line]> {
    let is_telling =
        |block: &&[Line]| block.iter().map(|line| u32::from(line.width)).sum::<u32>() >= LEAST_BLOCK_CHARACTERS;
    let blocks = new.code().into_iter().flat_map(|code| code.lines.windows(BLOCK_LINES));
    blocks.filter(|block| block.iter().all(|line| new.edit.adds(line.number))).filter(is_telling).collect()
}

fn places<'a>(evidence: &'a Evidence, mut wanted: Places<'a>) -> Places<'a> {
    for (file, code) in evidence.files.source().filter(|(file, _)| is_shipped(file)) {
        for block in code.lines.windows(BLOCK_LINES) {
            wanted.entry(hash(block)).and_modify(|places| places.push((file, block[0].number)));
        }
    }
    wanted
}

//! Pairs deleted files with added ones by what they hold.

use std::cmp::Reverse;

use super::edits::{Version, text_of};
use crate::collections::{Map, Set};
use crate::path;

const LEAST_SHARED_PERCENT: u64 = 50;
/// A line that more deleted files hold tells nothing of which one moved.
const MOST_HOLDERS: usize = 16;

/// Each file once, with its partner if it has one.
pub fn pair(deleted: Vec<Version>, added: Vec<Version>) -> Vec<(Option<Version>, Option<Version>)> {
    let mut sources: Map<usize, usize> = Map::default();
    let mut taken = Set::default();
    for (old, new) in identical(&deleted, &added).into_iter().chain(similar(&deleted, &added)) {
        if !sources.contains_key(&new) && taken.insert(old) {
            sources.insert(new, old);
        }
    }
    let mut deleted: Vec<Option<Version>> = deleted.into_iter().map(Some).collect();
    let with_source = |(index, new)| (sources.get(&index).and_then(|&old| deleted[old].take()), Some(new));
    let mut pairs: Vec<_> = added.into_iter().enumerate().map(with_source).collect();
    pairs.extend(deleted.into_iter().flatten().map(|old| (Some(old), None)));
    pairs
}

fn identical(deleted: &[Version], added: &[Version]) -> Vec<(usize, usize)> {
    let mut by_digest = Map::<_, Vec<usize>>::default();
    for (index, version) in deleted.iter().enumerate().rev().filter(|(_, version)| version.text.as_deref() != Some(""))
    {
        by_digest.entry(version.digest).or_default().push(index);
    }
    by_digest.swap_remove(&None);
    added
        .iter()
        .enumerate()
        .filter_map(|(new, version)| Some((by_digest.get_mut(&version.digest)?.pop()?, new)))
        .collect()
}

fn lines(version: &Version) -> Set<&str> {
    text_of(Some(version)).lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn weight(lines: &Set<&str>) -> u64 {
    lines.iter().map(|line| line.len() as u64).sum()
}

/// The likeliest pairs first.
fn similar(deleted: &[Version], added: &[Version]) -> Vec<(usize, usize)> {
    let old_lines: Vec<_> = deleted.iter().map(lines).collect();
    let mut holders = Map::<&str, Vec<usize>>::default();
    for (index, lines) in old_lines.iter().enumerate() {
        lines.iter().for_each(|line| holders.entry(line).or_default().push(index));
    }
    holders.retain(|_, files| files.len() <= MOST_HOLDERS);
    let old_weights: Vec<u64> = old_lines.iter().map(weight).collect();
    let mut ranked = Vec::new();
    for (new, version) in added.iter().enumerate().filter(|_| !holders.is_empty()) {
        let (lines, mut shared) = (lines(version), Map::<usize, u64>::default());
        for (line, files) in lines.iter().filter_map(|line| holders.get_key_value(line)) {
            files.iter().for_each(|&old| *shared.entry(old).or_default() += line.len() as u64);
        }
        let new_weight = weight(&lines);
        ranked.extend(shared.into_iter().filter_map(|(old, bytes)| {
            let percent = bytes * 100 / new_weight.max(old_weights[old]);
            let changes_name = path::name(&deleted[old].path) != path::name(&version.path);
            (percent >= LEAST_SHARED_PERCENT).then_some((Reverse(percent), changes_name, old, new))
        }));
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., old, new)| (old, new)).collect()
}

//! Sound inputs for the readers, most of them the files of our cases.

use std::collections::BTreeMap;

use super::{GIT_FILES, Reader, families};
use crate::{cases, changes};

/// Each with a reader of its kind.
pub fn seeds() -> Vec<(Reader, Vec<u8>)> {
    let cases = cases::all();
    let files = cases.iter().flat_map(|case| &case.files).map(|(path, text)| (path.clone(), text.clone().into_bytes()));
    let (files, edits): (Vec<_>, Vec<_>) = (files.collect(), changes::all().iter().flat_map(edits).collect());
    let mut seeds = Vec::new();
    for (_, readers) in families() {
        let samples = if matches!(readers[0], Reader::Change(_)) { &edits } else { &files };
        seeds.extend(samples.iter().filter_map(|(path, bytes)| Some((stand_in(&readers, path)?, bytes.clone()))));
    }
    let plans = cases::in_folder("test-corpus/plans").into_iter().flat_map(|case| case.files);
    seeds.extend(plans.filter(|(path, _)| path == "plan.md").map(|(_, text)| (Reader::Plan, text.into_bytes())));
    seeds.extend(GIT_FILES.map(|(path, bytes)| (Reader::Git(path), bytes.to_vec())));
    seeds.extend([tar(), zip()].map(|bytes| (Reader::Archive, bytes)));
    let report = cases[0].assess(cases[0].release());
    seeds.extend([report.to_canonical_json(), report.permalink("")].map(|text| (Reader::Verdict, text.into_bytes())));
    seeds.sort();
    seeds.dedup();
    seeds
}

/// Each file after a change, with both of its sides.
fn edits(case: &cases::Case) -> Vec<(String, Vec<u8>)> {
    let [before, after] = changes::sides(case);
    let before: BTreeMap<_, _> = before.into_iter().collect();
    let both_sides = |(path, bytes): (String, Vec<u8>)| {
        let sides = [before.get(&path).cloned().unwrap_or_default(), bytes];
        (path, sides.join(&0))
    };
    after.into_iter().map(both_sides).collect()
}

/// The reader whose path ends most like this one.
fn stand_in(readers: &[Reader], path: &str) -> Option<Reader> {
    use Reader::{Change, Code, File, Graded, Runner};
    let ending = path.rfind(['.', '/']).map_or(path, |at| path[at..].trim_start_matches('/'));
    let likeness = |reader: &Reader| {
        let (Code(own) | File(own) | Runner(own) | Graded(own) | Change(own)) = reader else { return None };
        let shared = own.bytes().rev().zip(path.bytes().rev()).take_while(|(own, other)| own == other).count();
        own.ends_with(ending).then_some((shared, own.contains('/'), *reader))
    };
    readers.iter().filter_map(likeness).max().map(|(.., reader)| reader)
}

/// Of one empty file.
fn tar() -> Vec<u8> {
    let mut bytes = vec![0; 3 * 512];
    for (offset, field) in [(0, "a.md"), (124, "0"), (148, "        "), (257, "ustar\x0000")] {
        bytes[offset..][..field.len()].copy_from_slice(field.as_bytes());
    }
    let checksum = format!("{:06o}", bytes.iter().copied().map(u32::from).sum::<u32>());
    bytes[148..154].copy_from_slice(checksum.as_bytes());
    bytes
}

/// Of one empty file: its header, its record in the directory, and the directory's end.
fn zip() -> Vec<u8> {
    let header = [&b"PK\x03\x04"[..], &[0; 22], b"\x04\0\0\0a.md"];
    let record = [&b"PK\x01\x02"[..], &[0; 24], b"\x04", &[0; 17], b"a.md"];
    [header.concat(), record.concat(), b"PK\x05\x06\0\0\0\0\x01\0\x01\0\x32\0\0\0\x22\0\0\0\0\0".to_vec()].concat()
}

//! The committed records of runs, and whether the repository bears them out.

use super::contracts::{self, Contract};
use super::pages::{Kind, Page};
use super::reader::Reader;
use super::tallies::Tally;
use crate::Error;
use crate::collections::Set;
use crate::data::{self, Node};
use crate::evidence::{Evidence, File, Role};
use crate::path;
use crate::review::words::Words;
use crate::spelling::{has_word, is_one_of};

const EXTENSIONS: &[&str] = &["xml", "json", "jsonl", "ndjson", "yaml", "yml", "tap", "log", "txt", "out"];
const RECORD_WORDS: &[&str] = &[
    "report",
    "reports",
    "result",
    "results",
    "junit",
    "run",
    "runs",
    "record",
    "records",
    "evidence",
    "output",
    "verification",
    "execution",
    "harness",
    "tap",
    "log",
];
const MEASUREMENT_WORDS: &[&str] = &["bench", "benchmark", "benchmarks", "load", "perf", "eval", "evals"];
const REQUEST_MARKS: &[&str] = &["GET /", "POST /", "PUT /", "PATCH /", "DELETE /"];
/// Parameters make several runs of one case.
const MOST_RUNS_OF_A_CASE: usize = 3;

pub struct Record<'a> {
    pub path: &'a str,
    pub line: u32,
    pub passed: usize,
    pub failed: usize,
    pub is_of_contract: bool,
    /// The repository holds what it says was run.
    pub is_borne_out: bool,
}

pub fn read<'a>(
    reader: &mut Reader<'a>,
    evidence: &'a Evidence,
    pages: &[Page<'a>],
    contracts: &[Contract<'_>],
) -> Result<Vec<Record<'a>>, Error> {
    let tests = test_names(evidence);
    let has_unread_tests = evidence.files.with_role(Role::Test).any(|file| file.code.is_none());
    let record = |path: &'a str, line, text: &str, tally: Tally| {
        let is_of_contract = !contracts.is_empty() && is_of_contract(path, text, contracts);
        let is_known = |name: &String| name.split(['/', ':', '[']).flat_map(parts).any(|part| tests.contains(&part));
        let names_tests = tally.names.iter().any(is_known);
        let is_plausible = tally.names.is_empty() && tally.total() <= most_runs(evidence);
        let is_borne_out = is_of_contract || names_tests || is_plausible || has_unread_tests;
        Record { path, line, passed: tally.passed, failed: tally.failed, is_of_contract, is_borne_out }
    };
    let candidates = evidence.files.iter().filter(|file| may_be_record(file));
    let mut records = reader.scan(candidates, |file, text| {
        let counted = Tally::of(&file.path, text).map(|tally| record(&file.path, 1, text, tally));
        let counted = counted.filter(|record| record.is_of_contract || speaks_of_tests(&file.path, text));
        counted.or_else(|| bare_success(&file.path, text))
    })?;
    for page in pages.iter().filter(|page| page.kind == Kind::Report && !page.is_retired) {
        let mut outputs = page.blocks().map(|block| (block.line, Tally::of_log(&block.text)));
        let output = outputs.find(|(_, tally)| tally.total() > 0);
        records.extend(output.map(|(line, tally)| record(page.path, line, &page.text, tally)));
    }
    Ok(latest(records))
}

/// A test report in JSON that holds only its outcome, which no runner would write.
fn bare_success<'a>(path: &'a str, text: &str) -> Option<Record<'a>> {
    let is_on_tests = has_word(path::stem(path), &["test", "tests", "verification"]) && path::extension(path) == "json";
    let root = data::json(is_on_tests.then_some(text)?).ok()?;
    let is_green = |node: &&Node| node.text().is_some_and(|word| is_one_of(word, &["green", "passed", "pass"]));
    let outcome = root.entries().map(|(_, node)| node).find(is_green)?;
    Some(Record { path, line: outcome.line, passed: 0, failed: 0, is_of_contract: false, is_borne_out: false })
}

/// The most cases that a run of this repository's tests could count.
fn most_runs(evidence: &Evidence) -> usize {
    evidence.tests.cases.len().max(evidence.tests.files.len()) * MOST_RUNS_OF_A_CASE
}

fn may_be_record(file: &File) -> bool {
    matches!(file.role, Role::Configuration | Role::Other | Role::Generated | Role::Documentation)
        && EXTENSIONS.contains(&path::extension(&file.path))
        && has_word(&file.path, RECORD_WORDS)
        && !file.is_api_contract
        && !has_word(&file.path, MEASUREMENT_WORDS)
}

/// Imports and batch jobs count their successes too.
fn speaks_of_tests(path: &str, text: &str) -> bool {
    let words = Words::of_all(&format!("{path} {}", opening(text)));
    words.has("test*|numpassedtests|pytest|junit|passed|passing|tap|ok 1")
}

fn opening(text: &str) -> &str {
    const MOST_BYTES: usize = 4000;
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

fn is_of_contract(path: &str, text: &str, contracts: &[Contract<'_>]) -> bool {
    let opening = opening(text);
    contracts::speaks_of_one(path)
        || contracts::speaks_of_one(opening)
        || has_word(path, &["api", "openapi"])
        || contracts::is_named_in(contracts, opening)
        || REQUEST_MARKS.iter().any(|mark| opening.contains(mark))
}

/// The cases' titles and their files' stems, as plain words.
fn test_names(evidence: &Evidence) -> Set<String> {
    let titles = evidence.tests.cases.iter().map(|case| &*case.name);
    let stems = evidence.tests.files.iter().map(|&file| path::stem(&evidence.files[file].path));
    titles.chain(stems).map(plain).collect()
}

/// A runner puts the names of groups and modules before a title, and an extension after a file's stem.
fn parts(name: &str) -> impl Iterator<Item = String> {
    const MOST_GROUP_WORDS: usize = 16;
    let ends = name.match_indices([' ', '.']).take(MOST_GROUP_WORDS).map(|(gap, _)| &name[gap..]);
    [name, path::stem(name)].into_iter().chain(ends).map(plain)
}

fn plain(name: &str) -> String {
    Words::of_all(name).as_str().to_owned()
}

/// Of records whose paths differ only in their numbers, such as dates, the last.
fn latest(mut records: Vec<Record<'_>>) -> Vec<Record<'_>> {
    let mut series = Set::default();
    records.reverse();
    records.retain(|record| series.insert(record.path.replace(|letter: char| letter.is_ascii_digit(), "")));
    records.reverse();
    records
}

//! The formal contracts that a program can be run against, and the signs that something runs them.

use crate::document::kinds;
use crate::evidence::{File, Files, Role, roles};
use crate::path;
use crate::review::words::{Phrases, Words};
use crate::spelling::is_one_of;

const SCENARIO_EXTENSIONS: &[&str] = &["hurl", "feature", "apib"];
const SCENARIO_ENDINGS: &[&str] = &[".tavern.yaml", ".tavern.yml", ".pact.json"];
/// Outside the tests, these are requests to try by hand.
const COLLECTION_ENDINGS: &[&str] = &["postman_collection.json", ".bru"];
/// A schema in one of these is compiled into the program, so its tests run it.
const COMPILED_EXTENSIONS: &[&str] = &["proto", "graphql", "graphqls", "gql", "thrift", "smithy"];
const SAMPLE_FOLDERS: &[&str] =
    &["example", "examples", "sample", "samples", "demo", "benches", "benchmarks", "contrib"];
const RUNNERS: Phrases = "hurl|schemathesis|st run|dredd|newman|pact|pactum|specmatic|prism|portman|tavern|karate|\
    cucumber|behave|behat|godog|bru run|microcks|contract|contracts|conformance|acceptance";

pub struct Contract<'a> {
    pub path: &'a str,
    pub is_compiled: bool,
}

pub fn find(files: &Files) -> Vec<Contract<'_>> {
    let contracts = files.iter().filter(|file| is_contract(file)).map(|file| Contract {
        path: &file.path,
        is_compiled: COMPILED_EXTENSIONS.contains(&path::extension(&file.path)),
    });
    contracts.collect()
}

/// Whether the words name a tool that runs contracts, or say that they are about one.
pub fn speaks_of_one(text: &str) -> bool {
    Words::of_all(text).has(RUNNERS)
}

pub fn is_named_in(contracts: &[Contract<'_>], text: &str) -> bool {
    const MOST_LOOKED_FOR: usize = 16;
    contracts.iter().take(MOST_LOOKED_FOR).any(|contract| text.contains(path::name(contract.path)))
}

fn is_contract(file: &File) -> bool {
    let path = file.path.as_str();
    let is_among_tests = || path::folders(path).any(|folder| roles::is_test_folder(folder) || speaks_of_one(folder));
    let is_scenario = COLLECTION_ENDINGS.iter().any(|ending| path.ends_with(ending)) && is_among_tests()
        || is_one_of(path::extension(path), SCENARIO_EXTENSIONS)
        || SCENARIO_ENDINGS.iter().any(|ending| path.ends_with(ending))
        || path::name(path::parent(path)) == "pacts" && file.role == Role::Configuration;
    // A description among the tests is their input, unless they are about it.
    let is_input = || {
        path::folders(path).any(|folder| roles::is_test_folder(folder) && !kinds::says_design(folder))
            && !speaks_of_one(path)
    };
    (is_scenario || file.is_api_contract && !is_input())
        && file.role.is_judged()
        && !path::folders(path).any(|folder| is_one_of(folder, SAMPLE_FOLDERS))
}

//! Prints every case with its native report under each release, one JSON object a line, for the parity test.

use assessor_core::Release;
use assessor_tests::cases::{self, Case};
use serde_json::{Value, json};

fn main() {
    for case in cases::all() {
        println!("{}", describe(&case));
    }
}

fn describe(case: &Case) -> Value {
    let files = case
        .entries()
        .into_iter()
        .map(|(entry, bytes)| json!({ "path": entry.path, "link": entry.link, "hex": const_hex::encode(bytes) }));
    let commits = case
        .commits()
        .into_iter()
        .map(|(name, email, message)| json!({ "author": { "name": name, "email": email }, "message": message }));
    let reports = Release::all().iter().map(|release| {
        let report = case.assess(release);
        json!({ "spec": release.name(), "canonical": report.to_canonical_json(), "permalink": report.permalink("") })
    });
    json!({
        "name": case.name,
        "files": files.collect::<Value>(),
        "history": case.history().mode(),
        "commits": commits.collect::<Value>(),
        "reports": reports.collect::<Value>(),
    })
}

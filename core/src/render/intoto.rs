//! An in-toto Statement v1, ready to be signed.

use serde_json::json;

use crate::Report;

pub fn render(report: &Report) -> String {
    let subject = &report.subject;
    // The work tree may differ from its commit, so the digest of what was read always goes with it.
    let mut digest = json!({ "assessorTree": report.verdict.tree });
    if let Some(commit) = &subject.commit {
        digest["gitCommit"] = json!(commit);
    }
    super::pretty(&json!({
        "_type": "https://in-toto.io/Statement/v1",
        "subject": [{ "name": subject.origin.as_ref().unwrap_or(&subject.name), "digest": digest }],
        "predicateType": "urn:assessor:verdict:v1",
        "predicate": report,
    }))
}

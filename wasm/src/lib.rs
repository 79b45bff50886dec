//! The core's bindings for JavaScript. `docs/package.md` shows their use.

mod manifest;
mod options;
mod reviews;

use assessor_core::{Release, Report, assess};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

use manifest::Manifest;
use options::{Choices, read_strictly};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type {
  ArchiveOptions, ChangeOptions, ChangeReview, Manifest, Options, PlanOptions, PlanReview, Report, Release,
  PropertiesOptions, PropertiesReview,
  Readiness, ReadinessOptions,
} from "./types.js";"#;

/// Assesses a zip, a tar or a gzipped tar, with its history where `.git` is inside.
#[wasm_bindgen(js_name = assessArchive, unchecked_return_type = "Report")]
pub fn assess_archive(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ArchiveOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let choices = read_strictly::<Choices>(options)?;
    let bytes: serde_bytes::ByteBuf = read("the archive", bytes)?;
    write(&assess(&choices.open(bytes.into_vec())?, &choices.options()?)?)
}

/// Assesses files and commits that were listed elsewhere.
#[wasm_bindgen(js_name = assessManifest, unchecked_return_type = "Report")]
pub fn assess_manifest(
    #[wasm_bindgen(unchecked_param_type = "Manifest")] manifest: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<JsValue, JsError> {
    let choices = read_strictly::<Choices>(options)?;
    let mut snapshot = read::<Manifest>("the manifest", manifest)?.into_snapshot()?;
    snapshot.subject.name = choices.name().to_owned();
    write(&assess(&snapshot, &choices.options()?)?)
}

/// Those of a repository's paths whose content an assessment reads. The rest need only be listed.
#[wasm_bindgen(js_name = neededPaths)]
pub fn needed_paths(paths: Vec<String>) -> Result<Vec<String>, JsError> {
    Ok(manifest::needed_paths(paths)?)
}

/// The RFC 8785 form of a report, which is the same bytes on every platform.
#[wasm_bindgen(js_name = canonicalJson)]
pub fn canonical_json(#[wasm_bindgen(unchecked_param_type = "Report")] report: JsValue) -> Result<String, JsError> {
    Ok(read::<Report>("the report", report)?.to_canonical_json())
}

/// The address at which the page at `site` shows this verdict.
#[wasm_bindgen]
pub fn permalink(
    #[wasm_bindgen(unchecked_param_type = "Report")] report: JsValue,
    site: &str,
) -> Result<String, JsError> {
    Ok(read::<Report>("the report", report)?.permalink(site))
}

/// The report in a permalink or its fragment, without findings. Throws where the link is damaged.
#[wasm_bindgen(js_name = readPermalink, unchecked_return_type = "Report")]
pub fn read_permalink(link: &str) -> Result<JsValue, JsError> {
    write(&Report::from_permalink(link)?)
}

/// The rubric's releases, oldest first.
#[wasm_bindgen(unchecked_return_type = "Release[]")]
pub fn releases() -> Result<JsValue, JsError> {
    let describe = |release: &&Release| {
        let criteria = release.criteria().map(|criterion| {
            serde_json::json!({
                "id": criterion.id, "core": release.is_core(criterion.id), "tell": criterion.tell,
                "title": criterion.title, "why": criterion.why, "how": criterion.how, "fix": criterion.fix,
            })
        });
        let criteria: Vec<_> = criteria.collect();
        serde_json::json!({ "name": release.name(), "fingerprint": release.fingerprint(), "criteria": criteria })
    };
    write(&Release::all().iter().map(describe).collect::<Vec<_>>())
}

/// The JSON Schema of a report.
#[wasm_bindgen(js_name = reportSchema, unchecked_return_type = "object")]
pub fn report_schema() -> Result<JsValue, JsError> {
    write(&schemars::schema_for!(Report))
}

fn read<T: serde::de::DeserializeOwned>(what: &str, value: JsValue) -> Result<T, JsError> {
    from_value(value).map_err(|error| JsError::new(&format!("cannot read {what}: {error}")))
}

fn write(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

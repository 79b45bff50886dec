//! The reviews beside the rubric.

use assessor_core::change::{self, ChangeReview, Task};
use assessor_core::ingest::{Change, Input, Selection, Target};
use assessor_core::properties::{self, PropertiesReview};
use assessor_core::readiness::{self, Scorecard, Supplied};
use assessor_core::{Error, PlanInput, PlanReview, Reviewed};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::manifest::Content;
use crate::options::{Choices, read_strictly};
use crate::{read, write};

#[derive(Default, Deserialize)]
struct PlanOptions {
    name: Option<String>,
    repository: Option<Content>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChangeOptions {
    before: Option<Content>,
    revisions: Option<String>,
    staged: Option<bool>,
    task: Option<Content>,
    task_name: Option<String>,
}

/// Reviews a plan in Markdown, beside a repository if one is given.
#[wasm_bindgen(js_name = reviewPlan, unchecked_return_type = "PlanReview")]
pub fn review_plan(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] plan: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "PlanOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let (bytes, options) = (read::<Content>("the plan", plan)?.into_bytes(), read_strictly::<PlanOptions>(options)?);
    let plan = PlanInput { name: options.name.as_deref().unwrap_or("plan.md"), bytes: &bytes };
    match options.repository {
        Some(archive) => write(&open(archive)?.review_plan(&plan)?),
        None => write(&assessor_core::review_plan(&plan, None)?),
    }
}

/// Reviews a change: from an earlier archive to this one, or in the git repository that this one holds.
#[wasm_bindgen(js_name = reviewChange, unchecked_return_type = "ChangeReview")]
pub fn review_change(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] archive: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ChangeOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let ChangeOptions { before, revisions, staged, task, task_name } = read_strictly(options)?;
    let input = open(read("the archive", archive)?)?;
    let files = |input: &Input| input.open(&Selection::default()).map(|opened| opened.snapshot);
    let change = match (before, revisions, staged.unwrap_or_default()) {
        (Some(before), None, false) => Change::between(files(&open(before)?)?, files(&input)?),
        (None, Some(revisions), false) => input.change(&Target::Revisions(revisions))?,
        (None, None, true) => input.change(&Target::Staged)?,
        (None, None, false) => input.change(&Target::WorkTree)?,
        _ => return Err(JsError::new("give only one of the options before, revisions and staged")),
    };
    let task =
        task.map(|task| Task { name: task_name.unwrap_or_else(|| "task.md".to_owned()), bytes: task.into_bytes() });
    write(&change::review(&change, task.as_ref())?)
}

/// Grades the seven properties of a zip, a tar or a gzipped tar, with its history where `.git` is inside.
#[wasm_bindgen(js_name = reviewProperties, unchecked_return_type = "PropertiesReview")]
pub fn review_properties(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] archive: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "PropertiesOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let choices = read_strictly::<Choices>(options)?;
    let snapshot = choices.open(read::<Content>("the archive", archive)?.into_bytes())?;
    write(&properties::review(&snapshot, &choices.options()?)?)
}

/// Grades an archive's readiness for production, offline. Its `scored_at` is null.
#[wasm_bindgen(js_name = scoreReadiness, unchecked_return_type = "Readiness")]
pub fn score_readiness(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] archive: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ReadinessOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let choices = read_strictly::<Choices>(options)?;
    let snapshot = choices.open(read::<Content>("the archive", archive)?.into_bytes())?;
    let examined = readiness::examine(&snapshot, &choices.options()?)?;
    write(&examined.score(&Supplied::default()).scorecard)
}

/// The JSON Schema of a readiness scorecard.
#[wasm_bindgen(js_name = readinessSchema, unchecked_return_type = "object")]
pub fn readiness_schema() -> Result<JsValue, JsError> {
    write(&schemars::schema_for!(Reviewed<Scorecard>))
}

/// The JSON Schemas of the plan review, the change review and the seven properties.
#[wasm_bindgen(js_name = reviewSchemas, unchecked_return_type = "{ plan: object; change: object; properties: object }")]
pub fn review_schemas() -> Result<JsValue, JsError> {
    let (plan, change) = (schemars::schema_for!(Reviewed<PlanReview>), schemars::schema_for!(Reviewed<ChangeReview>));
    let properties = schemars::schema_for!(Reviewed<PropertiesReview>);
    write(&serde_json::json!({ "plan": plan, "change": change, "properties": properties }))
}

fn open(archive: Content) -> Result<Input, Error> {
    Input::archive("repository", archive.into_bytes())
}

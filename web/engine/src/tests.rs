//! The engine's tasks in a real worker, through the codec as the page sends them.

use assessor_core::{History, Options, Snapshot, Threshold, assess};
use gloo_worker::Codec;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

use super::*;
use crate::blob::tests::blob;

wasm_bindgen_test_configure!(run_in_dedicated_worker);

const SOURCE: &str = "def total():\n    # FIXME: count refunds\n    return 1\n";

fn folder(serial: u32, source: &str) -> Repository {
    let file = PlacedFile { path: "ledger/src/total.py".to_owned(), blob: blob(source.as_bytes()) };
    Repository { serial, input: Input::Folder(js_sys::Array::of1(&StructuredClone::encode(file))) }
}

fn assessing(repository: Repository, shared: Option<&str>) -> Task {
    Task::Assess { repository, settings: Settings::default(), shared: shared.map(str::to_owned) }
}

async fn answer(engine: &Engine, task: Task) -> Result<Assessment, Problem> {
    let reply = engine.perform(StructuredClone::decode(StructuredClone::encode(task))).await?;
    match StructuredClone::decode(StructuredClone::encode(reply)) {
        Reply::Assessed(assessment) => Ok(*assessment),
        _ => panic!("the reply is no assessment"),
    }
}

#[wasm_bindgen_test]
async fn a_folder_gives_the_hash_of_its_files_and_the_lines_of_its_findings() {
    let snapshot = Snapshot::from_files([("src/total.py".to_owned(), SOURCE.into())], History::None).unwrap();
    let assessment = answer(&<Engine>::default(), assessing(folder(1, SOURCE), None)).await.unwrap();
    assert_eq!(assessment.report.hash, assess(&snapshot, &Options::default()).unwrap().hash);
    let markers = assessment.rows.iter().find(|row| row.result.id == "EVO-02").unwrap();
    assert_eq!(markers.findings[0].excerpt.as_ref().unwrap().lines, SOURCE.lines().collect::<Vec<_>>());
}

#[wasm_bindgen_test]
async fn a_shared_verdict_is_rerun_under_its_own_settings() {
    let engine = <Engine>::default();
    let settings = Settings { release: Some("v1.0".to_owned()), threshold: Threshold::try_from(1.0).ok() };
    let first = answer(&engine, Task::Assess { repository: folder(1, SOURCE), settings, shared: None }).await.unwrap();
    let shared = answer(&engine, Task::ReadPermalink(first.fragment.clone())).await.unwrap();
    assert!(shared.origin == Origin::Shared { github: None });
    for (serial, source, is_match) in [(2, SOURCE, true), (3, "total = 2\n", false)] {
        let rerun = answer(&engine, assessing(folder(serial, source), Some(&first.fragment))).await.unwrap();
        assert!(matches!(rerun.origin, Origin::Rerun { differences, .. } if differences.is_empty() == is_match));
        assert_eq!(rerun.report.hash == first.report.hash, is_match);
    }
}

#[wasm_bindgen_test]
async fn a_damaged_link_is_refused() {
    let problem = answer(&<Engine>::default(), Task::ReadPermalink("#v1.AAAA".to_owned())).await.err().unwrap();
    assert_eq!(problem.detail, "The permalink is damaged: it was cut short or changed.");
}

//! The options that an assessment takes from JavaScript.

use assessor_core::ingest::{Input, Selection};
use assessor_core::{Error, Options, Release, Snapshot, Threshold};
use serde::Deserialize;
use wasm_bindgen::{JsError, JsValue};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    name: Option<String>,
    spec: Option<String>,
    threshold: Option<Threshold>,
    no_history: Option<bool>,
    no_config: Option<bool>,
    rev: Option<String>,
    untracked: Option<bool>,
}

/// A struct is read by asking for its own keys, which would let a misspelt one pass. Flattening lists them all.
#[derive(Deserialize)]
struct Given<T> {
    #[serde(flatten)]
    choices: T,
    #[serde(flatten)]
    unknown: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
}

pub fn read_strictly<T: serde::de::DeserializeOwned + Default>(options: JsValue) -> Result<T, JsError> {
    let Some(given) = crate::read::<Option<Given<T>>>("the options", options)? else { return Ok(T::default()) };
    match given.unknown.keys().next() {
        Some(key) => Err(JsError::new(&format!("there is no option {key:?}"))),
        None => Ok(given.choices),
    }
}

impl Choices {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("repository")
    }

    pub fn open(&self, archive: Vec<u8>) -> Result<Snapshot, Error> {
        let selection = Selection { rev: self.rev.clone(), untracked: self.untracked.unwrap_or_default() };
        Ok(Input::archive(self.name(), archive)?.open(&selection)?.snapshot)
    }

    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.release = self.spec.as_deref().map(Release::named).transpose()?;
        options.threshold = self.threshold;
        options.no_history = self.no_history.unwrap_or_default();
        options.no_config = self.no_config.unwrap_or_default();
        Ok(options)
    }
}

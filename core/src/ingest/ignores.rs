//! The `.gitignore` rules that hold in a folder.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Volume;
use super::limits::MOST_RULE_BYTES;
use super::names::show;
use crate::patterns::IgnoreList;
use crate::snapshot::text;
use crate::{Error, path};

/// A chain of rule files, innermost first. Each is read when it is first needed, as most files are tracked.
#[derive(Clone, Default)]
pub struct Ignores(Option<Rc<RuleFile>>);

struct RuleFile {
    path: String,
    /// The folder that the patterns start from.
    folder: String,
    patterns: OnceCell<Result<IgnoreList, Error>>,
    outer: Ignores,
}

impl Ignores {
    /// These rules, overridden below `folder` by the file at `path`.
    pub fn with(&self, path: String, folder: &str) -> Self {
        Self(Some(Rc::new(RuleFile {
            path,
            folder: folder.to_owned(),
            patterns: OnceCell::new(),
            outer: self.clone(),
        })))
    }

    /// Whether a pattern ignores `path` itself. The caller sees to the folders above it.
    pub fn cover(&self, volume: &dyn Volume, path: &str, is_folder: bool) -> Result<bool, Error> {
        for file in std::iter::successors(self.0.as_deref(), |file| file.outer.0.as_deref()) {
            let patterns = file.patterns.get_or_init(|| read(volume, &file.path)).as_ref().map_err(Error::clone)?;
            let relative = path::below(path, &file.folder).unwrap_or(path);
            if let Some(is_ignored) = patterns.answer_for(relative, is_folder) {
                return Ok(is_ignored);
            }
        }
        Ok(false)
    }
}

fn read(volume: &dyn Volume, path: &str) -> Result<IgnoreList, Error> {
    let Some(bytes) = volume.load(path)? else { return Ok(IgnoreList::default()) };
    if bytes.len() > MOST_RULE_BYTES {
        let limit = MOST_RULE_BYTES >> 20;
        return Err(Error::new(format!("{} is longer than {limit} MiB, which is the limit", show(path))));
    }
    let text = text::decode(&bytes);
    let composed = super::spell(text.as_bytes());
    Ok(IgnoreList::new(composed.lines()))
}

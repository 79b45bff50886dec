//! What the core cannot find out for itself, as plain data: the time, tools' results, a model's readings, bot counts.

use serde::Deserialize;

use super::result::{BEST_BAND, Item, Observation};
use crate::data::{self, Node};
use crate::evidence::Files;
use crate::snapshot::text;
use crate::wording::quote;
use crate::{Error, review::secrets};

/// The default is an offline run.
#[derive(Debug, Clone, Default)]
pub struct Supplied {
    /// An RFC 3339 time. It is outside the hash.
    pub scored_at: Option<String>,
    /// One for each tool that has something to check in this repository, whether or not it ran.
    pub tools: Vec<ToolResult>,
    pub model: Option<Model>,
    pub bot_counts: BotCounts,
}

#[derive(Debug, Clone)]
pub struct ToolResult {
    /// Such as `ruff`. It also names the raw file.
    pub tool: String,
    pub check: ToolCheck,
    /// What it found, or a phrase that says why it did not run or failed, such as "it is not installed".
    pub outcome: Result<Vec<ToolFinding>, String>,
    pub raw: Option<RawOutput>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToolCheck {
    Lint,
    /// Each finding is a failure of the build. Those that only an uninstalled dependency causes are to be left out.
    Build,
    /// The findings' messages are never shown.
    Secrets,
    Advisories,
}

/// One in a test, a fixture, a document or an example is dropped.
#[derive(Debug, Clone)]
pub struct ToolFinding {
    /// From the repository's root, with `/` between its parts.
    pub file: Option<String>,
    pub line: Option<u32>,
    /// Weighed only for advisories.
    pub severity: ToolSeverity,
    /// The rule, or the advisory. An advisory counts once, however many findings name it.
    pub id: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolSeverity {
    Unrated,
    Low,
    Medium,
    High,
    Critical,
}

/// A tool's output as it came. Any secret in it is redacted before it is kept.
#[derive(Debug, Clone)]
pub struct RawOutput {
    /// Without its dot.
    pub extension: String,
    pub text: String,
}

#[derive(Debug, Clone, Default)]
pub struct Model {
    pub name: String,
    /// Asked and answered together.
    pub tokens: u64,
    pub readings: Vec<ModelReading>,
    /// Each item that has no reading, with a phrase that says why.
    pub failures: Vec<(Item, String)>,
}

#[derive(Debug, Clone)]
pub struct ModelReading {
    /// One for which [`Item::question`] has a question.
    pub item: Item,
    pub band: u8,
    pub reason: String,
    /// At least one, each of them a file of the repository.
    pub cited_files: Vec<String>,
}

/// How many of a review bot's comments are about each of the first two items.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub struct BotCounts {
    pub code_quality: Option<u32>,
    pub testing: Option<u32>,
}

impl ToolFinding {
    pub(super) fn observed_by(&self, result: &ToolResult) -> Observation {
        let detail = match result.check {
            ToolCheck::Secrets => String::new(),
            _ => format!(": {}", quote(&secrets::redact(&self.message))),
        };
        let message = format!("{} reports {}{detail}.", result.tool, quote(&self.id));
        Observation { file: self.file.clone(), line: self.line, message }
    }
}

impl ModelReading {
    pub(super) fn check(&self, files: &Files) -> Result<(), Error> {
        let absent = self.cited_files.iter().find(|path| files.at(path).is_none());
        let fault = match absent {
            _ if self.item.question().is_none() => "this item is measured, not judged".to_owned(),
            _ if self.band > BEST_BAND => format!("the band {} is not from 0 to {BEST_BAND}", self.band),
            _ if self.cited_files.is_empty() => "it cites no file".to_owned(),
            Some(path) => format!("it cites {}, and there is no such file", quote(&secrets::redact(path))),
            None => return Ok(()),
        };
        Err(Error::new(fault))
    }
}

impl BotCounts {
    /// From JSON or YAML, such as `{"code_quality": 12, "testing": 3}`.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let refusal = |line: u32, cause: &str| Error::new(format!("line {}: {cause}", line.max(1)));
        let root = data::yaml(&text::decode(bytes)).map_err(|malformed| refusal(malformed.line, &malformed.cause))?;
        let keys = [Item::CodeQuality.key(), Item::Testing.key()];
        let wanted = format!("give a count under `{}`, `{}` or both", keys[0], keys[1]);
        if let Some((key, node)) = root.entries().find(|(key, _)| !keys.contains(key)) {
            return Err(refusal(node.line, &format!("there is no key {}; {wanted}", quote(key))));
        }
        if root.entries().next().is_none() {
            return Err(refusal(root.line, &wanted));
        }
        let count = |node: &Node| match node.text().map(str::parse) {
            None if node.is_null() => Ok(None),
            Some(Ok(count)) => Ok(Some(count)),
            _ => Err(refusal(node.line, "a count is a whole number from 0")),
        };
        Ok(Self { code_quality: count(&root[keys[0]])?, testing: count(&root[keys[1]])? })
    }
}

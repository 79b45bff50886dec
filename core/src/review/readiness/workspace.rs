//! The files of a written workspace: its README, and the raw signals behind the scorecard.

use super::presentation::{as_markdown, title};
use super::{Item, Scorecard, ToolCheck, ToolResult, redact};
use crate::collections::Map;
use crate::render::Style;
use crate::render::markdown::{code, document, escape};
use crate::snapshot::text;
use crate::spelling::is_one_of;
use crate::{Review, Reviewed, data};

const MOST_NAME_BYTES: usize = 100;
/// Windows takes these for devices, with any extension and any digit after them.
const RESERVED_NAMES: &[&str] = &["con", "prn", "aux", "nul", "com", "lpt"];

/// A scorecard, with the signals that it rests on.
pub struct Scored {
    pub scorecard: Reviewed<Scorecard>,
    /// Sorted by name.
    pub raw: Vec<Artifact>,
}

/// A file of the workspace's `raw` folder.
pub struct Artifact {
    /// `ITEM-ARTIFACT.EXTENSION`.
    pub name: String,
    pub text: String,
}

impl Artifact {
    pub(super) fn new(item: Item, artifact: &str, extension: &str, text: String) -> Self {
        Self { name: format!("{}-{}.{}", item.key(), safe_name(artifact), safe_name(extension)), text }
    }
}

impl Scored {
    /// The last line of every workspace's README.
    pub const SIGNATURE: &str = "<!-- Written by `assessor readiness`, which replaces this file on its next run. -->";

    pub fn readme(&self) -> String {
        let card = &self.scorecard.result;
        let mut blocks = vec![format!("# {}", title(card)), self.run_table()];
        blocks.extend(as_markdown(card, &Style { every_finding: true, ..Style::default() }, "##"));
        let index = card.raw_files.iter().map(|name| format!("- [{}](raw/{name})\n", escape(name)));
        blocks.push(format!("## Raw files\n\n{}", index.collect::<String>()));
        blocks.push(Self::SIGNATURE.to_owned());
        document(&blocks)
    }

    fn run_table(&self) -> String {
        let card = &self.scorecard.result;
        let or_none = |text: &Option<String>| text.as_deref().map_or("none".to_owned(), escape);
        let rows = [
            ("Commit", or_none(&card.commit_sha_pinned)),
            ("Rubric", card.rubric_version.clone()),
            ("Scored at", or_none(&card.scored_at)),
            ("Model", or_none(&card.agent_model)),
            ("Tokens", card.approx_tokens.to_string()),
            ("Hash", code(&self.scorecard.hash)),
        ];
        "| Run | |\n|---|---|\n".to_owned() + &rows.map(|(name, value)| format!("| {name} | {value} |\n")).concat()
    }
}

/// The raw files that a saved `scorecard.yaml` lists. `None` for a file that this review did not write.
pub fn listed_raw_files(scorecard: &[u8]) -> Option<Vec<String>> {
    let root = data::yaml(&text::decode(scorecard)).ok()?;
    let (family, _) = Scorecard::NAME.rsplit_once('-')?;
    root["review"].text()?.starts_with(family).then(|| root["raw_files"].texts().map(str::to_owned).collect())
}

/// Each tool's output. A tool that ran more than once has its later files numbered.
pub(super) fn of_tools(tools: &[ToolResult]) -> Vec<Artifact> {
    let mut runs = Map::<String, u32>::default();
    let kept = tools.iter().filter_map(|result| {
        let raw = result.raw.as_ref()?;
        let item = match result.check {
            ToolCheck::Lint => Item::CodeQuality,
            ToolCheck::Build => Item::MechanicalAmbition,
            ToolCheck::Secrets | ToolCheck::Advisories => Item::Maintainability,
        };
        let run = *runs.entry(result.tool.clone()).and_modify(|run| *run += 1).or_insert(1);
        let name = if run == 1 { result.tool.clone() } else { format!("{}-{run}", result.tool) };
        Some(Artifact::new(item, &name, &raw.extension, redact(&raw.text).into_owned()))
    });
    kept.collect()
}

/// A name for one folder or file that is safe on every system.
pub fn safe_name(name: &str) -> String {
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter), "-");
    let name = name[..name.floor_char_boundary(MOST_NAME_BYTES)].trim_matches(['.', '-']);
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(|letter: char| letter.is_ascii_digit());
    match name {
        "" => "project".to_owned(),
        _ if is_one_of(stem, RESERVED_NAMES) => format!("project-{name}"),
        _ => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_leaves_its_folder() {
        let names = ["../../etc", "..", "a b/c:d", "café.js", "NUL.txt", "-rf"].map(safe_name);
        assert_eq!(names, ["etc", "project", "a-b-c-d", "café.js", "project-NUL.txt", "rf"]);
    }
}

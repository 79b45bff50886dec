//! The source lines around findings.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{MOST_TEXT_BYTES, Request, Snapshot};
use crate::collections::Map;
use crate::review::secrets;
use crate::{Error, Finding};

const MOST_LINE_CHARACTERS: usize = 240;

/// Consecutive lines of a file, each cut to a readable length.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    pub first_line: u32,
    pub lines: Vec<String>,
}

impl Snapshot {
    /// For each finding that has a line, that line and up to `context` on either side, with secrets redacted.
    pub fn excerpts(&self, findings: &[Finding], context: u32) -> Result<Vec<Option<Excerpt>>, Error> {
        let mut wanted = Map::<&str, Vec<(usize, u32)>>::default();
        for (index, finding) in findings.iter().enumerate() {
            if let (Some(path), Some(line)) =
                (finding.file.as_deref().filter(|path| self.holds_file(path)), finding.line)
            {
                wanted.entry(path).or_default().push((index, line));
            }
        }
        let requests: Vec<_> = wanted.keys().map(|path| Request { path, most_bytes: MOST_TEXT_BYTES }).collect();
        let excerpts: Vec<OnceLock<Excerpt>> = findings.iter().map(|_| OnceLock::new()).collect();
        self.source.read(&requests, &|request, content| {
            let Some(text) = content.text() else { return };
            let text = secrets::redact(&text);
            let lines: Vec<&str> = text.lines().collect();
            for &(index, line) in wanted[request].iter().filter(|(_, line)| *line as usize <= lines.len()) {
                excerpts[index].get_or_init(|| around(&lines, line, context));
            }
        })?;
        Ok(excerpts.into_iter().map(OnceLock::into_inner).collect())
    }

    pub(crate) fn holds_file(&self, path: &str) -> bool {
        self.entries
            .binary_search_by(|entry| entry.path.as_str().cmp(path))
            .is_ok_and(|index| self.entries[index].link.is_none())
    }
}

fn around(lines: &[&str], line: u32, context: u32) -> Excerpt {
    let first_line = line.saturating_sub(context).max(1);
    let shown = lines.iter().take(line.saturating_add(context) as usize).skip(first_line as usize - 1);
    Excerpt { first_line, lines: shown.map(|line| line.chars().take(MOST_LINE_CHARACTERS).collect()).collect() }
}

//! Finds the scripts in Vue, Svelte and Astro files.

use std::ops::Range;

use crate::language::ImportKind;
use crate::language::notes::Notes;
use crate::path;
use crate::snapshot::text::Lines;
use crate::spelling::is_one_of;

pub struct Script<'a> {
    pub code: Range<usize>,
    pub has_jsx: bool,
    /// The file that its `src` names.
    source: Option<&'a str>,
}

/// `None` where the whole file is a script.
pub fn scripts<'a>(path: &str, text: &'a str) -> Option<Vec<Script<'a>>> {
    let extension = path::extension(path);
    if !is_one_of(extension, &["vue", "svelte", "astro"]) {
        return None;
    }
    let mut scripts = Vec::from_iter(front_matter(text).map(|code| Script { code, has_jsx: false, source: None }));
    let mut at = scripts.first().map_or(0, |script| script.code.end);
    while let Some(found) = text[at..].find('<') {
        at += found + 1;
        let rest = &text[at..];
        if rest.starts_with("!--") {
            at += rest.find("-->").unwrap_or(rest.len());
        } else if rest.strip_prefix("script").is_some_and(|tag| tag.starts_with([' ', '\n', '\t', '>'])) {
            let tag = &rest[..tag_length(rest)];
            let start = at + tag.len();
            let length = if tag.ends_with("/>") { Some(0) } else { text[start..].find("</script") };
            at = length.map_or(text.len(), |length| start + length);
            if attribute(tag, "type=").is_none_or(|kind| kind == "module" || kind.ends_with("script")) {
                let has_jsx = matches!(attribute(tag, "lang="), Some("tsx" | "jsx"));
                scripts.push(Script { code: start..at, has_jsx, source: attribute(tag, "src=") });
            }
        }
    }
    Some(scripts)
}

/// Notes the files that `<script src="./…">` loads.
pub fn note_sources(path: &str, notes: &mut Notes<'_>) {
    let Some(scripts) = scripts(path, notes.tree.text) else { return };
    let lines = Lines::new(notes.tree.text);
    for script in scripts {
        if let Some(source) = script.source.filter(|source| source.starts_with('.')) {
            notes.import(notes.tree.all().first, ImportKind::Module, source).line = lines.at(script.code.start);
        }
    }
}

fn front_matter(text: &str) -> Option<Range<usize>> {
    let code = text.trim_ascii_start().strip_prefix("---")?;
    let start = text.len() - code.len();
    Some(start..start + code.find("\n---")?)
}

/// Through the first `>` outside quotes.
fn tag_length(tag: &str) -> usize {
    let mut is_quoted = false;
    let end = tag.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    });
    end.map_or(tag.len(), |end| end + 1)
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(name)?.1.strip_prefix(['"', '\''])?.split(['"', '\'']).next()
}

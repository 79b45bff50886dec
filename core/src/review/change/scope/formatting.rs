//! Files and hunks that change only in layout.

use std::ops::Range;

use crate::evidence::Role;
use crate::language::detail::Detail;
use crate::path;
use crate::review::change::checks::FORMATTING;
use crate::review::change::context::{Changed, Context};
use crate::review::change::finding::Finding;
use crate::review::change::hunks::Hunk;
use crate::spelling::is_one_of;
use crate::wording::count;

/// Indentation and line breaks mean nothing in these. Elsewhere only the ends of lines and blank lines are layout.
const FREE_FORM_EXTENSIONS: &[&str] =
    &["json", "jsonc", "css", "scss", "less", "xml", "c", "h", "cc", "cpp", "hpp", "cs", "kt", "php", "swift"];
/// A hunk this near to a real one is taken for a part of it.
const NEAR_LINES: u32 = 3;
const EVERY_LINE: Range<u32> = 1..u32::MAX;

struct Layout<'a> {
    lines: Vec<&'a str>,
    detail: Option<&'a Detail>,
    is_free_form: bool,
}

pub fn check(context: &Context<'_>) -> impl Iterator<Item = Finding> {
    let judged = context.new_files().filter(|new| new.file.role.is_judged() && new.file.role != Role::Lockfile);
    judged.filter_map(|new| {
        let old = context.old_side(new.edit).filter(|old| !old.text.is_empty() && !new.edit.hunks.is_empty())?;
        let fix = "Take the formatting back, or commit it by itself.";
        if is_formatting(old, new) {
            let line = new.edit.hunks[0].after.start.min(new.text.lines().count() as u32);
            return Some(FORMATTING.at(new.path(), line.max(1), "This file changes only in its formatting.", fix));
        }
        let hunks = apart(old, new);
        let message = format!("Only the formatting changes in {} of this file.", count(hunks.len(), "hunk"));
        Some(FORMATTING.at(new.path(), hunks.first()?.after.start, &message, fix))
    })
}

pub fn is_formatting(old: Changed<'_>, new: Changed<'_>) -> bool {
    Layout::of(old).says_the_same(&Layout::of(new), &Hunk { before: EVERY_LINE, after: EVERY_LINE })
}

/// The hunks of code that change only layout, and that no real change nearby explains.
fn apart<'a>(old: Changed<'a>, new: Changed<'a>) -> Vec<&'a Hunk> {
    let (before, after) = (Layout::of(old), Layout::of(new));
    if after.detail.is_none() {
        return Vec::new();
    }
    // Formatters align the lines of a paragraph, so one new line can move all the others.
    let is_near = |upper: &Hunk, lower: &Hunk| {
        let between = upper.after.end..lower.after.start;
        between.len() <= NEAR_LINES as usize || after.lines_in(&between).all(|line| !line.trim().is_empty())
    };
    let runs = new.edit.hunks.chunk_by(is_near).filter(|run| run.iter().all(|hunk| before.says_the_same(&after, hunk)));
    runs.flatten().filter(|hunk| !after.tokens_in(&hunk.after).is_empty()).collect()
}

impl<'a> Layout<'a> {
    fn of(changed: Changed<'a>) -> Self {
        let is_free_form = is_one_of(path::extension(changed.path()), FREE_FORM_EXTENSIONS);
        Self { lines: changed.text.lines().collect(), detail: changed.detail, is_free_form }
    }

    fn lines_in(&self, lines: &Range<u32>) -> impl Iterator<Item = &'a str> {
        let end = (lines.end as usize - 1).min(self.lines.len());
        self.lines[(lines.start as usize - 1).min(end)..end].iter().copied()
    }

    fn tokens_in(&self, lines: &Range<u32>) -> &[(u32, u64)] {
        let tokens = self.detail.map_or(&[][..], |detail| &detail.tokens);
        let before = |end| tokens.partition_point(|(line, _)| *line < end);
        &tokens[before(lines.start)..before(lines.end)]
    }

    /// The tokens tell for the code, and the letters for the comments and any markup around it.
    fn says_the_same(&self, later: &Self, hunk: &Hunk) -> bool {
        let (old, new) = (self.lines_in(&hunk.before), later.lines_in(&hunk.after));
        if later.detail.is_some() {
            let hash = |(_, hash): &(u32, u64)| *hash;
            let letters =
                |line: &'a str| line.chars().filter(|letter| !letter.is_whitespace() && !"'\",;".contains(*letter));
            self.tokens_in(&hunk.before).iter().map(hash).eq(later.tokens_in(&hunk.after).iter().map(hash))
                && old.flat_map(letters).eq(new.flat_map(letters))
        } else if later.is_free_form {
            old.flat_map(pieces).eq(new.flat_map(pieces))
        } else {
            let content = |line: &'a str| Some(line.trim_end()).filter(|line| !line.is_empty());
            old.filter_map(content).eq(new.filter_map(content))
        }
    }
}

/// A line's words and signs, with what stands in double quotes kept whole.
fn pieces(line: &str) -> impl Iterator<Item = &[u8]> {
    let parts = line.split('"').enumerate().flat_map(|(index, part)| {
        let is_quoted = index % 2 == 1;
        part.as_bytes()
            .chunk_by(move |left, right| is_quoted || left.is_ascii_alphanumeric() && right.is_ascii_alphanumeric())
    });
    parts.filter(|piece| piece.len() > 1 || !piece[0].is_ascii_whitespace())
}

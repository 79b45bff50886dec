//! The examples in docstrings, which are tests in a project that runs them.

use crate::language::notes::Notes;
use crate::language::{Case, Checks, DOCSTRING_RUNNER, Name};

const PROMPT: &str = ">>> ";

/// Each prompt is a case, as it is to its runner, where the docstring expects some output.
pub fn note(notes: &mut Notes<'_>) {
    for comment in &notes.tree.comments {
        let text = notes.tree.comment_text(comment);
        let lines = || text.lines().map(|line| line.trim_matches([' ', '\t', '"', '\'']));
        if !text.contains(PROMPT) || !lines().zip(lines().skip(1)).any(|(line, next)| is_input(line) && is_output(next))
        {
            continue;
        }
        for (line, _) in (comment.line..).zip(lines()).filter(|(_, content)| content.starts_with(PROMPT)) {
            let checks = Checks { has_demand: true, ..Checks::default() };
            let case = Case { name: "documentation example".into(), line, last_line: line, checks, ..Case::default() };
            notes.code.macro_cases.push((Name::of(DOCSTRING_RUNNER), case));
        }
    }
}

fn is_input(line: &str) -> bool {
    line.starts_with(PROMPT) || line.starts_with("...")
}

fn is_output(line: &str) -> bool {
    !line.is_empty() && !is_input(line)
}

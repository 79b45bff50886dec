//! Reads the code in a guide as commands, among prompts, output and remarks.

use crate::automation::shell::{self, Command};
use crate::automation::variables::rewrite;
use crate::document::Snippet;
use crate::snapshot::text;

pub const PROMPTS: &[&str] = &["$ ", "% ", "> ", "❯ ", "PS> "];

/// Each line is read alone, so that an apostrophe in prose or output hides nothing. Where some start with `$ `, the rest
/// are output.
pub fn commands(snippet: &Snippet) -> Vec<(u32, Command)> {
    let after_prompt = |line| PROMPTS.iter().find_map(|prompt| str::trim_start(line).strip_prefix(prompt));
    let has_prompts = snippet.text.lines().any(|line| line.trim_start().starts_with("$ "));
    let lines: Vec<(u32, &str)> = (snippet.line..).zip(snippet.text.lines()).collect();
    let mut commands = Vec::new();
    for lines in lines.split_inclusive(|(_, line)| !line.ends_with('\\')) {
        let (number, first) = lines[0];
        if !has_prompts || first.trim_start().starts_with("$ ") {
            let rest = lines[1..].iter().map(|(_, line)| *line);
            let text = [after_prompt(first).unwrap_or(first)].into_iter().chain(rest).collect::<Vec<_>>().join("\n");
            commands.extend(
                shell::commands(&without_remarks(&text)).into_iter().map(|command| (number + command.line, command)),
            );
        }
    }
    commands
}

/// Drops a description that follows a command, and keeps `<placeholders>` from reading as redirections.
fn without_remarks(line: &str) -> String {
    let end = ["   ", " - ", " // ", " (", " → ", " — ", " -> "]
        .iter()
        .filter_map(|mark| text::find(line.trim(), mark))
        .min();
    let line = line.trim();
    rewrite(&line[..end.filter(|_| !line.contains('\n')).unwrap_or(line.len())], ("<", ">"), |_| "$placeholder".into())
}

/// What a sample of a manifest or makefile defines on this line.
pub fn shown_names(line: &str) -> Vec<&str> {
    let quoted = text::split(line, "\":")
        .filter(|before| before.len() < line.len())
        .filter_map(|before| Some(before.rsplit_once('"')?.1));
    let target =
        line.split_once(':').filter(|(name, rest)| is_name(name) && (rest.is_empty() || rest.starts_with(' ')));
    // A recipe's parameters stand between its name and the colon.
    let recipe = line
        .trim_start_matches('@')
        .strip_suffix(':')
        .and_then(|head| head.split(' ').next())
        .filter(|name| is_name(name));
    let alias = line.strip_prefix("alias ").and_then(|rest| rest.split(' ').next());
    quoted.chain(target.map(|(name, _)| name)).chain(recipe).chain(alias).collect()
}

pub fn is_name(word: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_:./".contains(letter);
    word.contains(|letter: char| letter.is_ascii_lowercase())
        && word.chars().all(is_allowed)
        && !word.ends_with([':', '.', '-'])
        && !word.starts_with(|first: char| first.is_ascii_digit() || first == 'v' && word.contains('.'))
}

//! What the current documents say of a name.

use super::is_telling;
use super::names::Altered;
use crate::document::kinds;
use crate::evidence::{File, Role};
use crate::language::detail::{self, Declared, Use};
use crate::path;
use crate::review::change::context::Context;
use crate::review::change::search::{Holder, places, words};
use crate::review::words::{Phrases, Words};
use crate::spelling::{has_word, is_one_of};

/// In a path or a heading, these mark a record of the past or a plan for the future.
const OTHER_TIMES: &[&str] = &[
    "changelog",
    "changelogs",
    "changes",
    "changeset",
    "changesets",
    "history",
    "news",
    "release",
    "releases",
    "releasenotes",
    "whatsnew",
    "migration",
    "migrations",
    "migrate",
    "migrating",
    "upgrade",
    "upgrading",
    "breaking",
    "deprecated",
    "deprecations",
    "removed",
    "blog",
    "posts",
    "archive",
    "archived",
    "versioned",
    "legacy",
    "plan",
    "plans",
    "planning",
    "tasks",
    "todo",
    "roadmap",
    "research",
    "proposal",
    "proposals",
    "rfcs",
];
/// A line with one of these tells of the removal, and does not rely on the name.
const FAREWELLS: Phrases = "removed|deprecated|renamed|replaced|dropped|no longer|formerly|previously|\
        used to be|instead of|versionchanged";
const DEFINING_WORDS: &[&str] = &["def", "function", "func", "fn", "class", "const", "let", "var"];

pub fn is_current_document(file: &File) -> bool {
    // `5.0-Upgrade.md` and `docs/v1/` speak of one version.
    let is_version =
        |name: &str| name.trim_start_matches('v').split_once('.').is_some_and(|(major, _)| major.parse::<u8>().is_ok());
    file.role == Role::Documentation
        && !has_word(&file.path, OTHER_TIMES)
        && !kinds::is_decision_record(&file.path)
        && !kinds::is_template(&file.path)
        && !kinds::is_licence(&file.path)
        && !path::folders(&file.path).chain([path::stem(&file.path)]).any(is_version)
}

/// The lines with the name that speak of today, and that the change left alone. The task may well ask for the removal.
pub fn standing_lines<'h>(context: &Context<'_>, holder: &'h Holder<'_>, name: &'h str) -> Vec<(u32, &'h str)> {
    if context.task.as_ref().is_some_and(|task| task.path == holder.file.path) {
        return Vec::new();
    }
    let past = holder.sections.get_or_init(|| past_sections(&holder.text));
    let stands = |(number, line): &(u32, &str)| {
        let opened = past.partition_point(|(start, _)| start <= number);
        let is_past = opened.checked_sub(1).is_some_and(|section| past[section].1);
        !is_past && !context.adds(&holder.file.path, *number) && !Words::of(line).has(FAREWELLS)
    };
    holder.lines_with(name).filter(stands).collect()
}

/// The line of each heading, and whether it or one above it is about another time.
fn past_sections(text: &str) -> Vec<(u32, bool)> {
    let (mut is_code, mut past_level) = (false, None);
    let headings = (1..).zip(text.lines()).filter_map(|(number, line)| {
        is_code ^= line.starts_with("```");
        let level = line.bytes().take_while(|byte| *byte == b'#').count();
        (level > 0 && !is_code).then(|| {
            let is_past = !line.contains(['`', '(']) && words(line).take(2).any(|word| is_one_of(word, OTHER_TIMES));
            past_level = past_level.filter(|outer| *outer < level).or((is_past && level > 1).then_some(level));
            (number, past_level.is_some())
        })
    });
    headings.collect()
}

/// Whether a line shows the name as code. A plain word in a sentence is only a word.
pub fn shows(line: &str, declared: &Declared) -> bool {
    let name = &*declared.name;
    places(line, name).any(|start| {
        let (before, after) = (&line[..start], &line[start + name.len()..]);
        let is_called = after.starts_with('(');
        let is_set_off = before.ends_with('`') && after.starts_with('`');
        let is_member = before.ends_with(['.', '#']) || before.ends_with("::");
        let is_on_owner = declared.owner.as_deref().is_some_and(|owner| {
            is_member && words(before).next_back().is_some_and(|word| word.eq_ignore_ascii_case(owner))
        });
        let is_in_path = before.ends_with('/') || after.starts_with('/');
        match declared.owner {
            _ if is_in_path => false,
            _ if !declared.kind.is_name() || is_telling(name) => true,
            Some(_) => is_on_owner || is_called && before.ends_with('`'),
            None => is_called || is_set_off || words(line).any(|word| word == "import") && !line.ends_with('.'),
        }
    })
}

/// An example that defines the name, or takes it from elsewhere, means its own.
fn defines(holder: &Holder<'_>, name: &str) -> bool {
    holder.lines_with(name).any(|(_, line)| {
        let defined_here = places(line, name)
            .any(|start| words(&line[..start]).next_back().is_some_and(|it| DEFINING_WORDS.contains(&it)));
        defined_here && !line.contains("require(") && (line.trim_end().ends_with(['{', ':']) || line.contains(" = "))
    })
}

pub fn relying_line(context: &Context<'_>, holder: &Holder<'_>, declared: &Declared) -> Option<u32> {
    let lines = standing_lines(context, holder, &declared.name);
    lines
        .into_iter()
        .find(|(_, line)| shows(line, declared))
        .map(|(number, _)| number)
        .filter(|_| !defines(holder, &declared.name))
}

/// The calls that a document shows on one line. `name()` is only a way to write a function's name.
pub fn calls(context: &Context<'_>, holder: &Holder<'_>, it: &Altered<'_>) -> Vec<Use> {
    let name = &*it.declared.name;
    let lines = standing_lines(context, holder, name).into_iter().filter(|(_, line)| shows(line, it.declared));
    let is_its_own = defines(holder, name);
    let calls = lines.filter(|_| !is_its_own).filter_map(|(number, line)| {
        let call = line[places(line, name).next()?..].split('`').next()?;
        let is_whole = call.matches('(').count() <= call.matches(')').count() && !call.contains("[,");
        let detail = detail::of_names(it.old.file.language?, it.old.path(), call, &|word| word == name)?;
        let found = detail
            .uses
            .into_iter()
            .next()
            .filter(|found| found.call.as_ref().is_some_and(|call| call.arguments > 0))?;
        is_whole.then_some(Use { line: number, ..found })
    });
    calls.collect()
}

//! Flags, commands, routes and scripts that are gone while a document, a schema or a test still names them.

use std::cell::LazyCell;

use super::documents::standing_lines;
use super::{is_current_document, is_schema, removed};
use crate::Error;
use crate::collections::Set;
use crate::evidence::Role;
use crate::language::detail::{Declared, Declares};
use crate::path;
use crate::review::change::context::{Changed, Context, is_shipped};
use crate::review::change::finding::{Citation, Finding};
use crate::review::change::search::{Holder, Search, places};
use crate::wording::quote;

/// A flag on a line with one of these is that program's, unless the line passes arguments on.
const OTHER_PROGRAMS: &[&str] = &[
    "git", "docker", "npm", "pnpm", "yarn", "pip", "cargo", "brew", "apt", "curl", "kubectl", "gh", "pytest", "gem",
    "mvn",
];

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let controls = |changed| Changed::declared(changed).filter(|declared| !declared.kind.is_name());
    let mut seen: Set<_> = context.new_files().filter(Changed::is_shipped).flat_map(controls).map(identity).collect();
    let old = context.old_files().filter(Changed::is_shipped).flat_map(|old| controls(old).map(move |it| (old, it)));
    let gone: Vec<(Changed<'_>, &Declared)> = old.filter(|(_, declared)| seen.insert(identity(declared))).collect();
    let search = Search::run(&context.after, gone.iter().map(|(_, declared)| fixed_part(&declared.name)), |file| {
        matches!(file.role, Role::Source | Role::Test) || is_current_document(file) || is_schema(file)
    })?;
    let mut findings = scripts(context);
    let remains = LazyCell::new(|| Remains::find(context, &search));
    for (old, declared) in gone.into_iter().filter(|(old, declared)| !remains.keep(*old, declared)) {
        let (what, code) = (
            format!("The {} {}", declared.kind.noun(), quote(&declared.name)),
            Citation::new(old.path(), declared.line),
        );
        let holders = search.holders(fixed_part(&declared.name));
        let relying = holders.filter_map(|holder| Some((holder, relying_line(context, old, declared, holder)?)));
        findings.extend(relying.map(|(holder, line)| removed(&what, code.clone(), holder.file, line)));
    }
    Ok(findings)
}

fn identity(declared: &Declared) -> (Declares, String) {
    (declared.kind, without_parameters(&declared.name))
}

/// `/orders/:id`, `/orders/{id}` and `/orders/<int:id>` are one route.
fn without_parameters(route: &str) -> String {
    let parts = route.trim_end_matches('/').split('/');
    parts.map(|part| if part.starts_with([':', '{', '<']) { "*" } else { part }).collect::<Vec<_>>().join("/")
}

/// What a route starts with, whatever its parameters are called. All of a flag or a command.
fn fixed_part(name: &str) -> &str {
    ["/:", "/{", "/<"].iter().filter_map(|start| name.find(start)).min().map_or(name, |end| &name[..end])
}

/// What may show that a control is still there.
struct Remains<'a> {
    /// What the searched source declares.
    declared: Set<(Declares, String)>,
    /// The strings on the lines that the change wrote.
    quoted: Set<&'a str>,
    /// The names that it declared there, each with its file.
    added: Set<(&'a str, &'a str)>,
}

impl<'a> Remains<'a> {
    fn find(context: &'a Context<'_>, search: &Search<'_>) -> Self {
        let details = search.files.iter().filter(|holder| is_shipped(holder.file)).flat_map(|holder| &holder.detail);
        let lines = context.new_files().filter(Changed::is_shipped).flat_map(Changed::added_lines);
        let between = |line: &'a str, quote| line.rsplit_once(quote).unwrap_or_default().0.split(quote).skip(1);
        let added = |new: Changed<'a>| {
            new.declared().filter(move |it| new.edit.adds(it.line)).map(move |it| (new.path(), &*it.name))
        };
        Self {
            declared: details.flat_map(|detail| &detail.declared).map(identity).collect(),
            quoted: lines.flat_map(|(_, line)| between(line, '"').chain(between(line, '\''))).collect(),
            added: context.new_files().flat_map(added).collect(),
        }
    }

    /// Something still defines it, or a changed file spells it in a way that is not known as a definition.
    fn keep(&self, old: Changed<'_>, declared: &Declared) -> bool {
        let bare = declared.name.trim_start_matches('-');
        let spellings = [&*declared.name, bare, &format!("/{}", path::name(bare))];
        let opposite = bare.strip_prefix("no-").map(|positive| format!("--{positive}"));
        opposite.is_some_and(|opposite| self.added.contains(&(old.edit.path(), opposite.as_str())))
            || spellings.iter().any(|spelling| self.quoted.contains(spelling))
            || self.declared.contains(&identity(declared))
    }
}

fn relying_line(context: &Context<'_>, old: Changed<'_>, declared: &Declared, holder: &Holder<'_>) -> Option<u32> {
    let name = fixed_part(&declared.name);
    let lines = match holder.file.role {
        Role::Source => return None,
        Role::Documentation => standing_lines(context, holder, name),
        _ => holder.lines_with(name).filter(|(line, _)| !context.adds(&holder.file.path, *line)).collect(),
    };
    let is_test = holder.file.role == Role::Test;
    let relies = |line: &str| match declared.kind {
        Declares::Route => !is_test && names_route(line, &declared.name),
        Declares::Command => runs_command(context, old, line, name),
        _ => {
            !is_for_another_program(line)
                && (!is_test || line.contains(&format!("\"{name}")) || line.contains(&format!("'{name}")))
        }
    };
    lines.into_iter().find(|(_, line)| relies(line)).map(|(number, _)| number)
}

fn names_route(line: &str, route: &str) -> bool {
    let mut paths = line.split([' ', '`', '"', '\'', '|']).filter(|word| word.starts_with('/'));
    paths.any(|path| without_parameters(path.trim_end_matches([':', '.', ','])) == without_parameters(route))
}

fn is_for_another_program(line: &str) -> bool {
    let mut words = line.split([' ', '`', '"', '\'', '(', '[']);
    words.any(|word| OTHER_PROGRAMS.contains(&word)) && !line.contains(" -- ") && !line.contains(" run ")
}

/// The command follows the name of the project's own program, or is set off and called a command.
fn runs_command(context: &Context<'_>, old: Changed<'_>, line: &str, command: &str) -> bool {
    let manifests = || context.after.evidence.packages.own().map(|package| &package.manifest);
    let is_program = |word: &str| {
        let mut own = manifests().flat_map(|manifest| manifest.programs.iter().chain(&manifest.name));
        own.any(|name| path::name(name) == path::name(word))
            || old.path().split(['/', '.']).any(|part| part == path::stem(word))
    };
    places(line, command).any(|start| {
        let program = line[..start].strip_suffix(' ').and_then(|before| before.rsplit([' ', '`', '"', '\'']).next());
        let after = &line[start + command.len()..];
        let is_listed = line[..start].trim_matches([' ', '-', '*', '|', '#']) == "`" && after.starts_with(['`', ' ']);
        program.is_some_and(is_program)
            || is_listed
            || after.starts_with("` command")
            || after.starts_with("` subcommand")
    })
}

/// The scripts and targets that a guide runs, and that the change took out of a runner's file.
fn scripts(context: &Context<'_>) -> Vec<Finding> {
    let before = context.before.evidence.commands.iter().filter(|command| command.is_defined);
    let defined: Set<_> = before.map(|command| (&command.file, &command.program, &command.name)).collect();
    let lost =
        context.after.evidence.commands.iter().filter(|it| {
            !it.is_defined && it.unreadable.is_none() && defined.contains(&(&it.file, &it.program, &it.name))
        });
    let findings = lost.filter_map(|command| {
        let mut runners = context.old_files().filter(|old| old.file.automation.is_some());
        let code = runners.find_map(|old| {
            let mut taken_out =
                (1..).zip(old.text.lines()).filter(|(line, _)| old.edit.touches(|hunk| &hunk.before, &(*line..=*line)));
            let (line, _) = taken_out.find(|(_, text)| places(text, &command.name).next().is_some())?;
            Some(Citation::new(old.path(), line))
        })?;
        let guide = context.after.evidence.files.at(&command.file)?;
        Some(removed(&format!("The command {}", quote(&command.name)), code, guide, command.line))
    });
    findings.collect()
}

//! Folders that are not the project's own work: fixtures, vendored code and build output.

mod fixtures;
mod output;
mod vendored;

use std::cell::OnceCell;

pub use fixtures::TEMPLATE_FOLDERS;

use super::{Role, borrowed, generated};
use crate::collections::{Map, Set};
use crate::document::kinds;
use crate::rubric::Term;
use crate::spelling::is_one_of;
use crate::{Entry, path};

pub const TERMS: &[Term] = &[
    Term::Group(fixtures::TERMS),
    Term::Group(vendored::TERMS),
    Term::Group(output::TERMS),
    Term::Group(borrowed::TERMS),
    Term::Group(generated::TERMS),
];

/// A folder below the root, among the repository's sorted entries.
#[derive(Clone, Copy)]
struct Folder<'a> {
    entries: &'a [Entry],
    path: &'a str,
}

impl<'a> Folder<'a> {
    fn name(self) -> &'a str {
        path::name(self.path)
    }

    fn parent(self) -> Self {
        Self { path: path::parent(self.path), ..self }
    }

    fn is_one_of(self, names: &[&str]) -> bool {
        is_one_of(self.name(), names)
    }

    /// The paths below it, from here.
    fn held(self) -> impl Iterator<Item = &'a str> {
        let below = path::range_below(self.entries, self.path, |entry| &entry.path);
        below.iter().map(move |entry| &entry.path[self.path.len() + 1..])
    }

    fn has(self, inner: &str) -> bool {
        let wanted = format!("{}/{inner}", self.path);
        self.entries.binary_search_by(|entry| entry.path.cmp(&wanted)).is_ok()
    }
}

/// Decides each folder once, from the paths that it holds.
pub struct Folders<'a> {
    entries: &'a [Entry],
    decided: Map<&'a str, Option<Role>>,
    has_own_code: OnceCell<bool>,
    /// The scripts that have a source map, and so were compiled, less their extension.
    mapped: Set<&'a str>,
    /// The names of the TypeScript modules in the top `src`, but for those that any folder may have.
    typed: Set<&'a str>,
}

impl<'a> Folders<'a> {
    pub fn new(entries: &'a [Entry]) -> Self {
        let mapped = entries.iter().filter_map(|entry| entry.path.strip_suffix(".js.map")).collect();
        let sources = path::range_below(entries, "src", |entry| &entry.path).iter();
        let typed =
            sources.filter_map(|entry| path::name(&entry.path).strip_suffix(".ts")).filter(|name| *name != "index");
        Self {
            entries,
            decided: Map::from_iter([("", None)]),
            has_own_code: OnceCell::new(),
            mapped,
            typed: typed.collect(),
        }
    }

    /// The role that the outermost such folder gives to `file`, if one does.
    pub fn role_of(&mut self, file: &'a str) -> Option<Role> {
        let mut undecided = Vec::new();
        let mut role = None;
        for folder in path::ancestors(file) {
            if let Some(decided) = self.decided.get(folder) {
                role = *decided;
                break;
            }
            undecided.push(folder);
        }
        for folder in undecided.into_iter().rev() {
            role = role.or_else(|| self.decide(folder));
            self.decided.insert(folder, role);
        }
        // A skill's own page shows which agent is in use.
        let role = role.filter(|role| *role != Role::Vendored || !kinds::is_skill_page(file));
        let is_generated = || {
            self.is_script_of_generated_pages(file)
                || self.is_compiled(file)
                || generated::is_named_as_bundle(file)
                || generated::is_amalgamation(self.entries, file)
        };
        role.or_else(|| self.is_borrowed(file).then_some(Role::Vendored))
            .or_else(|| is_generated().then_some(Role::Generated))
    }

    fn decide(&self, path: &str) -> Option<Role> {
        let folder = Folder { entries: self.entries, path };
        if fixtures::is_fixture(folder) {
            Some(Role::Fixture)
        } else if vendored::is_vendored(folder) || borrowed::holds_agent_tools(path) && self.has_own_code() {
            Some(Role::Vendored)
        } else {
            output::is_output(folder).then_some(Role::Generated)
        }
    }

    fn is_borrowed(&self, file: &str) -> bool {
        vendored::is_framework_copy(file)
            || borrowed::is_named_as_release(file)
            || borrowed::is_script_of_manual(file) && self.has_own_code()
    }

    fn has_own_code(&self) -> bool {
        *self.has_own_code.get_or_init(|| borrowed::has_own_code(self.entries))
    }

    /// The pages of a generated manual or report may lie among written ones, but its scripts are the generator's.
    fn is_script_of_generated_pages(&self, file: &str) -> bool {
        let is_generated =
            |path| generated::PAGE_FILES.iter().any(|name| Folder { entries: self.entries, path }.has(name));
        file.ends_with(".js")
            && generated::PAGE_FOLDER_PARTS.iter().any(|part| path::parent(file).contains(part))
            && path::ancestors(file).any(is_generated)
    }

    fn is_compiled(&self, file: &str) -> bool {
        let stem = file.strip_suffix(".js").or_else(|| file.strip_suffix(".d.ts"));
        stem.is_some_and(|stem| self.mapped.contains(stem))
            || matches!(path::extension(file), "js" | "mjs" | "cjs")
                && !file.starts_with("src/")
                && self.typed.contains(path::stem(file))
                && Folder { entries: self.entries, path: path::parent(file) }.has(&format!("{}.d.ts", path::stem(file)))
    }
}

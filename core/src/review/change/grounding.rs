//! The contracts that a repository has, and what a review of it leaves unjudged.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::context::{Context, is_shipped};
use super::contract::{is_current_document, is_schema};
use super::finding::Finding;
use super::search::words;
use crate::collections::Set;
use crate::document::kinds;
use crate::evidence::files::Reading;
use crate::evidence::{Evidence, File, Role};
use crate::ingest::Change;
use crate::review::secrets::redact;
use crate::wording::count;

const MOST_NAMED_FILES: usize = 3;

/// The contracts of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Contracts {
    pub kind: ContractKind,
    pub count: u32,
    /// The first few, those that a finding cites before the rest.
    pub files: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ContractKind {
    Task,
    /// A design note, or a document that shows how the code is used.
    Specification,
    /// A schema, or a file of declarations.
    Interface,
    Test,
}

/// A contract that the change deletes still governs it.
pub fn contracts(context: &Context<'_>, breaches: &[Finding]) -> Vec<Contracts> {
    let cited: Set<&str> = breaches.iter().filter_map(|breach| Some(breach.contract()?.file.as_str())).collect();
    let sides = [&context.after.evidence, &context.before.evidence];
    let of_kind = |kind: ContractKind| {
        let mut paths: Set<&str> = match kind {
            ContractKind::Task => context.task.iter().map(|task| task.path.as_str()).collect(),
            ContractKind::Specification => sides.iter().flat_map(|side| specifications(side, &cited)).collect(),
            ContractKind::Interface => sides.into_iter().flat_map(interfaces).collect(),
            ContractKind::Test => sides.into_iter().flat_map(tests).collect(),
        };
        paths.sort_by(|left, right| cited.contains(right).cmp(&cited.contains(left)));
        let files = paths.iter().take(MOST_NAMED_FILES).map(|path| redact(path).into()).collect();
        (!paths.is_empty()).then_some(Contracts { kind, count: paths.len() as u32, files })
    };
    let kinds = [ContractKind::Task, ContractKind::Specification, ContractKind::Interface, ContractKind::Test];
    kinds.into_iter().filter_map(of_kind).collect()
}

/// A README that only says how to install and run specifies nothing.
fn specifications<'a>(evidence: &'a Evidence, cited: &Set<&str>) -> Vec<&'a str> {
    let functions = evidence.files.source().flat_map(|(_, code)| &code.functions);
    let public: Set<&str> = functions.filter(|function| function.is_public).map(|function| &*function.name).collect();
    let shows_use = |text: &str| {
        text.contains('(') && words(text).any(|word| public.contains(word))
            || public.contains(text)
            || text.starts_with("--")
    };
    let specifying = evidence.files.documents().filter(|(file, document)| {
        let shows_code = if kinds::is_guide(&file.path) {
            document.snippets.iter().any(|snippet| shows_use(&snippet.text))
        } else {
            document.code_letters > 0
        };
        kinds::says_design(&file.path) || cited.contains(file.path.as_str()) || shows_code && is_current_document(file)
    });
    specifying.map(|(file, _)| file.path.as_str()).collect()
}

fn interfaces(evidence: &Evidence) -> impl Iterator<Item = &str> {
    let is_declarations = |path: &str| path.ends_with(".d.ts") || path.ends_with(".pyi");
    let files =
        evidence.files.iter().filter(move |file| is_schema(file) || is_shipped(file) && is_declarations(&file.path));
    files.map(|file| file.path.as_str())
}

/// Those in a language that is not read are taken on trust.
fn tests(evidence: &Evidence) -> impl Iterator<Item = &str> {
    let unread = evidence.files.with_role(Role::Test).filter(|file| file.code.is_none());
    evidence.tests.files.iter().map(|&index| &evidence.files[index]).chain(unread).map(|file| file.path.as_str())
}

pub fn not_judged(change: &Change, context: &Context<'_>, grounded: bool) -> Vec<String> {
    let binary = context.edits.iter().filter(|edit| edit.versions().any(|version| version.text.is_none())).count();
    let is_unread = |role, has_detail: bool| matches!(role, Role::Source | Role::Test) && !has_detail;
    let has_text = |file: &File| matches!(file.reading, Reading::Read(_));
    let unread =
        context.new_files().filter(|new| has_text(new.file) && is_unread(new.file.role, new.detail.is_some())).count();
    let set_aside = context.new_files().filter(|new| matches!(new.file.role, Role::Ignored | Role::Vendored)).count();
    let files = |number, what: &str| (number > 0).then(|| what.replace("{}", &count(number, "changed file")));
    let scope = match &context.task {
        None => Some("Whether the change keeps to its task: none was given."),
        Some(task) => task.stated.is_empty().then_some("Whether the change keeps to the task's paths: it states none."),
    };
    let notes = [
        Some("Edge cases and design, which need a reader.".to_owned()),
        (!grounded).then(|| "Contract and cohesion: there is no specification, task, schema or test.".to_owned()),
        scope.map(str::to_owned),
        change
            .folder
            .is_some()
            .then(|| "Changes outside this folder: give the repository's root to review them all.".to_owned()),
        context.after.evidence.files.has_submodules().then(|| "Submodules, and which commits they are at.".to_owned()),
        (change.inner_repositories > 0)
            .then(|| format!("The files of {}.", count(change.inner_repositories, "untracked repository"))),
        files(binary, "The content of {}: binary, a link, too large or unreadable."),
        files(unread, "The names and the error handling in {}: the language is not read closely."),
        files(set_aside, "The content of {}: vendored or ignored."),
    ];
    notes.into_iter().flatten().collect()
}

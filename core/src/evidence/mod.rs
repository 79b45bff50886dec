//! Facts about the whole repository, gathered once and shared by every review.

pub mod authors;
mod borrowed;
pub mod ci;
pub mod commands;
pub mod cycles;
pub mod dependency_use;
pub mod detached;
pub mod duplicates;
pub mod exercise;
pub mod files;
mod folders;
mod generated;
pub mod hints;
pub mod imports;
pub mod likely_tests;
pub mod lineage;
pub mod links;
pub mod named_files;
pub mod packages;
pub mod path_rules;
pub mod reach;
mod reading;
pub mod readme;
mod refusals;
mod registered;
pub mod roles;
pub mod routes;
mod scenarios;
pub mod scripts;
mod sites;
pub mod stubs;
pub mod suites;
mod tasks;
pub mod test_helpers;
pub mod tests;
mod work;
pub mod written;

pub use files::{File, Files};
pub use folders::TEMPLATE_FOLDERS;
pub use packages::Packages;
pub use reading::{requests, roles_by_path};
pub use roles::Role;

use crate::document::Document;
use crate::language::Import;
use crate::resolve::Target;
use crate::rubric::{Edition, Term};
use crate::{Error, History, Options, Release, Snapshot, parallel};

/// What decides which files are read, and in which role.
pub const READING_TERMS: &[Term] = &[
    Term::Group(reading::TERMS),
    Term::Group(roles::TERMS),
    Term::Group(folders::TERMS),
    Term::Since(Edition::V1_1, scripts::TERMS),
];

pub struct Evidence {
    pub edition: Edition,
    pub files: Files,
    pub history: History,
    pub tests: tests::Tests,
    pub packages: Packages,
    pub imports: imports::Imports,
    pub ci: ci::Ci,
    pub commands: Vec<commands::Documented>,
}

impl Evidence {
    pub fn gather(snapshot: &Snapshot, edition: Edition, options: &Options) -> Result<Self, Error> {
        let (history, files) = parallel::join(
            || if options.no_history { Ok(History::Unavailable) } else { snapshot.source().history() },
            || reading::read_files(snapshot, edition, !options.no_config),
        );
        let mut files = files?;
        let registered = registered::find(&files);
        registered.iter().for_each(|&test| files.set_role(test, Role::Test));
        let packages = Packages::gather(&files, edition);
        let imports = imports::Imports::gather(&files, &packages, edition);
        for helper in imports.modules_for_tests(&files) {
            files.set_role(helper, Role::Test);
        }
        let tests = tests::Tests::gather(&files, &packages, &registered);
        let has_tests = !tests.files.is_empty() || tests::unread_suite(&files).next().is_some();
        let catalog = tasks::Catalog::new(&files);
        let (ci, commands) = (ci::Ci::gather(&files, &catalog, has_tests), commands::documented(&files, &catalog));
        Ok(Self { edition, files, history: history?, tests, packages, imports, ci, commands })
    }

    /// Under the latest release, for a review that reads no commit.
    pub fn without_history(snapshot: &Snapshot) -> Result<Self, Error> {
        Self::gather(snapshot, Release::latest().edition, &Options { no_history: true, ..Options::default() })
    }

    /// A file's imports, each with where it leads.
    pub fn imports_of(&self, file: usize) -> impl Iterator<Item = (&Import, &Target)> {
        let imports = self.files[file].imports();
        imports.zip(self.imports.of(file).into_iter().flat_map(|links| &links.targets))
    }

    /// A document's letters of prose. From v1.1, filler has none.
    pub fn prose_letters(&self, document: &Document) -> u32 {
        if document.is_filler && self.edition >= Edition::V1_1 { 0 } else { document.prose_letters }
    }
}

//! Facts about the whole repository, gathered once and shared by every review.

pub mod authors;
pub mod dependency_use;
pub mod duplicates;
pub mod exercise;
pub mod files;
mod folders;
pub mod imports;
pub mod links;
pub mod packages;
pub mod path_rules;
pub mod reach;
mod reading;
pub mod readme;
pub mod roles;
mod sites;
pub mod stubs;
pub mod tests;

pub use files::{File, Files};
pub use packages::Packages;
pub use reading::requests;
pub use roles::Role;

use crate::document::Document;
use crate::rubric::Edition;
use crate::{Error, History, Snapshot};

pub struct Evidence {
    pub edition: Edition,
    pub files: Files,
    pub history: History,
    pub tests: tests::Tests,
    pub packages: Packages,
    pub imports: imports::Imports,
}

impl Evidence {
    pub fn gather(snapshot: &Snapshot, edition: Edition, with_history: bool) -> Result<Self, Error> {
        let (history, files) = rayon::join(
            || if with_history { snapshot.source().history() } else { Ok(History::Unavailable) },
            || reading::read_files(snapshot, edition),
        );
        let files = files?;
        let tests = tests::Tests::gather(&files);
        let packages = Packages::gather(&files, edition);
        let imports = imports::Imports::gather(&files, &packages, edition);
        Ok(Self { edition, files, history: history?, tests, packages, imports })
    }

    /// A document's letters of prose. From v1.1, filler has none.
    pub fn prose_letters(&self, document: &Document) -> u32 {
        if document.is_filler && self.edition >= Edition::V1_1 { 0 } else { document.prose_letters }
    }
}

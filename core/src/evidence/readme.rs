//! The repository's front README.

use super::{File, Files};
use crate::document::Document;
use crate::document::kinds::{self, Format};
use crate::path;

/// Where forges look for it.
const FOLDERS: [&str; 3] = ["", ".github", "docs"];

/// The file that a visitor sees first, after any symbolic link.
pub fn front(files: &Files) -> Option<(&File, &Document)> {
    FOLDERS.into_iter().find_map(|folder| {
        let named = files.children(folder).filter(|file| kinds::is_readme(&file.path) && file.role.is_judged());
        let opened = named.filter_map(|file| {
            let real = files.open(&file.path)?;
            let is_variant = !path::stem(&file.path).eq_ignore_ascii_case("readme");
            Some(((is_variant, kinds::format(&file.path) != Format::Markdown), real, real.document.as_deref()?))
        });
        opened.min_by_key(|(rank, ..)| *rank).map(|(_, file, document)| (file, document))
    })
}

//! The signs of what a tool wrote without a header that says so.

use crate::ecosystem::Table;
use crate::rubric::Term;
use crate::snapshot::text;
use crate::{Entry, path};

pub const PAGE_FOLDER_PARTS: &[&str] = &["doc", "report", "result", "cov"];
pub const PAGE_FILES: &[&str] = &[
    "doxygen.css",
    "element-list",
    "package-list",
    "js/jazzy.js",
    "developer-og.jpg",
    "js/darkfish.js",
    "js/full_list.js",
    "searchindex.js",
    "block-navigation.js",
    "jacoco-resources/sort.js",
    "content/js/dashboard-commons.js",
    "js/gatling.js",
];
const JOINED_FOLDERS: &[&str] = &[
    "single_include",
    "single-include",
    "single_header",
    "single-header",
    "singleheader",
    "amalgamation",
    "amalgamated",
];
const PART_FOLDERS: &[&str] = &["include", "src"];
const PRELUDES: Table = &[
    ("(function", &["Cannot find module '\"+"]),
    ("", &["var __defProp = Object.", "var __commonJS = ("]),
    ("export type Json =", &["Tables: {"]),
];
const LEAST_HASH_DIGITS: usize = 8;
const MOST_PRELUDE_BYTES: usize = 1500;

pub const TERMS: &[Term] = &[
    Term::List("parts of the paths of manuals and reports", PAGE_FOLDER_PARTS),
    Term::List("files that show the scripts of such a folder to be generated", PAGE_FILES),
    Term::Table("openings of a tool's output, with what must soon follow", PRELUDES),
    Term::Number("most bytes in which it must", MOST_PRELUDE_BYTES as u64),
    Term::List("folders of C or C++ that is joined into one file", JOINED_FOLDERS),
    Term::List("folders of its parts, of which one must lie beside them", PART_FOLDERS),
    Term::Rule("A script with a source map is generated."),
    Term::Rule("So is one outside `src` that lies beside its declarations and is named as TypeScript in `src` is."),
    Term::Number("least hexadecimal digits of the hash that ends a bundle's name", LEAST_HASH_DIGITS as u64),
];

/// A bundler opens its output with its own helpers, and a generator of types with its own first type.
pub fn has_prelude(code: &str) -> bool {
    let opening = &code[..code.floor_char_boundary(MOST_PRELUDE_BYTES)];
    PRELUDES.iter().any(|(start, marks)| {
        opening.starts_with(start) && marks.iter().any(|mark| text::find(opening, mark).is_some())
    })
}

/// `topic.912fbada.js`, wherever it lies. Digits alone may be a date.
pub fn is_named_as_bundle(file: &str) -> bool {
    let Some(hash) = file.strip_suffix(".js").map(path::extension) else { return false };
    hash.len() >= LEAST_HASH_DIGITS
        && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        && !hash.bytes().all(|byte| byte.is_ascii_digit())
}

/// A library's release in one file, beside the parts that it is joined from.
pub fn is_amalgamation(entries: &[Entry], file: &str) -> bool {
    let has_parts = |home: &str| {
        let mut folders = PART_FOLDERS.iter().filter_map(|name| path::join(home, name));
        folders.any(|folder| !path::range_below(entries, &folder, |entry| &entry.path).is_empty())
    };
    matches!(path::extension(file), "h" | "hh" | "hpp" | "hxx" | "c" | "cc" | "cpp")
        && path::ancestors(file)
            .any(|folder| JOINED_FOLDERS.contains(&path::name(folder)) && has_parts(path::parent(folder)))
}

//! The signs of what a tool wrote without a header that says so.

use crate::ecosystem::Table;
use crate::rubric::Term;
use crate::snapshot::text;

pub const PAGE_FOLDER_PARTS: &[&str] = &["doc", "report", "result", "cov"];
pub const PAGE_FILES: &[&str] = &[
    "doxygen.css",
    "element-list",
    "package-list",
    "js/jazzy.js",
    "js/darkfish.js",
    "js/full_list.js",
    "searchindex.js",
    "block-navigation.js",
    "jacoco-resources/sort.js",
    "content/js/dashboard-commons.js",
    "js/gatling.js",
];
const PRELUDES: Table = &[
    ("(function", &["Cannot find module '\"+"]),
    ("", &["var __defProp = Object.", "var __commonJS = ("]),
    ("export type Json =", &["Tables: {"]),
];
const MOST_PRELUDE_BYTES: usize = 1500;

pub const TERMS: &[Term] = &[
    Term::List("parts of the paths of manuals and reports", PAGE_FOLDER_PARTS),
    Term::List("files that show the scripts of such a folder to be generated", PAGE_FILES),
    Term::Table("openings of a tool's output, with what must soon follow", PRELUDES),
    Term::Number("most bytes in which it must", MOST_PRELUDE_BYTES as u64),
    Term::Rule("A script with a source map is generated."),
];

/// A bundler opens its output with its own helpers, and a generator of types with its own first type.
pub fn has_prelude(code: &str) -> bool {
    let opening = &code[..code.floor_char_boundary(MOST_PRELUDE_BYTES)];
    PRELUDES.iter().any(|(start, marks)| {
        opening.starts_with(start) && marks.iter().any(|mark| text::find(opening, mark).is_some())
    })
}

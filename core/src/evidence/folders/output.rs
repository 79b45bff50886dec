//! Folders that a build or a generator writes.

use super::Folder;
use crate::path;
use crate::rubric::Term;

const BUILD_FOLDERS: &[&str] = &[
    "build",
    "dist",
    "out",
    "target",
    "coverage",
    "htmlcov",
    "_build",
    "_site",
    "storybook-static",
    ".next",
    ".nuxt",
    ".output",
    ".svelte-kit",
    ".docusaurus",
    ".astro",
    ".vite",
];
const SITE_TOOL_FOLDERS: &[&str] = &[".vitepress", ".vuepress", ".angular"];
const TOOL_OUTPUT_FOLDERS: &[&str] = &["cache", ".cache", ".temp", "dist"];
const GENERATED_FOLDERS: &[&str] = &["__generated__", "_generated", "generated-sources"];

pub const TERMS: &[Term] = &[
    Term::List("build folders, where they hold build output", BUILD_FOLDERS),
    Term::List("generated folders", GENERATED_FOLDERS),
    Term::List("folders of tools that keep their output inside", SITE_TOOL_FOLDERS),
    Term::List("the folders of that output", TOOL_OUTPUT_FOLDERS),
];

pub fn is_output(folder: Folder<'_>) -> bool {
    folder.is_one_of(GENERATED_FOLDERS)
        || folder.is_one_of(TOOL_OUTPUT_FOLDERS) && SITE_TOOL_FOLDERS.contains(&folder.parent().name())
        || folder.is_one_of(BUILD_FOLDERS) && (folder.name().starts_with('.') || is_build_output(folder.held()))
}

fn is_build_output<'a>(held: impl Iterator<Item = &'a str>) -> bool {
    let mut has_output = false;
    for inner in held {
        let (name, extension) = (path::name(inner), path::extension(inner));
        let is_declaration = name.contains(".d.");
        // Nothing compiles to these, so people keep their own code here.
        if matches!(extension, "ts" | "tsx" | "go" | "kt" | "rb" | "swift") && !is_declaration {
            return false;
        }
        has_output |= is_declaration
            || name.contains(".min.")
            || name.contains(".bundle.")
            || matches!(extension, "map" | "class" | "o" | "pyc" | "rlib" | "whl" | "tsbuildinfo" | "doctree")
            || matches!(
                name,
                "CACHEDIR.TAG"
                    | "CMakeCache.txt"
                    | "lcov.info"
                    | "coverage-final.json"
                    | "status.json"
                    | ".buildinfo"
                    | "asset-manifest.json"
            )
            || inner.starts_with("lib/") && name == "__init__.py"
            || matches!(extension, "js" | "css") && has_content_hash(path::stem(inner));
    }
    has_output
}

/// `index-B4x9Qk2a` or `main.3f2a91c0`, as bundlers name their output.
fn has_content_hash(stem: &str) -> bool {
    stem.rsplit_once(['-', '.']).is_some_and(|(_, tail)| {
        tail.len() >= 8 && tail.chars().skip(1).any(|letter| letter.is_ascii_digit() || letter.is_ascii_uppercase())
    })
}

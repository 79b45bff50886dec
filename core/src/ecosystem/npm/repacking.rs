//! The signs that a package is published from its build's folder.

use crate::evidence::File;
use crate::language::Name;
use crate::path;
use crate::rubric::Term;

pub const COPIERS: &[&str] = &[
    "cp",
    "cpy",
    "cpx",
    "ncp",
    "copy",
    "copyfiles",
    "copyFile",
    "copyFileSync",
    "copySync",
    "cpSync",
    "writeFile",
    "writeFileSync",
    "writeJson",
    "writeJSON",
    "writeJsonSync",
];
const PUBLISHED_FOLDERS: &[&str] = &["dist", "build", "lib", "out", "pkg", "package"];
pub const REPACKING_WORDS: &[&str] =
    &["ng-packagr", "ng-package.json", "pkgRoot", "--contents", "generatePackageJson", "clean-publish"];

pub const TERMS: &[Term] = &[
    Term::List("commands and calls that may copy a manifest to where it is published from", COPIERS),
    Term::List("folders that a package may be published from", PUBLISHED_FOLDERS),
    Term::List("tools and settings that publish from another folder", REPACKING_WORDS),
];

/// A manifest that is published from the build's folder gives its paths as seen from there.
pub fn publishes_elsewhere(script: &[&str]) -> bool {
    let has = |names: &[&str]| script.iter().any(|word| names.contains(&path::name(word)));
    let goes_to_output = |pair: &[&str]| matches!(pair[0], "cd" | "publish" | "pack") && is_published_folder(pair[1]);
    has(&["package.json"]) && has(COPIERS) && script.iter().any(|word| is_published_folder(word))
        || has(&["publish", "pack"]) && script.windows(2).any(goes_to_output)
        || has(REPACKING_WORDS)
}

pub fn copies_manifest(script: &File) -> bool {
    script.code.as_ref().is_some_and(|code| {
        code.strings.iter().any(|string| path::name(string) == "package.json")
            && code.strings.iter().any(|string| is_published_folder(string))
            && COPIERS.iter().any(|copier| code.calls.contains(&Name::of(copier)))
    })
}

pub fn is_published_folder(word: &str) -> bool {
    word.trim_start_matches(['.', '/']).split('/').next().is_some_and(|first| PUBLISHED_FOLDERS.contains(&first))
}

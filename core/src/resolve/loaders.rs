//! The files that code loads by listing a folder, or by a name that it works out.

use crate::collections::Set;
use crate::evidence::{File, Files, Role};
use crate::language::{Code, php};
use crate::path;
use crate::rubric::{Edition, Term};

const PACKAGE_WALKER: &str = "pkgutil";
const LOADERS: &[&str] = &["@fastify/autoload", "require-all", "require-dir", "require-directory", PACKAGE_WALKER];
const READERS: &[&str] = &["fs", "node:fs", "fs/promises", "node:fs/promises", "fs-extra", "glob", "yargs"];
const MOST_LEVELS: usize = 3;

pub const TERMS: &[Term] = &[
    Term::List("modules that load a whole folder", LOADERS),
    Term::Number("most folders around a loader in which a folder that it names is looked for", MOST_LEVELS as u64),
    Term::List("modules that may load a folder which their user names beside itself", READERS),
    Term::Since(
        Edition::V1_1,
        &[
            Term::List("words by which PHP lists a folder", php::FOLDER_LISTERS),
            Term::List("words that show it to load what it lists", php::CODE_LOADERS),
        ],
    ),
];

/// What lies in the folders that a file names and may load, and in its own if it loads that.
pub fn loaded_by(file: &File, files: &Files) -> Vec<usize> {
    let Some(code) = file.code.as_ref().filter(|_| file.role == Role::Source) else { return Vec::new() };
    let imports = |list: &[&str]| code.imports.iter().any(|import| list.contains(&&*import.module));
    let is_loader = code.loads_by_name || imports(LOADERS);
    if !is_loader && !imports(READERS) {
        return Vec::new();
    }
    let walks_packages = imports(&[PACKAGE_WALKER]);
    let mut folders = Set::default();
    for name in named_folders(code, walks_packages) {
        let around = path::ancestors(&file.path).take(if is_loader { MOST_LEVELS } else { 1 });
        let mut places = around.filter_map(|outer| path::join(outer, &name));
        folders.extend(places.find(|place| {
            files.is_folder(place) && path::below(&file.path, place).is_none() && path::name(place) != "src"
        }));
    }
    let home = path::parent(&file.path);
    let is_index = matches!(path::stem(&file.path), "index" | "__init__") && !matches!(path::name(home), "" | "src");
    folders.extend((is_loader && is_index || walks_packages).then(|| home.to_owned()));
    folders.iter().flat_map(|folder| files.below(folder)).filter_map(|file| files.index_of(&file.path)).collect()
}

/// Its strings, and the packages that it takes from others if it walks packages.
fn named_folders(code: &Code, walks_packages: bool) -> impl Iterator<Item = String> {
    let imports = code.imports.iter().filter(move |_| walks_packages);
    let taken =
        imports.flat_map(|import| import.names.iter().map(|name| as_folder(&format!("{}.{name}", import.module))));
    code.strings.iter().map(|string| as_folder(string)).chain(taken)
}

/// The fixed start of `./jobs/*.js` or `shop.drivers.%s`, as a path.
fn as_folder(name: &str) -> String {
    let start = name.split(['*', '%', '{']).next().unwrap_or(name);
    if start.contains('/') { start.to_owned() } else { start.replace('.', "/") }
}

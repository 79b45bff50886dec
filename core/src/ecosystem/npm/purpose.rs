//! Whether a `package.json` is a library's or an application's, and which of its dependencies are shipped.

use super::{ECOSYSTEM, find_module, package_name};
use crate::collections::Set;
use crate::ecosystem::{Package, Purpose, Scope, Table, listed_for};
use crate::evidence::{File, Files, Role, roles};
use crate::rubric::Term;

const ENTRY_FIELDS: &[&str] = &["main", "module", "browser", "types", "typings", "exports", "bin", "style", "files"];
const PUBLISHING_FIELDS: &[&str] =
    &["files", "exports", "types", "typings", "module", "bin", "publishConfig", "peerDependencies"];
const DEVELOPMENT_WORDS: &[&str] = &[
    "watch",
    "--watch",
    "-w",
    "dev",
    "serve",
    "storybook",
    "start-storybook",
    "webpack-dev-server",
    "vite",
    "parcel",
    "gulp",
    "grunt",
    "rollup",
    "webpack",
    "http-server",
    "demo",
    "example",
];
const CHECK_SCRIPTS: &[&str] =
    &["lint", "test", "check", "format", "fmt", "fix", "prettier", "spell", "commit", "release", "prepare"];
const APPLICATION_SIGNS: Table = &[
    ("@nestjs/platform-*", &["src/main.ts"]),
    ("electron", &["electron-builder.yml", "electron-builder.json", "electron-builder.json5", "forge.config.js"]),
    ("electron-builder", &["package.json"]),
    ("electron-vite", &["package.json"]),
    ("@electron-forge/cli", &["package.json"]),
];
const PAGE_FILES: &[&str] = &["public/index.html", "manifest.json", "src/manifest.json"];
const LIBRARY_FIELDS: &[&str] = &["exports", "types", "typings", "bin", "publishConfig", "peerDependencies"];

pub const TERMS: &[Term] = &[
    Term::Table("dependencies that, with one of these files, make an application", APPLICATION_SIGNS),
    Term::List("files that make one of a package with nothing to import", PAGE_FILES),
    Term::List("fields that outweigh such a sign", LIBRARY_FIELDS),
    Term::List("parts of the names of scripts that only check a project in another language", CHECK_SCRIPTS),
    Term::List("words of a listed package's start script that is only for its developers", DEVELOPMENT_WORDS),
    Term::List("fields that give a package something to import", ENTRY_FIELDS),
    Term::List("fields that mark a package with a start script as made to be published", PUBLISHING_FIELDS),
];

pub fn settle(package: &mut Package, is_root: bool, files: &Files) {
    set_tools_aside(package, files);
    package.manifest.purpose = purpose(package, is_root, files);
    ship_what_is_bundled(package, files);
    // Nothing installs an add-on that lies inside its application. It names the packages that the application brings.
    let details = &package.manifest.details;
    if details["private"].is_true() && details["keywords"].texts().any(|keyword| keyword == "ember-addon") {
        package.manifest.dependencies.iter_mut().for_each(|dependency| dependency.scope = Scope::Optional);
    }
}

/// An application that a bundler builds may list everything for development, and ships what its source imports.
fn ship_what_is_bundled(package: &mut Package, files: &Files) {
    let is_application = package.manifest.purpose == Purpose::Application && !package.is_tooling;
    if !is_application || package.manifest.runtime_dependencies().next().is_some() {
        return;
    }
    let source = package.path_of("src").map_or(&[][..], |folder| files.below(&folder));
    let imported = imported_by(&mut source.iter().filter(|file| file.role == Role::Source && !file.is_aside));
    for dependency in &mut package.manifest.dependencies {
        if dependency.scope == Scope::Development && imported.contains(dependency.name.as_str()) {
            dependency.scope = Scope::Runtime;
            package.manifest.has_inferred_runtime = true;
        }
    }
}

fn imported_by<'a>(source: &mut dyn Iterator<Item = &'a File>) -> Set<&'a str> {
    let code = source.filter(|file| ECOSYSTEM.serves(file)).filter_map(|file| file.code.as_ref());
    code.flat_map(|code| &code.imports).map(|import| package_name(&import.module)).collect()
}

/// A manifest whose scripts only check a project in another language ships nothing that its source does not import.
fn set_tools_aside(package: &mut Package, files: &Files) {
    let scripts = &package.manifest.details["scripts"];
    let only_checks =
        !scripts.is_null() && scripts.entries().all(|(name, _)| CHECK_SCRIPTS.iter().any(|part| name.contains(part)));
    if !only_checks || !package.is_among_other_source(files) {
        return;
    }
    let imported = imported_by(&mut package.source(files));
    for dependency in &mut package.manifest.dependencies {
        if dependency.scope == Scope::Runtime && !imported.contains(dependency.name.as_str()) {
            dependency.scope = Scope::Development;
        }
    }
}

fn purpose(package: &Package, is_root: bool, files: &Files) -> Purpose {
    let root = &package.manifest.details;
    let has_any = |fields: &[&str]| fields.iter().any(|field| !root[field].is_null());
    let is_page = package.has("index.html", files);
    // The entry point that a package manager writes unasked offers nothing beside a page.
    let is_idle = |field: &str| is_page && root[field].text() == Some("index.js");
    let has_entry = ENTRY_FIELDS.iter().any(|field| !root[field].is_null() && !is_idle(field))
        || package.path_of("index").is_some_and(|index| find_module(&index, files).is_some());
    let mut signs = package.manifest.dependencies.iter().flat_map(|it| listed_for(APPLICATION_SIGNS, &it.name));
    let has = |name: &str| package.has(name, files);
    let is_packaged =
        !has_any(LIBRARY_FIELDS) && (signs.any(has) || !has_entry && PAGE_FILES.iter().any(|name| has(name)));
    let is_for_developers = |script: &str| {
        let develops =
            !script.contains("node") && script.split([' ', '/', ':']).any(|word| DEVELOPMENT_WORDS.contains(&word));
        has_entry && (package.manifest.is_listed && develops || script.split(' ').any(roles::is_aside))
    };
    let starts =
        root["scripts"]["start"].text().is_some_and(|script| !is_for_developers(script)) && !has_any(PUBLISHING_FIELDS);
    let is_served = !has_entry && (!root["scripts"]["dev"].is_null() || is_page && !root["scripts"]["serve"].is_null());
    let is_private = root["private"].is_true() || package.manifest.name.is_none();
    if is_root && (is_private || !has_entry) {
        Purpose::Internal
    } else if starts || is_served || is_packaged || !root["engines"]["vscode"].is_null() {
        Purpose::Application
    } else if is_private || !has_entry && root["version"].is_null() {
        Purpose::Internal
    } else {
        Purpose::Library
    }
}

//! `package.json` and its package managers: npm, pnpm, Yarn, Bun and Deno.

mod builders;
mod locks;
mod module_settings;
pub(super) mod outputs;
pub(super) mod purpose;
mod repacking;
pub(super) mod scripts;
pub(super) mod usage;
pub(super) mod wiring;

pub use module_settings::ModuleSettings;
pub use outputs::Builds;
pub use usage::companions;
pub use wiring::{find_module, find_source, leaves};

use super::{Dependency, Ecosystem, LabelKind, Lockfile, Manifest, Package, Pin, Scope, Words, version};
use crate::collections::{Map, Set};
use crate::data::{self, Malformed, Node};
use crate::evidence::Files;
use crate::path;
use crate::rubric::Edition;

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "npm, pnpm, Yarn, Bun and Deno",
    since: Edition::V1_0,
    manifests: &["package.json", "pnpm-workspace.yaml", "lerna.json", "rush.json"],
    lockfiles: &[
        "package-lock.json",
        "npm-shrinkwrap.json",
        "pnpm-lock.yaml",
        "yarn.lock",
        "bun.lock",
        "bun.lockb",
        "deno.lock",
    ],
    extensions: EXTENSIONS,
    is_inherited: true,
    read_manifest,
    read_lock: locks::read,
    complete,
    use_of: usage::use_of,
};

pub const EXTENSIONS: &[&str] = &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"];
const SECTIONS: [(&str, Scope); 4] = [
    ("dependencies", Scope::Runtime),
    ("optionalDependencies", Scope::Optional),
    ("peerDependencies", Scope::Optional),
    ("devDependencies", Scope::Development),
];
/// Fields that describe or list packages, and so use none.
const DESCRIPTIVE_FIELDS: &[&str] = &[
    "name",
    "description",
    "keywords",
    "homepage",
    "repository",
    "bugs",
    "author",
    "contributors",
    "funding",
    "files",
    "overrides",
    "resolutions",
    "pnpm",
    "workspaces",
    "engines",
    "allowScripts",
];

fn read_manifest(path: &str, text: &str) -> Result<Manifest, Malformed> {
    let root = match path::name(path) {
        "package.json" => return data::json(text).map(package_manifest),
        "pnpm-workspace.yaml" => data::yaml(text)?,
        _ => data::jsonc(text)?,
    };
    let projects = root["projects"].items().iter().filter_map(|project| project["projectFolder"].text());
    let members: Vec<String> = root["packages"].texts().chain(projects).map(str::to_owned).collect();
    Ok(Manifest { members: (!members.is_empty()).then_some(members), details: root, ..Manifest::default() })
}

fn package_manifest(root: Node) -> Manifest {
    let mut manifest = Manifest { name: root["name"].text().map(str::to_owned), ..Manifest::default() };
    manifest.label(LabelKind::Author, &root["author"]);
    manifest.label(LabelKind::Author, &root["contributors"]);
    manifest.label(LabelKind::Description, &root["description"]);
    let overridden: Set<&str> = overrides(&root).collect();
    for (section, scope) in SECTIONS {
        for (name, node) in root[section].entries() {
            let requirement = node.text().unwrap_or_default();
            // What it also overrides is listed to settle the version that other packages get.
            let is_implicit = overridden.contains(name);
            manifest.dependencies.push(Dependency {
                is_implicit,
                ..Dependency::new(name, node.line, scope, requirement, pin(requirement))
            });
        }
    }
    let workspaces = root.get("workspaces").map(|list| list.get("packages").unwrap_or(list));
    manifest.members = workspaces.map(|list| list.texts().map(str::to_owned).collect());
    manifest.programs = root["bin"].entries().map(|(name, _)| name.to_owned()).collect();
    manifest.programs.extend(root["bin"].text().and(root["name"].text()).map(|name| path::name(name).to_owned()));
    manifest.is_only_a_command =
        !manifest.programs.is_empty() && ["main", "exports"].iter().all(|field| root[field].is_null());
    manifest.is_listed = !root["keywords"].items().is_empty();
    let is_setting = |key: &str| !DESCRIPTIVE_FIELDS.contains(&key) && !key.to_lowercase().contains("dependencies");
    let settings = root.entries().filter(|(key, _)| is_setting(key) && *key != "scripts").map(|(_, node)| node);
    manifest.words = Words::of_nodes(settings.chain(root["scripts"].entries().map(|(_, script)| script)));
    Manifest { details: root, ..manifest }
}

fn pin(requirement: &str) -> Pin {
    let requirement = requirement.trim();
    if ["workspace:", "file:", "link:", "portal:", "./", "../"].iter().any(|start| requirement.starts_with(start)) {
        return Pin::Local;
    }
    let aliased = requirement.strip_prefix("npm:").and_then(|alias| alias.rsplit_once('@'));
    let version = aliased.map_or(requirement, |(_, version)| version).trim_start_matches('=');
    let is_fixed_address = requirement.ends_with(".tgz")
        || requirement
            .split_once('#')
            .is_some_and(|(_, revision)| version::ends_in_commit(revision) || version::is_whole(revision));
    Pin::exact_if(version::is_whole(version) || is_fixed_address)
}

/// What a workspace's root settles for all its members.
#[derive(Default)]
struct Shared {
    has_members: bool,
    names: Set<String>,
    overridden: Set<String>,
    /// By the catalog's name and the package's.
    catalogs: Map<(String, String), String>,
}

impl Shared {
    fn take(&mut self, package: &Package) {
        self.has_members |= package.folder != package.workspace;
        self.names.extend(package.manifest.name.clone());
        let root = &package.manifest.details;
        self.overridden.extend(overrides(root).map(overridden_name));
        for holder in [root, &root["workspaces"]] {
            for (catalog, entries) in holder["catalogs"].entries().chain([("default", &holder["catalog"])]) {
                let versions = entries.entries().filter_map(|(name, version)| Some((name, version.text()?)));
                self.catalogs.extend(
                    versions.map(|(name, version)| ((catalog.to_owned(), name.to_owned()), version.to_owned())),
                );
            }
        }
    }

    fn settle(&self, dependency: &mut Dependency) {
        if let Some(catalog) = dependency.requirement.strip_prefix("catalog:") {
            let catalog = if catalog.is_empty() { "default" } else { catalog };
            let version = self.catalogs.get(&(catalog.to_owned(), dependency.name.clone()));
            dependency.pin = version.map_or(Pin::Range, |version| pin(version));
        }
        if self.has_members && self.names.contains(&dependency.name) {
            dependency.pin = Pin::Local;
        }
        dependency.is_conditional = self.overridden.contains(&dependency.name);
    }
}

/// The selectors of the packages whose versions a manifest overrides.
fn overrides(root: &Node) -> impl Iterator<Item = &str> {
    [&root["overrides"], &root["resolutions"], &root["pnpm"]["overrides"]]
        .into_iter()
        .flat_map(Node::entries)
        .map(|(selector, _)| selector)
}

/// The last package of a selector such as `a>b@1` or `**/@scope/b`.
fn overridden_name(selector: &str) -> String {
    let last = selector
        .rsplit_once('>')
        .filter(|(_, after)| after.starts_with(|first: char| first.is_alphabetic() || first == '@'));
    locks::split_descriptor(last.map_or(selector, |(_, after)| after).trim_start_matches("**/")).0.to_owned()
}

fn complete(packages: &mut [Package], files: &Files) {
    for package in packages.iter_mut() {
        package.lockfiles.retain(|lockfile| lockfile.lock().is_none_or(|lock| lock.made_from != locks::DENO_SETTINGS));
    }
    let mut workspaces = Map::<String, Shared>::default();
    packages.iter().for_each(|package| workspaces.entry(package.workspace.clone()).or_default().take(package));
    let builds = outputs::Builds::new(packages, files);
    let wires: Vec<_> = packages.iter().map(|package| wiring::wires(package, &builds, files)).collect();
    for (package, wires) in packages.iter_mut().zip(wires).filter(|(package, _)| package.file_name() == "package.json")
    {
        let shared = &workspaces[&package.workspace];
        package.manifest.dependencies.iter_mut().for_each(|dependency| shared.settle(dependency));
        package.manifest.wires = wires;
        purpose::settle(package, shared.has_members && package.folder == package.workspace, files);
        let central =
            path::join(&package.workspace, "common/config/rush/pnpm-lock.yaml").and_then(|path| files.at(&path));
        package.lockfiles.extend(central.and_then(Lockfile::of));
    }
}

/// `@scope/name` or `name`, from the start of a specifier.
pub fn package_name(specifier: &str) -> &str {
    let parts = if specifier.starts_with('@') { 2 } else { 1 };
    specifier.match_indices('/').nth(parts - 1).map_or(specifier, |(end, _)| &specifier[..end])
}

/// The package that holds the types of another.
pub fn types_package(name: &str) -> String {
    format!("@types/{}", name.trim_start_matches('@').replace('/', "__"))
}

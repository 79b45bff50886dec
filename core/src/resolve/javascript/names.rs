//! The JavaScript imports that give a name: aliases, workspace members and packages.

use super::Modules;
use crate::collections::Set;
use crate::data::Node;
use crate::ecosystem::npm::{self, ModuleSettings, find_module, find_source};
use crate::ecosystem::{Lock, Package, Table, listed_for};
use crate::evidence::{File, Role};
use crate::path;
use crate::patterns::fits_any;
use crate::resolve::{Group, Target, standard, undeclared};
use crate::rubric::Term;

const USUAL_ALIASES: Table = &[
    ("@", &["src", "", "app"]),
    ("~", &["src", "", "app"]),
    ("~~", &[""]),
    ("@@", &[""]),
    ("$lib", &["src/lib"]),
    ("@site", &[""]),
    ("src", &["src"]),
];
const SUPPLIED: &[&str] = &[
    "@theme*",
    "@docusaurus/*",
    "@generated/*",
    "@site/*",
    "@ember/*",
    "@glimmer/*",
    "@jest/globals",
    "@aws-sdk/*",
    "aws-sdk",
    "@hotwired/*",
    "@rails/*",
    "@wordpress/*",
    "@odoo/*",
    "bun",
    "vscode",
    "atom",
    "k6",
    "meteor",
    "pnpapi",
    "server-only",
    "client-only",
    "uno.css",
    "*virtual*",
    "node",
];
const OPEN_HOSTS: &[&str] = &["ember-source", "ember-cli", "meteor-node-stubs"];

pub const TERMS: &[Term] = &[
    Term::List("frameworks whose add-ons may supply a module of any name", OPEN_HOSTS),
    Term::Table("usual aliases, and the folders that they may mean", USUAL_ALIASES),
    Term::List("modules that a host or a framework supplies", SUPPLIED),
];

impl Modules<'_> {
    pub(super) fn declares(&self, file: &File, name: &str) -> bool {
        path::ancestors(&file.path)
            .filter_map(|folder| self.declared.get(folder))
            .any(|(declared, _)| declared.contains(name))
    }

    /// The paths that the aliases around a file give for a specifier.
    pub(super) fn aliased(&self, file: &File, specifier: &str) -> impl Iterator<Item = String> {
        let aliases = self.settings_of(file).flat_map(|settings| settings.aliases_near(specifier));
        let configured = aliases.filter_map(|(pattern, targets)| Some((starred(specifier, pattern)?, targets)));
        let configured = configured.flat_map(|(star, targets)| {
            targets.iter().filter_map(move |target| path::join("", &target.replacen('*', star, 1)))
        });
        let manifest = self.packages.around(file).filter(|_| specifier.starts_with('#'));
        configured.chain(manifest.flat_map(|package| mapped(package, &package.manifest.details["imports"], specifier)))
    }

    /// The paths that a specifier means by a base folder, or by the conventions of bundlers.
    pub(super) fn usual(&self, file: &File, specifier: &str) -> impl Iterator<Item = String> {
        let (alias, rest) = specifier.split_once('/').unwrap_or((specifier, ""));
        let (home, folders) = (self.home(file), listed_for(USUAL_ALIASES, alias).chain(alias.is_empty().then_some("")));
        let usual = folders.filter_map(move |folder| path::join(home, &format!("{folder}/{rest}")));
        self.settings_of(file).filter_map(|settings| path::join(settings.base.as_ref()?, specifier)).chain(usual)
    }

    pub(super) fn bare(&self, file: &File, specifier: &str) -> Target {
        let name = npm::package_name(specifier);
        let aliased: Vec<String> = self.aliased(file, specifier).collect();
        let is_declared = self.declares(file, name) || self.declares(file, &npm::types_package(name));
        let usual = self.usual(file, specifier).filter(|_| !is_declared && !standard::NODE.contains(&name));
        // Each condition of a manifest's `imports` holds somewhere.
        let conditional = aliased.iter().filter(|_| specifier.starts_with('#'));
        let conditional: Group = conditional.filter_map(|path| find_module(path, self.files)).collect();
        if !conditional.is_empty() {
            return Target::Files(conditional);
        } else if let Some(found) = aliased.iter().cloned().chain(usual).find_map(|path| find_module(&path, self.files))
        {
            return Target::file(found);
        }
        let is_package = !name.starts_with("@/")
            && name.starts_with(|first: char| first == '@' || first.is_ascii_alphanumeric())
            && !name.contains(char::is_uppercase);
        let has_alias = |settings: &ModuleSettings| {
            settings.aliases_near(specifier).any(|(pattern, _)| pattern != "*" && starred(specifier, pattern).is_some())
        };
        if standard::NODE.contains(&name) {
            Target::Standard
        } else if let Some(package) = self.member(file, name) {
            self.in_package(package, specifier[name.len()..].trim_start_matches('/'))
        } else if is_declared {
            Target::Dependency
        } else if specifier.starts_with('#') || self.settings_of(file).any(has_alias) {
            let mut targets = aliased.iter().map(|path| self.at_path(file, path));
            targets.find(|target| *target != Target::Missing).unwrap_or(
                if aliased.is_empty() || self.is_misread(file, specifier) { Target::Unknown } else { Target::Missing },
            )
        } else if let Some(found) = self.guessed(file, specifier) {
            Target::file(found)
        } else if !is_package
            || fits_any(name, SUPPLIED)
            || OPEN_HOSTS.iter().any(|host| self.declares(file, host))
            || self.configured.contains(name)
            || self.is_installed_anyway(file, name)
            || self.is_part_of_declared(file, name)
        {
            Target::Unknown
        } else {
            undeclared(file, self.packages)
        }
    }

    /// A script's alias that leads to no folder starts from a value that is not known.
    fn is_misread(&self, file: &File, specifier: &str) -> bool {
        let scripts = self.settings_of(file).filter(|settings| settings.is_script);
        scripts.flat_map(|settings| settings.aliases_near(specifier)).any(|(pattern, targets)| {
            starred(specifier, pattern).is_some()
                && !targets
                    .iter()
                    .any(|target| self.files.is_folder(target.trim_end_matches('*').trim_end_matches('/')))
        })
    }

    /// The lock holds the package, or its types.
    pub(super) fn is_locked(&self, file: &File, specifier: &str) -> bool {
        let name = npm::package_name(specifier);
        let lockfiles = self.packages.around(file).flat_map(|package| &package.lockfiles);
        let mut locks = lockfiles.filter_map(|lockfile| lockfile.lock());
        locks.any(|lock| {
            lock.is_on_trust
                || lock.versions.contains_key(name)
                || lock.versions.contains_key(&npm::types_package(name))
        })
    }

    /// A framework that is declared whole brings the parts that it publishes under its own name.
    fn is_part_of_declared(&self, file: &File, name: &str) -> bool {
        let Some((scope, _)) = name.strip_prefix('@').and_then(|name| name.split_once('/')) else { return false };
        let has_no_lock = || self.packages.around(file).all(|package| package.lockfiles.is_empty());
        (self.declares(file, scope) || self.declares(file, &format!("@{scope}/core")) && !has_no_lock())
            && (has_no_lock() || self.is_locked(file, name))
    }

    /// Its workspace declares it, or a declared package asks for it as a peer. A test may also lean on whatever is locked.
    fn is_installed_anyway(&self, file: &File, name: &str) -> bool {
        let Some(package) = self.packages.around(file).next() else { return false };
        let is_peer = |lock: &Lock| {
            lock.peer_of.get(name).is_some_and(|owners| owners.iter().any(|owner| self.declares(file, owner)))
        };
        let mut locks = package.lockfiles.iter().filter_map(|lockfile| lockfile.lock());
        self.hoisted.contains(&(package.workspace.as_str(), name))
            || locks.any(|lock| is_peer(lock) || file.role == Role::Test && lock.versions.contains_key(name))
    }

    /// A runner or a bundler may define aliases in ways that are not read. They nearly always lead into the source folder,
    /// or start from a folder around the importing file.
    fn guessed(&self, file: &File, specifier: &str) -> Option<usize> {
        let bare = specifier.trim_start_matches(['@', '~', '$']);
        let is_marked = bare.len() < specifier.len();
        let tails = [bare]
            .into_iter()
            .chain(bare.split_once('/').map(|(_, rest)| rest).filter(|rest| is_marked || rest.contains('/')));
        let candidates = tails.flat_map(|tail| ["src", "lib", "app"].map(|folder| format!("{folder}/{tail}")));
        let around = path::ancestors(&file.path).filter(|_| !is_marked && bare.contains('/'));
        candidates
            .filter_map(|candidate| path::join(self.home(file), &candidate))
            .chain(around.filter_map(|folder| path::join(folder, bare)))
            .find_map(|path| find_module(&path, self.files))
    }

    /// The package of this repository that a file means by a name: its own, or one in its workspace, or the only one.
    fn member(&self, file: &File, name: &str) -> Option<&Package> {
        let named = self.named.get(name)?;
        let workspace = self.packages.around(file).next().map(|package| &package.workspace);
        named
            .iter()
            .find(|package| Some(&package.workspace) == workspace)
            .or(named.iter().find(|package| package.is_own))
            .copied()
    }

    pub(super) fn in_package(&self, package: &Package, subpath: &str) -> Target {
        let find = || self.find_in_package(package, subpath);
        let main = self.mains.get(package.path.as_str()).filter(|_| subpath.is_empty());
        main.map_or_else(find, |main| main.get_or_init(find).clone())
    }

    fn find_in_package(&self, package: &Package, subpath: &str) -> Target {
        let details = &package.manifest.details;
        let mut paths = mapped(package, &details["exports"], format!("./{subpath}").trim_end_matches('/'));
        if subpath.is_empty() {
            let has_subpaths = details["exports"].entries().any(|(key, _)| key.starts_with('.'));
            let fields = ["exports", "module", "main"]
                .into_iter()
                .skip(usize::from(has_subpaths))
                .flat_map(|field| npm::leaves(&details[field]));
            paths.extend(fields.filter_map(|leaf| package.path_of(leaf.text()?)));
        }
        paths.extend(
            ["", "src", "app", "addon"].iter().filter_map(|folder| package.path_of(&format!("{folder}/{subpath}"))),
        );
        let found = paths.iter().filter_map(|path| {
            find_module(path, self.files).or_else(|| find_source(&package.folder, path, self.files))
        });
        let found: Set<usize> = found.collect();
        if found.is_empty() { Target::Built } else { Target::Files(found.into_iter().collect()) }
    }
}

/// What the `*` of a pattern stands for in a specifier that fits it.
fn starred<'a>(specifier: &'a str, pattern: &str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((start, end)) => specifier.strip_prefix(start)?.strip_suffix(end),
        None => (specifier == pattern).then_some(""),
    }
}

/// The repository paths that a manifest's `imports` or `exports` give for a key.
fn mapped(package: &Package, table: &Node, key: &str) -> Vec<String> {
    let rows = table.entries().filter_map(|(pattern, targets)| Some((starred(key, pattern)?, targets)));
    let targets = rows.flat_map(|(star, targets)| {
        npm::leaves(targets).into_iter().filter_map(move |leaf| Some(leaf.text()?.replace('*', star)))
    });
    targets.filter(|target| target.starts_with('.')).filter_map(|target| package.path_of(&target)).collect()
}

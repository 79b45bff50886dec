//! JavaScript and TypeScript: relative paths, aliases, workspace members and packages.

pub mod entries;

use std::sync::OnceLock;

use super::{Group, Resolution, Resolver, Target, matching, standard, undeclared};
use crate::collections::{Map, Set};
use crate::data::Node;
use crate::ecosystem::npm::{self, Builds, ModuleSettings, find_module, find_source};
use crate::ecosystem::{Lock, Package, Table, listed_for};
use crate::evidence::{File, Files, Packages, Role};
use crate::language::{Code, Import, ImportKind};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static RESOLUTION: Resolution = Resolution { extensions: npm::EXTENSIONS, since: Edition::V1_0, prepare };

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
const GENERATED_MODULES: &[&str] =
    &["*/$types*", "*/+types/*", "*generated*", "*.gen", "*.gen.*", "*.node", "*.wasm", "*node_modules/*"];
const FOLDER_READERS: &[&str] = &["fs", "node:fs", "fs/promises", "node:fs/promises", "glob", "@fastify/autoload"];

const VARIANT_ENDINGS: &[&str] = &["native", "ios", "android", "web", "es6", "coffee", "gjs", "gts", "marko", "elm"];
const COPY_FOLDERS: &[&str] = &["lib", "dist", "build"];
const LOADER_MODULES: &[&str] = &["module", "node:module", "module-alias"];

pub const TERMS: &[Term] = &[
    Term::Table("usual aliases, and the folders that they may mean", USUAL_ALIASES),
    Term::List("modules that a host or a framework supplies", SUPPLIED),
    Term::List("modules that a tool writes", GENERATED_MODULES),
    Term::List("endings of a module for one platform, or in another language", VARIANT_ENDINGS),
    Term::List("folders that a build may copy a file to, from where its imports then hold", COPY_FOLDERS),
    Term::List("modules through which code may give its files other names", LOADER_MODULES),
];

struct Modules<'a> {
    files: &'a Files,
    packages: &'a Packages,
    /// Few repositories import what is not committed.
    builds: OnceLock<Builds<'a>>,
    /// By the folder that they apply to, with all that they extend.
    settings: Map<&'a str, Vec<&'a ModuleSettings>>,
    named: Map<&'a str, Vec<&'a Package>>,
    /// By folder: the dependencies that its manifest declares or is known to bring, and the files that they load.
    declared: Map<&'a str, (Set<&'a str>, Vec<&'static str>)>,
    /// Each dependency by its workspace, where the package manager installs them all at the root.
    hoisted: Set<(&'a str, &'a str)>,
    /// The strings of tools' settings, which may define aliases in ways that are not read.
    configured: Set<&'a str>,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let own = packages.of(&npm::ECOSYSTEM);
    let mut modules = Modules {
        files,
        packages,
        builds: OnceLock::new(),
        settings: Map::default(),
        named: Map::default(),
        declared: Map::default(),
        hoisted: Set::default(),
        configured: Set::default(),
    };
    for file in files.with_role(Role::Configuration) {
        let chain = ModuleSettings::chain(&file.path, files).into_iter().map(|(_, settings)| settings);
        modules.settings.entry(path::parent(&file.path)).or_default().extend(chain);
        modules
            .configured
            .extend(file.code.iter().flat_map(|code| &code.strings).map(|string| string.trim_matches(['^', '$'])));
    }
    modules.configured.extend(files.code().flat_map(|(file, code)| names_given_by(file, code)));
    for package in own {
        modules.configured.extend(package.manifest.details["_moduleAliases"].entries().map(|(alias, _)| alias));
        let (declared, loaded) = modules.declared.entry(&package.folder).or_default();
        let hoists = package.lockfiles.iter().filter_map(|lockfile| lockfile.lock()).any(|lock| lock.manager != "pnpm");
        for dependency in &package.manifest.dependencies {
            modules.hoisted.extend(hoists.then_some((package.workspace.as_str(), dependency.name.as_str())));
            declared.insert(&dependency.name);
            for brought in npm::companions(&dependency.name) {
                declared.insert(brought);
            }
            loaded.extend(entries::loaded_by(&dependency.name));
        }
        package.manifest.name.iter().for_each(|name| modules.named.entry(name).or_default().push(package));
    }
    Box::new(modules)
}

/// The names in an import map, or those of the files that a hook in the module loader names.
fn names_given_by<'a>(file: &File, code: &'a Code) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_map = path::stem(&file.path) == "importmap";
    let is_hook = code.imports.iter().any(|import| LOADER_MODULES.contains(&&*import.module));
    let strings = if is_map || is_hook { &code.strings[..] } else { &[] };
    strings.iter().filter_map(move |string| {
        if is_map { Some(npm::package_name(string)) } else { string.ends_with(".js").then(|| path::stem(string)) }
    })
}

impl Resolver for Modules<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let file = &self.files[file];
        let specifier = import.module.split('?').next().unwrap_or_default();
        let is_relative = matches!(specifier.split('/').next(), Some("." | "..")) || import.kind == ImportKind::File;
        if import.kind == ImportKind::Glob {
            let mut patterns = path::join(path::parent(&file.path), specifier).filter(|_| is_relative).into_iter();
            let pattern =
                patterns.next().or_else(|| self.aliased(file, specifier).chain(self.usual(file, specifier)).next());
            pattern.map_or(Target::Unknown, |pattern| matching(&pattern, self.files))
        } else if specifier.is_empty() || specifier.contains(['!', ':']) {
            if specifier.starts_with("node:") { Target::Standard } else { Target::Unknown }
        } else if is_relative {
            let path = path::join(path::parent(&file.path), specifier.split('#').next().unwrap_or(specifier));
            match path.map_or(Target::Unknown, |path| self.at_path(file, &path)) {
                Target::Missing if self.holds_for_a_copy(file, specifier) => Target::Built,
                target => target,
            }
        } else {
            self.bare(file, specifier)
        }
    }

    /// A file that reads folders and names one beside it loads what that holds.
    fn neighbours(&self, file: usize) -> Option<Group> {
        let file = &self.files[file];
        let code = file
            .code
            .as_ref()
            .filter(|code| code.imports.iter().any(|import| FOLDER_READERS.contains(&&*import.module)))?;
        let home = path::parent(&file.path);
        let folders = code
            .strings
            .iter()
            .filter_map(|string| path::join(home, string))
            .filter(|folder| folder.len() > home.len());
        let found = folders
            .filter(|folder| file.role == Role::Source && path::name(folder) != "src")
            .flat_map(|folder| self.files.below(&folder));
        Some(found.filter_map(|file| self.files.index_of(&file.path)).collect())
    }

    fn is_entry(&self, file: usize) -> bool {
        let file = &self.files[file];
        let folder = self.home(file);
        let loaded =
            path::ancestors(&file.path).filter_map(|folder| self.declared.get(folder)).flat_map(|(_, loaded)| loaded);
        entries::is_entry(path::below(&file.path, folder).unwrap_or(&file.path), &loaded.copied().collect::<Vec<_>>())
    }
}

impl Modules<'_> {
    fn settings_of(&self, file: &File) -> impl Iterator<Item = &ModuleSettings> {
        path::ancestors(&file.path).filter_map(|folder| self.settings.get(folder)).flatten().copied()
    }

    /// The folder of the file's package.
    fn home(&self, file: &File) -> &str {
        self.packages.around(file).next().map_or("", |package| &package.folder)
    }

    fn declares(&self, file: &File, name: &str) -> bool {
        path::ancestors(&file.path)
            .filter_map(|folder| self.declared.get(folder))
            .any(|(declared, _)| declared.contains(name))
    }

    fn at_path(&self, file: &File, path: &str) -> Target {
        let package_at = |folder| self.packages.in_folder(folder).find(|package| package.file_name() == "package.json");
        if let Some(found) = find_module(path, self.files) {
            return Target::file(found);
        } else if let Some(package) = package_at(path) {
            return self.in_package(package, "");
        }
        let holder = path::ancestors(path).find_map(package_at);
        let builds = || self.builds.get_or_init(|| Builds::new(self.packages.of(&npm::ECOSYSTEM), self.files));
        if let Some(package) = holder.filter(|package| builds().declares(package, path, false)) {
            return find_source(&package.folder, path, self.files).map_or(Target::Built, Target::file);
        }
        let variants = VARIANT_ENDINGS.iter().filter_map(|ending| find_module(&format!("{path}.{ending}"), self.files));
        match variants.collect::<Group>() {
            found if !found.is_empty() => Target::Files(found),
            _ if fits_any(path, GENERATED_MODULES)
                || self.settings_of(file).any(|settings| settings.merges_folders) =>
            {
                Target::Unknown
            }
            // What is served as it stands is a bundle, whose inner modules are not files.
            _ if path::folders(&file.path).any(|folder| folder.ends_with("assets"))
                && path::extension(path).is_empty() =>
            {
                Target::Unknown
            }
            _ if ["js", "ts"].iter().any(|extension| self.files.is_git_ignored(&format!("{path}.{extension}"))) => {
                Target::Built
            }
            _ => Target::absent(path, self.files),
        }
    }

    /// The build's copy of the file is committed, and finds the module from there.
    fn holds_for_a_copy(&self, file: &File, specifier: &str) -> bool {
        let mut folders = COPY_FOLDERS.iter().filter_map(|folder| path::join(self.home(file), folder));
        folders.any(|folder| {
            let has = |name| path::join(&folder, name).and_then(|path| find_module(&path, self.files)).is_some();
            has(path::name(&file.path)) && has(specifier)
        })
    }

    /// The paths that the aliases around a file give for a specifier.
    fn aliased(&self, file: &File, specifier: &str) -> impl Iterator<Item = String> {
        let aliases = self.settings_of(file).flat_map(|settings| settings.aliases_near(specifier));
        let configured = aliases.filter_map(|(pattern, targets)| Some((starred(specifier, pattern)?, targets)));
        let configured = configured.flat_map(|(star, targets)| {
            targets.iter().filter_map(move |target| path::join("", &target.replacen('*', star, 1)))
        });
        let manifest = self.packages.around(file).filter(|_| specifier.starts_with('#'));
        configured.chain(manifest.flat_map(|package| mapped(package, &package.manifest.details["imports"], specifier)))
    }

    /// The paths that a specifier means by a base folder, or by the conventions of bundlers.
    fn usual(&self, file: &File, specifier: &str) -> impl Iterator<Item = String> {
        let (alias, rest) = specifier.split_once('/').unwrap_or((specifier, ""));
        let (home, folders) = (self.home(file), listed_for(USUAL_ALIASES, alias).chain(alias.is_empty().then_some("")));
        let usual = folders.filter_map(move |folder| path::join(home, &format!("{folder}/{rest}")));
        self.settings_of(file).filter_map(|settings| path::join(settings.base.as_ref()?, specifier)).chain(usual)
    }

    fn bare(&self, file: &File, specifier: &str) -> Target {
        let name = npm::package_name(specifier);
        let aliased: Vec<String> = self.aliased(file, specifier).collect();
        let is_declared = self.declares(file, name) || self.declares(file, &npm::types_package(name));
        let usual = self.usual(file, specifier).filter(|_| !is_declared && !standard::NODE.contains(&name));
        if let Some(found) = aliased.iter().cloned().chain(usual).find_map(|path| find_module(&path, self.files)) {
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
            targets.find(|target| *target != Target::Missing).unwrap_or(if aliased.is_empty() {
                Target::Unknown
            } else {
                Target::Missing
            })
        } else if let Some(found) = self.guessed(file, specifier) {
            Target::file(found)
        } else if !is_package
            || fits_any(name, SUPPLIED)
            || self.configured.contains(name)
            || self.is_installed_anyway(file, name)
        {
            Target::Unknown
        } else {
            undeclared(file, self.packages)
        }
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

    fn in_package(&self, package: &Package, subpath: &str) -> Target {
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
            [subpath.to_owned(), format!("src/{subpath}")].iter().filter_map(|relative| package.path_of(relative)),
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

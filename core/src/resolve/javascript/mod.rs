//! JavaScript and TypeScript: what is known of a repository's modules, and the imports of paths.

pub mod entries;
mod names;

use std::sync::OnceLock;

use super::{Group, Resolution, Resolver, Target, loaders, matching};
use crate::collections::{Map, Set};
use crate::ecosystem::Package;
use crate::ecosystem::npm::{self, Builds, ModuleSettings, find_module, find_source};
use crate::evidence::{File, Files, Packages, Role};
use crate::language::{Code, Import, ImportKind};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};
use crate::snapshot::text;

pub static RESOLUTION: Resolution = Resolution { extensions: npm::EXTENSIONS, since: Edition::V1_0, prepare };

const GENERATED_MODULES: &[&str] = &[
    "*/$types*",
    "*/+types/*",
    "*generated*",
    "*.gen",
    "*.gen.*",
    "*.node",
    "*.wasm",
    "*node_modules/*",
    "*app/config/environment",
];
const VARIANT_ENDINGS: &[&str] =
    &["native", "ios", "android", "web", "es6", "coffee", "gjs", "gts", "hbs", "marko", "elm"];
const COPY_FOLDERS: &[&str] = &["lib", "dist", "build"];
const OUTPUT_FOLDERS: &[&str] = &["dist", "build", "out", "pkg", "target", "gen", "wasm", "wailsjs", ".*"];
const LOADER_MODULES: &[&str] = &["module", "node:module", "module-alias"];

pub const TERMS: &[Term] = &[
    Term::Group(names::TERMS),
    Term::List("modules that a tool writes", GENERATED_MODULES),
    Term::List("endings of a module for one platform, or in another language", VARIANT_ENDINGS),
    Term::List("folders that a build may copy a file to, from where its imports then hold", COPY_FOLDERS),
    Term::List("folders that, where none is committed, some build may write", OUTPUT_FOLDERS),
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
    /// By manifest, what the package's own name leads to, which many files may ask.
    mains: Map<&'a str, OnceLock<Target>>,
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
        mains: Map::default(),
        declared: Map::default(),
        hoisted: Set::default(),
        configured: Set::default(),
    };
    for file in files.with_role(Role::Configuration) {
        let chain = ModuleSettings::chain(&file.path, files).into_iter().map(|(_, settings)| settings);
        modules.settings.entry(path::parent(&file.path)).or_default().extend(chain);
        modules.configured.extend(file.strings().map(|string| string.trim_matches(['^', '$'])));
    }
    for (file, code) in
        files.code().filter(|(file, _)| file.is_written_in(npm::EXTENSIONS) || path::stem(&file.path) == "importmap")
    {
        modules.configured.extend(names_given_by(file, code).chain(code.module_names.iter().map(|name| &**name)));
    }
    for package in own {
        modules.mains.insert(&package.path, OnceLock::new());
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
        let specifier = text::pieces(&import.module, |byte| byte == b'?').next().unwrap_or_default();
        let is_relative = matches!(path::parts(specifier).next(), Some("." | "..")) || import.kind == ImportKind::File;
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
            let takes_types = import.kind == ImportKind::Types || file.path.ends_with(".d.ts");
            match self.bare(file, specifier) {
                Target::Undeclared if takes_types && self.is_locked(file, specifier) => Target::Unknown,
                target => target,
            }
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        let loaded = loaders::loaded_by(&self.files[file], self.files);
        (!loaded.is_empty()).then(|| loaded.into())
    }

    fn is_entry(&self, file: usize) -> bool {
        let file = &self.files[file];
        let folder = self.home(file);
        let loaded =
            path::ancestors(&file.path).filter_map(|folder| self.declared.get(folder)).flat_map(|(_, loaded)| loaded);
        // A tool finds the settings that are named after it.
        let tool = path::name(&file.path).split('.').next().unwrap_or_default();
        path::parent(&file.path) == folder && self.declares(file, tool)
            || entries::is_entry(
                path::below(&file.path, folder).unwrap_or(&file.path),
                &loaded.copied().collect::<Vec<_>>(),
            )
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
            _ if ["js", "ts", "tsx"]
                .iter()
                .any(|extension| self.files.is_git_ignored(&format!("{path}.{extension}"))) =>
            {
                Target::Built
            }
            _ if self.may_be_output(file, path) => Target::Built,
            _ => Target::absent(path, self.files),
        }
    }

    /// It lies in an absent folder that is named as outputs are, and something is built: a script's or a crate's.
    fn may_be_output(&self, file: &File, path: &str) -> bool {
        let builds = |package: &Package| {
            package.file_name() == "Cargo.toml"
                || package.manifest.details["scripts"].entries().any(|(name, _)| name.contains("build"))
        };
        let mut absent = [path].into_iter().chain(path::ancestors(path)).take_while(|at| !self.files.is_folder(at));
        absent.any(|folder| {
            fits_any(path::name(folder), OUTPUT_FOLDERS)
                && (self.packages.in_folder(path::parent(folder)).any(builds) || self.packages.around(file).any(builds))
        })
    }

    /// The build's copy of the file is committed, and finds the module from there.
    fn holds_for_a_copy(&self, file: &File, specifier: &str) -> bool {
        let mut folders = COPY_FOLDERS.iter().filter_map(|folder| path::join(self.home(file), folder));
        folders.any(|folder| {
            let has = |name| path::join(&folder, name).and_then(|path| find_module(&path, self.files)).is_some();
            has(path::name(&file.path)) && has(specifier)
        })
    }
}
